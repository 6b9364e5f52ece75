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

static uint32_t add_wait(uint32_t before, uint64_t wait)
{
    return before + wait < NEVER ? (uint32_t)(before + wait) : NEVER;
}

/* Widens a trail by the movements that will still be kept after the next one. */
static void cover_kept_movements(colli_world *world, uint32_t slot)
{
    history *h = &world->histories[slot];
    colli_aabb from, to = world->colliders[slot].bounds, swept;
    for (h->trail_count = 0; h->trail_count < HISTORY_LENGTH - 1; h->trail_count++, to = from) {
        const movement way = colli_movement(world, slot, 0, h->trail_count);
        colli_bounds_at(world, slot, way.from, &from);
        colli_swept_bounds(&from, &to, way, &swept);
        colli_aabb_widen(&h->trail, &swept);
    }
}

void colli_record_placement(colli_world *world, uint32_t slot, collider *next, uint32_t flags)
{
    const collider *old = &world->colliders[slot];
    history *h = &world->histories[slot];
    if (flags != COLLI_PLACE_CONTINUOUS && jumps_far(&old->bounds, &next->bounds))
        flags |= PLACE_FAR;
    colli_aabb swept;
    colli_swept_bounds(&old->bounds, &next->bounds,
                       (movement){&old->placement, &next->placement, flags}, &swept);
    const bool starts_anew = !old->placed_at || flags & PLACE_FAR;
    if (starts_anew || h->trail_count == MAX_TRAIL_COUNT) h->trail = swept;
    else colli_aabb_widen(&h->trail, &swept);
    if (starts_anew) h->trail_count = 0;
    if (h->trail_count == MAX_TRAIL_COUNT) cover_kept_movements(world, slot);
    h->trail_count++;
    /* A character's own collider is placed only to leave its riders behind. That pushes nobody, so
     * no character needs an early update. */
    const bool marks_bodies = world->body_reach > 0 && !old->is_body;
    if (marks_bodies) colli_world_mark_near(world, &swept);
    if (marks_bodies && flags & PLACE_FAR) colli_world_mark_near(world, &old->bounds);
    next->needs_update = old->needs_update;

    /* Each time moves one place along, and becomes older by the wait since the last placement. */
    const uint64_t wait = old->placed_at ? world->clock + 1 - old->placed_at : NEVER;
    uint32_t *teleported = &h->before[TIME_TELEPORTED - 1];
    next->placed_at = ++world->clock;
    *teleported = flags & COLLI_PLACE_TELEPORT ? 0 : add_wait(*teleported, wait);
    for (int age = HISTORY_LENGTH - 1; age >= 0; age--)
        h->before[age] = starts_anew ? NEVER : add_wait(age ? h->before[age - 1] : 0, wait);
    if (starts_anew) h->before[TIME_FORGOTTEN - 1] = add_wait(0, wait);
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
