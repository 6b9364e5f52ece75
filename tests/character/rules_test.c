/* The rules that let features combine, as properties: one seeded scene is played in two ways, and
 * must end alike. COLLI_TEST_SEEDS sets how many scenes each rule gets. */
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

#define BLOCKS 10
#define ORDERS 6 /* Each lasts a sixth of a second, which is whole ticks at every rate here. */
#define CELLS 12

typedef enum level_kind { SHAPES, MESHES, VOXELS, TERRAIN, LEVEL_KINDS } level_kind;

/* How a scene is played. */
typedef struct manner {
    int rate;
    colli_vec3 level_velocity; /* of the whole level */
    float floor_speed;         /* along x, under blocks that stand still */
    bool by_belt;              /* The floor is a conveyor, and does not move. */
    bool loaded, batched, far_things, edits;
    colli_vec3 nudge; /* of the start; along y, of the speed of jumps and the height of steps */
} manner;

typedef struct game {
    stage stage;
    rng random;
    level_kind kind;
    colli_id ids[1 + BLOCKS]; /* the floor first */
    colli_vec3 places[1 + BLOCKS];
    uint32_t id_count;
    bool slides;
    uint8_t cells[CELLS][CELLS][CELLS];
    float heights[CELLS][CELLS];
} game;

static int seed_count(void)
{
    const char *given = getenv("COLLI_TEST_SEEDS");
    return given ? (int)strtol(given, NULL, 10) : 60;
}

static void keep(game *g, colli_id id)
{
    colli_collider collider;
    assert_ok(colli_world_get(g->stage.world, id, &collider));
    g->places[g->id_count] = collider.placement.position;
    g->ids[g->id_count++] = id;
}

/* Kerbs, ledges and ramps around a clear start. None is as high as a head. */
static void add_blocks(game *g)
{
    stage *s = &g->stage;
    for (int i = 0; i < BLOCKS; i++) {
        const double angle = random_between(&g->random, 0, 6.3f);
        const double away = random_between(&g->random, 1.8f, 4);
        const double x = away * cos(angle), z = away * sin(angle);
        const double height = (double[]){0.1, 0.2, 0.25, 0.6, 0.8}[random_below(&g->random, 5)];
        const double half = random_between(&g->random, 0.4f, 0.8f);
        keep(g, stage_box(s, x - half, -height, z - half, x + half, height, z + half));
        colli_transform placement = {.position = g->places[g->id_count - 1]};
        if (i % 2) placement.rotation = turn_about(VEC(0, 1, 0), angle);
        if (i % 5 == 0) placement.rotation = turn_about(VEC(sin(angle), 0, -cos(angle)), 0.3);
        assert_ok(
            colli_world_place(s->world, g->ids[g->id_count - 1], &placement, COLLI_PLACE_TELEPORT));
    }
}

/* Its top is at y = 0, and its middle at the origin. */
static void add_editable_ground(game *g)
{
    stage *s = &g->stage;
    colli_geometry **land = &s->geometries[s->geometry_count++];
    const colli_heightfield_options options = {
        .min_height = -9, .max_height = 9, .flags = COLLI_HEIGHTFIELD_EDITABLE};
    const colli_voxels voxels = {.cells = g->cells, .size = {CELLS, CELLS, CELLS}};
    const colli_heightfield terrain = {.samples = g->heights, .size = {CELLS, CELLS}};
    for (int z = 0; z < CELLS; z++) memset(g->cells[z], 1, 4 * sizeof g->cells[z][0]);
    assert_ok(g->kind == VOXELS ? colli_voxels_create(&voxels, NULL, NULL, land)
                                : colli_heightfield_create(&terrain, &options, NULL, land));
    const colli_collider ground = {
        .geometry = *land, .placement.position = {-5.5f, g->kind == VOXELS ? -4.0f : 0, -5.5f}};
    colli_id id;
    assert_ok(colli_world_add(s->world, &ground, &id));
    keep(g, id);
}

static void set_up(game *g, uint64_t seed, const manner *how)
{
    stage *s = &g->stage;
    rng *r = &g->random;
    *g = (game){.random = {seed}};
    s->kind = (uint32_t[]){COLLI_SHAPE_CAPSULE, COLLI_SHAPE_BOX, COLLI_SHAPE_CYLINDER,
                           COLLI_SHAPE_ELLIPSOID}[random_below(r, 4)];
    g->kind = (level_kind)random_below(r, LEVEL_KINDS);
    if (how->edits) g->kind = g->kind % 2 ? TERRAIN : VOXELS;
    if (how->floor_speed != 0) g->kind %= 2;
    s->meshes = g->kind == MESHES;
    g->slides = random_below(r, 2);
    assert_int_equal(stage_open(&(void *){s}), 0);
    s->dt = 1 / (float)how->rate;
    s->options.step_height += 0.7f * how->nudge.y;
    s->options.layers = 2;
    s->options.flags = COLLI_CHARACTER_KEEP_VELOCITY;
    if (random_below(r, 3) == 0) s->options.flags |= COLLI_CHARACTER_SLOPE_SPEED;
    if (random_below(r, 3) == 0) s->options.strength = 1;

    s->next.surface_velocity.x = how->by_belt ? how->floor_speed : 0;
    if (g->kind < VOXELS) keep(g, stage_floor(s));
    else add_editable_ground(g);
    s->next.surface_velocity.x = 0;
    add_blocks(g);
    stage_spawn(s, how->nudge.x, 0.005, how->nudge.z);
}

static void place_level(game *g, const manner *how, double seconds)
{
    for (uint32_t i = 0; i < g->id_count; i++) {
        colli_vec3 velocity = how->level_velocity;
        if (i == 0 && !how->by_belt) velocity.x += how->floor_speed;
        const colli_vec3 at =
            colli_vec3_add(g->places[i], colli_vec3_scale(velocity, (float)seconds));
        if (length_of(velocity) > 0) stage_place(&g->stage, g->ids[i], at.x, at.y, at.z);
    }
}

/* Puts a block at the legs, or raises the terrain around them by up to a third of the body. */
static void edit_ground(game *g)
{
    const int x = (int)(g->stage.at.x + 5.5f), z = (int)(g->stage.at.z + 5.5f);
    const int y = (int)(stage_feet(&g->stage) + 4);
    const float rise = random_between(&g->random, 0.005f, 0.6f);
    assert_true(x > 0 && z > 0 && x + 2 < CELLS && z + 2 < CELLS && y >= 0 && y < CELLS);
    g->cells[z][y][x] = 1;
    for (int i = 0; i < 16; i++) g->heights[z - 1 + i / 4][x - 1 + i % 4] += rise;
}

/* A ray from the sky finds the ground, which must be below the body's centre. */
static void assert_is_above_ground(const game *g)
{
    const stage *s = &g->stage;
    const colli_vec3 sky = {s->at.x + 5.5f, 11.5f, s->at.z + 5.5f};
    colli_hit hit;
    assert_int_equal(colli_geometry_ray(s->geometries[0], NULL, &sky, VEC(0, -20, 0), NULL, &hit),
                     COLLI_HIT);
    assert_between(s->at.y, hit.point.y + g->places[0].y, 20);
}

static void move_hero(game *g, const manner *how, colli_move move, colli_character *stranger)
{
    stage *s = &g->stage;
    s->flags = move.flags;
    if (g->slides) {
        const bool grounded = s->report->flags & COLLI_ON_GROUND;
        /* The mean speed over the tick makes the arc the same at any rate. It does not steer in the
         * air, since a push at a steep face in every tick would itself depend on the rate. */
        const float loss = 0.5f * GRAVITY * s->dt;
        if (!grounded) move.velocity = s->report->velocity;
        move.velocity.y += grounded ? move.jump_speed - loss : -2 * loss;
        stage_slide(s, move.velocity);
    } else if (how->batched) {
        colli_move moves[] = {{.character = stranger, .gravity = GRAVITY}, move};
        assert_ok(colli_character_teleport(stranger, VEC(0, 1, 900)));
        assert_ok(colli_character_move_many(moves, 2, s->dt, NULL));
        stage_look(s);
    } else {
        stage_jump(s, move.velocity.x, move.velocity.z, move.jump_speed);
    }
}

/* Returns where the body ends, relative to the level. */
static colli_vec3 play(uint64_t seed, manner how)
{
    static game g;
    stage *s = &g.stage;
    if (!how.rate) how.rate = 60;
    set_up(&g, seed, &how);
    colli_character *load = how.loaded ? stage_extra(s, s->body, 0, 2.71, 0) : NULL;
    colli_character *stranger = how.far_things ? stage_extra(s, s->body, 0, 1, 900) : NULL;
    s->next.flags = COLLI_COLLIDER_NO_STEP, s->next.surface_velocity.z = 1;
    const colli_id far_belt = how.far_things ? stage_box(s, -9, -1, 890, 9, 0, 910) : 0;
    const uint32_t flags = random_below(&g.random, 2) * COLLI_MOVE_AIR_STEP |
                           (random_below(&g.random, 4) ? 0u : COLLI_MOVE_GUARD_EDGES);
    double heading = random_between(&g.random, 0, 6.3f);
    int ticks = 0;
    /* It stands for one order before, and for four after, in which it lands. */
    for (int order = -1; order < ORDERS + 4; order++) {
        const bool runs = order >= 0 && order < ORDERS;
        const double speed = !runs ? 0 : how.edits ? 1 : 3.5;
        const bool jumps = runs && random_below(&g.random, 8) == 0;
        heading += random_between(&g.random, -0.4f, 0.4f);
        if (how.edits && runs && order % 2) edit_ground(&g);
        for (int tick = 0; tick < how.rate / 6; tick++) {
            place_level(&g, &how, (double)ticks++ / how.rate);
            if (stranger) stage_turn(s, far_belt, VEC(0, 1, 0), 0.01 * ticks);
            if (stranger && !how.batched)
                assert_ok(colli_character_walk(stranger, VEC(1, 0, 0), 0, 9, s->dt, 0, NULL));
            const colli_move move = {s->character,
                                     *VEC(speed * cos(heading), 0, speed * sin(heading)),
                                     .jump_speed = jumps && !tick ? 4.5f + how.nudge.y : 0,
                                     .gravity = GRAVITY, .flags = flags};
            move_hero(&g, &how, move, stranger);
            if (load)
                assert_ok(colli_character_walk(load, VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
            if (how.edits) assert_is_above_ground(&g);
        }
    }
    const colli_vec3 gone = colli_vec3_scale(how.level_velocity, (float)(ticks - 1) * s->dt);
    const colli_vec3 end = colli_vec3_sub(s->at, gone);
    stage_close(&(void *){s});
    return end;
}

static double distance(colli_vec3 a, colli_vec3 b) { return length_of(colli_vec3_sub(a, b)); }

/* Some scenes hang on a hair, such as whether a corner is brushed, or a ledge is in reach of a
 * step. The motion of one tick may decide those. */
static bool is_clear_cut(uint64_t seed, manner how, float nudge)
{
    const colli_vec3 end = play(seed, how);
    for (int i = 0; i < 4; i++) {
        how.nudge = *VEC(i & 1 ? nudge : -nudge, i % 3 ? nudge : -nudge, i & 2 ? nudge : -nudge);
        if (distance(play(seed, how), end) > 2 * nudge) return false;
    }
    return true;
}

/* With no tolerance, the bits must be equal in every scene. */
static void compare(manner one, manner other, float tolerance)
{
    int compared = 0, unlike = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)seed_count(); seed++) {
        if (tolerance > 0 && !is_clear_cut(seed, one, 0.5f * tolerance)) continue;
        const double apart = distance(play(seed, one), play(seed, other));
        if (apart > tolerance) print_error("seed %d ends %.3f apart\n", (int)seed, apart), unlike++;
        compared++;
    }
    assert_int_equal(unlike, 0);
    assert_true(compared > seed_count() / 3);
}

TEST(a_moving_level_plays_as_one_at_rest)
{
    compare((manner){0}, (manner){.level_velocity = {12, 0, -5}}, 0.05f);
    compare((manner){0}, (manner){.level_velocity = {1, 2, 0}}, 0.05f);
    compare((manner){0}, (manner){.level_velocity = {0, -3, 1}}, 0.05f);
}

TEST(the_tick_rate_changes_no_outcome)
{
    compare((manner){0}, (manner){.rate = 30}, 0.25f);
    compare((manner){0}, (manner){.rate = 144}, 0.25f);
    compare((manner){0}, (manner){.rate = 240}, 0.25f);
}

TEST(a_belt_carries_as_a_platform_does)
{
    compare((manner){.floor_speed = 1}, (manner){.floor_speed = 1, .by_belt = true}, 0.05f);
}

TEST(a_load_changes_nothing_for_its_carrier)
{
    compare((manner){0}, (manner){.loaded = true}, 0.05f);
}

TEST(far_things_change_no_bit)
{
    compare((manner){0}, (manner){.far_things = true}, 0);
    compare((manner){.edits = true}, (manner){.edits = true, .far_things = true}, 0);
}

TEST(a_batch_changes_no_bit)
{
    const manner single = {.level_velocity = {9, 1, 0}, .loaded = true};
    manner batch = single;
    batch.batched = batch.far_things = true;
    compare(single, batch, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_level_plays_as_one_at_rest),
        cmocka_unit_test(the_tick_rate_changes_no_outcome),
        cmocka_unit_test(a_belt_carries_as_a_platform_does),
        cmocka_unit_test(a_load_changes_nothing_for_its_carrier),
        cmocka_unit_test(far_things_change_no_bit),
        cmocka_unit_test(a_batch_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
