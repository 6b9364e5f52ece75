/* The pieces around a character, gathered once for all the sweeps of several moves. The cache
 * yields what a visit of the world would, in the same order, so it never changes a result. The
 * pieces of still colliders are stored first, so that a door or a neighbour can be gathered again
 * alone. */
#ifndef COLLI_SRC_CACHE_H
#define COLLI_SRC_CACHE_H

#include "walk/walker.h"
#include "world/history.h"

#define MAX_CACHED_PIECES 52

/* Four planes that bound the body's position. The body is clear of a piece by `margin` wherever
 * dot(normal, position) - offset > stretch * margin. */
typedef struct lane_planes {
    float normal[3][4], offset[4], stretch[4];
} lane_planes;

/* What it takes to rule out four pieces at once. */
typedef struct cache_group {
    float low[3][4], high[3][4];
    lane_planes proof; /* at first the piece's own face, then the last separating plane */
} cache_group;

/* What a region holds. Each hash changes when one of its colliders comes, goes or changes. */
typedef struct region_summary {
    uint64_t still_hash, moving_hash;
    /* The clock at their latest placement, and at the latest that was not a collider's last. */
    uint64_t placed_at, placed_before;
    colli_aabb trails; /* around all of their recent placements */
    bool has_editable, has_trigger;
} region_summary;

typedef struct piece_cache {
    bool valid;
    uint32_t count, still_count;
    region_summary colliders;
    /* After an overflow: how many queries go without the cache, and then without a look-ahead. */
    uint32_t pause, short_gathers;
    colli_aabb region;  /* Every piece that touches this is stored. */
    vec3 expected_move; /* The next region is sized for a walker that keeps making this move. */
    cache_group groups[MAX_CACHED_PIECES / 4];
    candidate candidates[MAX_CACHED_PIECES];
} piece_cache;

/* The bytes at the end of a cache that this build never uses. */
size_t colli_cache_unused_bytes(void);

/* Each of these takes a walker's mover whose scene is a world_view. The first is for
 * mover::enumerate. */
void colli_cache_enumerate(const mover *m, probe *p);

/* Brings a valid cache up to date with the world. Returns whether anything in it has changed. */
bool colli_cache_update(const mover *m);

/* Whether the cache is valid, and has every piece within `reach` of the body at `at`. */
bool colli_cache_covers(const mover *m, vec3 at, float reach);

#endif
