/* The pieces around a character, gathered once for all the sweeps of several moves. The cache
 * yields what a visit of the world would, in the same order, so it never changes a result. The
 * pieces of still colliders are stored first, so that a door or a neighbour can be gathered again
 * alone. */
#ifndef COLLI_SRC_CACHE_H
#define COLLI_SRC_CACHE_H

#include "walk/walker.h"
#include "world/history.h"

/* What it takes to rule out four pieces at once, and to fetch them if that fails. */
typedef struct piece_group {
    int32_t low[4], high[4]; /* their bounds; see cell_of() */
    /* The last plane that separated each from the body. The gap is at least the distance from this
     * plane to the body's position. */
    float normal[3][4], offset[4];
    uint32_t slot[4], handle[4];
    uint8_t copy[4]; /* the block with its copy, if `holders` agrees */
    uint8_t unmet;   /* a bit for each piece that has no plane yet */
} piece_group;

/* The groups and the whole copies of pieces fill one array, from opposite ends:
 *
 *     | groups ->       |  copies that are fetched as needed  |   <- copies that must stay |
 *
 * A mesh's triangle can be fetched again, so a few copies serve a long list. Any other piece keeps
 * its copy. */
typedef union cache_block {
    piece_group group;
    candidate copy;
} cache_block;

#define CACHE_BLOCKS 61

/* What a region holds. Each hash changes when one of its colliders comes, goes or changes. */
typedef struct region_summary {
    uint64_t still_hash, moving_hash;
    /* The clock at their latest placement, and at the latest that was not a collider's last. */
    uint64_t placed_at, placed_before;
    colli_aabb trails; /* around all of their recent placements */
    bool has_editable, has_trigger;
    bool is_mixed; /* The moving hash has a still collider in it, or the still hash a moving one. */
} region_summary;

typedef struct piece_cache {
    bool valid;
    uint32_t count, still_count;
    uint32_t first_kept, still_first_kept; /* The copies from this one on must stay. */
    uint32_t last_copy;
    region_summary colliders;
    /* After an overflow: how many queries go without the cache, and how many regions are small. */
    uint32_t pause, small_gathers;
    colli_aabb region;  /* Every piece that touches this is stored. */
    vec3 expected_move; /* The next region is sized for a walker that keeps making this move. */
    vec3 to_cells;      /* see shift_to_cells() */
    uint8_t holders[CACHE_BLOCKS]; /* the piece that each copy belongs to */
    cache_block blocks[CACHE_BLOCKS];
} piece_cache;

/* The bytes at the end of a cache that this build never uses. */
size_t colli_cache_unused_bytes(void);

/* Each of these takes a walker's mover whose scene is a world_view. The first is for
 * mover::enumerate. */
void colli_cache_enumerate(const mover *m, probe *p);

/* Brings a valid cache, which was right at this revision, up to date with the world. Returns
 * whether anything in it has changed. */
bool colli_cache_update(const mover *m, uint64_t revision);

/* Whether the cache is valid, and has every piece within `reach` of the body at `at`. */
bool colli_cache_covers(const mover *m, vec3 at, float reach);

#endif
