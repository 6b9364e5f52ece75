/* Getting a body out of what it overlaps. */
#include "slide/mover.h"

#define PUSH_ROUNDS 8
#define PUSH_PASSES 12 /* over the contacts, to find one push that suits them all */
#define SEARCH_RINGS 16
#define RING_SPACING 0.25f /* of the body's largest half size */

static vec3 way_out(const mover *m)
{
    vec3 push = v_splat(0);
    for (int pass = 0; pass < PUSH_PASSES; pass++)
        for (uint32_t i = 0; i < m->touching.count; i++) {
            const clearance *c = &m->touching.list[i].apart;
            float lack = (m->skin - c->gap) * c->stretch - v_dot(c->normal, push);
            if (f_less(0, lack)) push = v_along(push, c->normal, lack);
        }
    /* Where they disagree, none is entered any further. */
    return colli_mover_project(m, push);
}

bool colli_mover_push_out(mover *m, contact_aimer *aim, void *context)
{
    m->leaving = true;
    for (int round = 0;; round++) {
        if (aim) aim(m, context);
        if (round == PUSH_ROUNDS || !mover_is_cramped(m)) break;
        vec3 push = way_out(m);
        if (f_less(sum_of_sizes(push), SWEEP_TOLERANCE * m->skin)) break;
        colli_mover_leg(m, push);
    }
    m->leaving = false;
    m->touching.count = m->touching.found;
    return !f_less(colli_mover_least_gap(m), -2 * m->noise);
}

/* Up, the six axes, and the eight diagonals. */
#define SEARCH_DIRECTIONS 15

static vec3 search_direction(const mover *m, int index)
{
    const float diagonal = 0.57735027f;
    if (index == 0) return v_is_zero(m->up) ? v_make(0, 1, 0) : m->up;
    if (index < 7) return v_on_axis(index % 3, index < 4 ? 1.0f : -1.0f);
    return v_make(index & 1 ? diagonal : -diagonal, index & 2 ? diagonal : -diagonal,
                  index & 4 ? diagonal : -diagonal);
}

/* How much of `way` it takes to be clear, or more than 1 if its end is not clear. */
static float clear_fraction(mover *m, vec3 start, vec3 way, bool anywhere)
{
    float fraction;
    contact hit;
    m->touching.count = m->touching.found = 0;
    m->leaving = true;
    bool barred = !anywhere && colli_mover_sweep(m, start, way, &fraction, &hit);
    m->leaving = false;
    if (barred) return 2;
    m->at = v_add(start, way);
    colli_mover_touch(m);
    if (mover_is_cramped(m)) return 2;
    colli_mover_sweep(m, m->at, v_neg(way), &fraction, &hit);
    return 1 - fraction;
}

/* Whether its feet are in a floor while its middle is still above that. Below is then no way out.
 */
static bool is_wading(const mover *m)
{
    for (uint32_t i = 0; i < m->touching.count; i++) {
        const clearance *c = &m->touching.list[i].apart;
        if (f_less(0.5f, v_dot(c->normal, search_direction(m, 0))) &&
            f_less(-v_dot(v_abs(c->normal), m->half), c->gap))
            return true;
    }
    return false;
}

static bool search_around(mover *m, vec3 start, bool anywhere)
{
    m->at = start;
    colli_mover_touch(m);
    bool wading = is_wading(m);
    for (int ring = 1; ring <= SEARCH_RINGS; ring++) {
        float radius = (float)ring * RING_SPACING * f_max(v_largest(m->half), 4 * m->skin),
              least = 2;
        vec3 best = start;
        for (int i = 0; i < SEARCH_DIRECTIONS; i++) {
            vec3 way = v_scale(search_direction(m, i), radius);
            if (wading && f_less(v_dot(way, search_direction(m, 0)), -0.5f * radius)) continue;
            float fraction = clear_fraction(m, start, way, anywhere);
            if (!f_less(fraction + m->skin / radius, least)) continue;
            least = fraction;
            best = v_along(start, way, fraction);
        }
        if (f_less(1, least)) continue;
        m->at = best;
        colli_mover_touch(m);
        return true;
    }
    return false;
}

bool colli_mover_find_room(mover *m, bool anywhere)
{
    vec3 start = m->at;
    if (colli_mover_push_out(m, NULL, NULL) || search_around(m, start, false) ||
        (anywhere && search_around(m, start, true)))
        return true;
    m->at = start;
    colli_mover_touch(m);
    return false;
}
