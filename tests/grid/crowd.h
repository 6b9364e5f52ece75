/* A grid beside a plain array of the same boxes, which answers by trying them all. */
#ifndef COLLI_TESTS_GRID_CROWD_H
#define COLLI_TESTS_GRID_CROWD_H

#include "support/check.h"

#include <colli/grid.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { CROWD_MOST = 2000 };

typedef struct crowd {
    colli_grid *grid;
    uint32_t end;
    colli_aabb boxes[CROWD_MOST];
    uint32_t layers[CROWD_MOST]; /* zero for a free key */
    bool moved[CROWD_MOST];
} crowd;

static inline crowd *crowd_make(float cell_size)
{
    crowd *c = calloc(1, sizeof *c);
    assert_int_equal(
        colli_grid_create(&(colli_grid_options){.cell_size = cell_size}, NULL, &c->grid), 0);
    return c;
}

static inline void crowd_free(crowd *c)
{
    colli_grid_destroy(c->grid);
    free(c);
}

static inline colli_aabb box_at(colli_vec3 centre, colli_vec3 half)
{
    return (colli_aabb){colli_vec3_sub(centre, half), colli_vec3_add(centre, half)};
}

static inline colli_aabb cube_at(float x, float y, float z, float half)
{
    return box_at(*VEC(x, y, z), *VEC(half, half, half));
}

static inline bool boxes_touch(const colli_aabb *a, const colli_aabb *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y &&
           b->min.y <= a->max.y && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

/* Inserts or moves. */
static inline void crowd_put(crowd *c, uint32_t key, colli_aabb box, uint32_t layers)
{
    if (c->layers[key]) {
        assert_int_equal(colli_grid_move(c->grid, key, &box), 0);
        assert_int_equal(colli_grid_set_layers(c->grid, key, layers), 0);
    } else {
        assert_int_equal(colli_grid_insert(c->grid, key, &box, layers), 0);
    }
    c->boxes[key] = box;
    c->layers[key] = layers;
    c->moved[key] = true;
    if (key >= c->end) c->end = key + 1;
}

static inline bool on_layers(const crowd *c, uint32_t key, uint32_t mask)
{
    return (c->layers[key] & (mask ? mask : UINT32_MAX)) != 0;
}

static inline bool crowd_wants_pair(const crowd *c, const colli_grid_pair_options *o, uint32_t a,
                                    uint32_t b)
{
    return boxes_touch(&c->boxes[a], &c->boxes[b]) && (!o->flags || c->moved[a] || c->moved[b]) &&
           ((on_layers(c, a, o->layers) && on_layers(c, b, o->other_layers)) ||
            (on_layers(c, b, o->layers) && on_layers(c, a, o->other_layers)));
}

/* Returns how many there are. */
static inline uint32_t assert_pairs_right(crowd *c, colli_grid_pair_options options)
{
    uint32_t wanted = 0;
    for (uint32_t a = 0; a < c->end; a++)
        for (uint32_t b = 0; b < a; b++) wanted += crowd_wants_pair(c, &options, a, b);
    uint32_t *keys = calloc(2 * (size_t)wanted + 1, sizeof *keys);
    bool *seen = calloc((size_t)c->end * c->end + 1, 1);
    assert_int_equal(colli_grid_pairs(c->grid, &options, keys, wanted), wanted);
    for (uint32_t i = 0; i < wanted; i++) {
        uint32_t a = keys[2 * i], b = keys[2 * i + 1];
        if (a == b || a >= c->end || b >= c->end || !crowd_wants_pair(c, &options, a, b) ||
            seen[a * c->end + b])
            fail_msg("the pair %u, %u is wrong or repeated", a, b);
        seen[a * c->end + b] = seen[b * c->end + a] = true;
    }
    free(seen);
    free(keys);
    return wanted;
}

static inline uint32_t assert_overlap_right(const crowd *c, colli_aabb box, uint32_t layers)
{
    uint32_t keys[CROWD_MOST], seen[CROWD_MOST] = {0};
    colli_status count = colli_grid_overlap(c->grid, &box, layers, keys, CROWD_MOST);
    assert_in_range(count, 0, c->end);
    for (int i = 0; i < count; i++) seen[keys[i]]++;
    for (uint32_t key = 0; key < c->end; key++)
        if (seen[key] != (on_layers(c, key, layers) && boxes_touch(&box, &c->boxes[key])))
            fail_msg("key %u was listed %u times", key, seen[key]);
    return (uint32_t)count;
}

#endif
