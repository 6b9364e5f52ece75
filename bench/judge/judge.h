/* Finds faults in a walker's motion, on a still level or among things that move. It works in
 * doubles, from positions alone, and reports only what it can prove. Metres and seconds, +Y up. */
#ifndef COLLI_JUDGE_JUDGE_H
#define COLLI_JUDGE_JUDGE_H

#include "judge/solid.h"
#include "judge/span.h"

#include <stddef.h>

typedef enum fault {
    INSIDE,  /* it overlaps something, and does not report a crush by something that moves */
    THROUGH, /* its centre has crossed something with no way round, or a one-way top */
    STUCK,   /* it has halted, although the way ahead is free */
    SNAG,    /* it has halted, although a way up to 45 degrees aside is free */
    JITTER,
    CREEP,        /* with no input, it drifts over its ground */
    FALSE_CRUSH,  /* it reports a crush, although a short way out was free */
    FALSE_REPORT, /* the ground or the crusher that it names is out of reach */
    FAULT_KINDS
} fault;

extern const char *const fault_names[FAULT_KINDS];

typedef enum role { ROLE_WALL, ROLE_ONE_WAY, ROLE_TRIGGER, ROLE_WALKER } role;

/* A collider or a character that is not part of the level. */
typedef struct thing {
    role role;
    pose before, now; /* as the tick began, and as it ended */
} thing;

typedef struct solid_list {
    const solid *const *at;
    size_t count;
} solid_list;

typedef struct surroundings {
    /* Lists all solids that touch a box, and maybe more. The list is valid until the next call. */
    solid_list (*near)(void *user, vec low, vec high);
    void *user;
    double give;    /* the depth that does not yet count as inside */
    double grain;   /* how far rounding to floats can shift a point */
    bool one_sided; /* a triangle need not block what comes from behind it */
} surroundings;

#define MOST_PARTS 8

typedef struct walker_body {
    solid parts[MOST_PARTS]; /* relative to the body's position, which lies in the first part */
    int count;
} walker_body;

typedef struct walk_input {
    vec wish; /* a velocity, which is level unless it flies */
    double jump, dt;
    double momentum; /* the most speed that it has beyond its wish, its jump and its fall */
    bool flies, drops;
} walk_input;

typedef struct walk_outcome {
    vec at;
    bool grounded, crushed;
    const thing *ground, *crusher; /* null for the level */
} walk_outcome;

typedef struct judge {
    const surroundings *scene;
    const thing *self; /* null unless it is solid */
    walker_body body;
    walk_outcome last;
    double air_time;

    /* These fields start again when the input changes or something disturbs the walker. Places have
     * `carried` subtracted, so that riding does not count as moving. */
    walk_input held;
    vec carried, halt_place;
    double halt_time;
    span window;
    int windows, windows_with_footing;
    unsigned charged; /* a lasting fault counts once */
} judge;

judge judge_start(const surroundings *scene, const walker_body *body, vec at);

/* Each returns one bit for each kind of fault. Call judge_new_body() after the body has turned. */
unsigned judge_tick(judge *j, const walk_input *input, const walk_outcome *outcome);
unsigned judge_new_body(judge *j, const walker_body *body, vec at);

/* ---- For the checks themselves ---- */

parting body_parting(const walker_body *body, vec at, vec move, const solid *other, double enough);
walker_body body_thinned(const walker_body *body, double margin);

/* The solids that may come within `reach` of a body during its move. */
solid_list solids_near(const surroundings *scene, const walker_body *body, vec at, vec move,
                       double reach);

/* The least gap during a move to any solid that blocks from every side, capped at `enough`. */
double judge_gap(const judge *j, const walker_body *body, vec at, vec move, double enough);

bool judge_is_hard(const judge *j, const solid *s);

/* Where a point that is fixed to a thing has gone in this tick. */
vec thing_carry(const thing *t, vec point);

unsigned judge_solids(const judge *j, const walk_input *input, const walk_outcome *outcome);

#endif
