/* How a recorder sees the public calls on a world and its characters. It is told of each before and
 * after, and changes nothing. It is reached through a pointer, so a program that makes none links
 * none.
 *
 *     OBSERVE(world, CALL_REMOVE, call->id = id);
 *     return after_call(call, remove_collider(world, id));
 */
#ifndef COLLI_SRC_OBSERVER_H
#define COLLI_SRC_OBSERVER_H

#include "base/config.h"
#include "world/world.h"

/* Recordings store these numbers, so new ones go at the end. */
typedef enum call_kind {
    CALL_NONE,
    CALL_ADD,
    CALL_REMOVE,
    CALL_MOVE,
    CALL_SET,
    CALL_RAY,
    CALL_RAY_ALL,
    CALL_SWEEP,
    CALL_SWEEP_ALL,
    CALL_OVERLAP,
    CALL_CLOSEST,
    CALL_PAIRS,
    CALL_SWEEP_TURNING,
    CALL_SWEEP_GEOMETRY,
    CALL_SLIDE,
    CALL_CHARACTER_CREATE,
    CALL_CHARACTER_DESTROY,
    CALL_CHARACTER_MOVE,
    CALL_CHARACTER_WALK,
    CALL_CHARACTER_TELEPORT,
    CALL_CHARACTER_SET_SHAPE,
    CALL_CHARACTER_SET_UP,
    CALL_CHARACTER_RESTORE,
    CALL_PLACE,
    CALL_CHARACTER_SLIDE,
    CALL_CHARACTER_SET_OPTIONS,
    CALL_CHARACTER_SET_BOXES,
    CALL_CHARACTER_TURN,
    CALL_CHARACTER_HOLD,
    CALL_CHARACTER_SHIFT,
    CALL_KINDS,
    /* These are not stored: after them, a recorder lists all colliders again. */
    CALL_RESTORE,
    CALL_SHIFT
} call_kind;

typedef struct world_observer world_observer;

/* The call in progress. It belongs to the observer, and so takes no stack. */
typedef struct observed_call {
    world_observer *observer;
    call_kind kind;

    /* Its arguments as the game gave them, unchecked. Those that it does not have are zero. */
    uint32_t flags, capacity;
    float numbers[3]; /* its float arguments, in order */
    colli_id id;
    const struct colli_character *character;
    const colli_shape *shape;
    colli_vec3_in from, move;
    const colli_filter *filter;
    const colli_collider *collider;
    const colli_geometry *geometry;
    const colli_transform *placement;
    const colli_motion *motion;
    const colli_slide_options *slide_options;
    const struct colli_character_options *character_options;
    const struct colli_character_state *state;

    /* Where its results will be. */
    colli_hit *hits;
    colli_collider_pair *pairs;
    colli_vec3_out to;
    struct colli_character **new_character;
    /* Likewise, for those that the game may do without: see SHARE_RESULT. */
    colli_id *new_id;
    colli_hit *hit;
    uint32_t *own_part;
    colli_slide_result *slide;
} observed_call;

/* It needs `begin`, and if that ever gives a call, `before` and `after`. The rest may be null. */
struct world_observer {
    /* Null for a call within another: the library's on itself, or one from a filter's callback. */
    observed_call *(*begin)(world_observer *self, call_kind kind);
    void (*before)(world_observer *self); /* the arguments have been filled in */
    colli_status (*after)(world_observer *self, colli_status status); /* returns the status */
    /* Asked in place of a filter's callback. `asker` is a world_view's `ignored`. */
    bool (*accepts)(world_observer *self, const colli_filter *filter, uint32_t asker, colli_id id);
    /* What to read editable geometry through, for one visit or ray. It gives the same answers. */
    const colli_geometry *(*watch)(world_observer *self, const colli_geometry *geometry);
    const struct sweep_watcher *watcher; /* for slides */
};

/* The `begin` of an observer that only wants the rest. */
static inline observed_call *observe_no_call(world_observer *self, call_kind kind)
{
    (void)self;
    (void)kind;
    return NULL;
}

/* An error if this build leaves recording out, and so tells an observer nothing. */
HOT_INLINE colli_status check_recording(void)
{
    return WITH_RECORDING ? COLLI_OK : COLLI_ERROR_LEFT_OUT;
}

/* Null unless the world is being recorded. */
HOT_INLINE world_observer *observer_of(const colli_world *world)
{
    return WITH_RECORDING ? world->observer : NULL;
}

/* Null unless the call is observed. */
HOT_INLINE observed_call *begin_call(const colli_world *world, call_kind kind)
{
    return world && observer_of(world) ? world->observer->begin(world->observer, kind) : NULL;
}

/* The first line of a public call. It declares `call`, and the arguments after the kind fill that
 * in. Every way out must then pass through after_call(). */
#define OBSERVE(world, kind, ...)                                                                  \
    observed_call *const call = begin_call(world, kind);                                           \
    if (call) (__VA_ARGS__), call->observer->before(call->observer)

/* A recording holds a whole answer. So where the game passes null for a result, the call writes it
 * to the observer's own room, which the field points to at first. */
#define SHARE_RESULT(field, pointer) ((pointer) = (field) = (pointer) ? (pointer) : (field))

/* Out of line, or the compiler makes two copies of each body: one observed and one not. */
colli_status colli_after_call(const observed_call *call, colli_status status);

HOT_INLINE colli_status after_call(const observed_call *call, colli_status status)
{
    return WITH_RECORDING ? colli_after_call(call, status) : status;
}

/* The game edits voxels and terrain without a call, so they are watched as they are read. */
HOT_INLINE const colli_geometry *observed_geometry(const colli_world *world,
                                                   const colli_geometry *geometry)
{
    world_observer *observer = observer_of(world);
    return observer && observer->watch && geometry->type->editable
               ? observer->watch(observer, geometry)
               : geometry;
}

#endif
