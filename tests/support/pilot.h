/* Drives one character at random, in each way that it can move, for the judge to check. */
#ifndef COLLI_TESTS_PILOT_H
#define COLLI_TESTS_PILOT_H

#include "support/arenas.h"

/* One more kind of body: a goat made of six boxes. The body of kind HULL is an octahedron. */
#define COLLI_SHAPE_BOXES 100
#define WITH_EVERY_BODY(name) WITH_ALL_BODIES(name), WITH_BODY(name, HULL), WITH_BODY(name, BOXES)

typedef enum drive {
    DRIVE_WALK,
    DRIVE_STEERED,  /* by a velocity whose level part is set at each tick */
    DRIVE_COASTING, /* by the velocity that came back, and a thrust */
    DRIVE_FLYING,
    DRIVE_TURNING, /* it walks, and turns to face the way that it goes */
    DRIVE_KINDS
} drive;

/* For a rollback, copy this struct, and save the character separately. */
typedef struct pilot {
    colli_character *character;
    const colli_character_report *report;
    colli_geometry *boxes;
    game_space space;
    walker_body upright; /* the body at a yaw of zero */
    judge judge;
    rng random;
    uint32_t drives; /* how many kinds of drive it picks from, starting at DRIVE_WALK */
    uint32_t hold;   /* ticks until its input changes */
    bool steady;     /* it keeps 60 ticks a second, and never dashes */
    drive drive;
    uint32_t flags;
    walk_input input;
    vec velocity;
    double travelled;
} pilot;

walker_body judged_body(uint32_t kind);

/* Makes the character at a free place. The caller sets `space`, `random`, `drives` and `steady`. */
void pilot_start(pilot *p, colli_world *world, const arena *a, uint32_t kind, vec at,
                 uint32_t layers);
void pilot_end(pilot *p);

/* The two halves of a tick. pilot_turn() chooses the input, may turn the character, and returns any
 * faults of the turn. pilot_move() then moves the character. */
unsigned pilot_turn(pilot *p);
void pilot_move(pilot *p);

/* Prints any faults, and returns whether there were none. */
bool has_no_fault(const pilot *p, unsigned faults, uint32_t tick);

walk_input random_input(rng *r);

#endif
