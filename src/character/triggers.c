/* The triggers that a move entered and left, along its whole path. */
#include "character/character.h"

/* In the order of their ids, so that it does not matter in which they were met. */
typedef struct id_set {
    colli_id ids[COLLI_MAX_TRIGGERS];
    uint32_t count;
    bool overflowed;
} id_set;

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

typedef struct trigger_search {
    visitor base;
    const colli_character *character;
    id_set *met;
} trigger_search;

static void meet_trigger(visitor *v, piece *p)
{
    const trigger_search *search = (trigger_search *)v;
    const mover *m = &search->character->mover;
    float fraction;
    separation touch;
    if (colli_convex_cast(&m->body, v->from, v->move, &p->solid, 1, m->noise, &fraction, &touch) >
        0)
        set_add(search->met, colli_world_id(search->character->world, p->name.collider));
}

static void find_triggers(const colli_character *c, vec3 from, vec3 to, id_set *met)
{
    const mover *m = &c->mover;
    const world_view view = colli_world_view(c->world, &c->filter, true);
    trigger_search search = {
        {meet_trigger, from, v_sub(to, from), m->half, 1, m->skip_materials, 0, NULL}, c, met};
    view.base.visit(&view.base, m->origin, &search.base);
}

void colli_track_triggers(colli_character *c)
{
    character_memory *memory = &c->memory;
    colli_character_report *report = &c->report;
    id_set before = {.count = 0}, inside = {.count = 0};
    for (uint32_t i = 0; i < memory->trigger_count; i++)
        set_add(&before, id_joined(memory->triggers[i]));
    find_triggers(c, c->mover.at, c->mover.at, &inside);
    id_set met = inside, left = {.count = 0};
    for (uint32_t i = 1; i < c->now.path_count; i++)
        find_triggers(c, c->path[i - 1], c->path[i], &met);

    for (uint32_t i = 0; i < before.count; i++)
        if (!set_has(&inside, before.ids[i])) set_add(&left, before.ids[i]);
    for (uint32_t i = 0; i < met.count; i++) {
        if (set_has(&before, met.ids[i])) continue;
        report->entered[report->entered_count++] = met.ids[i];
        if (!set_has(&inside, met.ids[i])) set_add(&left, met.ids[i]);
    }
    memcpy(report->left, left.ids, sizeof report->left);
    report->left_count = left.count;
    if (met.overflowed || left.overflowed) report->flags |= COLLI_MORE_TRIGGERS;
    memory->trigger_count = inside.count;
    for (uint32_t i = 0; i < COLLI_MAX_TRIGGERS; i++) memory->triggers[i] = id_split(inside.ids[i]);
}
