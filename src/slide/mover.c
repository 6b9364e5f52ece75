/* Sweeps, and straight moves. */
#include "slide/mover.h"

#include "geometry/order.h"

/* The default skin is this fraction of the body's smallest half size: 5 mm for a person, too thin
 * to see. For a flat body, that half size counts as at least SLENDEREST_BODY of the largest. A
 * point has no size, so its skin is a fixed length. */
#define SKIN_SHARE (1.0f / 60)
#define SLENDEREST_BODY 0.05f
#define POINT_SKIN 1e-3f

/* The skin is at least this many float steps of the largest coordinate. The inner gap must exceed
 * the rounding of the level's corners plus that of the body's position. */
#define SKIN_FLOAT_STEPS 8

/* Fraction of the skin: a move that ends nearer than this to a surface ahead has hit it. */
#define WORN_GAP 0.95f

/* A move restores at most this fraction of its length as gap, so its direction barely changes. */
#define MAX_RESTORED 0.1f

/* Cosine: surfaces with normals this close are parts of one wall. */
#define SAME_WALL_COSINE 0.95f

float colli_default_skin(vec3 half)
{
    float skin = f_max(v_smallest(half), SLENDEREST_BODY * v_largest(half)) * SKIN_SHARE;
    return skin > 0 ? skin : POINT_SKIN;
}

void colli_mover_set_skin(mover *m, float skin, float range)
{
    float local = range + v_largest(m->half);
    m->noise = 4 * FLOAT_STEP * local;
    m->skin = f_max(skin, SKIN_FLOAT_STEPS * FLOAT_STEP * f_max(v_max_norm(m->origin), local));
}

static void note_if_in_reach(probe *asker, const candidate *t)
{
    const mover *m = asker->mover;
    if (m->methods->measure(t->body, m->at, &t->piece.solid, &t->face, asker->reach).gap <=
        asker->reach)
        asker->base.limit = -1;
}

float colli_mover_safe_fraction(mover *m, float skin, float length)
{
    const float usual = f_max(f_max(skin, colli_default_skin(m->half)),
                              SKIN_FLOAT_STEPS * FLOAT_STEP * v_max_norm(m->origin));
    const float safe = usual / (SKIN_FLOAT_STEPS * FLOAT_STEP);
    if (length <= safe) return 1;
    colli_mover_set_skin(m, skin, length);
    probe near = {
        .meet = note_if_in_reach, .mover = m, .at = m->at, .reach = BOX_TOUCH_SEARCH * m->skin};
    m->enumerate(m, &near);
    return near.base.limit < 0 ? safe / length : 1;
}

static void meet_streamed(visitor *v, piece *p)
{
    probe *asker = (probe *)v;
    candidate t = {.piece = *p, .body = &asker->mover->body};
    if (p->solid.kind == CONVEX_TRIANGLE) t.face = asker->mover->methods->face(&p->solid);
    asker->meet(asker, &t);
}

void colli_mover_stream(const mover *m, probe *p)
{
    p->base = (visitor){.meet = meet_streamed,
                        .from = v_add(p->at, m->middle),
                        .move = p->base.move,
                        .half = v_grow(m->half, p->reach),
                        .limit = 1,
                        .skip_materials = m->skip_materials,
                        .radius = m->body.radius,
                        .screen = p->base.screen};
    /* Measuring an overlap takes much stack, and so does visiting along a path. So a body that may
     * overlap something visits one box around its whole path instead. */
    if (m->leaving || mover_is_cramped(m)) {
        p->base.from = v_along(p->base.from, p->base.move, 0.5f);
        p->base.half = v_along(p->base.half, v_abs(p->base.move), 0.5f + FLOAT_STEP);
        p->base.move = v_splat(0);
    }
    m->scene->visit(m->scene, m->origin, &p->base);
}

typedef struct first_hit {
    probe asker;
    sweep path;
    float fraction;
    contact *hit;
} first_hit;

static bool ranks_before(const piece_name *a, const piece_name *b)
{
    return a->rank != b->rank ? a->rank < b->rank : name_precedes(a, b);
}

static void meet_swept(probe *asker, const candidate *t)
{
    first_hit *first = (first_hit *)asker;
    const mover *m = asker->mover;
    sweep *path = &first->path;
    float fraction = 0;
    path->body = t->body;
    if (!v_is_zero(t->face.normal)) {
        clearance flat = mover_from_plane(m, t, path->at);
        float spare = flat.gap - path->margin;
        if (spare > 0) {
            float speed = closing_speed(&flat, path->move);
            if (spare >= speed * path->limit) {
                asker->proof = flat, asker->proof_at = path->at, asker->measured = true;
                return;
            }
            fraction = spare / speed;
        }
    }
    const clearance *c = &asker->proof;
    bool hits = colli_advance(path, &t->piece.solid, &t->face, &fraction, &asker->proof);
    asker->measured = true;
    asker->proof_at = v_along(path->at, path->move, fraction);
    if (!hits || first->fraction < fraction) return;
    if (fraction >= first->fraction && !ranks_before(&t->piece.name, &first->hit->with.piece.name))
        return;
    if (m->leaving && (c->gap < -2 * m->noise || colli_mover_is_within(m, t))) return;
    if (!mover_blocked_by(m, &t->piece, c)) return;
    first->fraction = fraction;
    first->hit->separation = *c;
    first->hit->with = *t;
    asker->base.limit = path->limit = f_min(fraction + m->skin / path->length, 1);
}

/* Goes on from `fraction` until the hit's piece is one skin away, and updates the hit. */
static float advance_to_skin(const mover *m, sweep *path, float fraction, contact *hit)
{
    float further = fraction;
    clearance there;
    path->body = hit->with.body;
    path->margin = m->skin;
    if (!colli_advance(path, &hit->with.piece.solid, &hit->with.face, &further, &there) ||
        there.gap <= m->skin - path->tolerance)
        return fraction;
    hit->separation = there;
    return further;
}

/* A sweep finds a hit at the inner gap. This returns the earlier fraction where the gap is the
 * skin. */
static NO_INLINE float back_off(const mover *m, sweep *path, float fraction, contact *hit)
{
    clearance *c = &hit->separation;
    float speed = closing_speed(c, path->move);
    float stop = f_clamp(fraction - (m->skin - c->gap) / speed, 0, fraction);
    c->gap += speed * (fraction - stop);

    /* A curved body falls away from the plane of an edge or a corner, and so can go further. */
    const float facing = f_abs(v_dot(c->normal, hit->with.face.normal));
    if (m->body.kind != CONVEX_ALIGNED_BOX && facing < 1 - 2 * FLOAT_STEP)
        stop = f_min(advance_to_skin(m, path, stop, hit), fraction);
    mover_lock_clearance(m, c);
    return stop * path->length < path->tolerance ? 0 : stop;
}

static void plan_sweep(const mover *m, vec3 from, vec3 move, sweep *path)
{
    path->measure = m->methods->measure;
    path->body = &m->body;
    path->at = from;
    path->move = move;
    path->length = v_l1_norm(move);
    path->margin = mover_inner(m);
    path->tolerance = SWEEP_TOLERANCE * m->skin;
    path->noise = m->noise;
    path->limit = 1;
    path->lead = path->tolerance; /* Or the order of the pieces could decide between two grazes. */
    path->deepest = FLT_MAX;
}

bool colli_mover_sweep(const mover *m, vec3 from, vec3 move, float *fraction, contact *hit)
{
    *fraction = 1;
    if (v_is_zero(move)) return false;
    first_hit first;
    first.asker.base.move = move;
    first.asker.base.screen = NULL;
    first.asker.meet = meet_swept;
    first.asker.mover = m;
    first.asker.at = from;
    first.asker.reach = SWEEP_REACH * m->skin;
    plan_sweep(m, from, move, &first.path);
    first.fraction = 2;
    first.hit = hit;
    m->enumerate(m, &first.asker);

    bool blocked = first.fraction < 2;
    if (blocked) *fraction = back_off(m, &first.path, first.fraction, hit);
    if (m->watcher)
        m->watcher->swept(m, first.path.at, first.path.move, *fraction, blocked ? hit : NULL);
    return blocked;
}

/* Whether a move points into a contact by clearly more than CONE_GIVE allows. */
static bool presses(const contact *c, vec3 move, float length)
{
    return v_dot(c->separation.normal, move) < -2 * CONE_GIVE * length;
}

/* What to add to a move so that it ends one skin from each contact. The corrections are averaged
 * and small, so a body between two close walls does not tremble. */
static vec3 lost_gap(const mover *m, vec3 move, float length)
{
    float shares = 0;
    vec3 sum = v_splat(0);
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const contact *c = &m->contacts.list[i];
        float lack = (m->skin - c->separation.gap) * c->separation.stretch -
                     v_dot(c->separation.normal, move);
        if (4 * m->noise >= lack || presses(c, move, length)) continue;
        sum = v_along(sum, c->separation.normal, f_min(lack, MAX_RESTORED * length));
        shares += 1;
    }
    /* Backing away from one contact must not press on another, which would cut the move short. */
    return shares > 0 ? colli_mover_project(m, v_scale(sum, 1 / shares)) : sum;
}

/* The nearest contact that a move presses on. */
static const contact *most_pressed(const contact_list *contacts, vec3 move, float length)
{
    const contact *nearest = NULL;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *c = &contacts->list[i];
        if (presses(c, move, length) && (!nearest || c->separation.gap < nearest->separation.gap))
            nearest = c;
    }
    return nearest;
}

/* Not inlined, to keep its locals off the stack during the deepest calls. */
static NO_INLINE float back_off_move(const mover *m, vec3 start, vec3 move, float fraction,
                                     contact *hit)
{
    sweep path;
    plan_sweep(m, start, move, &path);
    return back_off(m, &path, fraction, hit);
}

/* A sweep backs off along the plane of its hit, and that plane goes on past the piece's edges. If
 * the piece itself is out of reach there, this advances to where it is one skin away. That comes
 * before the inner gap, up to which the sweep has shown the way to be free. */
static NO_INLINE float approach(const mover *m, vec3 start, vec3 move, float fraction, contact *hit)
{
    const candidate *t = &hit->with;
    const float reach = TOUCH_REACH * m->skin;
    if (m->methods->measure(t->body, m->at, &t->piece.solid, &t->face, reach).gap <= reach)
        return fraction;
    sweep path;
    plan_sweep(m, start, move, &path);
    return advance_to_skin(m, &path, fraction, hit);
}

static const contact *stop_at(mover *m, vec3 start, vec3 move, float fraction)
{
    m->at = v_along(start, move, fraction);
    mover_lock(m, &m->at); /* Rounding would add up in a slanting plane. */
    colli_mover_find_contacts(m);
    return most_pressed(&m->contacts, move, v_l1_norm(move));
}

float colli_mover_move(mover *m, vec3 move)
{
    contact_list *contacts = &m->contacts;
    const vec3 start = m->at;
    /* Restoring the gap would move the body, and so drop any hits from its list of contacts. */
    const bool lenient = contacts->count == contacts->search_count && !m->leaving;
    if (lenient) move = v_add(move, lost_gap(m, move, v_l1_norm(move)));
    mover_lock(m, &move);
    float fraction;
    contact hit;
    const bool blocked = colli_mover_sweep(m, start, move, &fraction, &hit);
    const contact *pressed = fraction > 0 ? stop_at(m, start, move, fraction) : NULL;
    /* A move that ends inside the skin of a contact has hit it too. Otherwise the body could
     * overshoot a shallow corner from each side in turn. */
    if (pressed && lenient && pressed->separation.gap < WORN_GAP * m->skin) {
        const float end = fraction;
        hit = *pressed;
        fraction = back_off_move(m, start, move, fraction, &hit);
        if (!stop_at(m, start, move, fraction)) { /* Backing off has lost the contact, so do not. */
            stop_at(m, start, move, end);
            return end;
        }
        if (fraction > 0) return fraction;
    } else if (blocked && !pressed) {
        const float stop = fraction;
        fraction = approach(m, start, move, stop, &hit);
        if (fraction > stop && stop_at(m, start, move, fraction)) return fraction;
    } else {
        return fraction;
    }
    mover_lock_clearance(m, &hit.separation);
    if (contacts->count < COLLI_MAX_CONTACTS) contacts->list[contacts->count++] = hit;
    return fraction;
}

typedef struct ball_search {
    visitor base;
    convex ball;
    vec3 normal;
} ball_search;

static void meet_ball(visitor *v, piece *p)
{
    const ball_search *search = (ball_search *)v;
    if (!v_is_zero(p->front)) return;
    const separation found = colli_convex_separate(&search->ball, v->from, &p->solid, 0);
    if (found.gap < 0 && v_dot(found.normal, search->normal) > SAME_WALL_COSINE) v->limit = -1;
}

bool colli_mover_finds_wall(const mover *m, vec3 spot, vec3 normal)
{
    /* The ball's centre stays in front of the wall, since a deep overlap is slow to measure. */
    const float radius = mover_inner(m);
    ball_search search = {.base = {.meet = meet_ball,
                                   .from = v_along(spot, normal, 0.5f * radius),
                                   .half = v_splat(2 * radius),
                                   .limit = 1,
                                   .skip_materials = m->skip_materials},
                          .ball = {.kind = CONVEX_ROUND, .radius = radius},
                          .normal = normal};
    m->scene->visit(m->scene, m->origin, &search.base);
    return search.base.limit < 0;
}

void colli_mover_describe(const mover *m, vec3 at, const contact *c, colli_hit *hit)
{
    const piece_name *name = &c->with.piece.name;
    colli_clear_hit(hit);
    hit->collider = name->collider;
    hit->distance = c->separation.gap * c->separation.stretch;
    hit->normal = c->separation.normal;
    hit->part = name->part;
    hit->material = name->material;
    memcpy(hit->cell, name->cell, sizeof hit->cell);
    m->methods->witness(c->with.body, at, c, hit);
    hit->point = v_add(hit->point, m->origin);
}
