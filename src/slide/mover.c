/* Sweeps, and straight moves. */
#include "slide/mover.h"

#include "geometry/order.h"

/* The default skin, of the body's smallest half size: 5 mm for a person, too thin to see. A flat
 * body counts as this slender at most, and a point gets a skin in plain units. */
#define SKIN_SHARE (1.0f / 60)
#define SLENDEREST_BODY 0.05f
#define POINT_SKIN 1e-3f

/* Float steps of the largest coordinate: the least skin. Half of it must outlast the rounding of
 * both the level's corners and the body's position. */
#define SKIN_FLOAT_STEPS 8

/* Of the skin: a move that ends nearer than this to what it goes toward has hit it. */
#define WORN_GAP 0.95f

/* Of a move's length: the most gap that it wins back, so that it still goes its way. */
#define MAX_RESTORED 0.1f

float colli_default_skin(vec3 half)
{
    float skin = f_max(v_smallest(half), SLENDEREST_BODY * v_largest(half)) * SKIN_SHARE;
    return f_less(0, skin) ? skin : POINT_SKIN;
}

void colli_mover_set_skin(mover *m, float skin, float range)
{
    float local = range + v_largest(m->half);
    m->noise = 4 * FLOAT_STEP * local;
    m->skin =
        f_max(skin, SKIN_FLOAT_STEPS * FLOAT_STEP * f_max(v_largest(v_abs(m->origin)), local));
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
                        .half = v_add(m->half, v_splat(p->reach)),
                        .limit = 1,
                        .skip_materials = m->skip_materials,
                        .radius = m->body.radius,
                        .screen = p->base.screen};
    /* Measuring an overlap takes much stack, and so does a moving visit. Never both at once. */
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

static void meet_swept(probe *asker, const candidate *t)
{
    first_hit *first = (first_hit *)asker;
    const mover *m = asker->mover;
    sweep *path = &first->path;
    float fraction = 0;
    path->body = t->body;
    if (!v_is_zero(t->face.normal)) {
        clearance flat = m->methods->from_plane(t->body, path->at, &t->face);
        float spare = flat.gap - path->margin;
        if (f_less(0, spare)) {
            float speed = closing_speed(&flat, path->move);
            if (!f_less(spare, speed * path->limit)) return;
            fraction = spare / speed;
        }
    }
    const clearance *c = &asker->proof;
    bool hits = colli_advance(path, &t->piece.solid, &t->face, &fraction, &asker->proof);
    asker->measured = true;
    asker->proof_at = v_along(path->at, path->move, fraction);
    if (!hits || f_less(first->fraction, fraction)) return;
    if (!f_less(fraction, first->fraction) &&
        !name_precedes(&t->piece.name, &first->hit->with.piece.name))
        return;
    if (m->leaving && (f_less(c->gap, -2 * m->noise) || colli_mover_is_within(m, t))) return;
    if (!mover_blocked_by(m, &t->piece, c)) return;
    first->fraction = fraction;
    first->hit->separation = *c;
    first->hit->with = *t;
    asker->base.limit = path->limit = f_min(fraction + m->skin / path->length, 1);
}

/* Goes back from a hit at the inner gap to where the gap is the skin. */
static NO_INLINE float back_off(const mover *m, sweep *path, float fraction, contact *hit)
{
    clearance *c = &hit->separation;
    float speed = closing_speed(c, path->move);
    float stop = f_clamp(fraction - (m->skin - c->gap) / speed, 0, fraction);
    c->gap += speed * (fraction - stop);

    /* A curved surface falls away from the plane, and lets the body go further. So does an edge
     * that a box has grazed from far back. */
    float facing = f_abs(v_dot(c->normal, hit->with.face.normal));
    const bool is_box = m->body.kind == CONVEX_ALIGNED_BOX;
    const bool curved = !is_box || f_less(2 * m->skin, (fraction - stop) * path->length);
    if (curved && f_less(facing, 1 - 2 * FLOAT_STEP)) {
        float further = stop;
        clearance there;
        path->body = hit->with.body;
        path->margin = m->skin;
        if (colli_advance(path, &hit->with.piece.solid, &hit->with.face, &further, &there) &&
            f_less(m->skin - path->tolerance, there.gap) &&
            (!is_box || f_less(m->skin, (further - stop) * path->length))) {
            stop = f_min(further, fraction);
            *c = there;
        }
    }
    return f_less(stop * path->length, path->tolerance) ? 0 : stop;
}

static sweep plan_sweep(const mover *m, vec3 from, vec3 move)
{
    return (sweep){.measure = m->methods->measure,
                   .body = &m->body,
                   .at = from,
                   .move = move,
                   .length = v_l1_norm(move),
                   .margin = mover_inner(m),
                   .tolerance = SWEEP_TOLERANCE * m->skin,
                   .noise = m->noise,
                   .limit = 1,
                   .deepest = FLT_MAX};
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
    first.path = plan_sweep(m, from, move);
    first.fraction = 2;
    first.hit = hit;
    m->enumerate(m, &first.asker);

    bool blocked = f_less(first.fraction, 2);
    if (blocked) *fraction = back_off(m, &first.path, first.fraction, hit);
    if (m->watcher) m->methods->tell_watcher(m, from, move, *fraction, blocked ? hit : NULL);
    return blocked;
}

/* Whether a move goes into a contact by more than planes give. */
static bool presses(const contact *c, vec3 move, float length)
{
    return f_less(v_dot(c->separation.normal, move), -2 * CONE_GIVE * length);
}

/* What to add to a move so that it ends at the skin from each contact. Opposed contacts share
 * what room there is, and a move is never turned far, so this cannot set a body trembling. */
static vec3 lost_gap(const mover *m, vec3 move, float length)
{
    float shares = 0;
    vec3 sum = v_splat(0);
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const contact *c = &m->contacts.list[i];
        float lack = (m->skin - c->separation.gap) * c->separation.stretch -
                     v_dot(c->separation.normal, move);
        if (!f_less(4 * m->noise, lack) || presses(c, move, length)) continue;
        sum = v_along(sum, c->separation.normal, f_min(lack, MAX_RESTORED * length));
        shares += 1;
    }
    return f_less(1, shares) ? v_scale(sum, 1 / shares) : sum;
}

/* The nearest contact that a move presses on. */
static const contact *most_pressed(const contact_list *contacts, vec3 move, float length)
{
    const contact *nearest = NULL;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *c = &contacts->list[i];
        if (presses(c, move, length) &&
            (!nearest || f_less(c->separation.gap, nearest->separation.gap)))
            nearest = c;
    }
    return nearest;
}

/* Apart, so that its sweep is not on the stack under the deepest calls. */
static NO_INLINE float back_off_move(const mover *m, vec3 start, vec3 move, float fraction,
                                     contact *hit)
{
    sweep path = plan_sweep(m, start, move);
    return back_off(m, &path, fraction, hit);
}

float colli_mover_move(mover *m, vec3 move)
{
    contact_list *contacts = &m->contacts;
    const vec3 start = m->at;
    float length = v_l1_norm(move), fraction;
    /* With hits to remember, it must not go and come back, which would forget them. */
    bool lenient = contacts->count == contacts->found && !m->leaving;
    if (lenient) move = v_add(move, lost_gap(m, move, length));
    contact hit;
    bool blocked = colli_mover_sweep(m, start, move, &fraction, &hit);
    if (f_less(0, fraction)) {
        m->at = v_along(start, move, fraction);
        colli_mover_find_contacts(m);
        /* Ending within the skin of a real contact is a hit too, or it could overshoot a shallow
         * corner from either side in turn. */
        const contact *pressed = most_pressed(contacts, move, length);
        if (pressed && lenient && f_less(pressed->separation.gap, WORN_GAP * m->skin)) {
            hit = *pressed;
            blocked = true;
            fraction = back_off_move(m, start, move, fraction, &hit);
            m->at = v_along(start, move, fraction);
            colli_mover_find_contacts(m);
            pressed = f_less(0, fraction) ? most_pressed(contacts, move, length) : NULL;
        }
        if (pressed) return fraction;
    }
    if (blocked && contacts->count < COLLI_MAX_CONTACTS) contacts->list[contacts->count++] = hit;
    return fraction;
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
