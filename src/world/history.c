/* Records colliders' movements, and marks the characters that they may affect. */
#include "world/history.h"

#include "world/marks.h"

/* A collider that jumps more than this many times its own size loses its history, because a trail
 * that long would make every query along it look at the collider. */
#define FAR_JUMP_SIZES 4

colli_quat colli_turn_between(const colli_transform *from, const colli_transform *to)
{
    const colli_quat *q = &from->rotation;
    colli_quat back = {-q->x, -q->y, -q->z, q->w}, turn = {0, 0, 0, 1};
    if (memcmp((const void *)q, (const void *)&to->rotation, sizeof *q) != 0)
        colli_quat_combine(&back, &to->rotation, &turn);
    return turn.w < 0 ? (colli_quat){-turn.x, -turn.y, -turn.z, -turn.w} : turn;
}

colli_aabb colli_swept_bounds(colli_aabb from, colli_aabb to, movement p)
{
    if (is_teleport(p)) return to;
    /* A turning point follows an arc, which bulges from its chord by at most half the chord's
     * length times the sine of half the angle. */
    colli_quat turn = colli_turn_between(p.from, p.to);
    colli_aabb box = aabb_with_box(from, to);
    float sine = v_length(v_make(turn.x, turn.y, turn.z));
    vec3 bulge = v_splat(0.5f * sine * v_length(v_sub(box.max, box.min)));
    return (colli_aabb){v_sub(box.min, bulge), v_add(box.max, bulge)};
}

void colli_history_cover(history *h, colli_aabb bounds)
{
    h->trail = aabb_with_box(h->trail, bounds);
    h->recent = aabb_with_box(h->recent, bounds);
}

static bool jumps_far(const colli_aabb *from, const colli_aabb *to)
{
    float gap = v_largest(v_max(v_sub(from->min, to->max), v_sub(to->min, from->max)));
    return gap > FAR_JUMP_SIZES * v_largest(v_sub(to->max, to->min));
}

void colli_history_add(colli_world *world, uint32_t slot, collider *next, uint32_t flags)
{
    const collider *old = &world->colliders[slot];
    history *h = &world->histories[slot];
    if (flags != COLLI_PLACE_CONTINUOUS && jumps_far(&old->bounds, &next->bounds))
        flags |= PLACE_FAR;
    const colli_aabb swept =
        colli_swept_bounds(old->bounds, next->bounds,
                           (movement){&old->given.placement, &next->given.placement, flags});
    h->forgotten_at = h->times[HISTORY_LENGTH - 1];
    if (!old->placed_at || flags & PLACE_FAR)
        *h = (history){.forgotten_at = old->placed_at,
                       .teleported_at = old->placed_at ? h->teleported_at : 0,
                       .trail = swept,
                       .recent = swept};
    if (h->recent_count++ == HISTORY_LENGTH) {
        h->trail = h->recent;
        h->recent = swept;
        h->recent_count = 1;
    }
    colli_history_cover(h, swept);
    /* A character's own collider is placed only to leave its riders behind. That pushes nobody, so
     * no character needs an early update. */
    const bool marks_bodies = world->body_reach > 0 && !old->is_body;
    if (marks_bodies) colli_world_mark_near(world, swept);
    if (marks_bodies && flags & PLACE_FAR) colli_world_mark_near(world, old->bounds);
    next->needs_update = old->needs_update;
    for (int age = HISTORY_LENGTH - 1; age > 0; age--) {
        h->times[age] = h->times[age - 1];
        h->from[age] = h->from[age - 1];
        h->flags[age] = h->flags[age - 1];
    }
    h->times[0] = next->placed_at = ++world->clock;
    h->from[0] = old->given.placement;
    h->flags[0] = (uint8_t)flags;
    if (flags & COLLI_PLACE_TELEPORT) h->teleported_at = world->clock;
}

COLD void colli_history_shift(history *h, vec3 offset)
{
    const frame shift = {.origin = offset, .plain = true};
    for (int age = 0; age < HISTORY_LENGTH; age++)
        h->from[age].position = v_add(h->from[age].position, offset);
    colli_place_bounds(&h->trail, &shift, &h->trail);
    colli_place_bounds(&h->recent, &shift, &h->recent);
}
