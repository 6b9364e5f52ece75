#include "geometry/search.h"

#include "geometry/order.h"

/* Relative to a body's size: contacts this close in time or depth tie, as at a shared edge. */
#define SAME_CONTACT 2e-5f

/* Cosine: the step to which a face's agreement with a contact's normal is rounded. */
#define SAME_AGREEMENT (1.0f / 4096)

/* A finding's score is its fraction or its distance, or minus its depth: the lowest wins. */
typedef struct search {
    visitor base;
    const query *q;
    bool any;
    bool inside;        /* a sweep starts inside something, so only deeper overlaps matter */
    bool needs_revisit; /* a piece that was rejected earlier may now be the best */
    float lowest;       /* of all scores */
    float tied;         /* the highest score that ties with `lowest` */
    float limit;        /* for the query's test */
    int32_t agreement;  /* of the chosen piece; negative until a tie needs it */
    finding found;
    piece chosen;
} search;

static float score_of(const query *q, const finding *f)
{
    return q->kind == QUERY_NEAR || f->status == COLLI_INSIDE ? f->contact.gap
                                                              : f->fraction + f->delay;
}

/* Only a deeper overlap can win now, and such a piece also touches a thinner round body. */
static void shrink_to_depth(search *s)
{
    s->base.half = v_sub(s->q->half, v_splat(f_min(-s->tied, s->q->body.radius)));
}

static void lower_score(search *s, float score)
{
    const query *q = s->q;
    float window = SAME_CONTACT * q->size;
    s->lowest = score;
    s->tied = score + 4 * TOUCH_ROUNDING * f_abs(score);
    if (score < 0 && (q->kind != QUERY_NEAR || score < -q->slop)) {
        s->tied = f_min(s->tied + window, 0.5f * score);
    } else {
        float length = q->kind == QUERY_NEAR ? 1 : v_max_norm(q->move);
        s->tied += window < length ? window / length : 1;
    }
    s->limit = f_clamp(s->tied, 0, q->limit);
    if (q->kind == QUERY_NEAR) s->base.half = v_grow(q->half, s->limit);
    else if (s->inside) shrink_to_depth(s);
    else s->base.limit = s->limit;
}

/* Quantised, so that rounding seldom decides between two pieces of one flat surface. */
static int32_t face_agreement(const piece *p, vec3 normal)
{
    const vec3 *c = p->solid.axes;
    vec3 face = p->solid.kind == CONVEX_TRIANGLE ? v_cross(v_sub(c[1], c[0]), v_sub(c[2], c[0]))
                                                 : colli_surface_normal(&p->solid, normal);
    float cosine = f_abs(v_dot(face, normal)) / sqrtf(v_length_squared(face) + FLT_MIN);
    return (int32_t)(cosine / SAME_AGREEMENT + 0.5f);
}

static bool displaces(search *s, const piece *p, const finding *f, int32_t *agreement)
{
    if (f->status != s->found.status) return f->status == COLLI_INSIDE;
    if (s->agreement < 0) s->agreement = face_agreement(&s->chosen, s->found.contact.normal);
    *agreement = face_agreement(p, f->contact.normal);
    return wins_tie(*agreement - s->agreement, &p->name, &s->chosen.name);
}

static bool passes_one_way(const piece *p, const finding *f)
{
    return !v_is_zero(p->front) &&
           (f->status == COLLI_INSIDE ||
            v_dot(colli_unit(p->front), f->contact.normal) <= ONE_WAY_COSINE);
}

static void meet_searched(visitor *v, piece *p)
{
    search *s = (search *)v;
    const query *q = s->q;
    finding f =
        s->inside ? colli_test_near(q, &p->solid, s->tied) : q->test(q, &p->solid, s->limit);
    if (!f.status || (q->kind != QUERY_NEAR && passes_one_way(p, &f))) return;
    float score = score_of(q, &f), lowest_before = s->lowest;
    if (score > s->tied) return;
    if (score < s->lowest) lower_score(s, score);
    if (f.status == COLLI_INSIDE && q->kind == QUERY_SWEEP && !q->pose && !s->inside) {
        s->inside = true;
        v->limit = -1;
    }
    if (s->any) v->limit = q->kind == QUERY_NEAR || f.status == COLLI_INSIDE ? -1 : 0;
    int32_t agreement = -1;
    if (s->found.status && score_of(q, &s->found) <= s->tied) {
        if (!displaces(s, p, &f, &agreement)) return;
    } else if (s->found.status && lowest_before <= s->tied) {
        s->needs_revisit = true;
    }
    s->agreement = agreement;
    s->found = f;
    s->chosen = *p;
}

void colli_report_piece(const query *q, const piece *p, const finding *found, colli_hit *hit)
{
    colli_query_report(q, &p->solid, found, hit);
    hit->collider = p->name.collider;
    hit->part = p->name.part;
    hit->material = p->name.material;
    memcpy(hit->cell, p->name.cell, sizeof hit->cell);
}

/* A still box gets its pieces in a fixed order, not nearest first. So a wide search starts small,
 * and grows until it finds something. It starts at 1e-10 of the limit or more, so 17 rounds do. */
static void visit_outward(search *s, const obstacles *among)
{
    const query *q = s->q;
    float reach = f_max(q->size + 1024 * q->slop, 1e-10f * q->limit);
    do {
        reach *= 4;
        s->limit = reach > 0 && q->limit > 2 * reach ? reach : q->limit;
        reach = s->limit;
        s->base.half = v_grow(q->half, reach);
        among->visit(among, q->origin, &s->base);
    } while (!s->found.status && reach < q->limit);
    if (reach < s->limit && !s->any) s->needs_revisit = true;
}

colli_status colli_search_ranked(const obstacles *among, const query *q, const colli_filter *filter,
                                 colli_hit *hit, float *rank)
{
    search s;
    s.base = query_visitor(q, filter);
    s.base.meet = meet_searched;
    s.q = q;
    /* A cast that reports a hit never stops early: the first piece met differs between builds. */
    s.any = filter->flags & COLLI_FILTER_ANY && (q->kind == QUERY_NEAR || !hit);
    s.inside = s.needs_revisit = false;
    s.lowest = s.tied = FLT_MAX;
    s.limit = q->limit;
    s.found.status = COLLI_MISS;
    if (q->kind == QUERY_NEAR) visit_outward(&s, among);
    else among->visit(among, q->origin, &s.base);
    if (!s.found.status || !hit) return s.found.status;
    if (s.inside) { /* the sweep cannot move, so search again for the deepest overlap */
        s.base.move = v_splat(0);
        s.base.limit = 1;
        s.base.radius = 0;
        shrink_to_depth(&s);
        s.needs_revisit = true;
    }
    /* Visit again. Now that the lowest score is known, every tie is recognised. */
    for (int pass = 0; s.needs_revisit && pass < 2; pass++) {
        s.needs_revisit = false;
        colli_status first = s.found.status;
        s.found.status = COLLI_MISS;
        among->visit(among, q->origin, &s.base);
        /* This close to the limit, rounding may reject every piece. Keep the earlier result. */
        if (!s.found.status) s.found.status = first;
    }
    if (q->kind != QUERY_NEAR && s.found.status == COLLI_HIT)
        s.found.fraction = f_min(s.found.fraction, s.lowest);
    if (rank) *rank = f_max(s.lowest, 0);
    colli_report_piece(q, &s.chosen, &s.found, hit);
    return s.found.status;
}
