/* Move and slide, for any body among any obstacles. */
#include "slide/mover.h"

#define SLIDE_ROUNDS 12

/* By default, a move does not bounce if it points into a surface by less than this fraction of the
 * body's smallest half size. For a grenade at 60 Hz, that is about three ticks of gravity. */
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

/* Lists the contacts that have turned `wish` into `way`. */
static NO_INLINE void list_contacts(const mover *m, vec3 wish, vec3 way, float fraction,
                                    colli_slide_result *result)
{
    float give = CONE_GIVE * v_largest(v_abs(wish));
    vec3 taken = v_sub(way, wish);
    for (uint32_t i = 0; i < m->contacts.count && result->contact_count < COLLI_MAX_CONTACTS; i++) {
        const contact *c = &m->contacts.list[i];
        if (give >= v_dot(c->separation.normal, taken) || give < v_dot(c->separation.normal, way))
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
    return v_along(v_scale(along, loss < speed ? 1 - loss / speed : 0), impulse, restitution);
}

static bool is_bouncy(const colli_slide_options *options)
{
    return options->restitution + options->friction > 0;
}

/* Turns the wish and the velocity away from the contacts. */
static NO_INLINE void bounce(const mover *m, const colli_slide_options *options, vec3 *wish,
                             vec3 *velocity)
{
    bool given = options->rest_speed > 0;
    const vec3 judged = given ? *velocity : *wish;
    float impact = v_length(v_sub(colli_mover_project(m, judged), judged));
    bool rests = impact < (given ? options->rest_speed : RESTING_MOVE * v_smallest(m->half));
    *wish = rebound(m, *wish, rests ? 0 : options->restitution, options->friction);
    *velocity = rebound(m, *velocity, rests ? 0 : options->restitution, options->friction);
}

/* The one slide loop. Each round clips the whole wish afresh, and goes for the time left. */
bool colli_mover_slide_by(mover *m, vec3 wish, slide_listener *listener)
{
    bool blocked = false;
    float left = 1;
    for (int round = 0; round < SLIDE_ROUNDS; round++) {
        vec3 way = colli_mover_project(m, wish);
        const bool deflected = !v_is_zero(v_sub(way, wish));
        blocked |= deflected;
        if (deflected && listener) {
            wish = listener->deflected(listener, wish, way, left);
            way = colli_mover_project(m, wish);
        }
        if (v_is_zero(way)) break;
        const float fraction = colli_mover_move(m, v_scale(way, left));
        if (fraction >= 1) break;
        blocked = true;
        left *= 1 - fraction;
    }
    return blocked;
}

typedef struct public_slide {
    slide_listener base;
    const mover *mover;
    const colli_slide_options *options;
    colli_slide_result *result;
    vec3 velocity;
} public_slide;

static vec3 list_and_bounce(slide_listener *self, vec3 wish, vec3 way, float left)
{
    public_slide *s = (public_slide *)self;
    if (s->result) list_contacts(s->mover, wish, way, 1 - left, s->result);
    if (is_bouncy(s->options)) bounce(s->mover, s->options, &wish, &s->velocity);
    return s->options->flags & COLLI_SLIDE_STOP ? v_splat(0) : wish;
}

static NO_INLINE colli_status check_slide_options(const colli_slide_options *options)
{
    TRY(CHECK_RESERVED(options));
    TRY(check_vec(options->velocity));
    TRY(check_size(options->skin));
    TRY(check_size(options->restitution));
    TRY(check_size(options->friction));
    TRY(check_size(options->rest_speed));
    if (options->restitution > 1) return COLLI_ERROR_LIMIT;
    return options->flags & ~(uint32_t)COLLI_SLIDE_STOP ? COLLI_ERROR_OPTION : COLLI_OK;
}

colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    static const colli_slide_options defaults = {.flags = 0};
    if (!options) options = &defaults;
    vec3 wish;
    TRY(read_vec(from, &m->origin));
    TRY(read_vec(move, &wish));
    TRY(check_vec(v_add(m->origin, wish)));
    TRY(check_slide_options(options));
    if (!to) return COLLI_ERROR_NULL;
    m->enumerate = colli_mover_stream;
    m->skip_materials = options->filter.skip_materials;
    const float skin = options->skin > 0 ? options->skin : colli_default_skin(m->half);
    wish = v_scale(wish, colli_mover_safe_fraction(m, skin, v_l1_norm(wish)));
    colli_mover_set_skin(m, skin, v_l1_norm(wish));

    /* An overlap no deeper than the rounding of the caller's position is a touch. */
    colli_mover_find_contacts(m);
    float gap = colli_mover_least_gap(m),
          slop = m->noise + FLOAT_STEP * v_largest(v_abs(m->origin));
    bool inside = gap < -slop;
    if (gap < -m->noise && !colli_mover_find_room(m, false) && inside) return COLLI_ERROR_NO_ROOM;

    if (result) {
        memset(result, 0, sizeof *result);
        result->push = m->at;
    }
    public_slide slide = {{list_and_bounce}, m, options, result, options->velocity};
    const bool blocked = colli_mover_slide_by(m, wish, &slide.base);
    /* A projectile that has only just reached a surface keeps its speed, and bounces next time. */
    if (result)
        result->velocity =
            is_bouncy(options) ? slide.velocity : colli_mover_project(m, slide.velocity);
    v_store(to, v_add(m->origin, m->at));
    return inside ? COLLI_INSIDE : blocked ? COLLI_HIT : COLLI_MISS;
}
