/* Move and slide, for any body among any obstacles. */
#include "slide/public_slide.h"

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

NO_INLINE void colli_slide_list(const mover *m, vec3 wish, vec3 way, float fraction,
                                colli_slide_result *result)
{
    float give = CONE_GIVE * v_max_norm(wish);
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

/* What is left of a vector after an impact, by Coulomb's law. `along` is that vector, clipped. */
static NO_INLINE vec3 rebound(vec3 v, vec3 along, float restitution, float friction)
{
    const vec3 impulse = v_sub(along, v);
    float speed = v_length(along), loss = friction * (1 + restitution) * v_length(impulse);
    return v_along(v_scale(along, loss < speed ? 1 - loss / speed : 0), impulse, restitution);
}

static bool is_bouncy(const colli_slide_options *options)
{
    return options->restitution + options->friction > 0;
}

void colli_slide_bounce(const public_slide *s, uint32_t which, vec3 *wish, vec3 *velocity)
{
    const colli_slide_options *options = s->options;
    const vec3 way = colli_mover_clip(s->mover, which, *wish),
               along = colli_mover_clip(s->mover, which, *velocity);
    const bool rests =
        options->rest_speed > 0
            ? v_length(v_sub(along, *velocity)) < options->rest_speed
            : v_length(v_sub(way, *wish)) < RESTING_MOVE * v_smallest(s->mover->half);
    *wish = rebound(*wish, way, rests ? 0 : options->restitution, options->friction);
    *velocity = rebound(*velocity, along, rests ? 0 : options->restitution, options->friction);
}

static void bounce_off_all(public_slide *s, vec3 *wish)
{
    colli_slide_bounce(s, UINT32_MAX, wish, &s->velocity);
}

/* The one slide loop. Each round clips the whole wish afresh, and goes for the time left. */
bool colli_mover_slide_by(mover *m, vec3 wish, slide_listener *listener)
{
    bool blocked = false;
    float left = 1;
    for (int round = 0; round < SLIDE_ROUNDS; round++) {
        vec3 way = colli_mover_project(m, wish);
        const bool deflected = !v_equal(way, wish);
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

vec3 colli_slide_deflected(slide_listener *self, vec3 wish, vec3 way, float left)
{
    public_slide *s = (public_slide *)self;
    if (s->result) colli_slide_list(s->mover, wish, way, 1 - left, s->result);
    if (is_bouncy(s->options)) s->bounce(s, &wish);
    return s->options->flags & COLLI_SLIDE_STOP ? v_splat(0) : wish;
}

static NO_INLINE colli_status check_slide_options(const colli_slide_options *options)
{
    TRY(check_moment(options->since));
    TRY(check_size(options->dt));
    TRY(check_vec(options->velocity));
    TRY(check_size(options->skin));
    TRY(check_size(options->restitution));
    TRY(check_size(options->friction));
    TRY(check_size(options->rest_speed));
    if (options->restitution > 1) return COLLI_ERROR_LIMIT;
    return options->flags & ~(uint32_t)COLLI_SLIDE_STOP ? COLLI_ERROR_OPTION : COLLI_OK;
}

NO_INLINE colli_status colli_slide_begin(mover *m, colli_vec3_in from, colli_vec3_in move,
                                         const colli_slide_options *options, colli_vec3_out to,
                                         vec3 *wish)
{
    TRY(read_vec(from, &m->origin));
    TRY(read_vec(move, wish));
    TRY(check_vec(v_add(m->origin, *wish)));
    TRY(check_slide_options(options));
    if (!to) return COLLI_ERROR_NULL;
    m->enumerate = colli_mover_stream;
    m->skip_materials = options->filter.skip_materials;
    const float skin = options->skin > 0 ? options->skin : colli_default_skin(m->half);
    *wish = v_scale(*wish, colli_mover_safe_fraction(m, skin, v_l1_norm(*wish)));
    colli_mover_set_skin(m, skin, v_l1_norm(*wish));
    return COLLI_OK;
}

colli_status colli_slide_get_out(mover *m)
{
    colli_mover_find_contacts(m);
    /* An overlap no deeper than the rounding of the caller's position is a touch. */
    const float gap = colli_mover_least_gap(m);
    const bool inside = gap < -(m->noise + FLOAT_STEP * v_max_norm(m->origin));
    if (gap < -m->noise && !colli_mover_find_room(m, false) && inside) return COLLI_ERROR_NO_ROOM;
    return inside ? COLLI_INSIDE : COLLI_OK;
}

void colli_slide_end(public_slide *s)
{
    vec3 wish = v_splat(0);
    /* A projectile that has only just reached a surface keeps its speed, and bounces next time. */
    if (!is_bouncy(s->options)) s->bounce(s, &wish);
    s->result->velocity = s->velocity;
}

/* Not inlined, to keep its locals off the stack while the body gets out of an overlap. */
static NO_INLINE bool slide_on(mover *m, vec3 wish, const colli_slide_options *options,
                               colli_slide_result *result)
{
    public_slide slide = {{colli_slide_deflected}, bounce_off_all, m, options, result,
                          options->velocity};
    if (result) {
        memset(result, 0, sizeof *result);
        result->push = m->at;
    }
    const bool blocked = colli_mover_slide_by(m, wish, &slide.base);
    if (result) colli_slide_end(&slide);
    return blocked;
}

colli_status colli_mover_slide(mover *m, colli_vec3_in from, colli_vec3_in move,
                               const colli_slide_options *options, colli_vec3_out to,
                               colli_slide_result *result)
{
    static const colli_slide_options defaults = {.flags = 0};
    if (!options) options = &defaults;
    vec3 wish;
    TRY(colli_slide_begin(m, from, move, options, to, &wish));
    const colli_status status = colli_slide_get_out(m);
    TRY(status);
    const bool blocked = slide_on(m, wish, options, result);
    v_store(to, v_add(m->origin, m->at));
    return status ? status : blocked ? COLLI_HIT : COLLI_MISS;
}
