#include "world/bodies.h"

#include "bounds/bounds.h"
#include "world/owners.h"

visitor colli_body_visitor(const mover *m, vec3 from, vec3 to, float reach)
{
    return (visitor){.from = v_add(from, m->middle),
                     .move = v_sub(to, from),
                     .half = v_grow(m->half, reach),
                     .limit = 1,
                     .skip_materials = m->skip_materials};
}

typedef struct body_cast {
    visitor base;
    const mover *mover;
    vec3 at;
    float reach;
} body_cast;

static void cast_at_piece(visitor *v, piece *p)
{
    const body_cast *cast = (body_cast *)v;
    const mover *m = cast->mover;
    for (const convex *part = m->parts; part < m->parts + m->part_count; part++) {
        float fraction;
        separation touch;
        if (v_is_zero(v->move)
                ? colli_convex_separate(part, cast->at, &p->solid, cast->reach).gap <= cast->reach
                : colli_convex_cast(part, cast->at, v->move, &p->solid, 1, m->noise, &fraction,
                                    &touch) > 0)
            v->limit = -1;
    }
}

bool colli_body_meets(const colli_world *world, const mover *m, const collider *other, vec3 from,
                      vec3 to, float reach)
{
    body_cast cast = {colli_body_visitor(m, from, to, reach), m, from, reach};
    cast.base.meet = cast_at_piece;
    colli_placed_visit(world, other, 0, m->origin, &cast.base);
    return cast.base.limit < 0;
}

typedef struct body_search {
    visitor base;
    const mover *mover;
    vec3 *offset;
    uint32_t wanted;
} body_search;

static void try_body(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    body_search *search = (body_search *)v;
    const mover *m = search->mover;
    const collider *other = &world->colliders[slot];
    if (!colli_body_meets(world, m, other, m->at, m->at, CRAMPED_GAP * m->skin)) return;
    if (search->offset) *search->offset = v_sub(m->at, v_sub(other->placement.position, origin));
    if (!--search->wanted) v->limit = -1;
}

/* The search stops once it has enough, so a pile costs no more than a few. */
bool colli_world_finds_bodies(const world_view *view, const mover *m, uint32_t count, vec3 *offset)
{
    body_search search = {colli_body_visitor(m, m->at, m->at, m->skin), m, offset, count};
    world_view copy = *view;
    copy.kinds = INDEX_BODIES;
    copy.any_order = !offset;
    colli_world_each(&copy, m->origin, &search.base, try_body);
    return !search.wanted;
}

void colli_world_attach_body(colli_world *world, colli_id id, collider_owner *owner,
                             uint32_t layers, float reach)
{
    collider *c = &world->colliders[slot_of(id)];
    c->is_body = true;
    c->owner = owner;
    if (owner) list_owner(world, owner);
    c->layers = layers; /* On no layers, it keeps its id and blocks nobody. */
    world->body_reach = f_max(world->body_reach, reach);
    colli_world_reindex(world, slot_of(id));
}

typedef struct orphan_search {
    const colli_world *world;
    vec3 position;
    uint32_t layers, key;
    uint32_t slot; /* the lowest so far */
} orphan_search;

static bool try_orphan(void *context, uint32_t slot)
{
    orphan_search *s = context;
    const collider *c = &s->world->colliders[slot];
    if (slot < s->slot && c->is_body && !c->owner && c->layers == s->layers && c->key == s->key &&
        v_equal(c->placement.position, s->position))
        s->slot = slot;
    return true;
}

colli_id colli_world_find_orphan(const colli_world *world, const mover *m, vec3 position,
                                 uint32_t layers, uint32_t key)
{
    orphan_search search = {world, position, layers, key, UINT32_MAX};
    const colli_aabb box = aabb_about(v_add(position, m->middle), m->half);
    colli_world_each_slot(world, INDEX_BODIES, &box, try_orphan, &search);
    return world_id(world, search.slot + 1);
}
