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

static void add_difference(id_set *set, const id_set *of, const id_set *without)
{
    for (uint32_t i = 0; i < of->count; i++)
        if (!set_has(without, of->ids[i])) set_add(set, of->ids[i]);
}

void colli_sort_ids(id_set *set)
{
    const id_set unsorted = *set;
    set->count = 0;
    add_difference(set, &unsorted, &(id_set){.count = 1});
}

void colli_note_crossing(trigger_state *t, colli_id trigger)
{
    if (!set_has(&t->inside, trigger)) set_add(&t->crossed, trigger);
}

typedef struct trigger_search {
    visitor base;
    trigger_state *state;
    const body *body;
    vec3 from, to;
} trigger_search;

/* Finds the triggers that the body crosses between two positions, or is in at one. */
static void try_trigger(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const trigger_search *s = (trigger_search *)v;
    const collider *trigger = &world->colliders[slot];
    const colli_id id = world_id(world, slot + 1);
    const bool stands = v_is_zero(v->move);
    if (!stands && trigger->placed_at > s->body->state.clock) return; /* platforms.c meets it. */
    const bool meets = colli_body_meets(world, &s->body->walker.mover, trigger, s->from, s->to, 0);
    if (!stands && meets) colli_note_crossing(s->state, id);
    if (stands && (meets || colli_mesh_encloses(trigger, origin, v)))
        set_add(&s->state->inside, id);
}

static void search_triggers(trigger_state *t, const body *b, vec3 from, vec3 to)
{
    const mover *m = &b->walker.mover;
    if (!b->cache.colliders.has_trigger && colli_cache_covers(m, from, 0) &&
        colli_cache_covers(m, to, 0))
        return;
    trigger_search search = {colli_body_visitor(m, from, to, 0), t, b, from, to};
    world_view view = b->view;
    view.solids = false;
    view.triggers = view.any_order = true;
    colli_world_each(&view, m->origin, &search.base, try_trigger);
}

void colli_cross_triggers(trigger_state *t, const body *b)
{
    const vec3 *path = b->walker.path;
    for (uint32_t i = 1; i < b->walker.progress.path_count; i++)
        if (!v_equal(path[i], path[i - 1])) search_triggers(t, b, path[i - 1], path[i]);
}

void colli_update_triggers(trigger_state *t, const body *b, id_set *entered, id_set *left)
{
    const id_set before = t->inside;
    *entered = t->crossed;
    *left = t->crossed = t->inside = (id_set){.count = 0};
    search_triggers(t, b, b->walker.mover.at, b->walker.mover.at);
    add_difference(entered, &t->inside, &before);
    add_difference(left, &before, &t->inside);
    add_difference(left, entered, &t->inside);
}
