#include "scenes/crowd.h"

#include <math.h>

#define SPACING 3 /* metres */
#define MARGIN 3  /* the border of the hills, in units of SPACING */
#define SPEED 4
#define TICKS_A_HEADING 30

static colli_shape walker_shape(void) { return colli_shape_capsule(0.3f, 1.8f); }

bench_crowd *bench_crowd_create(uint32_t count)
{
    const uint32_t side = 1 + (uint32_t)sqrtf((float)(count - 1));
    const uint32_t cells = SPACING * (side + 2 * MARGIN);
    bench_crowd *crowd = bench_allocate(1, sizeof *crowd);
    *crowd =
        (bench_crowd){.level = bench_level_terrain(2 * cells * cells), .count = count, .rng = {5}};
    crowd->moves = bench_allocate(count, sizeof *crowd->moves);
    crowd->homes = bench_allocate(count, sizeof *crowd->homes);
    colli_geometry *hills;
    BENCH_MUST(colli_mesh_create(&crowd->level->triangles, NULL, &bench_allocator, &hills));
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &crowd->world));
    BENCH_MUST(colli_world_add(crowd->world, &(colli_collider){.geometry = hills}, NULL));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t x = SPACING * (MARGIN + i % side), z = SPACING * (MARGIN + i / side);
        crowd->homes[i] = colli_vec3_make((float)x, bench_terrain_height(x, z) + 1.1f, (float)z);
    }
    bench_crowd_spawn(crowd, false);
    return crowd;
}

void bench_crowd_spawn(bench_crowd *crowd, bool at_one_point)
{
    const colli_shape body = walker_shape();
    for (uint32_t i = 0; i < crowd->count; i++) colli_character_destroy(crowd->moves[i].character);
    for (uint32_t i = 0; i < crowd->count; i++) {
        crowd->moves[i] = (colli_move){.gravity = 20};
        BENCH_MUST(colli_character_create(crowd->world, &body, &crowd->homes[at_one_point ? 0 : i],
                                          &(colli_character_options){.layers = 2}, &bench_allocator,
                                          &crowd->moves[i].character));
    }
}

void bench_crowd_tick(bench_crowd *crowd, const colli_threads *threads)
{
    /* The walkers take turns to head for a new place near their homes. */
    for (uint32_t i = crowd->tick++ % TICKS_A_HEADING; i < crowd->count; i += TICKS_A_HEADING) {
        colli_move *move = &crowd->moves[i];
        const colli_vec3 goal = colli_vec3_add(crowd->homes[i], bench_point(&crowd->rng, SPACING));
        colli_vec3 way =
            colli_vec3_sub(goal, colli_character_get_report(move->character)->position);
        way.y = 0;
        move->velocity = colli_vec3_scale(way, SPEED / sqrtf(colli_vec3_dot(way, way) + 1e-6f));
    }
    BENCH_MUST(colli_character_move_many(crowd->moves, crowd->count, 1.0f / 60, threads));
}

bool bench_crowd_is_clear(const bench_crowd *crowd)
{
    const colli_shape body = walker_shape();
    for (uint32_t i = 0; i < crowd->count; i++) {
        const colli_character_report *r = colli_character_get_report(crowd->moves[i].character);
        if (!(r->position.y > 0) ||
            colli_world_overlap(crowd->world, &body, &r->position,
                                &(colli_filter){.ignore = r->body}, NULL, 0))
            return false;
    }
    return true;
}
