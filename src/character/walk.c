/* A move on the ground. */
#include "character/character.h"

#define WALK_ROUNDS 24
#define GUARD_TRIES 3
#define MAX_PROBES 4

float colli_share_of_rise(const colli_character *c, const steered_move *way)
{
    const float rise = way->rise;
    float least = f_max(0.25f * c->step_height, 4 * c->mover.skin);
    if (!way->ramp || !f_less(least, rise)) return 1;
    return f_min(f_max(top_of(c, way->ramp) + c->mover.skin - feet_height(c), least) / rise, 1);
}

/* One straight move along the ground. Returns the fraction of the wish used, or a negative number
 * to stop. */
static float walk_once(colli_character *c, vec3 wish, const steered_move *way, bool follow_down)
{
    mover *m = &c->mover;
    if (v_is_zero(way->level)) return -1;
    const vec3 start = m->at;
    float share = colli_share_of_rise(c, way);
    vec3 move = v_along(way->level, m->up, way->rise);
    if (c->move.flags & MOVE_SLOPE_SPEED && f_less(0, v_length(move)))
        move = v_scale(move, v_length(way->level) / v_length(move));
    float used = share * colli_mover_move(m, v_scale(move, share));
    if (!f_less(0, used)) return m->contacts.count < COLLI_MAX_CONTACTS ? 0.0f : -1.0f;

    /* A corner can be too shallow to meet. The sign of having passed one is being sent back. */
    if (f_less(v_dot(way->level, way->level), NEAR_STOP * NEAR_STOP * v_dot(wish, wish)) &&
        f_less(v_dot(colli_steer(c, wish, follow_down).level, way->level), 0)) {
        go_back(c, start, c->now);
        return -1;
    }
    c->now.perched = false;
    return used;
}

/* Returns whether it ends on the ground. */
static bool walk_stretch(colli_character *c, vec3 wish, float snap_depth)
{
    mover *m = &c->mover;
    const vec3 setout = m->at;
    bool footing = colli_find_footing(c), follow_down = f_less(0, snap_depth);
    /* What has been tried from this very place: contacts as steps, and a box's second opinion. */
    uint32_t tried = f_less(0, c->step_height) ? 0 : COLLI_MAX_CONTACTS, untried = tried;
    bool asked_again = false;
    float left = v_is_zero(wish) ? 0.0f : 1.0f;
    c->kept = wish;
    for (int round = 0; round < WALK_ROUNDS && f_less(MIN_SLIDE_FRACTION, left); round++) {
        const vec3 rest = v_scale(wish, left), start = m->at;
        steered_move way = colli_steer(c, rest, follow_down);
        float used = 0;
        c->kept = wish;
        if (!v_is_zero(v_sub(way.level, rest))) {
            colli_list_contacts(c);
            if (pushes_by_choice(c, rest)) way = colli_steer(c, rest, follow_down);
            if (m->contacts.count > tried) {
                tried = m->contacts.count;
                used = colli_step_up(c, rest, &way, follow_down);
            }
            if (!f_less(0, used) && !asked_again)
                asked_again = colli_steer_box(c, rest, follow_down, &way);
            if (!f_less(0, used)) {
                colli_note_sides(c, rest);
                c->kept = v_scale(way.level, 1 / left);
            }
        }
        if (!f_less(0, used)) used = walk_once(c, rest, &way, follow_down);
        if (f_less(used, 0)) {
            c->kept = v_splat(0);
            break;
        }
        footing = colli_find_footing(c);
        if (!f_less(0, used)) continue;
        if (!footing) c->now.strayed += v_length(level_part(c, v_sub(m->at, start)));
        tried = untried;
        asked_again = false;
        left *= 1 - used;
        mark_path(c);
    }
    /* A perch that it does not push at has to show again that there is footing below. */
    return footing || (c->now.perched && (c->guarding || !v_is_zero(wish)) && colli_underfoot(c)) ||
           colli_snap_down(c, setout, wish, snap_depth);
}

/* The height of the ground under a place, if it is no lower than `lowest`. */
static bool probe_ground(const colli_character *c, vec3 at, float lowest, float *height)
{
    float fraction, reach = height_of(c, at) - c->half_height + c->bulge - lowest;
    vec3 drop = v_scale(c->mover.up, -f_max(reach, 0));
    contact below;
    if (!colli_mover_sweep(&c->mover, at, drop, &fraction, &below)) return false;
    *height = colli_touch_height(c, v_along(at, drop, fraction), &below);
    return !f_less(*height, lowest);
}

/* A long move can pass over several stairs that short ones would follow down. So if it loses the
 * ground, the way that it came is probed, and the last ground found counts as its footing. */
static bool walk_along(colli_character *c, vec3 wish, float snap_depth)
{
    const vec3 start = c->mover.at;
    const float setout_footing = c->now.footing;
    if (walk_stretch(c, wish, snap_depth)) return true;
    vec3 way = level_part(c, v_sub(c->mover.at, start));
    float length = v_length(way), spacing = f_min(2 * c->stride, 0.5f * snap_depth);
    if (!f_less(spacing, length) || !f_less(0, snap_depth)) return false;

    int count = f_less(length, 2 * spacing) ? 2 : f_less(length, 3 * spacing) ? 3 : MAX_PROBES;
    float footing = f_max(setout_footing, c->now.footing), slack = snap_depth + c->mover.skin;
    vec3 from = v_along(start, c->mover.up, f_max(height_of(c, v_sub(c->mover.at, start)), 0));
    for (int i = 1; i < count; i++)
        if (!probe_ground(c, v_along(from, way, (float)i / (float)count), footing - slack,
                          &footing))
            return false;
    if (!f_less(footing + c->mover.skin, c->now.footing)) return false;
    c->now.footing = footing;
    return colli_snap_down(c, start, wish, snap_depth);
}

/* For a body that has just walked off an edge from `start`: the level way back onto it. */
static vec3 way_back(const colli_character *c, vec3 start)
{
    const mover *m = &c->mover;
    vec3 drop = v_scale(m->up, -c->stride), back = level_part(c, v_sub(start, m->at));
    float fraction;
    contact hit;
    if (colli_mover_sweep(m, m->at, drop, &fraction, &hit) ||
        colli_mover_sweep(m, v_add(m->at, drop), v_along(back, colli_unit(back), c->stride),
                          &fraction, &hit))
        return colli_unit(level_part(c, v_neg(hit.separation.normal)));
    return colli_unit(back);
}

/* The edge that held it up may have been the hit of a sweep, which no search for contacts finds. */
static void sweep_for_last_ground(colli_character *c)
{
    mover *m = &c->mover;
    const vec3 toward = v_scale(c->report.ground.normal, -2 * m->skin);
    float fraction;
    if (!colli_underfoot(c) && m->contacts.count < COLLI_MAX_CONTACTS &&
        colli_mover_sweep(m, m->at, toward, &fraction, &m->contacts.list[m->contacts.count]))
        m->contacts.count++;
}

static bool walk_guarded(colli_character *c, vec3 wish, float snap_depth)
{
    const vec3 start = c->mover.at;
    const progress before = c->now;
    vec3 edges[GUARD_TRIES], way = wish;
    for (uint32_t tries = 0; tries < GUARD_TRIES && !v_is_zero(way); tries++) {
        if (walk_along(c, way, snap_depth)) return true;
        edges[tries] = way_back(c, start);
        go_back(c, start, before);
        way = colli_cone_project(edges, tries + 1, wish, CONE_GIVE_STRICT);
    }
    sweep_for_last_ground(c);
    return walk_along(c, v_splat(0), snap_depth);
}

bool colli_walk(colli_character *c, vec3 wish, uint32_t flags)
{
    float snap_depth = flags & COLLI_MOVE_NO_SNAP ? 0 : c->snap_distance;
    c->guarding = flags & COLLI_MOVE_GUARD_EDGES;
    return c->guarding ? walk_guarded(c, wish, snap_depth) : walk_along(c, wish, snap_depth);
}
