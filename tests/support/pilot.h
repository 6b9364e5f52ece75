/* Drives one character at random before the judge, in each way that it can move. */
#ifndef COLLI_TESTS_PILOT_H
#define COLLI_TESTS_PILOT_H

#include "support/arenas.h"

/* Beside the kinds of shape: a goat of six boxes. A hull is an octahedron. */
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

/* All but the character can be copied, for a rollback. */
typedef struct pilot {
    colli_character *character;
    const colli_character_report *report;
    colli_geometry *boxes;
    game_space space;
    walker_body upright; /* before its yaw */
    judge judge;
    rng random;
    uint32_t drives; /* it uses the first so many */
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

/* The two halves of a tick. The first chooses its input and may turn it, and returns any faults. */
unsigned pilot_turn(pilot *p);
void pilot_move(pilot *p);

/* Prints any faults, and returns whether there were none. */
bool has_no_fault(const pilot *p, unsigned faults, uint32_t tick);

walk_input random_input(rng *r);

#endif
