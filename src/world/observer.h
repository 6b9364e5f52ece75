/* How a recorder sees the public calls on a world and its characters. The observer is called before
 * and after each one, and changes nothing. It is reached through a pointer, so a program that makes
 * no recorder links no recording code.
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
    CALL_CHARACTER_SET_MOTION,
    CALL_CHARACTER_TRY_MOVE,
    CALL_VELOCITY,
    CALL_KINDS,
    /* These are not stored: after one, a recorder lists all colliders again. */
    CALL_RESTORE,
    CALL_SHIFT
} call_kind;

typedef struct world_observer world_observer;

/* The call in progress. The observer owns this struct, so it adds nothing to the call's stack. */
typedef struct observed_call {
    world_observer *observer;
    call_kind kind;

    /* The arguments as the game gave them, unchecked. Those that the call lacks are zero. */
    uint32_t flags, capacity, since;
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
    const struct colli_character_motion *character_motion;

    /* Where the call will write its results. */
    colli_hit *hits;
    colli_collider_pair *pairs;
    colli_vec3_out to;
    struct colli_character **new_character;
    /* The results for which the game may pass null: see SHARE_RESULT. */
    colli_id *new_id;
    colli_hit *hit;
    uint32_t *own_part;
    colli_slide_result *slide;
} observed_call;

/* An observer must have `begin`. If that ever returns a call, it must have `before` and `after`
 * too. The other members may be null. */
struct world_observer {
    /* Returns null for a nested call, made by the library itself or by a filter's callback. */
    observed_call *(*begin)(world_observer *self, call_kind kind);
    void (*before)(world_observer *self); /* the arguments have been filled in */
    colli_status (*after)(world_observer *self, colli_status status); /* returns the status */
    /* Called in place of a filter's callback. `asker` is a world_view's `ignored`. */
    bool (*accepts)(world_observer *self, const colli_filter *filter, uint32_t asker, colli_id id);
    /* Returns a proxy for editable geometry, good for one visit or ray. The proxy gives the same
     * answers, and lets the observer see what was read. */
    const colli_geometry *(*watch)(world_observer *self, const colli_geometry *geometry);
    const struct sweep_watcher *watcher; /* for slides */
};

/* The `begin` for an observer that wants only `accepts`, `watch` or `watcher`. */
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
 * in. Every return must then pass through after_call(). */
#define OBSERVE(world, kind, ...)                                                                  \
    observed_call *const call = begin_call(world, kind);                                           \
    if (call) (__VA_ARGS__), call->observer->before(call->observer)

/* A recording needs every result, even one for which the game passed null. In that case this points
 * the argument at the observer's own storage, which the field points to at first. */
#define SHARE_RESULT(field, pointer) ((pointer) = (field) = (pointer) ? (pointer) : (field))

/* Tells the observer that a call has ended. If this were inline, the compiler would make two copies
 * of each public call: one observed and one not. */
colli_status colli_after_call(const observed_call *call, colli_status status);

HOT_INLINE colli_status after_call(const observed_call *call, colli_status status)
{
    return WITH_RECORDING ? colli_after_call(call, status) : status;
}

/* The geometry that a query should read. The game edits voxels and terrain without calling colli,
 * so a recorder finds the edits by having queries read through its proxy. */
HOT_INLINE const colli_geometry *observed_geometry(const colli_world *world,
                                                   const colli_geometry *geometry)
{
    world_observer *observer = observer_of(world);
    return observer && observer->watch && geometry->type->editable
               ? observer->watch(observer, geometry)
               : geometry;
}

#endif
