/* A small game with no window. A goat trots about a paddock on its own boxes, and turns away when
 * it bumps into the tree or the fence. A mosquito chases it, and scores when its nose is in one of
 * the goat's boxes.
 *
 * The goat's boxes are fitted to its mesh, the tree's are drawn, and the fence's come from an
 * array. */
#include <colli/colli.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define GOAT_BOXES 8
#define TICK (1.0f / 30)
#define PADDOCK 4.0f /* from its middle to the fence */

static colli_status must(colli_status status)
{
    if (status < 0) {
        fprintf(stderr, "goat_chase: %s\n", colli_status_text(status));
        exit(EXIT_FAILURE);
    }
    return status;
}

/* ---- Models: limbs are four-sided, and run between two points in a plane of constant z ---- */

typedef struct limb {
    float from[2], to[2], z, from_radius, to_radius;
} limb;

enum { MOST_LIMBS = 12 };

typedef struct model {
    colli_vec3 vertices[MOST_LIMBS * 8];
    uint32_t indices[MOST_LIMBS * 36];
} model;

static colli_triangles build_model(model *m, const limb *limbs, uint32_t count)
{
    static const uint32_t box[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    for (uint32_t n = 0; n < count; n++) {
        const limb *l = &limbs[n];
        float dx = l->to[0] - l->from[0], dy = l->to[1] - l->from[1];
        float length = sqrtf(dx * dx + dy * dy);
        for (uint32_t i = 0; i < 8; i++) {
            const float *end = i & 1 ? l->to : l->from;
            float radius = i & 1 ? l->to_radius : l->from_radius;
            float across = (i & 2 ? radius : -radius) / length;
            m->vertices[8 * n + i] = colli_vec3_make(end[0] - across * dy, end[1] + across * dx,
                                                     l->z + (i & 4 ? radius : -radius));
        }
        for (uint32_t i = 0; i < 36; i++) m->indices[36 * n + i] = 8 * n + box[i];
    }
    return (colli_triangles){.vertices = m->vertices,
                             .vertex_count = 8 * count,
                             .indices = m->indices,
                             .triangle_count = 12 * count};
}

/* It faces along +X. */
static colli_geometry *make_goat(void)
{
    static const limb limbs[] = {{{-0.5f, 0.7f}, {0.45f, 0.72f}, 0, 0.22f, 0.19f}, /* body */
                                 {{0.35f, 0.75f}, {0.62f, 1.1f}, 0, 0.11f, 0.08f}, /* neck */
                                 {{0.55f, 1.16f}, {0.9f, 1.05f}, 0, 0.11f, 0.06f}, /* head */
                                 {{0.35f, 0.6f}, {0.38f, 0}, 0.13f, 0.06f, 0.04f}, /* legs */
                                 {{0.35f, 0.6f}, {0.3f, 0}, -0.13f, 0.06f, 0.04f},
                                 {{-0.4f, 0.6f}, {-0.48f, 0}, 0.14f, 0.07f, 0.04f},
                                 {{-0.4f, 0.6f}, {-0.38f, 0}, -0.14f, 0.07f, 0.04f}};
    model m;
    colli_triangles triangles = build_model(&m, limbs, sizeof limbs / sizeof *limbs);
    colli_geometry *goat;
    colli_fit_report report;
    must(colli_fit_boxes(&triangles, &(colli_fit_options){.boxes = GOAT_BOXES, .effort = 3}, NULL,
                         &goat));
    must(colli_fit_measure(goat, &triangles, NULL, &report));
    printf("The goat is %d boxes, with %.2f times its volume.\n",
           (int)colli_boxset_boxes(goat, NULL, 0), report.volume / report.solid_volume);
    return goat;
}

static colli_geometry *make_tree(void)
{
    static const limb limbs[] = {{{0, 0}, {0.1f, 2}, 0, 0.3f, 0.3f},
                                 {{0.1f, 1.9f}, {0.1f, 3.5f}, 0, 1, 1}};
    model m;
    colli_triangles triangles = build_model(&m, limbs, 2);
    colli_geometry *tree;
    must(colli_boxset_from_mesh(&triangles, NULL, NULL, &tree));
    return tree;
}

static colli_geometry *make_fence(void)
{
    const colli_aabb rail = {{-PADDOCK, 0.5f, PADDOCK}, {PADDOCK, 1.2f, PADDOCK + 0.1f}};
    colli_obb rails[4];
    for (int side = 0; side < 4; side++) {
        colli_transform turn = {0};
        must(colli_quat_from_axis_angle((float[]){0, 1, 0}, (float)side * 1.5707964f,
                                        &turn.rotation));
        must(colli_obb_from_aabb(&rail, &turn, &rails[side]));
    }
    colli_geometry *fence;
    must(colli_boxset_create(rails, 4, NULL, NULL, &fence));
    return fence;
}

/* ---- The game ---- */

typedef struct game {
    colli_geometry *goat, *tree, *fence;
    colli_world *world;
    colli_character *walker;
    colli_id tree_id;
    colli_transform goat_place;
    float course; /* the way that the goat wants to go */
    colli_vec3 nose;
    int tree_bumps, fence_bumps, head_bites, body_bites;
} game;

static colli_vec3 on_goat(const game *g, float x, float y, float z)
{
    colli_vec3 point = {x, y, z};
    must(colli_transform_to_world(&g->goat_place, &point, &point));
    return point;
}

static void build_paddock(game *g)
{
    const colli_collider ground = {.shape = colli_shape_box(9, 1, 9),
                                   .placement.position.y = -1.1f};
    const colli_shape any = colli_shape_sphere(0.3f);
    must(colli_world_create(NULL, NULL, &g->world));
    must(colli_world_add(g->world, &ground, NULL));
    must(colli_world_add(g->world, &(colli_collider){.geometry = g->fence}, NULL));
    must(colli_world_add(
        g->world, &(colli_collider){.geometry = g->tree, .placement.position.x = 2}, &g->tree_id));
    must(colli_character_create(g->world, &any, (float[]){0, 0, 0}, NULL, NULL, &g->walker));
    must(colli_character_set_boxes(g->walker, g->goat));
}

/* It slides along what it brushes. After a square bump it takes a new course, and turns to face
 * that. */
static void move_goat(game *g)
{
    const colli_character_report *goat = colli_character_get_report(g->walker);
    const colli_vec3 way = {cosf(g->course), 0, -sinf(g->course)},
                     velocity = colli_vec3_scale(way, 2);
    must(colli_character_turn(g->walker, 4 * TICK * sinf(g->course - goat->yaw)));
    must(colli_character_walk(g->walker, &velocity, 0, 10, TICK, 0, &g->goat_place.position));
    must(colli_quat_from_axis_angle((float[]){0, 1, 0}, goat->yaw, &g->goat_place.rotation));
    if (!(goat->flags & COLLI_ON_WALL) || colli_vec3_dot(goat->wall.normal, way) > -0.6f) return;
    if (goat->wall.collider == g->tree_id) g->tree_bumps++;
    else g->fence_bumps++;
    g->course += 2.4f;
}

/* The mosquito aims at the head and the rump by turns, and flies up after each bite. */
static void move_mosquito(game *g)
{
    colli_vec3 head = on_goat(g, 0.8f, 1.08f, 0);
    colli_vec3 aim = (g->head_bites + g->body_bites) % 2 ? head : on_goat(g, -0.3f, 0.7f, 0);
    colli_vec3 way = colli_vec3_sub(aim, g->nose);
    g->nose = colli_vec3_along(g->nose, way, 3 * TICK / (sqrtf(colli_vec3_dot(way, way)) + TICK));

    uint32_t bitten;
    if (!must(colli_boxset_contains(g->goat, &g->goat_place, &g->nose, &bitten, 1))) return;
    colli_obb boxes[GOAT_BOXES];
    must(colli_boxset_boxes(g->goat, boxes, GOAT_BOXES));
    if (boxes[bitten].centre.y > 0.9f) g->head_bites++;
    else g->body_bites++;
    g->nose.y = 6;
}

int main(void)
{
    game g = {.goat = make_goat(), .tree = make_tree(), .fence = make_fence(), .nose = {0, 6, 0}};
    bool escaped = false;
    build_paddock(&g);
    for (int tick = 0; tick < 60 * 30; tick++) {
        move_goat(&g);
        move_mosquito(&g);
        escaped |=
            fabsf(g.goat_place.position.x) > PADDOCK || fabsf(g.goat_place.position.z) > PADDOCK;
    }
    printf("In a minute it bumped into the tree %d times and the fence %d times, and %s.\n",
           g.tree_bumps, g.fence_bumps, escaped ? "escaped" : "stayed in the paddock");
    printf("The mosquito bit its head %d times and its body %d times.\n", g.head_bites,
           g.body_bites);

    colli_character_destroy(g.walker);
    colli_world_destroy(g.world);
    colli_geometry_destroy(g.goat);
    colli_geometry_destroy(g.tree);
    colli_geometry_destroy(g.fence);
    bool played = g.tree_bumps && g.fence_bumps && g.head_bites && g.body_bites;
    return played && !escaped ? EXIT_SUCCESS : EXIT_FAILURE;
}
