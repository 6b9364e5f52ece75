/* Any bytes as a sequence of calls on a world and its characters, with failing allocations.
 * Whatever is asked, answers are finite, stale ids are refused, a restored character repeats its
 * move, and nothing leaks. While every number is of an everyday size, no slide ends inside. */
#include "support/faulty_allocator.h"
#include "support/zoo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 8, WALKERS = 3, MOST_CALLS = 96, HITS = 4 };

typedef struct game {
    const uint8_t *bytes, *end;
    bool wild; /* some number so far was not of an everyday size */
    faulty_allocator heap;
    colli_world *world;
    colli_id ids[SLOTS];
    bool live[SLOTS];
    colli_character *walkers[WALKERS];
} game;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static colli_geometry *geometries[ZOO_GEOMETRIES];

static void require(bool holds)
{
    if (!holds) abort();
}

static uint32_t take(game *g, uint32_t limit)
{
    return g->bytes < g->end ? *g->bytes++ % limit : 0;
}

/* Mostly sixteenths, so that things often touch exactly. */
static float take_number(game *g)
{
    static const float wild[] = {NAN, INFINITY, 2e9f, -1e9f, 1e6f, 8000, 1e-6f, 1e-20f, -1e-42f};
    uint32_t byte = take(g, 256);
    if (byte < 255) return (float)(byte >> 1) / (byte % 2 ? -16.0f : 16.0f);
    g->wild = true;
    return wild[take(g, sizeof wild / sizeof *wild)];
}

static colli_vec3 take_vec(game *g)
{
    float x = take_number(g), y = take_number(g);
    return colli_vec3_make(x, y, take_number(g));
}

static colli_quat take_rotation(game *g)
{
    colli_vec3 axis = take(g, 2) ? take_vec(g) : *VEC(0, 0, 0);
    return (colli_quat){axis.x, axis.y, axis.z, 1};
}

static colli_shape take_shape(game *g)
{
    colli_shape shape = zoo_shape(1 + take(g, ZOO_SHAPES));
    if (take(g, 2)) shape.half = take_vec(g);
    shape.rotation = take_rotation(g);
    return shape;
}

static colli_transform take_placement(game *g)
{
    colli_transform placement = {.position = take_vec(g)};
    placement.rotation = take_rotation(g);
    if (take(g, 4) == 1) placement.scale = take_vec(g);
    return placement;
}

static colli_collider take_collider(game *g)
{
    colli_collider collider = {.placement = take_placement(g)};
    if (take(g, 2)) collider.shape = take_shape(g);
    else collider.geometry = geometries[take(g, ZOO_GEOMETRIES)];
    collider.flags = take(g, 4) == 1 ? take(g, 5) : 0;
    /* These may be entered, so they stay off the layer that slides see. */
    collider.layers = collider.flags ? 2 : 1;
    return collider;
}

static bool is_finite(colli_vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

static void check_hit(const colli_hit *hit)
{
    require(hit->fraction >= 0 && hit->fraction <= 1 && isfinite(hit->distance));
    require(is_finite(hit->point) && is_finite(hit->surface_normal));
    require(fabsf(colli_vec3_dot(hit->normal, hit->normal) - 1) < 1e-2f);
}

static void change_world(game *g)
{
    uint32_t slot = take(g, SLOTS), what = take(g, 4);
    colli_collider collider = take_collider(g);
    colli_id id = g->ids[slot];
    if (what == 0 && !g->live[slot]) {
        g->live[slot] = colli_world_add(g->world, &collider, &g->ids[slot]) == COLLI_OK;
        return;
    }
    colli_status status = what == 1   ? colli_world_remove(g->world, id)
                          : what == 2 ? colli_world_set(g->world, id, &collider)
                                      : colli_world_move(g->world, id, &collider.placement);
    require(g->live[slot] || status < 0);
    if (what == 1) g->live[slot] = false;
    require(colli_world_get(g->world, id, &collider) ==
            (g->live[slot] ? COLLI_OK : COLLI_ERROR_STALE_ID));
}

static void query_world(game *g)
{
    colli_shape shape = take_shape(g);
    colli_vec3 from = take_vec(g), move = take_vec(g);
    colli_hit hits[HITS];
    colli_collider_pair pairs[HITS];
    colli_status found = 0;
    switch (take(g, 7)) {
    case 0: found = colli_world_ray(g->world, &from, &move, NULL, hits) > 0; break;
    case 1: found = colli_world_ray_all(g->world, &from, &move, NULL, hits, HITS); break;
    case 2: found = colli_world_sweep(g->world, &shape, &from, &move, NULL, hits) > 0; break;
    case 3: found = colli_world_sweep_all(g->world, &shape, &from, &move, NULL, hits, HITS); break;
    case 4: found = colli_world_overlap(g->world, &shape, &from, NULL, hits, HITS); break;
    case 5: found = colli_world_closest(g->world, &shape, &from, move.x, NULL, hits) > 0; break;
    default: require(colli_world_pairs(g->world, NULL, pairs, HITS) >= 0); break;
    }
    for (colli_status i = 0; i < found && i < HITS; i++) check_hit(&hits[i]);
}

static void slide(game *g)
{
    colli_shape shape = take_shape(g);
    colli_vec3 from = take_vec(g), move = take_vec(g), to;
    const colli_slide_options options = {.filter.layers = 1, .flags = take(g, 2)};
    colli_slide_result result;
    if (colli_world_slide(g->world, &shape, &from, &move, &options, &to, &result) < 0) return;
    require(is_finite(to) && result.contact_count <= COLLI_MAX_CONTACTS);
    for (uint32_t i = 0; i < result.contact_count; i++) check_hit(&result.contacts[i]);
    colli_hit deepest;
    if (!g->wild && colli_world_overlap(g->world, &shape, &to, &options.filter, &deepest, 1) > 0)
        require(deepest.distance > -1e-3f);
}

static void move_twice(game *g, colli_character *walker)
{
    colli_vec3 move = take_vec(g), first, second;
    uint32_t flags = take(g, 9);
    colli_character_state state;
    require(colli_character_save(walker, &state) == COLLI_OK);
    if (colli_character_move(walker, &move, 0.02f, flags, &first) < 0) return;
    require(is_finite(first));
    if (g->wild) return;
    require(colli_character_restore(walker, &state) == COLLI_OK);
    require(colli_character_move(walker, &move, 0.02f, flags, &second) >= 0);
    require(memcmp(&first, &second, sizeof first) == 0);
}

static void restore_damaged(game *g, colli_character *walker)
{
    colli_character_state state;
    require(colli_character_save(walker, &state) == COLLI_OK);
    uint32_t word = take(g, 128);
    state.words[word] ^= 1u << take(g, 32);
    g->wild = true;
    colli_character_restore(walker, &state);
}

static void change_walker(game *g, colli_character **walker)
{
    colli_shape shape = take_shape(g);
    colli_vec3 v = take_vec(g);
    const colli_character_options options = {.layers = take(g, 2)};
    switch (*walker ? take(g, 5) : 0) {
    case 0:
        colli_character_destroy(*walker);
        *walker = NULL;
        colli_character_create(g->world, &shape, &v, &options, &g->heap.allocator, walker);
        break;
    case 1: colli_character_teleport(*walker, &v); break;
    case 2: colli_character_set_shape(*walker, &shape); break;
    case 3: colli_character_set_up(*walker, &v); break;
    default: restore_damaged(g, *walker); break;
    }
}

static void walk(game *g, colli_character *walker)
{
    colli_vec3 velocity = take_vec(g);
    float jump = take_number(g);
    for (uint32_t ticks = 1 + take(g, 8); ticks; ticks--)
        colli_character_walk(walker, &velocity, jump, 10, 0.05f, 0, NULL);
    require(is_finite(colli_character_get_report(walker)->position));
}

static void play(game *g)
{
    uint32_t what = take(g, 8);
    colli_character **walker = &g->walkers[take(g, WALKERS)];
    if (what <= 1) change_world(g);
    else if (what == 2) query_world(g);
    else if (what == 3) slide(g);
    else if (what == 4) faulty_allocator_fail_nth(&g->heap, take(g, 4));
    else if (what == 5 || !*walker) change_walker(g, walker);
    else if (what == 6) move_twice(g, *walker);
    else walk(g, *walker);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (uint32_t i = 0; i < ZOO_GEOMETRIES; i++)
        if (!geometries[i]) geometries[i] = zoo_geometry(i + 1);
    game g = {.bytes = data, .end = data + size};
    faulty_allocator_init(&g.heap);
    require(colli_world_create(NULL, &g.heap.allocator, &g.world) == COLLI_OK);
    for (int i = 0; i < MOST_CALLS && g.bytes < g.end; i++) play(&g);
    for (int i = 0; i < WALKERS; i++) colli_character_destroy(g.walkers[i]);
    colli_world_destroy(g.world);
    require(g.heap.live_blocks == 0);
    return 0;
}
