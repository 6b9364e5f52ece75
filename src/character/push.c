/* Being pushed, and being crushed. */
#include "character/character.h"

/* Cosine with up: a push that is more level than this is taken on foot. */
#define LEVEL_PUSH 0.7f

#define ESCAPE_RINGS 3

/* The shortest way out of a thin crusher that has come far in is its far side. */
static void face_crusher(colli_character *c)
{
    mover *m = &c->mover;
    const vec3 n = c->memory.crush_normal;
    for (uint32_t i = 0; i < m->contacts.found && c->memory.flags & STATE_CRUSHED; i++) {
        contact *t = &m->contacts.list[i];
        if (!f_less(t->separation.gap, 0) || id_of(c, t) != c->memory.crusher) continue;
        float near_side = v_dot(n, m->at) - colli_convex_extent(t->with.body, v_neg(n));
        t->level = colli_convex_extent(&t->with.piece.solid, n);
        t->separation = (clearance){n, near_side - t->level, 1};
    }
}

/* A level push is a walk, and so gets over steps and follows slopes as a walk does. */
static void push_on_foot(colli_character *c, vec3 push)
{
    character_memory *memory = &c->memory;
    const vec3 level = level_part(c, push);
    float squared = v_dot(push, push), run = v_dot(level, level);
    if (!(memory->flags & STATE_GROUNDED) || !f_less((1 - LEVEL_PUSH * LEVEL_PUSH) * squared, run))
        return;
    const move_order own = c->move;
    c->move = (move_order){.flags = 0};
    c->now.footing = height_of(c, c->mover.at) - memory->footing_depth;
    if (colli_walk(c, v_scale(level, squared / run), COLLI_MOVE_NO_SNAP))
        memory->footing_depth = height_of(c, c->mover.at) - c->now.footing;
    c->move = own;
}

void colli_push(colli_character *c, const colli_plane *planes, uint32_t count, uint64_t strength)
{
    mover *m = &c->mover;
    for (int round = 0; round < PUSH_ROUNDS; round++) {
        const vec3 start = m->at;
        m->leaving = mover_is_cramped(m);
        face_crusher(c);
        const vec3 wish = colli_mover_way_out(m, planes, count, true);
        if (v_is_zero(wish)) break;
        c->memory.flags |= STATE_HINDERED;
        bool cleared = colli_clear_way(c, wish, strength);
        if (count) push_on_foot(c, wish);
        face_crusher(c);
        const vec3 push = colli_mover_way_out(m, planes, count, false);
        const uint32_t known = m->contacts.count;
        if (!v_is_zero(push)) colli_mover_move(m, push);
        mark_path(c);
        if (!cleared && known == m->contacts.count &&
            f_less(v_l1_norm(v_sub(m->at, start)), SWEEP_TOLERANCE * m->skin))
            break;
    }
    m->leaving = false;
    m->contacts.count = m->contacts.found;
}

static const contact *deepest_contact(const mover *m)
{
    const contact *deepest = m->contacts.list;
    for (uint32_t i = 1; i < m->contacts.count; i++)
        if (f_less(m->contacts.list[i].separation.gap, deepest->separation.gap))
            deepest = &m->contacts.list[i];
    return deepest;
}

void colli_depenetrate(colli_character *c, uint64_t strength)
{
    mover *m = &c->mover;
    character_memory *memory = &c->memory;
    if (mover_is_cramped(m)) {
        bool by_body =
            c->world->colliders[deepest_contact(m)->with.piece.name.collider - 1].is_body;
        colli_push(c, NULL, 0, by_body ? NO_STRENGTH : strength);
    }
    if (!mover_overlaps(m)) {
        memory->flags &= ~(uint32_t)STATE_CRUSHED;
        return;
    }
    face_crusher(c);
    const contact *deepest = deepest_contact(m);
    if (!(memory->flags & STATE_CRUSHED) || memory->crusher != id_of(c, deepest))
        memory->crush_normal = deepest->separation.normal;
    memory->flags |= STATE_CRUSHED;
    memory->crusher = id_of(c, deepest);
}

void colli_escape(colli_character *c, vec3 before, float reach)
{
    mover *m = &c->mover;
    const vec3 pinned = m->at;
    room_search search = {
        .spacing = reach / ESCAPE_RINGS, .rings = ESCAPE_RINGS, .side = c->memory.crush_normal};
    bool free = colli_mover_search(m, &search);
    if (!free && f_less(m->skin, v_l1_norm(v_sub(before, pinned)))) {
        go_back(c, before, c->now);
        free = colli_mover_search(m, &search);
        if (!free) go_back(c, pinned, c->now);
    }
    if (free) c->memory.flags &= ~(uint32_t)(STATE_CRUSHED | STATE_RUN_OVER);
    mark_path(c);
}
