/* The triggers that a character has entered and left, along its whole path. */
#include "character/character.h"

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
    const colli_character *character;
    vec3 at;
    float reach;
} body_cast;

static void cast_at_piece(visitor *v, piece *p)
{
    const body_cast *cast = (body_cast *)v;
    const colli_character *c = cast->character;
    for (const convex *part = c->parts; part < c->parts + c->part_count; part++) {
        float fraction;
        separation touch;
        if (v_is_zero(v->move)
                ? !f_less(cast->reach,
                          colli_convex_separate(part, cast->at, &p->solid, cast->reach).gap)
                : colli_convex_cast(part, cast->at, v->move, &p->solid, 1, c->mover.noise,
                                    &fraction, &touch) > 0)
            v->limit = -1;
    }
}

static body_cast plan_body_cast(const colli_character *c, vec3 from, vec3 to, float reach)
{
    const mover *m = &c->mover;
    return (body_cast){.base = {.meet = cast_at_piece,
                                .from = v_add(from, m->middle),
                                .move = v_sub(to, from),
                                .half = v_add(m->half, v_splat(reach)),
                                .limit = 1,
                                .skip_materials = m->skip_materials},
                       .character = c,
                       .at = from,
                       .reach = reach};
}

static bool cast_meets(body_cast cast, const collider *other)
{
    colli_placed_visit(cast.character->world, other, 0, cast.character->mover.origin, &cast.base);
    return f_less(cast.base.limit, 0);
}

bool colli_body_meets(const colli_character *c, const collider *other, vec3 at, float reach)
{
    return cast_meets(plan_body_cast(c, at, at, reach), other);
}

/* ---- Along the way ---- */

static void note_crossing(colli_character *c, uint32_t slot)
{
    const colli_id id = colli_world_id(c->world, slot + 1);
    if (!set_has(&c->memory.triggers, id)) set_add(&c->memory.crossed, id);
}

/* Whether it starts inside is in its memory. The history may say otherwise after a rollback. */
void colli_cross_trigger(colli_character *c, const collider *trigger, uint32_t slot, vec3 from,
                         vec3 to)
{
    if (cast_meets(plan_body_cast(c, from, to, 0), trigger) &&
        !colli_body_meets(c, trigger, from, 0))
        note_crossing(c, slot);
}

static void try_crossing(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const body_cast *cast = (body_cast *)v;
    const collider *trigger = &world->colliders[slot];
    (void)origin;
    if (trigger->placed_at <= cast->character->memory.seen && cast_meets(*cast, trigger))
        note_crossing((colli_character *)cast->character, slot);
}

static void search_triggers(const colli_character *c, body_cast *cast, collider_taker *take)
{
    const mover *m = &c->mover;
    if (WITH_CACHE && !c->cache.colliders.has_trigger && colli_cache_covers(m, cast->at, 0) &&
        colli_cache_covers(m, v_add(cast->at, cast->base.move), 0))
        return;
    world_view view = colli_world_view(c->world, &c->options.filter, true);
    view.ignored = c->view.ignored;
    view.any_order = true;
    colli_world_each(&view, m->origin, &cast->base, take);
}

void colli_cross_triggers(colli_character *c)
{
    for (uint32_t i = 1; i < c->now.path_count; i++) {
        body_cast cast = plan_body_cast(c, c->scratch.path[i - 1], c->scratch.path[i], 0);
        if (!v_is_zero(cast.base.move)) search_triggers(c, &cast, try_crossing);
    }
}

/* ---- At the end ---- */

typedef struct inside_search {
    body_cast base;
    id_set found;
} inside_search;

static void try_inside(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    inside_search *search = (inside_search *)v;
    const collider *trigger = &world->colliders[slot];
    if (cast_meets(search->base, trigger) || colli_mesh_encloses(trigger, origin, v))
        set_add(&search->found, colli_world_id(world, slot + 1));
}

void colli_report_triggers(colli_character *c)
{
    character_memory *memory = &c->memory;
    colli_character_report *report = &c->report;
    inside_search search = {.base = plan_body_cast(c, c->mover.at, c->mover.at, 0)};
    search_triggers(c, &search.base, try_inside);
    const id_set *before = &memory->triggers, *inside = &search.found;
    id_set *met = &memory->crossed, left = {.count = 0};
    for (uint32_t i = 0; i < inside->count; i++)
        if (!set_has(before, inside->ids[i])) set_add(met, inside->ids[i]);
    for (uint32_t i = 0; i < before->count; i++)
        if (!set_has(inside, before->ids[i])) set_add(&left, before->ids[i]);
    for (uint32_t i = 0; i < met->count; i++)
        if (!set_has(inside, met->ids[i])) set_add(&left, met->ids[i]);

    memcpy(report->entered, met->ids, sizeof report->entered);
    memcpy(report->left, left.ids, sizeof report->left);
    report->entered_count = met->count;
    report->left_count = left.count;
    if (met->overflowed || left.overflowed || inside->overflowed)
        report->flags |= COLLI_MORE_TRIGGERS;
    memory->triggers = *inside;
    *met = (id_set){.count = 0};
}
