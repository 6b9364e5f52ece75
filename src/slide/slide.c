/* Move and slide, for any body among any obstacles. */
#include "slide/mover.h"

#define SLIDE_ROUNDS 12

/* Of the smallest half size: by default, a move that goes less far into a surface does not bounce.
 * For a grenade at 60 ticks a second, that is some three times what gravity adds in a tick. */
#define RESTING_MOVE 0.2f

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
    for (uint32_t i = 0; i < m->contacts.count && result->contact_count < COLLI_MAX_CONTACTS; i++) {
        const contact *c = &m->contacts.list[i];
        if (!f_less(give, v_dot(c->separation.normal, taken)) ||
            f_less(give, v_dot(c->separation.normal, way)))
            continue;
        colli_hit hit;
        colli_mover_describe(m, m->at, c, &hit);
        hit.fraction = fraction;
        if (!is_listed(result, &hit)) result->contacts[result->contact_count++] = hit;
    }
}

/* What is left of a vector after an impact on the contacts, by Coulomb's law. */
static NO_INLINE vec3 rebound(const mover *m, vec3 v, float restitution, float friction)
{
    const vec3 along = colli_mover_project(m, v), impulse = v_sub(along, v);
    float speed = v_length(along), loss = friction * (1 + restitution) * v_length(impulse);
    return v_along(v_scale(along, f_less(loss, speed) ? 1 - loss / speed : 0), impulse,
                   restitution);
}

static bool is_bouncy(const colli_slide_options *options)
{
    return f_less(0, options->restitution + options->friction);
}

/* Turns the wish and the velocity away from the contacts. */
static NO_INLINE void bounce(const mover *m, const colli_slide_options *options, vec3 *wish,
                             vec3 *velocity)
{
    bool given = f_less(0, options->rest_speed);
    const vec3 judged = given ? *velocity : *wish;
    float impact = v_length(v_sub(colli_mover_project(m, judged), judged));
    bool rests = f_less(impact, given ? options->rest_speed : RESTING_MOVE * v_smallest(m->half));
    *wish = rebound(m, *wish, rests ? 0 : options->restitution, options->friction);
    *velocity = rebound(m, *velocity, rests ? 0 : options->restitution, options->friction);
}

/* Whether anything was in the way. Each round aims at the original wish, for the time left. */
static bool slide_along(mover *m, vec3 wish, const colli_slide_options *options,
                        colli_slide_result *result)
{
    vec3 velocity = options->velocity;
    bool blocked = false;
    float left = 1;
    for (int round = 0; round < SLIDE_ROUNDS; round++) {
        vec3 way = colli_mover_project(m, wish);
        bool turned = !v_is_zero(v_sub(way, wish));
        if (turned && result) list_contacts(m, wish, way, 1 - left, result);
        blocked |= turned;
        if (turned && is_bouncy(options)) {
            bounce(m, options, &wish, &velocity);
            way = colli_mover_project(m, wish);
        }
        if (v_is_zero(way) || (turned && options->flags & COLLI_SLIDE_STOP)) break;
        float fraction = colli_mover_move(m, v_scale(way, left));
        if (!f_less(fraction, 1)) break;
        blocked = true;
        left *= 1 - fraction;
    }
    /* A projectile that has only just arrived keeps its speed, to bounce with in its next move. */
    if (result) result->velocity = is_bouncy(options) ? velocity : colli_mover_project(m, velocity);
    return blocked;
}

static const colli_slide_options plain_slide = {.flags = 0};

bool colli_mover_slide_by(mover *m, vec3 move) { return slide_along(m, move, &plain_slide, NULL); }

static colli_status check_slide_options(const colli_slide_options *options)
{
    TRY(CHECK_RESERVED(options));
    TRY(check_vec(options->velocity));
    TRY(check_size(options->skin));
    TRY(check_size(options->restitution));
    TRY(check_size(options->friction));
    TRY(check_size(options->rest_speed));
    if (f_less(1, options->restitution)) return COLLI_ERROR_LIMIT;
    return options->flags & ~(uint32_t)COLLI_SLIDE_STOP ? COLLI_ERROR_OPTION : COLLI_OK;
}

colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    if (!options) options = &plain_slide;
    vec3 wish;
    TRY(read_vec(from, &m->origin));
    TRY(read_vec(move, &wish));
    TRY(check_vec(v_add(m->origin, wish)));
    TRY(check_slide_options(options));
    if (!to) return COLLI_ERROR_NULL;
    m->enumerate = colli_mover_stream;
    m->skip_materials = options->filter.skip_materials;
    colli_mover_set_skin(m, f_less(0, options->skin) ? options->skin : colli_default_skin(m->half),
                         v_l1_norm(wish));

    /* An overlap no deeper than the rounding of the caller's position is a touch. */
    colli_mover_find_contacts(m);
    float gap = colli_mover_least_gap(m),
          slop = m->noise + FLOAT_STEP * v_largest(v_abs(m->origin));
    bool inside = f_less(gap, -slop);
    if (f_less(gap, -m->noise) && !colli_mover_find_room(m, false) && inside)
        return COLLI_ERROR_NO_ROOM;

    if (result) {
        memset(result, 0, sizeof *result);
        result->push = m->at;
    }
    bool blocked = slide_along(m, wish, options, result);
    v_store(to, v_add(m->origin, m->at));
    return inside ? COLLI_INSIDE : blocked ? COLLI_HIT : COLLI_MISS;
}
