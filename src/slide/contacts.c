/* Finding what a body touches. A piece that lies behind another contact's plane is hidden and
 * dropped, so a seam never becomes a contact of its own. */
#include "slide/mover.h"

/* Fraction of the skin: a piece that sticks out of a contact's plane by less than this is hidden.
 * A body that slides on that plane cannot hit it either. */
#define HIDDEN_HEIGHT 0.25f

/* Fraction of the skin: if pushing a box one skin toward a piece closes less gap than this, the box
 * only grazes the piece. */
#define GRAZE_LOSS 0.35f

/* Some room stays free for the hits that a sweep adds. */
#define MAX_FOUND (COLLI_MAX_CONTACTS - 2)

/* What a search knows of a contact, beside the contact itself. */
typedef struct standing {
    bool grazes; /* It may hide other pieces, but is then dropped. */
    bool remote; /* The piece is out of reach, though the plane of its face is not. */
} standing;

typedef struct contact_search {
    probe asker;
    contact_list *found;
    standing standings[MAX_FOUND];
    colli_plane screen; /* the plane of the contact that last hid a piece */
} contact_search;

static const colli_plane no_screen = {{0, 0, 0}, -1};

/* How far a piece sticks out of a contact's plane. If the piece is to meet another part of a
 * compound body, and that part is further from the plane, the difference is taken off. */
static NO_INLINE float any_height_above(const mover *m, const contact *c, const candidate *t)
{
    vec3 n = c->separation.normal;
    float level = c->level;
    if (t->body != c->with.body)
        level += m->methods->extent(c->with.body, v_neg(n)) - m->methods->extent(t->body, v_neg(n));
    return m->methods->extent(&t->piece.solid, n) - level;
}

static float height_above(const mover *m, const contact *c, const candidate *t)
{
    const convex *solid = &t->piece.solid;
    if (!TAKES_SHORTCUTS || solid->kind != CONVEX_TRIANGLE || !v_is_zero(solid->centre) ||
        t->body != c->with.body)
        return any_height_above(m, c, t);
    const pvec n = p_load(&c->separation.normal);
    const vec3 *corners = solid->axes;
    const float most = f_max(f_max(p_dot(p_load(&corners[0]), n), p_dot(p_load(&corners[1]), n)),
                             p_dot(p_load(&corners[2]), n));
    return most - c->level;
}

NO_INLINE bool colli_is_sliver(const mover *m, const candidate *t)
{
    const vec3 *corners = t->piece.solid.axes;
    const vec3 u = v_sub(corners[1], corners[0]), v = v_sub(corners[2], corners[0]);
    const float area = v_dot(v_cross(u, v), t->face.normal);
    return t->piece.solid.kind == CONVEX_TRIANGLE &&
           m->skin * m->skin * f_max(v_length_squared(u), v_length_squared(v)) >= area * area;
}

static float agreement(const contact *c)
{
    return f_abs(v_dot(c->separation.normal, c->with.face.normal));
}

static bool is_on_edge(const contact *c)
{
    return c->with.piece.solid.kind == CONVEX_TRIANGLE && agreement(c) < 1 - 2 * FLOAT_STEP;
}

/* For two pieces at the same distance, prefers the one whose face points at the body. */
static bool is_nearer(const mover *m, const contact *a, standing of_a, const contact *b,
                      standing of_b)
{
    float lead = b->separation.gap - a->separation.gap;
    if (of_a.remote != of_b.remote) return of_b.remote;
    return m->noise < f_abs(lead) ? lead > 0 : agreement(b) < agreement(a);
}

/* A body that has sunk into a closed mesh must pass the triangles behind its face to get out. Any
 * other piece is solid throughout, and blocks wherever it lies. */
static bool can_hide(const contact *front, const candidate *t)
{
    return t->piece.solid.kind == CONVEX_TRIANGLE || !f_less(front->separation.gap, 0);
}

static bool hides(const mover *m, const contact *front, const contact *back)
{
    return (can_hide(front, &back->with) || back->separation.gap < 0) &&
           height_above(m, front, &back->with) <= HIDDEN_HEIGHT * m->skin;
}

/* A box that meets a piece edge to edge can slip past it. Such a piece is no contact, unless it
 * hides another piece that is one. */
static bool only_grazes(const mover *m, const contact *c)
{
    const clearance *apart = &c->separation;
    if (m->body.kind != CONVEX_ALIGNED_BOX || apart->gap < -m->noise ||
        v_dot(apart->normal, m->up) > 0.5f)
        return false;
    float kept = apart->gap - GRAZE_LOSS * m->skin;
    vec3 pushed = v_along(m->at, apart->normal, -m->skin * apart->stretch);
    return m->methods->measure(&m->body, pushed, &c->with.piece.solid, &c->with.face, kept).gap >=
           kept;
}

/* If two contacts hide each other, the nearer stays. If only one hides the other, that one stays
 * even if it is a little further away. So a wall wins over the crooked slivers in it. */
static void add_contact(const mover *m, contact_search *search, const contact *c, standing its)
{
    contact_list *found = search->found;
    standing *standings = search->standings;
    for (uint32_t i = 0; i < found->count; i++) {
        const contact *old = &found->list[i];
        if (!hides(m, old, c) || (is_nearer(m, c, its, old, standings[i]) && hides(m, c, old)))
            continue;
        standings[i].grazes = standings[i].grazes && (its.grazes || only_grazes(m, c));
        return;
    }
    its.grazes = its.grazes || only_grazes(m, c);

    uint32_t kept = 0, farthest = 0;
    for (uint32_t i = 0; i < found->count; i++) {
        const contact *old = &found->list[i];
        if (hides(m, c, old)) {
            its.grazes &= standings[i].grazes;
            continue;
        }
        if (kept != i) found->list[kept] = *old, standings[kept] = standings[i];
        if (found->list[farthest].separation.gap < old->separation.gap) farthest = kept;
        kept++;
    }
    /* A piece that finds no room in the list still blocks, because a sweep will hit it. */
    found->count = kept < MAX_FOUND ? kept + 1 : kept;
    if (kept == MAX_FOUND && !is_nearer(m, c, its, &found->list[farthest], standings[farthest]))
        return;
    if (kept == MAX_FOUND) kept = farthest;
    found->list[kept] = *c;
    standings[kept] = its;
}

/* Not inlined, to keep its contact off the stack while an overlap is measured. */
static NO_INLINE void try_contact(const mover *m, contact_search *search, const candidate *t)
{
    const float reach = TOUCH_REACH * m->skin;
    contact c;
    c.separation = search->asker.proof;
    const bool remote = c.separation.gap > reach;
    mover_prefer_face(m, m->at, t, 1 - HIDDEN_HEIGHT, &c.separation);
    if (c.separation.gap > reach || !mover_blocked_by(m, &t->piece, &c.separation)) return;
    const vec3 n = c.separation.normal;
    const float depth = t->body->kind == CONVEX_ROUND
                            ? round_reach(t->body, n) - v_dot(t->body->centre, n)
                            : m->methods->extent(t->body, v_neg(n));
    c.level = v_dot(n, m->at) - depth - c.separation.gap * c.separation.stretch;
    c.with = *t;
    add_contact(m, search, &c, (standing){remote, remote});
    search->screen = no_screen;
}

static void meet_for_contact(probe *asker, const candidate *t)
{
    const mover *m = asker->mover;
    contact_search *search = (contact_search *)asker;
    contact_list *found = search->found;
    float flush = SWEEP_TOLERANCE * m->skin;
    for (uint32_t i = 0; i < found->count; i++) {
        const contact *old = &found->list[i];
        const standing its = search->standings[i];
        if (its.grazes || its.remote || !can_hide(old, t) || flush < height_above(m, old, t) ||
            is_on_edge(old))
            continue;
        vec3 n = old->separation.normal;
        if (asker->base.screen)
            search->screen =
                (colli_plane){n, old->level + 0.5f * flush - v_dot(n, asker->base.from)};
        return;
    }
    asker->proof = m->methods->measure(t->body, m->at, &t->piece.solid, &t->face, asker->reach);
    asker->measured = true;
    asker->proof_at = m->at;
    if (asker->proof.gap <= asker->reach) try_contact(m, search, t);
}

void colli_mover_find_contacts(mover *m)
{
    contact_search search;
    search.asker.base.move = v_splat(0);
    search.asker.meet = meet_for_contact;
    search.asker.mover = m;
    search.asker.at = m->at;
    search.asker.reach =
        (m->body.kind == CONVEX_ALIGNED_BOX ? BOX_TOUCH_SEARCH : TOUCH_SEARCH) * m->skin;
    search.found = &m->contacts;
    search.screen = no_screen;
    search.asker.base.screen = &search.screen;
    m->contacts.count = 0;
    m->enumerate(m, &search.asker);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        if (search.standings[i].grazes) continue;
        if (kept != i) m->contacts.list[kept] = m->contacts.list[i];
        mover_lock_clearance(m, &m->contacts.list[kept++].separation);
    }
    m->contacts.search_count = m->contacts.count = kept;
}

bool colli_mover_is_within(const mover *m, const candidate *t)
{
    for (uint32_t i = 0; i < m->contacts.search_count; i++) {
        const contact *c = &m->contacts.list[i];
        if (c->separation.gap < -2 * m->noise && can_hide(c, t) &&
            c->with.piece.name.collider == t->piece.name.collider &&
            height_above(m, c, t) <= HIDDEN_HEIGHT * m->skin)
            return true;
    }
    return false;
}

float colli_mover_least_gap(const mover *m)
{
    float least = FLT_MAX;
    for (uint32_t i = 0; i < m->contacts.count; i++)
        least = f_min(least, m->contacts.list[i].separation.gap);
    return least;
}
