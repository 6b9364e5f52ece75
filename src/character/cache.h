/* The pieces around a character, gathered once for all the sweeps of several moves.
 * It enumerates what a visit of the world would, in the same order, so it never changes a result.
 * Those of still colliders come first, so that a door or a neighbour is gathered again alone. */
#ifndef COLLI_SRC_CACHE_H
#define COLLI_SRC_CACHE_H

#include "slide/mover.h"
#include "world/history.h"

#define MAX_CACHED_PIECES 52

/* Planes in the space of the body's position: it is clear by a margin where
 * dot(normal, position) - offset > stretch * margin. */
typedef struct lane_planes {
    float normal[3][4], offset[4], stretch[4];
} lane_planes;

/* What it takes to rule out four pieces at once. */
typedef struct cache_group {
    float low[3][4], high[3][4];
    lane_planes proof; /* at first the piece's own face; then the last plane that parted the two */
} cache_group;

/* What a region holds. Each hash changes when one of its colliders comes, goes or changes. */
typedef struct region_summary {
    uint64_t still_hash, moving_hash;
    /* The latest placement of any of them, the latest before a last one, and all their trails. */
    uint64_t placed_at, placed_before;
    colli_aabb trails;
    bool has_editable, has_trigger;
} region_summary;

typedef struct piece_cache {
    bool valid;
    uint32_t count, still_count;
    region_summary colliders;
    uint32_t pause;         /* queries to stream before the next try, after too many pieces */
    uint32_t short_gathers; /* gatherings to make with no look-ahead, likewise */
    colli_aabb region;      /* every piece that touches this is listed */
    vec3 spare, look_ahead; /* the next region is a query's bounds, grown by one and drawn out by
                               the other */
    cache_group groups[MAX_CACHED_PIECES / 4];
    candidate candidates[MAX_CACHED_PIECES];
} piece_cache;

/* Each of these takes a mover whose scene is a world_view. The first is for mover::enumerate. */
void colli_cache_enumerate(const mover *m, probe *p);

/* Brings a valid cache up to date with the world. Returns whether anything in it has changed. */
bool colli_cache_update(const mover *m);

/* Whether it has all that is within `reach` of the body at a place. */
bool colli_cache_covers(const mover *m, vec3 at, float reach);

#endif
