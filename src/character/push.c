/* Being pushed, and being crushed. */
#include "character/push.h"

#include "walk/ground.h"
#include "walk/walk.h"

/* Cosine with up: a push that is more horizontal than this is taken on foot. */
#define LEVEL_PUSH_COSINE 0.7f
#define ESCAPE_RINGS 3

/* Once a thin crusher is more than half way through the body, the shortest way out is on its far
 * side. Turn its contacts back to the side that it came from. */
static void face_crusher(body *b, const crush_state *crush)
{
    mover *m = &b->walker.mover;
    const vec3 n = crush->normal;
    for (uint32_t i = 0; crush->crushed && i < m->contacts.search_count; i++) {
        contact *c = &m->contacts.list[i];
        if (c->separation.gap >= 0 || id_of(b, c) != crush->crusher) continue;
        const float near_side = v_dot(n, m->at) - colli_convex_extent(c->with.body, v_neg(n));
        c->level = colli_convex_extent(&c->with.piece.solid, n);
        c->separation = (clearance){n, near_side - c->level, 1};
    }
}

/* A walk that the character has not asked for. It pushes nobody. */
static void be_walked(body *b, vec3 wish)
{
    walker *w = &b->walker;
    w->style = (walk_style){.snaps = false};
    w->push = NULL;
    w->progress.footing_height = height_of(w, w->mover.at) - b->state.footing_depth;
    if (colli_walk(w, wish))
        b->state.footing_depth = height_of(w, w->mover.at) - w->progress.footing_height;
}

void colli_step_over(body *b, vec3 move)
{
    walker *w = &b->walker;
    if (!b->state.grounded) return;
    const vec3 start = w->mover.at;
    const walk_progress before = w->progress;
    const float depth = b->state.footing_depth;
    be_walked(b, horizontal(w, move));
    if (w->progress.stepped > before.stepped + w->mover.skin) return;
    colli_go_back(w, start, &before);
    b->state.footing_depth = depth;
}

/* A horizontal push makes the body walk, so that it gets over steps and follows slopes. */
static void push_on_foot(body *b, vec3 push)
{
    const vec3 wish = horizontal(&b->walker, push);
    const float squared = v_length_squared(push), run = v_length_squared(wish);
    if (b->state.grounded && run > (1 - LEVEL_PUSH_COSINE * LEVEL_PUSH_COSINE) * squared)
        be_walked(b, v_scale(wish, squared / run));
}

/* Returns whether the body has moved, or has met something new. */
static NO_INLINE bool push_once(body *b, const crush_state *crush, const colli_plane *planes,
                                uint32_t count, const vec3 *wanted)
{
    mover *m = &b->walker.mover;
    const vec3 start = m->at;
    if (count) push_on_foot(b, *wanted);
    face_crusher(b, crush);
    const vec3 push = colli_mover_way_out(m, planes, count, false);
    const uint32_t known = m->contacts.count;
    if (!v_is_zero(push)) colli_mover_move(m, push);
    mark_path(&b->walker);
    return known != m->contacts.count ||
           v_l1_norm(v_sub(m->at, start)) >= SWEEP_TOLERANCE * m->skin;
}

void colli_push(body *b, const crush_state *crush, const colli_plane *planes, uint32_t count,
                uint64_t strength)
{
    mover *m = &b->walker.mover;
    for (int round = 0; round < PUSH_ROUNDS; round++) {
        m->leaving = mover_is_cramped(m);
        face_crusher(b, crush);
        const vec3 wanted = colli_mover_way_out(m, planes, count, true);
        if (v_is_zero(wanted)) break;
        b->hindered = true;
        const bool cleared = b->clear_way(b, &wanted, strength);
        if (!push_once(b, crush, planes, count, &wanted) && !cleared) break;
    }
    m->leaving = false;
    m->contacts.count = m->contacts.search_count;
}

static const contact *deepest_contact(const mover *m)
{
    const contact *deepest = m->contacts.list;
    for (const contact *c = deepest + 1; c < m->contacts.list + m->contacts.count; c++)
        if (c->separation.gap < deepest->separation.gap) deepest = c;
    return deepest;
}

void colli_depenetrate(body *b, crush_state *crush, uint64_t strength)
{
    mover *m = &b->walker.mover;
    /* Another character may have a thinner skin, so its coming close is no push. And only a
     * collider that has really come into the body makes it push more than its loads. */
    const bool by_character = mover_is_cramped(m) && collider_of(b, deepest_contact(m))->is_body;
    if (by_character) strength = STRENGTH_NONE;
    else if (!mover_overlaps(m) && strength == STRENGTH_COLLIDER) strength = STRENGTH_CARRIED;
    if (by_character ? mover_overlaps(m) : mover_is_cramped(m))
        colli_push(b, crush, NULL, 0, strength);
    colli_note_overlap(b, crush);
}

void colli_note_overlap(body *b, crush_state *crush)
{
    const mover *m = &b->walker.mover;
    if (!mover_overlaps(m)) {
        crush->crushed = false;
        return;
    }
    face_crusher(b, crush);
    const contact *deepest = deepest_contact(m);
    if (!crush->crushed || crush->crusher != id_of(b, deepest))
        crush->normal = deepest->separation.normal;
    crush->crushed = true;
    crush->crusher = id_of(b, deepest);
}

void colli_escape(body *b, crush_state *crush, vec3 before, float reach)
{
    walker *w = &b->walker;
    const vec3 pinned = w->mover.at;
    const room_search search = {
        .spacing = reach / ESCAPE_RINGS, .rings = ESCAPE_RINGS, .side = crush->normal};
    bool escaped = colli_mover_search(&w->mover, &search);
    if (!escaped && v_l1_norm(v_sub(before, pinned)) > w->mover.skin) {
        colli_go_back(w, before, &w->progress);
        escaped = colli_mover_search(&w->mover, &search);
        if (!escaped) colli_go_back(w, pinned, &w->progress);
    }
    if (escaped) crush->crushed = crush->run_over = false;
    mark_path(w);
}

bool colli_move_while_crushed(body *b, crush_state *crush, vec3 move)
{
    walker *w = &b->walker;
    w->clipped_move = colli_mover_project(&w->mover, move);
    w->mover.leaving = true;
    colli_mover_slide_by(&w->mover, move, NULL);
    w->mover.leaving = false;
    mark_path(w);
    colli_depenetrate(b, crush, STRENGTH_NONE);
    face_crusher(b, crush);
    w->progress.perched = false;
    return !w->style.flies && colli_find_footing(w);
}
