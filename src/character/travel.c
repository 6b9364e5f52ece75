/* A character's own move: whether it is on the ground, and how it goes through the air. */
#include "character/character.h"

#include <float.h>

#define AIR_ROUNDS 12

/* Sine: a velocity that leaves the ground at less than this lies along it, but for rounding. */
#define TAKE_OFF 0.01f

/* Tries a step from where its feet are, if the move allows it. Returns the fraction used. */
static float step_in_air(colli_character *c, vec3 wish, uint32_t flags)
{
    if (!(flags & COLLI_MOVE_AIR_STEP) || flags & COLLI_MOVE_FLY) return 0;
    steered_move way = colli_steer(c, wish, false);
    if (v_is_zero(v_sub(way.level, wish))) return 0;
    if (!c->now.perched) c->now.footing = feet_height(c);
    float used = colli_step_up(c, wish, &way, false);
    if (f_less(0, used)) mark_path(c);
    return used;
}

/* The level part cannot climb what is steep, and the upright part slides along it. Returns the
 * fraction that is left when it lands, or a negative number if it does not. */
static float jump_or_fall(colli_character *c, vec3 wish, float rise)
{
    mover *m = &c->mover;
    bool falling = !f_less(0, rise);
    float left = 1;
    for (int round = 0; round < AIR_ROUNDS; round++) {
        colli_list_contacts(c);
        if (falling && colli_find_footing(c)) return left;
        if (!f_less(0, left)) break;
        pushes_by_choice(c, v_scale(wish, left));
        float used = step_in_air(c, v_scale(wish, left), c->move.flags);
        if (!f_less(0, used)) {
            steered_move way = colli_steer(c, v_scale(wish, left), false);
            float lift = falling ? rise * left : f_max(rise * left - way.rise, 0);
            vec3 move = v_add(v_along(way.level, m->up, way.rise),
                              colli_mover_project(m, v_scale(m->up, lift)));
            if (v_is_zero(move)) break;
            colli_note_sides(c, v_along(wish, m->up, rise));
            float share = colli_share_of_rise(c, &way);
            used = share * colli_mover_move(m, v_scale(move, share));
            mark_path(c);
        }
        left *= 1 - used;
    }
    return -1;
}

static bool lands(colli_character *c, vec3 move)
{
    const contact *under = colli_underfoot(c);
    return under && !f_less(0, v_dot(under->separation.normal, move)) && colli_find_footing(c);
}

/* As a plain slide does, along whatever it meets. It returns as the function above does, but goes
 * on along the ground if it flies or has no snap. */
static float glide(colli_character *c, vec3 move, uint32_t flags)
{
    mover *m = &c->mover;
    float left = 1;
    for (int round = 0; round < AIR_ROUNDS; round++) {
        const vec3 wish = level_part(c, v_scale(move, left));
        const bool done = !f_less(0, left);
        colli_list_contacts(c);
        if (!(flags & (COLLI_MOVE_FLY | COLLI_MOVE_NO_SNAP)) && lands(c, move)) return left;
        if (!done) pushes_by_choice(c, wish);
        /* What it has only just reached may yet be a step, or give way. */
        const vec3 way = colli_mover_project(m, move);
        bool doubtful = done && (flags & COLLI_MOVE_AIR_STEP || c->options.strength);
        if (!doubtful || f_less(v_dot(c->kept, c->kept), v_dot(way, way))) c->kept = way;
        if (done) break;
        float used = step_in_air(c, wish, flags);
        if (f_less(0, used)) {
            c->kept = move;
        } else {
            colli_note_sides(c, move);
            if (v_is_zero(c->kept)) break;
            c->now.perched = false;
            used = colli_mover_move(m, v_scale(c->kept, left));
            mark_path(c);
        }
        left *= 1 - used;
    }
    return -1;
}

/* That of the face, which on the edge of a step is not that of the contact. */
static vec3 ground_normal(const colli_character *c)
{
    const vec3 normal = c->report.ground.surface_normal;
    return c->report.ground.collider && !f_less(height_of(c, normal), c->slope_cosine)
               ? normal
               : c->mover.up;
}

/* The ground takes what points into it, and what points away is brought straight down. It never
 * turns the heading, as it would in a plain slide: in a valley that would be a tremble. */
vec3 colli_along_ground(const colli_character *c, vec3 kept)
{
    const vec3 normal = ground_normal(c), up = c->mover.up, level = level_part(c, kept);
    const float away = v_dot(normal, kept);
    if (f_less(v_dot(level, level), FLT_MIN)) return v_splat(0); /* or its square would vanish */
    const vec3 along = v_along(kept, up, -away / height_of(c, normal));
    if (!f_less(away, 0)) return along;
    /* Gravity may slow a climb, but not forbid one. */
    if (!f_less(height_of(c, along), 0) && f_less(height_of(c, kept), 0)) kept = level;
    return v_scale(along, v_dot(kept, along) / v_dot(along, along));
}

/* Walks for what is left of a move that lies along the ground, and keeps its rise for a take-off.
 */
static bool run(colli_character *c, vec3 move, float left)
{
    const vec3 wish = level_part(c, move), rest = v_scale(wish, left);
    bool grounded = colli_walk(c, rest, c->move.flags);
    const vec3 kept =
        v_is_zero(v_sub(c->kept, rest)) ? wish : v_scale(c->kept, 1 / f_max(left, FLT_MIN));
    float squared = v_dot(wish, wish), share = f_less(0, squared) ? v_dot(kept, wish) / squared : 0;
    c->kept = v_along(kept, c->mover.up, share * height_of(c, move));
    return grounded;
}

/* With no snap it does not follow the ground but slides on it, steps aside, and so can take off. */
static bool skate(colli_character *c, vec3 move)
{
    const bool grounded = c->memory.flags & STATE_GROUNDED;
    glide(c, move, c->move.flags | (grounded ? COLLI_MOVE_AIR_STEP : 0u));
    const vec3 pressed = v_along(c->kept, c->mover.up, -TAKE_OFF * v_length(move));
    return lands(c, pressed) || (c->now.perched && colli_underfoot(c));
}

/* With no level part it stands, as friction would have it, so that gravity causes no creep. */
static bool travel_by_velocity(colli_character *c, vec3 move, bool upright)
{
    const uint32_t flags = c->move.flags;
    if ((flags & (COLLI_MOVE_NO_SNAP | COLLI_MOVE_GUARD_EDGES)) == COLLI_MOVE_NO_SNAP && !upright)
        return skate(c, move);
    bool leaves = f_less(0, height_of(c, move)) &&
                  f_less(TAKE_OFF * v_length(move), v_dot(ground_normal(c), move));
    if (c->memory.flags & STATE_GROUNDED && !leaves) {
        if (run(c, upright ? v_splat(0) : colli_along_ground(c, move), 1)) return true;
        if (!upright) return false;
    }
    c->now.perched = false;
    float left = glide(c, move, flags & ~(uint32_t)COLLI_MOVE_NO_SNAP);
    if (f_less(left, 0)) return false;
    colli_describe_contact(c, c->mover.at, colli_underfoot(c), &c->report.ground);
    return run(c, upright ? v_splat(0) : colli_along_ground(c, move), left);
}

bool colli_travel(colli_character *c)
{
    const vec3 move = c->move.move;
    const uint32_t flags = c->move.flags;
    float rise = height_of(c, move);
    vec3 wish = v_along(move, c->mover.up, -rise);
    /* With a slanting up, a level move has a rise, and an upright one a wish, of rounding alone. */
    float rounding = 4 * FLOAT_STEP * v_l1_norm(move);
    if (!f_less(rounding, f_abs(rise))) rise = 0;
    if (!f_less(rounding, v_l1_norm(wish))) wish = v_splat(0);

    if (flags & COLLI_MOVE_FLY) return !f_less(glide(c, move, flags), 0);
    if (flags & MOVE_BY_VELOCITY) return travel_by_velocity(c, move, v_is_zero(wish));
    if (c->memory.flags & STATE_GROUNDED && !f_less(0, rise)) {
        if (colli_walk(c, wish, flags)) return true;
        wish = v_splat(0);
    }
    c->now.perched = false;
    float left = jump_or_fall(c, wish, rise);
    return !f_less(left, 0) && colli_walk(c, v_scale(wish, left), flags);
}
