/* Move and slide, for any body among any obstacles. */
#include "slide/mover.h"

#define SLIDE_ROUNDS 12

static bool is_listed(const colli_slide_result *result, const colli_hit *hit)
{
    for (uint32_t i = 0; i < result->contact_count; i++) {
        const colli_hit *old = &result->contacts[i];
        if (old->collider == hit->collider && old->part == hit->part &&
            memcmp(old->cell, hit->cell, sizeof hit->cell) == 0)
            return true;
    }
    return false;
}

/* Lists the contacts that the wish pushes against, or that the way it is turned runs along. */
static NO_INLINE void list_contacts(const mover *m, vec3 wish, vec3 way, float fraction,
                                    colli_slide_result *result)
{
    float give = CONE_GIVE * v_largest(v_abs(wish));
    vec3 taken = v_sub(way, wish);
    for (uint32_t i = 0; i < m->touching.count && result->contact_count < COLLI_MAX_CONTACTS; i++) {
        const contact *c = &m->touching.list[i];
        if (!f_less(give, v_dot(c->apart.normal, taken)) ||
            f_less(give, v_dot(c->apart.normal, way)))
            continue;
        colli_hit hit;
        colli_mover_describe(m, m->at, c, &hit);
        hit.fraction = fraction;
        if (!is_listed(result, &hit)) result->contacts[result->contact_count++] = hit;
    }
}

/* Whether anything was in the way. Each round aims at the original wish, for the time left. */
static bool slide_along(mover *m, vec3 wish, bool stop, colli_slide_result *result)
{
    bool blocked = false;
    float left = 1;
    for (int round = 0; round < SLIDE_ROUNDS; round++) {
        vec3 way = colli_mover_project(m, wish);
        bool turned = !v_is_zero(v_sub(way, wish));
        if (turned && result) list_contacts(m, wish, way, 1 - left, result);
        blocked |= turned;
        if (v_is_zero(way) || (turned && stop)) break;
        float fraction = colli_mover_leg(m, v_scale(way, left));
        if (!f_less(fraction, 1)) break;
        blocked = true;
        left *= 1 - fraction;
    }
    return blocked;
}

static colli_status check_slide_options(const colli_slide_options *options)
{
    TRY(CHECK_RESERVED(options));
    TRY(check_vec(options->velocity));
    TRY(check_size(options->skin));
    return options->flags & ~(uint32_t)COLLI_SLIDE_STOP ? COLLI_ERROR_OPTION : COLLI_OK;
}

colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    static const colli_slide_options defaults = {.flags = 0};
    if (!options) options = &defaults;
    vec3 wish, velocity = options->velocity;
    TRY(read_vec(from, &m->origin));
    TRY(read_vec(move, &wish));
    TRY(check_vec(v_add(m->origin, wish)));
    TRY(check_slide_options(options));
    if (!to) return COLLI_ERROR_NULL;
    m->offer = colli_mover_stream;
    m->skip_materials = options->filter.skip_materials;
    colli_mover_set_skin(m, f_less(0, options->skin) ? options->skin : colli_default_skin(m->half),
                         sum_of_sizes(wish));

    /* An overlap no deeper than the rounding of the caller's position is a touch. */
    colli_mover_touch(m);
    float gap = colli_mover_least_gap(m),
          slop = m->noise + FLOAT_STEP * v_largest(v_abs(m->origin));
    bool inside = f_less(gap, -slop);
    if (f_less(gap, -m->noise) && !colli_mover_find_room(m, false) && inside)
        return COLLI_ERROR_NO_ROOM;

    if (result) {
        memset(result, 0, sizeof *result);
        result->push = m->at;
    }
    bool blocked = slide_along(m, wish, options->flags & COLLI_SLIDE_STOP, result);
    if (result) result->velocity = colli_mover_project(m, velocity);
    v_store(to, v_add(m->origin, m->at));
    return inside ? COLLI_INSIDE : blocked ? COLLI_HIT : COLLI_MISS;
}
