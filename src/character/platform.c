/* What moving colliders do to a character: carry it, push it and crush it. */
#include "character/character.h"

#define RIDE_ROUNDS 4

static frame remembered_frame(const character_memory *memory)
{
    const vec3 *axes = memory->ground_axes;
    return (frame){memory->ground_origin, {axes[0], axes[1], axes[2]}, memory->ground_scale, false};
}

void colli_remember_ground(colli_character *c, colli_id ground)
{
    character_memory *memory = &c->memory;
    const collider *under = ground ? colli_world_find(c->world, ground) : NULL;
    memory->ground = id_split(ground);
    if (!under) return;
    memory->ground_origin = under->place.origin;
    memcpy(memory->ground_axes, under->place.axes, sizeof memory->ground_axes);
    memory->ground_scale = under->place.scale;
}

/* Its feet keep their place in the ground's own space, so a turntable cannot spiral it off. */
vec3 colli_ground_motion(colli_character *c)
{
    const character_memory *memory = &c->memory;
    const collider *under = colli_world_find(c->world, id_joined(memory->ground));
    if (!under) return v_splat(0);
    const frame then = remembered_frame(memory), *now = &under->place;
    vec3 shift = v_sub(now->origin, then.origin), up = memory->form.up;
    bool same = v_is_zero(v_sub(now->scale, then.scale));
    for (int i = 0; i < 3; i++) same &= v_is_zero(v_sub(now->axes[i], then.axes[i]));
    if (same) return shift;

    vec3 ahead = colli_perpendicular(up),
         turned = axes_combine(now->axes, axes_project(then.axes, ahead));
    c->report.ground_turn = colli_angle_of(v_dot(turned, ahead), v_dot(turned, v_cross(up, ahead)));
    vec3 feet = v_add(v_sub(memory->origin, then.origin), v_along(memory->at, up, -c->half_height));
    return v_add(shift, v_sub(colli_frame_to_world(now, colli_frame_to_local(&then, feet)), feet));
}

/* It moves with its ground, so only other things can be in the way. */
void colli_ride(colli_character *c, vec3 motion)
{
    mover *m = &c->mover;
    m->ignored[1] = piece_collider(id_joined(c->memory.ground));
    forget_surroundings(c);
    colli_mover_touch(m);
    float left = 1;
    for (int round = 0; round < RIDE_ROUNDS && f_less(0, left); round++) {
        left *= 1 - colli_mover_leg(m, v_scale(colli_mover_project(m, motion), left));
        mark_path(c);
    }
    m->ignored[1] = 0;
    forget_surroundings(c);
    colli_mover_touch(m);
}

/* The side from which a collider came into the body, if that is known. */
static bool side_of_entry(const colli_character *c, const piece *p, vec3 *normal)
{
    const mover *m = &c->mover;
    colli_id id = colli_world_id(c->world, p->name.collider);
    if (c->memory.flags & STATE_CRUSHED && id == id_joined(c->memory.crusher)) {
        *normal = c->memory.crush_normal;
        return true;
    }
    vec3 moved = colli_world_find(c->world, id)->last_move;
    float fraction;
    separation entry;
    if (v_is_zero(moved) ||
        colli_convex_cast(&m->body, v_add(m->at, moved), v_neg(moved), &p->solid, 1, m->noise,
                          &fraction, &entry) != COLLI_HIT)
        return false;
    *normal = entry.normal;
    return true;
}

/* The shortest way out of a thin wall that has come far in is its far side. */
static void aim_back(mover *m, void *context)
{
    for (uint32_t i = 0; i < m->touching.found; i++) {
        contact *t = &m->touching.list[i];
        vec3 n;
        if (!f_less(t->apart.gap, 0) || !side_of_entry(context, &t->with.piece, &n)) continue;
        float near_side = v_dot(n, m->at) - colli_convex_extent(&m->body, v_neg(n));
        t->level = colli_convex_extent(&t->with.piece.solid, n);
        t->apart = (clearance){n, near_side - t->level, 1};
    }
}

void colli_make_room(colli_character *c)
{
    mover *m = &c->mover;
    character_memory *memory = &c->memory;
    bool placed = memory->flags & STATE_PLACED;
    bool clear = !mover_is_cramped(m) ||
                 (placed ? colli_mover_find_room(m, true) : colli_mover_push_out(m, aim_back, c));
    memory->flags &= ~(uint32_t)(STATE_PLACED | STATE_CRUSHED);
    if (clear) return;

    const contact *deepest = m->touching.list;
    for (uint32_t i = 1; i < m->touching.count; i++)
        if (f_less(m->touching.list[i].apart.gap, deepest->apart.gap))
            deepest = &m->touching.list[i];
    memory->flags |= STATE_CRUSHED;
    memory->crusher = id_split(colli_world_id(c->world, deepest->with.piece.name.collider));
    memory->crush_normal = deepest->apart.normal;
}
