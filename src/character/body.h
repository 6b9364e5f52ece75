/* A character's body: a walker with a form and a place in a world. */
#ifndef COLLI_SRC_BODY_H
#define COLLI_SRC_BODY_H

#include "character/cache.h"
#include "slide/compound.h"
#include "world/bodies.h"

#include <colli/character.h>

/* The kind of a body that is a box set. The other kinds are the COLLI_SHAPE_ ones. */
#define FORM_BOXES 100u

/* The body's shape, turned by its own rotation, then by `yaw` about +Y, and then by `upright`. */
typedef struct body_form {
    uint32_t kind;
    vec3 half;
    colli_quat rotation;
    float yaw;
    colli_quat upright; /* takes +Y to `up` */
    vec3 up;
} body_form;

/* The part of a body that is saved. */
typedef struct body_state {
    vec3 origin, at; /* Their sum is the position, to more than a float's precision. */
    body_form form;
    float footing_depth; /* from the position down to the last footing */
    float distance_since_footing;
    bool grounded, perched;
    bool spawning;   /* It has not found a free place since it was made. */
    bool retuned;    /* Its options were changed in play, and so are restored with the state. */
    bool went_under; /* It went below terrain or a one-way surface by its own move. */
    uint32_t spread_tries;
    vec3 turn_offset; /* how far its turns have shouldered it aside since its last move */
    uint64_t clock;   /* the world's clock when the body last caught up with the colliders */
} body_state;

/* The memory that a hull or a box set needs beside its form. */
typedef struct body_store {
    vec3 *points;
    uint32_t point_count;
    compound compound;
} body_store;

typedef struct body {
    walker walker; /* first, so that its callbacks can find the body */
    struct colli_character *character;
    body_state state;
    vec3 position;     /* at the end of the last move */
    colli_id collider; /* the one that follows a solid character, or zero */
    colli_world *world;
    world_view view;
    colli_character_options options; /* with their defaults filled in */
    colli_allocator allocator;

    /* Asks the solid characters that a move presses on to make way. Returns whether any moved. */
    bool (*clear_way)(struct body *b, const vec3 *move, uint64_t strength);
    bool hindered; /* Since its last move, it has not gone exactly where it was carried. */
    body_store store;
    float thinnest; /* the smallest half size of any part */
    float default_skin;

    /* The rest only saves work, and never changes a result. */
    uint64_t revision; /* the world's, when the cache was last checked */
    bool knows_contacts;
    bool resting;      /* The last move changed nothing, and nothing near has changed since. */
    piece_cache cache; /* last, since a lean build cuts it short */
} body;

static inline collider *collider_of(const body *b, const contact *c)
{
    return &b->world->colliders[c->with.piece.name.collider - 1];
}

static inline colli_id id_of(const body *b, const contact *c)
{
    return world_id(b->world, c->with.piece.name.collider);
}

/* How far the body goes before its origin follows. Less keeps more precision, and more lets the
 * cache last longer. */
static inline float rebase_distance(const body *b) { return 4 * v_largest(b->walker.mover.half); }

static inline void forget_surroundings(body *b)
{
    b->cache.valid = b->knows_contacts = b->resting = false;
}

static inline bool is_near_editable(const body *b)
{
    return b->cache.valid ? b->cache.colliders.has_editable : b->world->had_editable;
}

/* Makes the mover see another scene, or with null the world as it is now. */
void colli_body_use_scene(body *b, const obstacles *scene);

/* Checks the cache against the world, and forgets what is out of date. */
void colli_body_refresh(body *b);

/* Loads the state into the walker, for a move of at most this length. The contacts are good only if
 * `knows_contacts` is still set. */
void colli_body_begin_move(body *b, float length, uint32_t flags);

/* The same for the body's own move, after a ride. Returns the fraction that is safe to make. */
float colli_body_begin_own_move(body *b, float length, float ride, uint32_t flags);

/* Stores the walker's footing. Returns whether that, or its position, differs from the state. */
bool colli_body_store_footing(body *b, bool grounded);

/* Stores the walker's position. The second call then moves its collider there. */
void colli_body_end_move(body *b);
void colli_body_update_collider(body *b);

/* Teleports its collider, so that those who stand on it are not carried along. */
void colli_body_leave_riders(body *b, vec3 position);

#endif
