/* The triggers that a character has entered and left, along its whole path. */
#include "character/triggers.h"

static bool set_has(const id_set *set, colli_id id)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (set->ids[i] == id) return true;
    return false;
}

static void set_add(id_set *set, colli_id id)
{
    if (set_has(set, id)) return;
    if (set->count >= COLLI_MAX_TRIGGERS) {
        set->overflowed = true;
        if (id > set->ids[set->count - 1]) return;
        set->count--;
    }
    uint32_t place = set->count++;
    for (; place > 0 && set->ids[place - 1] > id; place--) set->ids[place] = set->ids[place - 1];
    set->ids[place] = id;
}

/* ---- The body and one collider ---- */

typedef struct body_cast {
    visitor base;
    const body *body;
    vec3 at;
    float reach;
} body_cast;

static void cast_at_piece(visitor *v, piece *p)
{
    const body_cast *cast = (body_cast *)v;
    const body *b = cast->body;
    for (const convex *part = b->parts; part < b->parts + b->part_count; part++) {
        float fraction;
        separation touch;
        if (v_is_zero(v->move)
                ? cast->reach >= colli_convex_separate(part, cast->at, &p->solid, cast->reach).gap
                : colli_convex_cast(part, cast->at, v->move, &p->solid, 1, b->walker.mover.noise,
                                    &fraction, &touch) > 0)
            v->limit = -1;
    }
}

static body_cast plan_body_cast(const body *b, vec3 from, vec3 to, float reach)
{
    const mover *m = &b->walker.mover;
    return (body_cast){.base = {.meet = cast_at_piece,
                                .from = v_add(from, m->middle),
                                .move = v_sub(to, from),
                                .half = v_add(m->half, v_splat(reach)),
                                .limit = 1,
                                .skip_materials = m->skip_materials},
                       .body = b,
                       .at = from,
                       .reach = reach};
}

static bool cast_meets(body_cast cast, const collider *other)
{
    colli_placed_visit(cast.body->world, other, 0, cast.body->walker.mover.origin, &cast.base);
    return cast.base.limit < 0;
}

bool colli_body_meets(const body *b, const collider *other, vec3 at, float reach)
{
    return cast_meets(plan_body_cast(b, at, at, reach), other);
}

/* ---- Along the way ---- */

static void note_crossing(trigger_state *t, colli_id id)
{
    if (!set_has(&t->inside, id)) set_add(&t->crossed, id);
}

/* A body that starts inside is not counted here. Its state says whether it was inside, and after a
 * rollback the collider's history may disagree with that. */
void colli_cross_trigger(trigger_state *t, const body *b, const collider *trigger, uint32_t slot,
                         vec3 from, vec3 to)
{
    if (cast_meets(plan_body_cast(b, from, to, 0), trigger) &&
        !colli_body_meets(b, trigger, from, 0))
        note_crossing(t, colli_world_id(b->world, slot + 1));
}

typedef struct trigger_search {
    body_cast cast;
    trigger_state *state;
} trigger_search;

static void search_triggers(trigger_state *t, const body *b, vec3 from, vec3 to,
                            collider_taker *take)
{
    const mover *m = &b->walker.mover;
    if (!b->cache.colliders.has_trigger && colli_cache_covers(m, from, 0) &&
        colli_cache_covers(m, to, 0))
        return;
    trigger_search search = {plan_body_cast(b, from, to, 0), t};
    world_view view = colli_world_view(b->world, &b->options.filter, true);
    view.ignored = b->view.ignored;
    view.any_order = true;
    colli_world_each(&view, m->origin, &search.cast.base, take);
}

static void try_crossing(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const trigger_search *search = (trigger_search *)v;
    const collider *trigger = &world->colliders[slot];
    (void)origin;
    if (trigger->placed_at <= search->cast.body->state.clock && cast_meets(search->cast, trigger))
        note_crossing(search->state, colli_world_id(world, slot + 1));
}

void colli_cross_triggers(trigger_state *t, const body *b)
{
    const vec3 *path = b->walker.path;
    for (uint32_t i = 1; i < b->walker.progress.path_count; i++)
        if (!v_is_zero(v_sub(path[i], path[i - 1])))
            search_triggers(t, b, path[i - 1], path[i], try_crossing);
}

/* ---- At the end ---- */

static void try_inside(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const trigger_search *search = (trigger_search *)v;
    const collider *trigger = &world->colliders[slot];
    if (cast_meets(search->cast, trigger) || colli_mesh_encloses(trigger, origin, v))
        set_add(&search->state->inside, colli_world_id(world, slot + 1));
}

static void add_difference(id_set *set, const id_set *of, const id_set *without)
{
    for (uint32_t i = 0; i < of->count; i++)
        if (!set_has(without, of->ids[i])) set_add(set, of->ids[i]);
}

void colli_update_triggers(trigger_state *t, const body *b, id_set *entered, id_set *left)
{
    const id_set before = t->inside;
    *entered = t->crossed;
    *left = t->crossed = t->inside = (id_set){.count = 0};
    search_triggers(t, b, b->walker.mover.at, b->walker.mover.at, try_inside);
    add_difference(entered, &t->inside, &before);
    add_difference(left, &before, &t->inside);
    add_difference(left, entered, &t->inside);
}
