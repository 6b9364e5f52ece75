/* How a recorder sees the public calls on a world and its characters. It is reached through a
 * pointer, so a program that makes none links none, and pays one test a call. */
#ifndef COLLI_SRC_OBSERVER_H
#define COLLI_SRC_OBSERVER_H

#include "base/config.h"
#include "world/world.h"

/* Recordings store these numbers, so new ones go at the end. */
typedef enum call_kind {
    CALL_GET,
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
    /* These are not stored. After the last two, a recorder lists all colliders again. */
    CALL_SAVE,
    CALL_RESTORE,
    CALL_SHIFT
} call_kind;

/* A call's arguments, not yet checked. */
typedef struct observed_call {
    call_kind kind;
    uint32_t word; /* a capacity, or a move's flags */
    float numbers[3];
    colli_id id;
    size_t size;     /* of a snapshot */
    void *character; /* or, for one that is being made, where it goes */
    const colli_shape *shape;
    colli_vec3_in from, move;
    const colli_filter *filter;
    const colli_geometry *geometry;
    const colli_transform *placement;
    const void *given; /* a collider, a motion, options or a state */
    const colli_allocator *allocator;
    void *out; /* an id, a collider, hits or pairs, or a slide's result */
    void *to;  /* a position, or the part of swept geometry */
} observed_call;

typedef struct world_observer {
    /* Makes the call itself and returns true, or returns false to let it go ahead. It does that
     * for the calls that come while it is making one. */
    bool (*take)(struct world_observer *self, const observed_call *call, colli_status *status);
    /* Null, or asked in place of a filter's callback. `asker` is a world_view's `ignored`. */
    bool (*accepts)(struct world_observer *self, const colli_filter *filter, uint32_t asker,
                    colli_id id);
    const struct sweep_watcher *watcher; /* for slides; may be null */
} world_observer;

/* The first line of a public call. The arguments after the kind initialise an observed_call. */
#define OBSERVE(world, ...)                                                                        \
    do {                                                                                           \
        const colli_world *observed_world = (world);                                               \
        colli_status observed;                                                                     \
        if (WITH_RECORDING && observed_world && observed_world->observer &&                        \
            observed_world->observer->take(observed_world->observer,                               \
                                           &(observed_call){.kind = __VA_ARGS__}, &observed))      \
            return observed;                                                                       \
    } while (0)

/* An observer that takes no call, and only has a watcher. */
static inline bool observe_no_call(world_observer *self, const observed_call *call,
                                   colli_status *status)
{
    (void)self;
    (void)call;
    *status = COLLI_OK;
    return false;
}

#endif
