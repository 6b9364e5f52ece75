/* Characters that take turns to walk: in rooms, on terrain, among moving colliders, and along a
 * wall or on a floor of fine triangles. The baseline is a plain slide with gravity, which climbs no
 * step. */
#include "bench.h"

#include <math.h>

#define TICK (1.0f / 60)
#define GRAVITY 20.0f
#define WALL_SIDE 4.0f /* metres */

/* `size` is the walkers in a crowd, the triangles of terrain, or the fine squares in a metre. */
enum { ROOMS, ROOMS_BOX, ROOMS_SLIDING, CROWD, TERRAIN, WALL, FINE_FLOOR };

typedef struct walker {
    colli_character *character;
    colli_vec3 at, velocity;
    colli_id crate; /* in a crowd, a collider that moves once for each of its steps */
    colli_vec3 crate_home;
} walker;

typedef struct scene {
    colli_world *world;
    colli_geometry *mesh;
    colli_aabb bounds;
    colli_shape body;
    walker *walkers;
    uint32_t count, kind;
    bench_rng rng;
} scene;

/* A floor, and a wall at z = 0 that is cut into small squares. */
static colli_triangles fine_wall(uint32_t per_metre)
{
    uint32_t side = (uint32_t)WALL_SIDE * per_metre, count = 0;
    colli_vec3 *corners = bench_allocate(6 * (size_t)side * side + 3, sizeof *corners);
    static const uint32_t right[6] = {0, 1, 1, 0, 1, 0}, up[6] = {0, 0, 1, 0, 1, 1};
    for (uint32_t cell = 0; cell < side * side; cell++)
        for (int k = 0; k < 6; k++) {
            uint32_t column = cell % side + right[k], row = cell / side + up[k];
            corners[count++] =
                colli_vec3_make((float)column / (float)per_metre, (float)row / (float)per_metre, 0);
        }
    corners[count++] = colli_vec3_make(-20, 0, -10);
    corners[count++] = colli_vec3_make(0, 0, 30);
    corners[count++] = colli_vec3_make(30, 0, -10);
    return (colli_triangles){
        .vertices = corners, .vertex_count = count, .triangle_count = count / 3};
}

static float ripple(float at)
{
    const float within = at - floorf(at);
    return within * (1 - within);
}

/* The wall, laid flat and made bumpy. */
static colli_triangles fine_floor(uint32_t per_metre)
{
    colli_triangles floor = fine_wall(per_metre);
    floor.vertex_count -= 3, floor.triangle_count--;
    colli_vec3 *corners = (colli_vec3 *)floor.vertices;
    for (uint32_t i = 0; i < floor.vertex_count; i++) {
        const float x = corners[i].x, z = corners[i].y;
        corners[i] =
            colli_vec3_make(x, 0.05f * (ripple(2 * x) + ripple(3 * z)), z - 0.5f * WALL_SIDE);
    }
    return floor;
}

static void add_crate(scene *s, walker *w)
{
    colli_collider crate = {.shape = colli_shape_box(0.25f, 0.25f, 0.25f)};
    w->crate_home = bench_point_in(&s->rng, s->bounds);
    w->crate_home.y = 0.3f;
    crate.placement.position = w->crate_home;
    BENCH_MUST(colli_world_add(s->world, &crate, &w->crate));
}

static scene *make_scene(uint32_t kind, uint32_t size, colli_shape body)
{
    scene *s = bench_allocate(1, sizeof *s);
    *s = (scene){.body = body, .count = kind == CROWD ? size : 8, .kind = kind, .rng = {7}};
    const bench_level *level = kind >= WALL ? NULL
                               : kind == TERRAIN
                                   ? bench_level_terrain(size)
                                   : bench_level_rooms(2 + (uint32_t)sqrtf((float)s->count) / 4);
    const colli_triangles triangles = level          ? level->triangles
                                      : kind == WALL ? fine_wall(size)
                                                     : fine_floor(size);
    BENCH_MUST(colli_mesh_create(&triangles, NULL, &bench_allocator, &s->mesh));
    BENCH_MUST(colli_geometry_bounds(s->mesh, NULL, &s->bounds));
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &s->world));
    BENCH_MUST(colli_world_add(s->world, &(colli_collider){.geometry = s->mesh}, NULL));

    s->walkers = bench_allocate(s->count, sizeof *s->walkers);
    for (uint32_t i = 0; i < s->count; i++) {
        walker *w = &s->walkers[i];
        w->at = level ? level->spawns[i % BENCH_SPAWNS]
                      : colli_vec3_make(1 + 0.25f * (float)i, 0, 0.4f);
        w->at.y += 1.4f;
        BENCH_MUST(
            colli_character_create(s->world, &body, &w->at, NULL, &bench_allocator, &w->character));
        if (kind == CROWD) add_crate(s, w);
    }
    return s;
}

static void *create(const bench_case *self)
{
    return make_scene(self->variant, self->size,
                      self->variant == ROOMS_BOX ? colli_shape_box(0.3f, 0.9f, 0.3f)
                                                 : colli_shape_capsule(0.3f, 1.8f));
}

/* Picks a new heading each second, but keeps the walker on the terrain or beside the wall. */
static void steer(scene *s, walker *w, uint32_t tick)
{
    if (s->kind >= WALL) {
        const float inward = s->kind == WALL ? -2 : 0;
        if (tick == 0 || w->at.x < 1) w->velocity = colli_vec3_make(4, 0, inward);
        if (w->at.x > WALL_SIDE - 1) w->velocity = colli_vec3_make(-4, 0, inward);
        return;
    }
    if (tick % 60 == 0) w->velocity = colli_vec3_scale(bench_level_direction(&s->rng), 6);
    if (s->kind != TERRAIN) return;
    if (w->at.x < 2 || w->at.x > s->bounds.max.x - 2) w->velocity.x = w->at.x < 2 ? 6.0f : -6.0f;
    if (w->at.z < 2 || w->at.z > s->bounds.max.z - 2) w->velocity.z = w->at.z < 2 ? 6.0f : -6.0f;
}

static uint32_t operate(void *context, uint32_t index)
{
    scene *s = context;
    walker *w = &s->walkers[index % s->count];
    uint32_t tick = index / s->count, phase = tick % 128;
    steer(s, w, tick);
    if (w->crate) {
        colli_transform placement = {.position = w->crate_home};
        placement.position.x += 0.02f * (float)(phase < 64 ? phase : 128 - phase);
        colli_world_move(s->world, w->crate, &placement);
    }
    if (s->kind != ROOMS_SLIDING)
        return (uint32_t)colli_character_walk(
            w->character, &w->velocity, tick % 200 == 199 ? 6.0f : 0, GRAVITY, TICK, 0, &w->at);
    colli_vec3 move = colli_vec3_make(w->velocity.x * TICK, -0.1f, w->velocity.z * TICK);
    return (uint32_t)colli_world_slide(s->world, &s->body, &w->at, &move, NULL, &w->at, NULL);
}

/* No walker may overlap the level, or have fallen out of it. */
static bool check(void *context)
{
    const scene *s = context;
    for (const walker *w = s->walkers; w < s->walkers + s->count; w++)
        if (!(w->at.y > s->bounds.min.y) ||
            colli_geometry_overlap(s->mesh, NULL, &s->body, &w->at, NULL, NULL, 0) != 0)
            return false;
    return true;
}

static void checksum(bench_hash *hash)
{
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_ELLIPSOID; kind++) {
        const colli_shape body = colli_shape_make(kind, 0.3f, 0.9f, 0.3f);
        scene *s = kind % 2 ? make_scene(CROWD, 6, body) : make_scene(TERRAIN, 800, body);
        for (uint32_t i = 0; i < 240 * s->count; i++) {
            BENCH_MUST((colli_status)operate(s, i));
            const colli_character_report *report =
                colli_character_get_report(s->walkers[i % s->count].character);
            bench_hash_vec(hash, report->position);
            bench_hash_word(hash, report->flags);
            bench_hash_float(hash, report->stepped);
            bench_hash_hit(hash, (report->flags & COLLI_ON_GROUND) != 0, &report->ground);
            bench_hash_hit(hash, (report->flags & COLLI_ON_WALL) != 0, &report->wall);
        }
        bench_memory_reset();
    }
}

#define WALKING(kind, count)                                                                       \
    .create = create, .operate = operate, .check = check, .variant = (kind), .size = (count)

static const bench_case cases[] = {
    {"character/capsule", "step", "character/plain-slide", WALKING(ROOMS, 0),
     .budget = "characters"},
    {"character/box", "step", "character/plain-slide", WALKING(ROOMS_BOX, 0)},
    {"character/plain-slide", "step", NULL, WALKING(ROOMS_SLIDING, 0)},
    {"character/crowd-100", "step", NULL, WALKING(CROWD, 100)},
    {"character/crowd-1000", "step", "character/crowd-100", WALKING(CROWD, 1000), .large = true},
    {"character/terrain-10k", "step", NULL, WALKING(TERRAIN, 10000)},
    {"character/terrain-1m", "step", "character/terrain-10k", WALKING(TERRAIN, 1000000),
     .large = true},
    {"character/floor-20cm", "step", NULL, WALKING(FINE_FLOOR, 5)},
    {"character/floor-10cm", "step", "character/floor-20cm", WALKING(FINE_FLOOR, 10)},
    {"character/floor-5cm", "step", "character/floor-20cm", WALKING(FINE_FLOOR, 20)},
    {"character/wall-10cm", "step", NULL, WALKING(WALL, 10)},
    {"character/wall-1cm", "step", "character/wall-10cm", WALKING(WALL, 100), .large = true},
};

BENCH_MODULE(character, cases, checksum);
