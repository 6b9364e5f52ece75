/* A move through the air. */
#include "walk/air.h"

#include "walk/ground.h"
#include "walk/step.h"

#define MAX_AIR_SWEEPS 12

/* The walker lands if it has footing, and is not moving away from the ground. */
static bool try_to_land(walker *w, vec3 move)
{
    const contact *under = colli_underfoot(w);
    return under && v_dot(under->separation.normal, move) <= 0 && colli_find_footing(w);
}

/* Tries to step up from mid-air. Returns the fraction of the move used. */
static float step_in_air(walker *w, vec3 wish, float rise, float left)
{
    const vec3 rest = v_scale(wish, left), start = w->mover.at;
    steered_move way = colli_steer(w, rest, false);
    if (v_equal(way.wish, rest)) return 0;
    if (!w->progress.perched) w->progress.footing_height = feet_height(w);
    const float used = colli_step_up(w, rest, &way, false);
    if (used == 0) return 0;

    /* A step must not shorten a jump, so make up any height that the jump would have gained. */
    const float lost = rise * left * used - height_of(w, v_sub(w->mover.at, start));
    if (lost > 0) colli_mover_move(&w->mover, v_scale(w->mover.up, lost));
    return used;
}

/* Steers the wish first, and clips the fall afterwards. If both were clipped together, a walker
 * could climb a steep slope just by pushing at it. `fraction` gets how much of the move to make
 * before steering again. */
static vec3 steer_in_air(const walker *w, vec3 wish, float rise, float *fraction)
{
    const mover *m = &w->mover;
    const steered_move way = colli_steer(w, wish, false);
    const vec3 steered = v_along(way.wish, m->up, way.rise);
    *fraction = colli_ramp_fraction(w, &way);
    if (rise <= 0) return colli_mover_project(m, v_along(steered, m->up, rise));
    const vec3 jump_above_ramp = v_scale(m->up, f_max(rise - way.rise, 0));
    /* Clip the jump alone, so that a ceiling does not turn the wish aside. */
    return v_add(steered, colli_mover_project(m, jump_above_ramp));
}

bool colli_move_in_air(walker *w, vec3 wish, float rise, float *left_on_landing)
{
    mover *m = &w->mover;
    const vec3 move = v_along(wish, m->up, rise);
    float left = 1;
    for (int round = 0; round < MAX_AIR_SWEEPS; round++) {
        const vec3 rest = v_scale(wish, left);
        if (m->contacts.count && w->push) w->push(w, rest);
        if (left_on_landing && try_to_land(w, w->style.glides ? move : v_scale(m->up, rise))) {
            *left_on_landing = left;
            return true;
        }
        if (left == 0) break;
        float used = w->style.steps_in_air ? step_in_air(w, wish, rise, left) : 0;
        if (used == 0) {
            float fraction = 1;
            const vec3 way = w->style.glides ? v_scale(colli_mover_project(m, move), left)
                                             : steer_in_air(w, rest, rise * left, &fraction);
            colli_note_blockers(w, move);
            /* Clip the velocity now. By the end of the move, the contact may be gone. */
            if (w->style.glides) w->clipped_move = colli_mover_project(m, w->clipped_move);
            if (v_is_zero(way)) break;
            w->progress.perched = false;
            used = fraction * colli_mover_move(m, v_scale(way, fraction));
        }
        mark_path(w);
        left *= 1 - used;
    }
    return false;
}
