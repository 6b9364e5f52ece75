/* A character's own move: whether it is on the ground, and how it goes through the air. */
#include "character/character.h"

#define AIR_ROUNDS 12

/* Sine: a velocity that leaves the ground at less than this lies along it, but for rounding. */
#define TAKE_OFF 0.01f

/* Tries a step from where its feet are, if the move allows it. Returns the fraction used. */
static float step_in_air(colli_character *c, vec3 wish)
{
    if (!(c->move.flags & COLLI_MOVE_AIR_STEP) || c->move.flags & COLLI_MOVE_FLY) return 0;
    course way = colli_steer(c, wish, false);
    if (v_is_zero(v_sub(way.level, wish))) return 0;
    c->now.footing = feet_height(c);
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
        float used = step_in_air(c, v_scale(wish, left));
        if (!f_less(0, used)) {
            course way = colli_steer(c, v_scale(wish, left), false);
            float lift = falling ? rise * left : f_max(rise * left - way.rise, 0);
            vec3 move = v_add(v_along(way.level, m->up, way.rise),
                              colli_mover_project(m, v_scale(m->up, lift)));
            if (v_is_zero(move)) break;
            colli_note_sides(c, v_along(wish, m->up, rise));
            float share = colli_share_of_rise(c, &way);
            used = share * colli_mover_leg(m, v_scale(move, share));
            mark_path(c);
        }
        left *= 1 - used;
    }
    return -1;
}

static bool lands(colli_character *c, vec3 move)
{
    const contact *under = colli_underfoot(c);
    return !(c->move.flags & COLLI_MOVE_FLY) && under &&
           !f_less(0, v_dot(under->apart.normal, move)) && colli_find_footing(c);
}

/* As a plain slide does, along whatever it meets. It returns as the function above does. */
static float glide(colli_character *c, vec3 move)
{
    mover *m = &c->mover;
    float left = 1;
    for (int round = 0; round < AIR_ROUNDS; round++) {
        const vec3 wish = level_part(c, v_scale(move, left));
        bool done = !f_less(0, left), landed = lands(c, move);
        colli_list_contacts(c);
        if (!done && !landed) pushes_by_choice(c, wish);
        /* What it has only just reached may yet be a step, or give way. */
        if (!done || landed || !(c->move.flags & COLLI_MOVE_AIR_STEP || c->options.strength))
            c->kept = colli_mover_project(m, move);
        if (landed) return left;
        if (done) break;
        float used = step_in_air(c, wish);
        if (f_less(0, used)) {
            c->kept = move;
        } else {
            colli_note_sides(c, move);
            if (v_is_zero(c->kept)) break;
            used = colli_mover_leg(m, v_scale(c->kept, left));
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

/* What points into the ground is lost. What points away from it is brought straight down. */
vec3 colli_along_ground(const colli_character *c, vec3 kept)
{
    const vec3 normal = ground_normal(c);
    float away = v_dot(normal, kept);
    if (v_is_zero(level_part(c, kept))) return v_splat(0);
    return f_less(away, 0) ? v_along(kept, normal, -away)
                           : v_along(kept, c->mover.up, -away / height_of(c, normal));
}

/* Walks for what is left of a move that lies along the ground, and keeps its rise for a take-off.
 */
static bool run(colli_character *c, vec3 move, float left)
{
    const vec3 wish = level_part(c, move), rest = v_scale(wish, left);
    bool grounded = colli_walk(c, rest, c->move.flags);
    const vec3 kept = v_is_zero(v_sub(c->kept, rest)) ? wish : v_scale(c->kept, 1 / left);
    float squared = v_dot(wish, wish), share = f_less(0, squared) ? v_dot(kept, wish) / squared : 0;
    c->kept = v_along(kept, c->mover.up, share * height_of(c, move));
    return grounded;
}

/* With no level part it stands, as friction would have it, so that gravity causes no creep. */
static bool travel_by_velocity(colli_character *c, vec3 move, bool upright)
{
    bool may_leave = f_less(0, height_of(c, move)) || c->move.flags & COLLI_MOVE_NO_SNAP;
    bool leaves = may_leave && f_less(TAKE_OFF * v_length(move), v_dot(ground_normal(c), move));
    if (c->memory.flags & STATE_GROUNDED && !leaves) {
        colli_list_contacts(c);
        if (run(c, upright ? v_splat(0) : colli_along_ground(c, move), 1)) return true;
        if (!upright) return false;
    }
    c->now.perched = false;
    float left = glide(c, move);
    return !f_less(left, 0) && run(c, upright ? v_splat(0) : c->kept, left);
}

bool colli_travel(colli_character *c)
{
    const vec3 move = c->move.move;
    const uint32_t flags = c->move.flags;
    float rise = height_of(c, move);
    vec3 wish = v_along(move, c->mover.up, -rise);
    /* With a slanting up, a level move has a rise, and an upright one a wish, of rounding alone. */
    float rounding = 4 * FLOAT_STEP * sum_of_sizes(move);
    if (!f_less(rounding, f_abs(rise))) rise = 0;
    if (!f_less(rounding, sum_of_sizes(wish))) wish = v_splat(0);

    if (flags & COLLI_MOVE_FLY) return !f_less(glide(c, move), 0);
    if (flags & MOVE_BY_VELOCITY) return travel_by_velocity(c, move, v_is_zero(wish));
    if (c->memory.flags & STATE_GROUNDED && !f_less(0, rise)) {
        colli_list_contacts(c);
        if (colli_walk(c, wish, flags)) return true;
        wish = v_splat(0);
    }
    c->now.perched = false;
    float left = jump_or_fall(c, wish, rise);
    return !f_less(left, 0) && colli_walk(c, v_scale(wish, left), flags);
}
