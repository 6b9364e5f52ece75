/* Closed levels made from a seed, in metres with +Y up. Each has walls at ARENA_REACH from the
 * origin, a floor no lower than -ARENA_REACH, and a ceiling. */
#ifndef COLLI_TESTS_ARENAS_H
#define COLLI_TESTS_ARENAS_H

#include "support/stage.h"

#include "judge/judge.h"

#define ARENA_REACH 6

enum {
    ARENA_ROOMS,
    ARENA_TERRAIN,
    ARENA_RUBBLE,
    ARENA_FINE,
    ARENA_SHARDS,
    ARENA_KINDS,
    ARENA_EMPTY
};
extern const char *const arena_names[ARENA_KINDS];

typedef struct arena {
    test_solid solids[96];
    uint32_t solid_count;
    colli_vec3 corners[3 * 4096]; /* first the loose triangles, and then those of the solids */
    uint32_t loose_count, triangle_count;
    /* The solids that the judge sees: the triangles, and then whatever a test adds. */
    solid pieces[4096 + 64];
    const solid *found[4096 + 64];
    uint32_t piece_count;
    surroundings scene;
} arena;

arena *arena_create(int kind, rng *r);
void arena_destroy(arena *a);

/* The game's own axes and units. */
typedef struct game_space {
    double up_y, up_z; /* of unit length */
    double unit;       /* game units in a metre */
} game_space;

#define PLAIN_SPACE ((game_space){1, 0, 1})

colli_vec3 to_game(game_space space, vec v);
vec from_game(game_space space, colli_vec3 v);

/* Adds the arena to the stage: as one mesh if the stage uses meshes, or else with each solid as a
 * hull. */
void arena_install(const arena *a, game_space space, stage *s);

/* A place where an upright body is clear of everything. */
vec arena_free_place(const arena *a, const walker_body *body, rng *r);

static inline vec widen(colli_vec3 v) { return (vec){v.x, v.y, v.z}; }

walker_body body_of_shape(colli_shape upright);

/* Whether a body overlaps the level by more than rounding anywhere along its move. */
bool arena_blocks(const arena *a, colli_shape upright, colli_vec3 at, colli_vec3 move);

/* COLLI_TEST_SEEDS in the environment, or else 1. */
unsigned long seeds_wanted(void);

#endif
