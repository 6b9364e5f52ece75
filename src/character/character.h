/* A character's parts. Three invariants keep it from trembling or sticking:
 * - On the ground, each leg of a move goes the way of the wish, and gravity does nothing.
 * - Height is gained only on ground that it can stand on, or toward footing that it has seen.
 * - Anything steeper acts as a plumb wall, so that it follows the contour. */
#ifndef COLLI_SRC_CHARACTER_H
#define COLLI_SRC_CHARACTER_H

#include "character/nearby.h"
#include "world/world.h"

#include <colli/character.h>

enum {
    STATE_GROUNDED = 1,
    STATE_PERCHED = 2, /* part of the way up or down a step, on an edge too steep to be footing */
    STATE_CRUSHED = 4,
    STATE_PLACED = 8, /* put here by the game, so it may be anywhere */
    STATE_ALL = 15
};

/* An id in two words, so that a state is words alone. */
typedef struct split_id {
    uint32_t low, high;
} split_id;

static inline split_id id_split(colli_id id)
{
    return (split_id){(uint32_t)id, (uint32_t)(id >> 32)};
}
static inline colli_id id_joined(split_id id) { return (colli_id)id.high << 32 | id.low; }

/* An id as a piece_name's `collider`. */
static inline uint32_t piece_collider(colli_id id) { return (uint32_t)id; }

typedef struct character_form {
    uint32_t kind;
    vec3 half;
    colli_quat rotation; /* the shape's own */
    colli_quat upright;  /* takes +Y to `up` */
    vec3 up;
} character_form;

/* All that a result depends on, beside the options and the world. Users store it: only append. */
typedef struct character_memory {
    uint32_t version, flags;
    vec3 origin, at; /* their sum is the position, to more than a float's precision */
    character_form form;
    float footing_depth; /* from its centre down to where it last had footing */
    float rise_speed;
    split_id ground;
    vec3 ground_origin, ground_axes[3], ground_scale; /* where that collider stood */
    split_id crusher;
    vec3 crush_normal;
    uint32_t trigger_count;
    split_id triggers[COLLI_MAX_TRIGGERS];
    float strayed;
} character_memory;

#define MEMORY_VERSION 1
#define MOST_PATH_POINTS 48

/* Where a move has got to; enough to go back to. */
typedef struct progress {
    float footing; /* the height where it last had footing */
    float strayed; /* how far it has walked since */
    float stepped;
    bool perched;
    uint32_t path_count;
} progress;

typedef struct meeting {
    bool happened;
    vec3 at;
    contact with;
} meeting;

struct colli_character {
    mover mover;
    character_memory memory;
    progress now;
    bool guarding;  /* this move may not take it off its footing */
    meeting met[2]; /* the last wall and ceiling on the way */

    colli_world *world;
    colli_filter filter;
    world_view view;
    float max_slope; /* as given, for a recording that starts later */
    float slope_cosine, slope_sine, step_height, snap_distance, skin;

    /* These follow from its form. */
    float half_height, stride;
    float bulge; /* how far above its feet it touches the steepest ground */

    /* What is known already. None of it changes a result. */
    uint64_t revision;
    bool knows_contacts, resting;
    vec3 resting_move;
    uint32_t resting_flags;

    colli_character_report report;
    colli_allocator allocator;
    vec3 path[MOST_PATH_POINTS];
    nearby cache;
};

HOT_INLINE float height_of(const colli_character *c, vec3 v) { return v_dot(v, c->mover.up); }
static inline float feet_height(const colli_character *c)
{
    return height_of(c, c->mover.at) - c->half_height;
}
HOT_INLINE float uprightness(const colli_character *c, const contact *t)
{
    return height_of(c, t->apart.normal);
}
static inline bool is_floor(const colli_character *c, const contact *t)
{
    return !f_less(uprightness(c, t), c->slope_cosine);
}
static inline bool is_ceiling(const colli_character *c, const contact *t)
{
    return f_less(uprightness(c, t), CEILING_COSINE);
}
static inline vec3 level_part(const colli_character *c, vec3 v) { return v_across(v, c->mover.up); }

static inline float top_of(const colli_character *c, const contact *t)
{
    return colli_convex_extent(&t->with.piece.solid, c->mover.up);
}

/* Adds where it is to the path that triggers are checked along. */
static inline void mark_path(colli_character *c)
{
    if (c->now.path_count < MOST_PATH_POINTS) c->now.path_count++;
    c->path[c->now.path_count - 1] = c->mover.at;
}

static inline void go_back(colli_character *c, vec3 at, progress then)
{
    c->mover.at = at;
    c->now = then;
    colli_mover_touch(&c->mover);
}

/* ---- ground.c ---- */

/* The height at which a body at `at` touches a contact. */
float colli_touch_height(const colli_character *c, vec3 at, const contact *t);

/* Whether the contacts hold it up; if so, notes the footing. */
bool colli_find_footing(colli_character *c);

/* The contact that faces up the most, if any does. */
const contact *colli_underfoot(const colli_character *c);

/* Brings it down to footing at most `depth` below the last, or leaves it where it is. */
bool colli_snap_down(colli_character *c, vec3 setout, vec3 wish, float depth);

/* ---- steer.c ---- */

/* Where a level wish leads among the contacts. */
typedef struct course {
    vec3 level;
    float rise;          /* that the ground asks for, over the whole of `level` */
    const contact *ramp; /* what asks for it */
} course;

course colli_steer(const colli_character *c, vec3 wish, bool follow_down);

/* A second opinion for a box that `way` all but stops. Returns whether it took it. */
bool colli_steer_box(colli_character *c, vec3 wish, bool follow_down, course *way);

/* ---- step.c ---- */

/* Tries to get over what turns a level wish into `way`. Returns the fraction of the wish used, or
 * zero if it stays where it was; `way` is then good for the contacts that it has. */
float colli_step_up(colli_character *c, vec3 wish, course *way, bool follow_down);

/* ---- walk.c ---- */

/* Moves on the ground or in the air, and returns whether it ends on the ground. */
bool colli_travel(colli_character *c, vec3 move, uint32_t flags);

/* ---- platform.c ---- */

/* How far its ground has taken it since the last move. Reports the turn. */
vec3 colli_ground_motion(colli_character *c);
void colli_ride(colli_character *c, vec3 motion);
void colli_remember_ground(colli_character *c, colli_id ground);

/* Gets out of whatever has come into it, or is marked as crushed. */
void colli_make_room(colli_character *c);

/* ---- triggers.c ---- */

void colli_track_triggers(colli_character *c);

/* ---- tick.c ---- */

/* Readies the mover and its contacts for a move of this length. */
void colli_character_begin(colli_character *c, float length, uint32_t flags);

/* Stores and reports the position. */
void colli_character_end(colli_character *c);

void colli_character_tick(colli_character *c, vec3 move, float dt, uint32_t flags);

static inline void forget_surroundings(colli_character *c)
{
    c->cache.valid = c->knows_contacts = c->resting = false;
}

/* ---- form.c ---- */

colli_shape colli_form_shape(const character_form *form);

/* Checks a form, and shapes the mover and the character's sizes to it. */
colli_status colli_character_take_form(colli_character *c, const character_form *form);

colli_status colli_form_set_shape(character_form *form, const colli_shape *shape);
colli_status colli_form_set_up(character_form *form, vec3 up);

/* Takes a new form and position, if it fits within `most_push` of there; with a negative one,
 * wherever there is room. It may also rise by `most_lift`. Otherwise nothing changes. */
colli_status colli_character_refit(colli_character *c, const character_form *form, vec3 origin,
                                   vec3 at, float most_push, float most_lift);

/* ---- state.c ---- */

colli_status colli_character_load(colli_character *c, const colli_character_state *state);

#endif
