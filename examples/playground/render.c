/* OpenGL 1.1. The engine has no models: all that it shows comes from colli's debug drawing. */
#include "engine.h"

#include <SDL_opengl.h>

#define NEAR_PLANE 0.1f
#define BOOM_LENGTH 6.0f
#define DEBUG_REACH 5.0f
#define MOVER_COLOUR 0xf0b060
#define LIQUID_COLOUR 0x3a86e0

static const GLfloat sky[4] = {0.13f, 0.17f, 0.24f, 1};

static void set_colour(uint32_t colour, GLubyte opacity)
{
    glColor4ub((GLubyte)(colour >> 16), (GLubyte)(colour >> 8), (GLubyte)colour, opacity);
}

static void send_line(void *user, const Vector *ends, uint32_t colour)
{
    (void)user;
    set_colour(colour, colour == COLLI_COLOUR_SHAPE || colour == COLLI_COLOUR_GEOMETRY ? 150 : 255);
    for (int i = 0; i < 2; i++) glVertex3f(ends[i].x, ends[i].y, ends[i].z);
}

static void send_triangle(void *user, const Vector *corners, uint32_t colour)
{
    (void)user;
    Vector normal =
        colli_vec3_cross(along(corners[1], corners[0], -1), along(corners[2], corners[0], -1));
    set_colour(colour, colour == LIQUID_COLOUR ? 110 : 255);
    glNormal3f(normal.x, normal.y, normal.z);
    for (int i = 0; i < 3; i++) glVertex3f(corners[i].x, corners[i].y, corners[i].z);
}

static void draw_props(const Level *level, bool moving)
{
    glBegin(GL_TRIANGLES);
    for (const Prop *prop = level->props; prop < level->props + level->prop_count; prop++) {
        colli_pen pen = {.triangle = send_triangle, .colour = prop->colour};
        colli_collider collider;
        check(colli_world_get(level->world, prop->id, &collider), "drawing a prop");
        if (prop_moves(prop) != moving || collider.flags & COLLI_COLLIDER_TRIGGER) continue;
        colli_debug_collider(&collider, &pen);
    }
    glEnd();
}

static void draw_entities(const Level *level, uint32_t role, uint32_t colour)
{
    glBegin(GL_TRIANGLES);
    for (const Entity *e = level->entities; e < level->entities + level->entity_count; e++)
        for (uint32_t i = 0; e->object.role == role && i < e->object.id_count; i++) {
            colli_collider collider;
            check(colli_world_get(level->world, e->object.ids[i], &collider), "drawing an object");
            colli_debug_collider(&collider,
                                 &(colli_pen){.triangle = send_triangle, .colour = colour});
        }
    glEnd();
}

/* A chequer of metre squares, laid on from above, so that one can see oneself move. */
static void start_chequer(void)
{
    static const GLubyte shades[4] = {255, 238, 238, 255};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 2, 2, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, shades);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    /* The offset keeps the joints out of the planes of walls, where they would flicker. */
    glTexGenfv(GL_S, GL_OBJECT_PLANE, (GLfloat[]){0.5f, 0, 0, 0.013f});
    glTexGenfv(GL_T, GL_OBJECT_PLANE, (GLfloat[]){0, 0, 0.5f, 0.013f});
    glEnable(GL_TEXTURE_GEN_S);
    glEnable(GL_TEXTURE_GEN_T);
}

void start_rendering(View *view, const Level *level)
{
    static const GLenum features[] = {GL_DEPTH_TEST, GL_NORMALIZE, GL_COLOR_MATERIAL,     GL_LIGHT0,
                                      GL_FOG,        GL_BLEND,     GL_POLYGON_OFFSET_FILL};
    for (size_t i = 0; i < sizeof features / sizeof *features; i++) glEnable(features[i]);
    glClearColor(sky[0], sky[1], sky[2], sky[3]);
    glFogfv(GL_FOG_COLOR, sky);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glFogf(GL_FOG_DENSITY, 0.02f);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (GLfloat[]){0.5f, 0.52f, 0.58f, 1});
    glLightfv(GL_LIGHT0, GL_DIFFUSE, (GLfloat[]){0.62f, 0.6f, 0.54f, 1});
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPolygonOffset(1.5f, 2);
    glLineWidth(2);
    start_chequer();

    view->still_props = glGenLists(1);
    glNewList(view->still_props, GL_COMPILE);
    draw_props(level, false);
    draw_entities(level, COLLI_ROLE_STILL, COLLI_COLOUR_GEOMETRY);
    glEndList();
}

/* The camera hangs behind the head, and a swept ball keeps it out of walls. */
static Vector camera_position(const Level *level, const Player *player, Vector head)
{
    colli_shape ball = colli_shape_sphere(2 * NEAR_PLANE);
    Vector boom = along((Vector){0, 0, 0}, player_gaze(player), -BOOM_LENGTH);
    colli_hit hit = {.fraction = 1};
    colli_world_sweep(level->world, &ball, &head, &boom, NULL, &hit);
    return along(head, boom, hit.fraction);
}

static void look(const View *view, const Player *player, Vector eye)
{
    double top = 0.6 * NEAR_PLANE, right = top * view->width / view->height;
    glViewport(0, 0, view->width, view->height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-right, right, -top, top, NEAR_PLANE, 200);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    glRotatef(player->pitch * -57.29578f, 1, 0, 0);
    glRotatef(player->yaw * -57.29578f, 0, 1, 0);
    glTranslatef(-eye.x, -eye.y, -eye.z);
    glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){0.5f, 0.8f, 0.3f, 0});
}

/* What colli sees near the player, and where a ball thrown straight ahead would slide. */
static void draw_debug(const View *view, const Level *level, const Player *player)
{
    Vector reach = {DEBUG_REACH, DEBUG_REACH, DEBUG_REACH};
    colli_aabb region = {along(player->head, reach, -1), along(player->head, reach, 1)};
    colli_pen pen = {.line = send_line, .region = &region};
    colli_shape ball = colli_shape_sphere(0.2f);
    Vector throw = along((Vector){0, 0, 0}, player_gaze(player), DEBUG_REACH);

    colli_debug_character(player->character, &pen);
    colli_debug_slide(level->world, &ball, &player->head, &throw, NULL, &pen);
    colli_debug_world(level->world, LAYER_SOLID, &pen);
    colli_id first = level->props[0].id;
    if (level->entity_count && level->entities[0].object.id_count)
        first = level->entities[0].object.ids[0];
    colli_collider collider;
    if (view->tree_depth && colli_world_get(level->world, first, &collider) == COLLI_OK)
        colli_debug_tree(collider.geometry, &collider.placement, view->tree_depth, &pen);
}

void render(const View *view, const Level *level, const Player *player, float blend)
{
    Vector head = between(player->last_head, player->head, blend);
    look(view, player, view->first_person ? head : camera_position(level, player, head));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    glEnable(GL_LIGHTING);
    glEnable(GL_TEXTURE_2D);
    glCallList(view->still_props);
    glDisable(GL_TEXTURE_2D);
    draw_props(level, true);
    draw_entities(level, COLLI_ROLE_MOVING, MOVER_COLOUR);
    if (!view->first_person) {
        Vector centre = colli_character_get_report(player->character)->position;
        centre = along(centre, along(head, player->head, -1), 1);
        glBegin(GL_TRIANGLES);
        colli_debug_shape(&player->shape, &centre,
                          &(colli_pen){.triangle = send_triangle, .colour = 0x2fa89c});
        glEnd();
    }

    glDisable(GL_LIGHTING);
    glDepthMask(GL_FALSE);
    draw_entities(level, COLLI_ROLE_LIQUID, LIQUID_COLOUR);
    glDepthMask(GL_TRUE);
    glBegin(GL_LINES);
    colli_debug_world(level->world, LAYER_TRIGGER, &(colli_pen){.line = send_line});
    if (view->debug) draw_debug(view, level, player);
    glEnd();
}
