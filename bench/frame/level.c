/* The cases of --level, on the user's own baked level. */
#include "cases/casts.h"
#include "frame/frame.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WALKERS 16
#define BRUSH_UNITS_A_METRE 32

static struct {
    void *bytes; /* not counted as a case's memory: it could lie in ROM */
    colli_bake_storage storage;
    cast_scene setting;
} level;

/* The size comes from reading, since a pipe cannot seek. */
static size_t read_level_bytes(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) bench_fail("cannot open %s: %s", path, strerror(errno));
    size_t size = 0;
    colli_bake_info info;
    do {
        size_t room = size + size / 4 + 4096;
        if (!(level.bytes = realloc(level.bytes, room)))
            bench_fail("%s does not fit in memory", path);
        size += fread((char *)level.bytes + size, 1, room - size, file);
        if (ferror(file)) bench_fail("cannot read %s: %s", path, strerror(errno));
    } while (!feof(file) && colli_bake_describe(level.bytes, size, &info) == COLLI_ERROR_TRUNCATED);
    fclose(file);
    return size;
}

void open_level(const char *path, double metres_a_unit, char up)
{
    size_t size = read_level_bytes(path);
    colli_geometry *geometry = NULL;
    colli_status status = colli_bake_convert(level.bytes, size, COLLI_ORDER_NATIVE);
    if (status == COLLI_OK) status = colli_bake_load(level.bytes, size, &level.storage, &geometry);
    if (status < 0) bench_fail("%s: %s; colli bake makes a level", path, colli_status_text(status));
    bool brushes = colli_geometry_kind(geometry) == COLLI_GEOMETRY_BRUSH;
    if (!up) up = brushes ? 'z' : 'y';
    level.setting = (cast_scene){.geometry = geometry,
                                 .metre = brushes ? BRUSH_UNITS_A_METRE : 1,
                                 .up = {(float)(up == 'x'), (float)(up == 'y'), (float)(up == 'z')},
                                 .length = 20,
                                 .count = 512};
    if (metres_a_unit > 0) level.setting.metre = (float)(1 / metres_a_unit);
}

static void *create_casts(const bench_case *self)
{
    cast_scene *s = bench_allocate(1, sizeof *s);
    *s = level.setting;
    s->shape = self->variant;
    plan_casts(s);
    return s;
}

typedef struct level_walk {
    const cast_scene *starts;
    colli_character *walkers[WALKERS];
} level_walk;

static void *create_walk(const bench_case *self)
{
    level_walk *w = bench_allocate(1, sizeof *w);
    const cast_scene *s = w->starts = create_casts(self);
    colli_world *world;
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &world));
    BENCH_MUST(colli_world_add(world, &(colli_collider){.geometry = s->geometry}, NULL));
    colli_shape body = colli_shape_capsule(0.3f * s->metre, 1.8f * s->metre);
    colli_character_options options = {.up = s->up};
    for (int i = 0; i < WALKERS; i++)
        BENCH_MUST(colli_character_create(world, &body, &s->from[i], &options, &bench_allocator,
                                          &w->walkers[i]));
    return w;
}

/* Each walker turns once a second. Every four seconds it is teleported to a new start, so that it
 * never falls for long. */
static uint32_t operate_walk(void *scene, uint32_t index)
{
    const level_walk *w = scene;
    const cast_scene *s = w->starts;
    uint32_t tick = index / WALKERS,
             pick = (tick / 60 * (WALKERS + 1) + index % WALKERS) % s->count;
    colli_character *walker = w->walkers[index % WALKERS];
    if (tick % 240 == 239) BENCH_MUST(colli_character_teleport(walker, &s->from[pick]));
    colli_vec3 velocity = colli_vec3_scale(s->move[pick], 6 / s->length);
    BENCH_MUST(colli_character_walk(walker, &velocity, 0, 20 * s->metre, 1.0f / 60, 0, NULL));
    return colli_character_get_report(walker)->flags;
}

static bool check_walk(void *scene)
{
    const level_walk *w = scene;
    colli_shape body = cast_body(w->starts, CAST_CAPSULE);
    for (int i = 0; i < WALKERS; i++) {
        const colli_vec3 *at = &colli_character_get_report(w->walkers[i])->position;
        if (colli_geometry_closest(w->starts->geometry, NULL, &body, at, 0, NULL, NULL) ==
            COLLI_INSIDE)
            return false;
    }
    return true;
}

static const bench_case cases[] = {
    {"level/walk", "step", NULL, create_walk, operate_walk, check_walk, .budget = "characters"},
    {"level/sweep", "sweep", NULL, create_casts, operate_cast, check_casts, .variant = CAST_CAPSULE,
     .budget = "sweeps"},
    {"level/ray", "ray", NULL, create_casts, operate_cast, check_casts, .budget = "rays"},
};

BENCH_MODULE(level, cases, NULL);
