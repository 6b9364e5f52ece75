/* A character's parts. docs/architecture.md names its rules, and the function for each.
 *
 * Its body is the solid that moves, and its form is the shape and turn of that. A solid character
 * also has a collider in the world, which follows the body: that is `report.body`. */
#ifndef COLLI_SRC_CHARACTER_H
#define COLLI_SRC_CHARACTER_H

#include "base/config.h"
#include "character/cache.h"
#include "world/history.h"

#include <colli/character.h>

/* Of the wish: a walker that is slower looks stopped. */
#define NEAR_STOP 0.1f

/* Cosine with up: within this a surface is plumb, and nothing rests or slides on it. */
#define PLUMB_COSINE 0.02f

/* Cosines with up. A riser may lean over by the first, and past the second a wall is a ceiling. */
#define RISER_COSINE (-0.1f)
#define CEILING_COSINE (-0.5f)

/* Cosine: what bars a step this squarely is more of the same wall, and no way round will help. */
#define SAME_WALL_COSINE 0.95f

/* Of the body's radius: how far past a riser it looks for footing. A round body that far over an
 * edge meets it at 37 degrees. */
#define STEP_STRIDE 0.4f

/* Of the body's largest half size: how far it goes before its origin follows. Nearer keeps more
 * precision; further keeps the nearby pieces longer. */
#define REBASE_DISTANCE 4

#define FULL_TURN 6.2831853f

/* Users store these. */
enum {
    STATE_GROUNDED = 1,
    STATE_PERCHED = 2, /* part of the way up or down a step, on an edge too steep to be footing */
    STATE_CRUSHED = 4,
    STATE_PLACED = 8,      /* put here by the game, so it may be anywhere */
    STATE_HOLDING = 16,    /* the game has chosen what carries it */
    STATE_RUN_OVER = 32,   /* its crusher has gone right through it since its last move */
    STATE_RETUNED = 64,    /* its options were changed in play, and so are part of its state */
    STATE_DISTURBED = 128, /* a collider has moved it, or come near, since its last move */
    STATE_DUE = 256,       /* only in a saved state: its collider's mark */
    STATE_HINDERED = 512,  /* since its last move, it has not gone just as it was carried */
    STATE_ALL = 1023
};

#define MOVE_FLAGS (2 * COLLI_MOVE_AIR_STEP - 1)

/* Beside those. */
enum { MOVE_BY_VELOCITY = 1 << 16, MOVE_BY_WALK = 1 << 17, MOVE_SLOPE_SPEED = 1 << 18 };

/* Beside the COLLI_SHAPE_ kinds. */
#define FORM_BOXES 100u

typedef struct character_form {
    uint32_t kind;
    vec3 half;
    colli_quat rotation; /* the shape's own */
    float yaw;           /* then about +Y */
    colli_quat upright;  /* and then this, which takes +Y to `up` */
    vec3 up;
} character_form;

/* In the order of their ids, so that it does not matter in which they were met. */
typedef struct id_set {
    colli_id ids[COLLI_MAX_TRIGGERS];
    uint32_t count, overflowed;
} id_set;

/* All that a result depends on, beside the options, the report and the world. */
typedef struct character_memory {
    uint32_t flags;
    uint32_t spread_tries;
    vec3 origin, at; /* their sum is the position, to more than a float's precision */
    character_form form;
    float footing_depth; /* from its position down to where it last had footing */
    float strayed;       /* how far it has walked since */
    float rise_speed;
    vec3 momentum; /* a velocity that it brought into the air */
    uint64_t seen; /* the world's clock when it was last up to date */
    colli_id carrier;
    colli_transform carrier_placement; /* where that stood then */
    colli_id crusher;
    vec3 crush_normal;
    /* Since its last report, perhaps in the moves of others. */
    vec3 carried;
    float turned;
    id_set crossed;

    id_set triggers;
} character_memory;

#define MAX_PATH_POINTS 40

/* Where a move has got to; enough to go back to. */
typedef struct progress {
    float footing; /* the height where it last had footing */
    float strayed;
    float stepped;
    bool perched;
    uint32_t path_count;
} progress;

typedef struct past_contact {
    bool happened;
    vec3 at;
    contact with;
} past_contact;

typedef struct move_order {
    vec3 move;
    float dt;
    uint32_t flags;
} move_order;

/* One move's limits on the solid characters that it carries and pushes. */
typedef struct chain {
    uint32_t depth, pushes;
} chain;

/* Beside a character's own strength. A push by a collider is stronger than any character. A carry
 * pushes only those who have no ground of their own. */
#define NO_STRENGTH 0
#define FORCED UINT64_MAX
#define CARRIED (FORCED - 1)

/* What a hull or a box set needs beside its form. */
typedef struct body_store {
    vec3 *points;
    uint32_t point_count, part_count;
    const colli_geometry *boxes;
    convex *parts; /* the boxes, turned */
    /* Set with the boxes, so that other programs link neither. */
    void (*turn_parts)(colli_character *c, colli_quat rotation);
    void (*enumerate)(const mover *m, probe *p);
} body_store;

struct colli_character {
    mover mover;
    character_memory memory;
    move_order move;  /* its own, while it makes one; otherwise zero */
    float per_second; /* turns that move's distances into speeds */
    float overrun;    /* how far a new crusher has come since the body had to stop */
    bool more_contacts;
    progress now;
    vec3 kept;             /* what the contacts have left of the move */
    bool guarding;         /* this move may not take it off its footing */
    past_contact sides[2]; /* the last wall and ceiling on the way */
    contact perch;         /* the first steep thing that it met as it followed the ground down */
    chain *chain;          /* null unless it is in the middle of a move */

    colli_world *world;
    world_view view;
    colli_character_options options; /* with their defaults filled in */
    float slope_cosine, slope_sine, step_height, snap_distance;
    bool heeds_surfaces;

    /* These follow from its form. */
    body_store store;
    const convex *parts;
    uint32_t part_count;
    float half_height; /* from its position down to its feet */
    float stride;
    float thinnest; /* the least half size of any part */
    float bulge;    /* how far above its feet it touches the steepest ground */

    /* What is known already. None of it changes a result. */
    uint64_t revision;
    bool knows_contacts, resting;
    move_order resting_move;

    colli_character_report report;
    colli_allocator allocator;

    /* While it is one of many: its place among them plus one, and the earlier ones that it may
     * meet. In a wave it must write nothing but itself. */
    uint32_t batch_place, neighbour_count;
    bool in_wave;

    union {
        vec3 path[MAX_PATH_POINTS];
        uint32_t neighbours[3 * MAX_PATH_POINTS];
    } scratch;
    piece_cache cache; /* last, since a lean build cuts it short */
};

#define OBSERVE_CHARACTER(c, ...)                                                                  \
    OBSERVE((c) ? (c)->world : NULL, __VA_ARGS__, call->character = (c))

HOT_INLINE float height_of(const colli_character *c, vec3 v) { return v_dot(v, c->mover.up); }
static inline vec3 level_part(const colli_character *c, vec3 v) { return v_across(v, c->mover.up); }

static inline float feet_height(const colli_character *c)
{
    return height_of(c, c->mover.at) - c->half_height;
}

HOT_INLINE float uprightness(const colli_character *c, const contact *t)
{
    return height_of(c, t->separation.normal);
}

static inline float top_of(const colli_character *c, const contact *t)
{
    return colli_convex_extent(&t->with.piece.solid, c->mover.up);
}

static inline colli_id id_of(const colli_character *c, const contact *t)
{
    return colli_world_id(c->world, t->with.piece.name.collider);
}

/* Adds where it is to the path that triggers are checked along. */
static inline void mark_path(colli_character *c)
{
    if (c->now.path_count < MAX_PATH_POINTS) c->now.path_count++;
    c->scratch.path[c->now.path_count - 1] = c->mover.at;
}

static inline void go_back(colli_character *c, vec3 at, progress then)
{
    c->mover.at = at;
    c->now = then;
    colli_mover_find_contacts(&c->mover);
}

/* ---- ground.c ---- */

/* Whether a surface has COLLI_COLLIDER_NO_WALK or NO_STEP, by its collider or its material. */
bool colli_surface_has(const colli_character *c, const contact *t, uint32_t rule);

HOT_INLINE bool surface_has(const colli_character *c, const contact *t, uint32_t rule)
{
    return c->heeds_surfaces && colli_surface_has(c, t, rule);
}

static inline bool is_floor(const colli_character *c, const contact *t)
{
    return !f_less(uprightness(c, t), c->slope_cosine) &&
           !surface_has(c, t, COLLI_COLLIDER_NO_WALK);
}

static inline bool is_ceiling(const colli_character *c, const contact *t)
{
    return f_less(uprightness(c, t), CEILING_COSINE);
}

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
typedef struct steered_move {
    vec3 level;
    float rise;          /* that the ground asks for, over the whole of `level` */
    const contact *ramp; /* what asks for it */
} steered_move;

steered_move colli_steer(const colli_character *c, vec3 wish, bool follow_down);

/* A second opinion for a box that `way` all but stops. Returns whether it took it. */
bool colli_steer_box(colli_character *c, vec3 wish, bool follow_down, steered_move *way);

/* ---- step.c ---- */

/* Tries to get over what turns a level wish into `way`. Returns the fraction of the wish used, or
 * zero if it stays where it was; `way` is then good for the contacts that it has. */
float colli_step_up(colli_character *c, vec3 wish, steered_move *way, bool follow_down);

/* ---- walk.c ---- */

/* How much of a rising move to take at once: no more than clears the piece that asks for it,
 * or a pebble would be a ski jump. */
float colli_share_of_rise(const colli_character *c, const steered_move *way);

/* Moves along the ground by a level wish, and returns whether it ends on the ground. */
bool colli_walk(colli_character *c, vec3 wish, uint32_t flags);

/* ---- travel.c ---- */

/* Makes its own move, on the ground or in the air, and returns whether it ends on the ground. */
bool colli_travel(colli_character *c);

/* Turns what is kept of a move along the ground that the report now has. */
vec3 colli_along_ground(const colli_character *c, vec3 kept);

/* ---- catch_up.c ---- */

/* Lives through all that the colliders have done since it was last up to date. */
void colli_catch_up(colli_character *c, uint32_t flags);

/* Slides as its carrier takes it. */
void colli_ride(colli_character *c, vec3 move, uint64_t strength);

/* Notes what carries it, and where that stands now. */
void colli_remember_carrier(colli_character *c, colli_id carrier);

/* ---- push.c ---- */

/* Goes in front of some planes, and out of what it overlaps, as far as there is room. */
void colli_push(colli_character *c, const colli_plane *planes, uint32_t count, uint64_t strength);

/* Gets out of whatever has come into it, or is marked as crushed. */
void colli_depenetrate(colli_character *c, uint64_t strength);

/* For one that has just been crushed: searches for a free place within `reach` of where it is, or
 * of where it was `before` the push. */
void colli_escape(colli_character *c, vec3 before, float reach);

/* ---- crowd.c ---- */

/* Has the solid character that carries this one catch up. False if that has to wait. */
bool colli_update_carrier(const colli_character *c, chain *by);

/* Has a character catch up, unless it or one that carries it is in the middle of a move. */
void colli_bring_up_to_date(colli_character *other, chain *by);

/* Has all solid characters catch up that the game's placements may have met. */
void colli_update_crowd(colli_world *world);

/* Moves the solid characters that a move presses on out of its way. Returns whether any moved. */
bool colli_clear_way(colli_character *c, vec3 move, uint64_t strength);

static inline bool pushes_by_choice(colli_character *c, vec3 wish)
{
    return c->options.strength && !v_is_zero(c->move.move) &&
           colli_clear_way(c, wish, c->options.strength);
}

/* Takes it out of any solid characters that it was placed in. False if it finds no room. */
bool colli_spread(colli_character *c);

/* ---- triggers.c ---- */

/* Whether the body at a place is within `reach` of a collider. */
bool colli_body_meets(const colli_character *c, const collider *other, vec3 at, float reach);

/* Notes a trigger, placed as given, if the body comes into it between two places. */
void colli_cross_trigger(colli_character *c, const collider *trigger, uint32_t slot, vec3 from,
                         vec3 to);

/* Likewise for the whole path, and each trigger that has not been placed since it was up to date.
 */
void colli_cross_triggers(colli_character *c);

/* Turns all that it has crossed, and is in now, into the report's events. */
void colli_report_triggers(colli_character *c);

/* ---- report.c ---- */

static inline void forget_contacts(colli_character *c)
{
    c->report.contact_count = 0;
    c->more_contacts = false;
}

/* Lists one contact, or all that its own move presses on. `closing` is a distance, until the move
 * ends. */
void colli_list_contact(colli_character *c, const contact *t, float closing);
void colli_list_contacts(colli_character *c);

/* Keeps the wall and the ceiling that it pushes against, in case it has left them by the end. */
void colli_note_sides(colli_character *c, vec3 move);

void colli_describe_contact(const colli_character *c, vec3 at, const contact *t, colli_hit *hit);
void colli_report_contacts(colli_character *c, bool grounded);

/* ---- tick.c ---- */

/* How fast a conveyor under it runs. */
vec3 colli_conveyor_velocity(const colli_character *c);

/* Checks what it knows against the world, and forgets what is stale. */
void colli_refresh_cache(colli_character *c);

/* Readies the mover for a move of this length. It has no contacts yet, unless it knows them. */
void colli_prepare_mover(colli_character *c, float length, uint32_t flags);

/* The same, and finds the contacts. */
void colli_begin_move(colli_character *c, float length, uint32_t flags);

/* Puts a solid character's collider where its report has it. */
void colli_update_collider(colli_character *c);

/* Reports a position, and unless it is in a wave, has the collider follow. */
void colli_publish_position(colli_character *c, vec3 position);

/* Checks the path for triggers, and stores and publishes the position. */
void colli_end_move(colli_character *c);

/* Catches up with the colliders before a call that is no move, if the game has placed any near
 * it; with `always`, anywhere. */
void colli_sync_with_world(colli_character *c, bool always);

void colli_character_tick(colli_character *c, const move_order *order);

/* Has the mover see a scene of the caller's; with null, the world as it is. */
void colli_use_scene(colli_character *c, const obstacles *scene);

static inline void forget_surroundings(colli_character *c)
{
    c->cache.valid = c->knows_contacts = c->resting = false;
}

/* ---- form.c ---- */

/* Its shape, turned; for boxes, only the rotation counts. */
colli_shape colli_form_shape(const colli_character *c, const character_form *form);

/* The most that dot(direction, p) gets over the body. */
float colli_body_extent(const colli_character *c, vec3 direction);

float colli_body_half_size(const colli_character *c, vec3 direction);

/* Works out the sizes that follow from its form and its options. */
void colli_character_measure(colli_character *c);

/* Checks a form, and shapes the mover and the character's sizes to it. */
colli_status colli_character_take_form(colli_character *c, const character_form *form);

/* Checks a shape. For a hull, the store gets a new copy of the points. */
colli_status colli_form_set_shape(colli_character *c, character_form *form,
                                  const colli_shape *shape);
colli_status colli_form_set_up(character_form *form, vec3 up);

/* Frees what one store has, and the other has not. */
void colli_store_release(const colli_character *c, const body_store *store, const body_store *kept);

/* Gives a solid character's collider its present form, place and layers. With `add`, it gets one if
 * it has none. */
colli_status colli_character_shape_body(colli_character *c, bool add);

/* ---- refit.c ---- */

/* Takes a new form with its feet in place, where it fits. Otherwise it goes back to the store that
 * it had `before`, and nothing changes. */
colli_status colli_character_reshape(colli_character *c, const character_form *form,
                                     const body_store *before);

colli_status colli_turn(colli_character *c, float radians);

/* ---- compound.c ---- */

/* Checks a box set, and gives the store new room for its boxes. */
colli_status colli_store_boxes(colli_character *c, const colli_geometry *boxes);

/* ---- state.c ---- */

/* Takes a character's collider that has no owner for its own. */
void colli_character_adopt_body(colli_character *c, colli_id id);

/* ---- options.c ---- */

/* Checks options, and takes all but `up` and the collider's layers. Its form sets the defaults. */
colli_status colli_character_take_options(colli_character *c,
                                          const colli_character_options *options);

#endif
