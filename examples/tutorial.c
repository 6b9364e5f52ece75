/* The game that docs/tutorial.md builds: a plate opens a door for a moment. */
#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static colli_geometry *level;
static colli_world *world;

static void check(colli_status status)
{
    if (status >= 0) return;
    fprintf(stderr, "colli: %s\n", colli_status_text(status));
    exit(1);
}

static void build_level(void)
{
    static const colli_vec3 corners[][4] = {
        {{-7, -0.3f, -2}, {-7, -0.3f, 2}, {-4, -0.3f, 2}, {-4, -0.3f, -2}}, /* low floor */
        {{-4, -0.3f, -2}, {-4, -0.3f, 2}, {-4, 0, 2}, {-4, 0, -2}},         /* step */
        {{-4, 0, -2}, {-4, 0, 2}, {7, 0, 2}, {7, 0, -2}},                   /* high floor */
        {{2, 0, -2}, {2, 0, -0.7f}, {2, 2.2f, -0.7f}, {2, 2.2f, -2}},       /* far wall */
        {{2, 0, 0.7f}, {2, 0, 2}, {2, 2.2f, 2}, {2, 2.2f, 0.7f}}};          /* near wall */
    static const uint32_t indices[][6] = {{0, 1, 2, 0, 2, 3},
                                          {4, 5, 6, 4, 6, 7},
                                          {8, 9, 10, 8, 10, 11},
                                          {12, 13, 14, 12, 14, 15},
                                          {16, 17, 18, 16, 18, 19}};
    const colli_triangles triangles = {
        .vertices = corners, .vertex_count = 20, .indices = indices, .triangle_count = 10};
    check(colli_mesh_create(&triangles, NULL, NULL, &level));
    check(colli_world_create(NULL, NULL, &world));
    check(colli_world_add(world, &(colli_collider){.geometry = level}, NULL));
}

static const char *folder; /* null for no pictures */
static FILE *picture;

static void draw(const colli_vec3 *points, int count, uint32_t colour)
{
    if (!picture) return;
    fprintf(picture, "<path %s='#%06lx' d='M", count == 2 ? "stroke" : "fill",
            (unsigned long)colour);
    for (const colli_vec3 *p = points; p < points + count; p++)
        fprintf(picture, " %.1f %.1f", 50 * p->x + 29 * p->z, 19 * p->z - 11 * p->x - 53 * p->y);
    fputs("'/>\n", picture);
}

static void draw_line(void *user, const colli_vec3 *ends, uint32_t colour)
{
    (void)user;
    draw(ends, 2, colour);
}

static void draw_triangle(void *user, const colli_vec3 *corners, uint32_t colour)
{
    (void)user;
    draw(corners, 3, colour);
}

static const colli_pen outline = {.line = draw_line};
static const colli_pen solid = {.line = draw_line, .triangle = draw_triangle};

static void begin_picture(const char *name)
{
    if (!folder) return;
    char path[1024];
    if (snprintf(path, sizeof path, "%s/tutorial-%s.svg", folder, name) < (int)sizeof path)
        picture = fopen(path, "w");
    if (!picture) {
        fprintf(stderr, "cannot write %s\n", path);
        exit(1);
    }
    fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-430 -200 860 350' fill-opacity='.15'>"
          "<rect x='-430' y='-200' width='860' height='350' fill='#161b24' fill-opacity='1'/>\n",
          picture);
}

static void end_picture(void)
{
    if (!picture) return;
    check(colli_debug_world(world, 0, &solid));
    fputs("</svg>\n", picture);
    fclose(picture);
    picture = NULL;
}

static void shoot_a_ray(void)
{
    const colli_vec3 eye = {-6, 1.5f, 0}, shot = {10, -3, 0};
    colli_hit hit;
    begin_picture("level");
    if (colli_world_ray(world, &eye, &shot, NULL, &hit) == COLLI_HIT) {
        printf("the ray meets triangle %d at x = %.1f\n", (int)hit.part, hit.point.x);
        draw((colli_vec3[2]){eye, hit.point}, 2, COLLI_COLOUR_PATH);
        check(colli_debug_hit(world, &hit, &solid));
    }
    end_picture();
}

#define DT (1.0f / 60)
#define GRAVITY 20

static colli_character *hero;
static const colli_character_report *report; /* always shows the last move */

static void walk(float speed, float jump_speed)
{
    const colli_vec3 velocity = {speed, 0, 0};
    check(colli_character_walk(hero, &velocity, jump_speed, GRAVITY, DT, 0, NULL));
}

static void walk_to_the_wall(void)
{
    const colli_shape body = colli_shape_capsule(0.3f, 1.8f); /* radius, height */
    const colli_vec3 start = {-6, 0.61f, 1.4f};
    check(colli_character_create(world, &body, &start, NULL, NULL, &hero));
    report = colli_character_get_report(hero);

    begin_picture("character");
    for (int tick = 0; tick <= 180; tick++) {
        walk(3, tick == 66 ? 7 : 0);
        if (tick % 20 == 0) check(colli_debug_character(hero, &outline));
    }
    end_picture();
    if (report->flags & COLLI_ON_WALL) printf("a wall stops it at x = %.1f\n", report->position.x);
}

static const colli_vec3 hinge = {2, 0, -0.7f}, up = {0, 1, 0};
static colli_id door;

static void place_door(float radians)
{
    colli_transform placement = {.position = hinge};
    check(colli_quat_from_axis_angle(&up, radians, &placement.rotation));
    check(colli_world_move(world, door, &placement));
}

static void swing_the_door(void)
{
    static const colli_vec3 corners[] = {{0, 0, 0},       {0.1f, 0, 0},      {0, 0, 1.4f},
                                         {0.1f, 0, 1.4f}, {0, 2.2f, 0},      {0.1f, 2.2f, 0},
                                         {0, 2.2f, 1.4f}, {0.1f, 2.2f, 1.4f}};
    const colli_collider leaf = {.shape = colli_shape_hull(corners, 8, 0),
                                 .placement = {.position = hinge}};
    check(colli_world_add(world, &leaf, &door));
    check(colli_character_teleport(hero, &(colli_vec3){1.6f, 0.91f, 0.4f}));

    begin_picture("door");
    for (int tick = 0; tick <= 30; tick++) {
        place_door(-0.05f * (float)tick);
        walk(0, 0);
        if (tick % 15 == 0) check(colli_debug_character(hero, &outline));
    }
    end_picture();
    if (report->position.x < 1) puts("the door pushes it out of the way");
}

static colli_id plate, prize;

static struct rules {
    int open_ticks; /* for which the door stays open */
    int swing;      /* from 0, shut, to 30 */
    int won;
} rules;

static void play_tick(float speed)
{
    if (rules.open_ticks > 0) rules.open_ticks--;
    if (rules.open_ticks > 0 && rules.swing < 30) rules.swing++;
    if (rules.open_ticks == 0 && rules.swing > 0) rules.swing--;
    place_door(-0.05f * (float)rules.swing);

    walk(speed, 0);

    for (uint32_t i = 0; i < report->entered_count; i++) {
        if (report->entered[i] == plate) rules.open_ticks = 90;
        if (report->entered[i] == prize) rules.won = 1;
    }
}

static void play(float speed, int ticks)
{
    for (int tick = 1; tick <= ticks && !rules.won; tick++) {
        play_tick(speed);
        if (tick % 20 == 0 || rules.won) check(colli_debug_character(hero, &outline));
    }
}

static colli_id add_trigger(colli_shape shape, colli_vec3 position)
{
    const colli_collider trigger = {
        .shape = shape, .placement = {.position = position}, .flags = COLLI_COLLIDER_TRIGGER};
    colli_id id = 0;
    check(colli_world_add(world, &trigger, &id));
    return id;
}

static void step_on_the_plate(void)
{
    plate = add_trigger(colli_shape_box(0.5f, 0.05f, 0.5f), (colli_vec3){-2.5f, 0.05f, 0});
    prize = add_trigger(colli_shape_sphere(0.25f), (colli_vec3){6, 1, 0});
    place_door(0);
    check(colli_character_teleport(hero, &(colli_vec3){-6, 0.61f, 0}));

    begin_picture("trigger");
    play(2, 120);
    end_picture();
    if (rules.swing > 0) printf("at x = %.1f the door is opening\n", report->position.x);
}

typedef struct moment {
    unsigned char world[4096]; /* with a null buffer, colli_world_save() tells the size */
    size_t world_size;
    colli_character_state hero;
    struct rules rules;
} moment;

static void save(moment *m)
{
    check(colli_world_save(world, m->world, sizeof m->world, &m->world_size));
    check(colli_character_save(hero, &m->hero));
    m->rules = rules;
}

static void restore(const moment *m)
{
    check(colli_world_restore(world, m->world, m->world_size));
    check(colli_character_restore(hero, &m->hero));
    rules = m->rules;
}

static void roll_back(void)
{
    static moment on_plate, first, second;
    save(&on_plate);

    begin_picture("guess");
    play(2, 140); /* the guess: the player strolls on */
    end_picture();
    save(&first);
    if (report->flags & COLLI_ON_WALL && report->wall.collider == door)
        printf("strolling, it finds the door shut at x = %.1f\n", report->position.x);

    restore(&on_plate);
    play(2, 140);
    save(&second);
    if (memcmp(&first.hero, &second.hero, sizeof first.hero) == 0)
        puts("the same input gives the same bits");

    restore(&on_plate);
    begin_picture("rollback");
    play(6, 140); /* the real input: the player ran */
    end_picture();
    if (rules.won) puts("running, it wins the prize");
}

int main(int argc, char **argv)
{
    folder = argc > 1 ? argv[1] : NULL;
    build_level();
    shoot_a_ray();
    walk_to_the_wall();
    swing_the_door();
    step_on_the_plate();
    roll_back();

    colli_character_destroy(hero);
    colli_world_destroy(world);
    colli_geometry_destroy(level);
    return rules.won ? 0 : 1;
}
