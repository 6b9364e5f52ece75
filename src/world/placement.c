#include "world/placement.h"

#include "world/marks.h"

/* A collider that jumps more than this many times its own size loses its history, because a trail
 * that long would make every query along it look at the collider. */
#define FAR_JUMP_SIZES 4

/* A trail only grows. Once it covers this many movements, it is made anew from those still kept. */
#define MAX_TRAIL_COUNT 12

static bool jumps_far(const colli_aabb *from, const colli_aabb *to)
{
    float gap = v_largest(v_max(v_sub(from->min, to->max), v_sub(to->min, from->max)));
    return gap > FAR_JUMP_SIZES * v_largest(v_sub(to->max, to->min));
}

static void extend_trail(colli_world *world, uint32_t slot, const colli_aabb *swept)
{
    history *h = &world->histories[slot];
    const bool is_too_long = h->trail_count == MAX_TRAIL_COUNT;
    h->trail = h->trail_count++ && !is_too_long ? aabb_with_box(h->trail, *swept) : *swept;
    if (!is_too_long) return;
    for (h->trail_count = 1; h->trail_count < HISTORY_LENGTH; h->trail_count++) {
        const movement way = colli_movement(world, slot, 0, h->trail_count - 1u);
        h->trail = aabb_with_box(h->trail, colli_movement_bounds(world, slot, way));
    }
}

void colli_record_placement(colli_world *world, uint32_t slot, collider *next, uint32_t flags)
{
    const collider *old = &world->colliders[slot];
    history *h = &world->histories[slot];
    if (flags != COLLI_PLACE_CONTINUOUS && jumps_far(&old->bounds, &next->bounds))
        flags |= PLACE_FAR;
    const colli_aabb swept = colli_swept_bounds(
        old->bounds, next->bounds, (movement){&old->placement, &next->placement, flags});
    const bool starts_anew = !old->placed_at || flags & PLACE_FAR;
    if (!old->placed_at) *h = (history){.trail_count = 0};
    if (starts_anew) h->trail_count = 0;
    extend_trail(world, slot, &swept);
    /* A character's own collider is placed only to leave its riders behind. That pushes nobody, so
     * no character needs an early update. */
    const bool marks_bodies = world->body_reach > 0 && !old->is_body;
    if (marks_bodies) colli_world_mark_near(world, swept);
    if (marks_bodies && flags & PLACE_FAR) colli_world_mark_near(world, old->bounds);
    next->needs_update = old->needs_update;

    const uint64_t now = next->placed_at = ++world->clock;
    const uint64_t teleported =
        flags & COLLI_PLACE_TELEPORT ? now : colli_history_time(world, slot, TIME_TELEPORTED);
    set_history_time(h, TIME_TELEPORTED, teleported, now);
    for (uint32_t which = TIME_FORGOTTEN; which > 0; which--) {
        const uint64_t if_anew = which == TIME_FORGOTTEN ? old->placed_at : 0;
        set_history_time(h, which,
                         starts_anew ? if_anew : colli_history_time(world, slot, which - 1), now);
    }
    memmove(h->from + 1, h->from, sizeof h->from - sizeof *h->from);
    h->from[0] = old->placement;
    h->flags = (uint16_t)((uint32_t)h->flags << BITS_PER_PLACEMENT | flags);
}

COLD void colli_history_shift(history *h, vec3 offset)
{
    for (int age = 0; age < HISTORY_LENGTH; age++)
        h->from[age].position = v_add(h->from[age].position, offset);
    colli_place_bounds(&h->trail, &(frame){.origin = offset, .plain = true}, &h->trail);
}
