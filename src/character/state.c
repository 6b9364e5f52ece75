/* Saving a character, and taking back a state that may have come over a network.
 *
 * After its version, a state is a run of words with the zeros left out: each 32 follow a mask of
 * those that are there. One function names them, for both directions. What decides a move comes
 * first and always fits. The end of the report is dropped if there is no room for it. */
#include "character/character.h"
#include "world/observer.h"

#define STATE_VERSION 2
#define STATE_WORDS COUNT_OF(((colli_character_state *)NULL)->words)

typedef struct saved_character {
    character_memory memory;
    colli_character_options options;
    colli_character_report report;
    uint32_t missed; /* placements: the world's clock itself differs after a rollback */
} saved_character;

typedef struct packer {
    colli_character_state state;
    bool reads, full, invalid;
    uint32_t used, mask, coded;
} packer;

static void pack_word(packer *p, uint32_t *word)
{
    uint32_t *words = p->state.words, bit = 1u << p->coded++ % 32;
    p->full |= p->used + (bit == 1) >= STATE_WORDS;
    if (p->full) return;
    if (bit == 1) p->mask = p->used++;
    if (p->reads) *word = words[p->mask] & bit ? words[p->used++] : 0;
    else if (*word) words[p->mask] |= bit, words[p->used++] = *word;
}

static void pack_words(packer *p, void *fields, size_t size, bool floats)
{
    for (unsigned char *at = fields; size; at += 4, size -= 4) {
        uint32_t word;
        memcpy(&word, at, 4);
        pack_word(p, &word);
        memcpy(at, &word, 4);
        p->invalid |= floats && check_float(bits_float(word)) == COLLI_ERROR_NOT_FINITE;
    }
}

#define PACK_WORDS(p, field) pack_words(p, &(field), sizeof(field), false)
#define PACK_FLOATS(p, field) pack_words(p, &(field), sizeof(field), true)

/* Most generations are 1. */
static void pack_id(packer *p, colli_id *id)
{
    uint32_t halves[2] = {(uint32_t)*id, (uint32_t)(*id >> 32) - (*id != 0)};
    PACK_WORDS(p, halves);
    *id = (colli_id)(halves[1] + (halves[0] != 0)) << 32 | halves[0];
}

static void pack_count(packer *p, uint32_t *count, uint32_t most)
{
    pack_word(p, count);
    p->invalid |= *count > most;
    if (*count > most) *count = 0;
}

static void pack_ids(packer *p, colli_id *ids, uint32_t *count)
{
    pack_count(p, count, COLLI_MAX_TRIGGERS);
    for (uint32_t i = 0; i < *count; i++) {
        pack_id(p, &ids[i]);
        if (p->full) *count = i;
    }
}

static void pack_hit(packer *p, colli_hit *hit, uint32_t *flags, uint32_t flag)
{
    if (!(*flags & flag)) return;
    pack_id(p, &hit->collider);
    PACK_FLOATS(p, hit->distance), PACK_FLOATS(p, hit->point);
    PACK_FLOATS(p, hit->normal), PACK_FLOATS(p, hit->surface_normal);
    PACK_WORDS(p, hit->part), PACK_WORDS(p, hit->material), PACK_WORDS(p, hit->cell);
    if (p->full) *flags &= ~flag;
}

static void pack_memory(packer *p, character_memory *m)
{
    character_form *form = &m->form;
    PACK_WORDS(p, m->flags), PACK_WORDS(p, m->spread_tries), PACK_WORDS(p, form->kind);
    PACK_FLOATS(p, m->origin), PACK_FLOATS(p, m->at);
    PACK_FLOATS(p, form->half), PACK_FLOATS(p, form->rotation), PACK_FLOATS(p, form->yaw);
    PACK_FLOATS(p, form->upright), PACK_FLOATS(p, form->up);
    PACK_FLOATS(p, m->footing_depth), PACK_FLOATS(p, m->strayed), PACK_FLOATS(p, m->rise_speed);
    PACK_FLOATS(p, m->momentum), PACK_FLOATS(p, m->carried), PACK_FLOATS(p, m->turned);
    pack_id(p, &m->carrier);
    if (m->carrier) PACK_FLOATS(p, m->carrier_placement);
    if (m->flags & (STATE_CRUSHED | STATE_RUN_OVER))
        pack_id(p, &m->crusher), PACK_FLOATS(p, m->crush_normal);
    pack_ids(p, m->triggers.ids, &m->triggers.count);
}

static void pack_options(packer *p, colli_character_options *o)
{
    pack_id(p, &o->filter.ignore);
    PACK_WORDS(p, o->filter.layers), PACK_WORDS(p, o->filter.skip_materials),
        PACK_WORDS(p, o->filter.flags);
    PACK_FLOATS(p, o->max_slope), PACK_FLOATS(p, o->step_height), PACK_FLOATS(p, o->snap_distance);
    PACK_FLOATS(p, o->skin), PACK_WORDS(p, o->layers), PACK_WORDS(p, o->flags),
        PACK_WORDS(p, o->strength);
    PACK_WORDS(p, o->no_walk_materials), PACK_WORDS(p, o->no_step_materials);
}

static void pack_character(packer *p, saved_character *s)
{
    colli_character_report *r = &s->report;
    pack_memory(p, &s->memory);
    pack_options(p, &s->options);
    PACK_WORDS(p, s->missed), PACK_WORDS(p, r->flags);
    PACK_FLOATS(p, r->velocity), PACK_FLOATS(p, r->ground_velocity);
    PACK_FLOATS(p, r->ground_turn), PACK_FLOATS(p, r->stepped);
    pack_hit(p, &r->ground, &r->flags, COLLI_ON_GROUND | COLLI_ON_STEEP);
    pack_ids(p, s->memory.crossed.ids, &s->memory.crossed.count);
    if (r->flags & COLLI_CRUSHED) pack_id(p, &r->crusher);
    pack_ids(p, r->entered, &r->entered_count);
    pack_ids(p, r->left, &r->left_count);
    pack_hit(p, &r->wall, &r->flags, COLLI_ON_WALL);
    pack_hit(p, &r->ceiling, &r->flags, COLLI_ON_CEILING);
    pack_count(p, &r->contact_count, COLLI_MAX_MOVE_CONTACTS);
    for (uint32_t i = 0; i < r->contact_count; i++) {
        colli_contact *t = &r->contacts[i];
        pack_id(p, &t->collider);
        PACK_WORDS(p, t->part), PACK_WORDS(p, t->material);
        PACK_FLOATS(p, t->normal), PACK_FLOATS(p, t->speed);
        if (p->full) r->contact_count = i;
    }
    if (p->full) r->flags |= COLLI_MORE_CONTACTS;
}

colli_status colli_character_save(const colli_character *character, colli_character_state *state)
{
    if (!character || !state) return COLLI_ERROR_NULL;
    const uint64_t missed = character->world->clock - character->memory.seen;
    saved_character saved = {.memory = character->memory,
                             .options = character->options,
                             .report = character->report,
                             .missed = missed < UINT32_MAX ? (uint32_t)missed : UINT32_MAX};
    const collider *body = colli_world_find(character->world, character->report.body);
    if (body && body->needs_update) saved.memory.flags |= STATE_DUE;
    packer p = {.state = {{STATE_VERSION}}, .used = 1};
    pack_character(&p, &saved);
    *state = p.state;
    return COLLI_OK;
}

/* What colli 1.0 stored. */
typedef struct first_state {
    uint32_t version, flags;
    vec3 origin, at;
    uint32_t kind;
    vec3 half;
    colli_quat rotation, upright;
    vec3 up;
    float footing_depth, rise_speed;
    uint32_t ground[2];
    vec3 ground_origin, ground_axes[3], ground_scale;
    uint32_t crusher[2];
    vec3 crush_normal;
    uint32_t trigger_count, triggers[COLLI_MAX_TRIGGERS][2];
    float strayed;
} first_state;

static colli_id join_id(const uint32_t halves[2]) { return (colli_id)halves[1] << 32 | halves[0]; }

static bool read_first_state(const colli_character_state *state, saved_character *s)
{
    first_state old;
    memcpy(&old, state, sizeof old);
    character_memory *m = &s->memory;
    *m = (character_memory){
        .flags = old.flags,
        .origin = old.origin,
        .at = old.at,
        .form = {.kind = old.kind,
                 .half = old.half,
                 .rotation = old.rotation,
                 .upright = old.upright,
                 .up = old.up},
        .footing_depth = old.footing_depth,
        .strayed = old.strayed,
        .rise_speed = old.rise_speed,
        .carrier = join_id(old.ground),
        .carrier_placement = {.position = old.ground_origin, .scale = old.ground_scale},
        .crusher = join_id(old.crusher),
        .crush_normal = old.crush_normal,
        .triggers = {.count = old.trigger_count}};
    for (int i = 0; i < COLLI_MAX_TRIGGERS; i++) m->triggers.ids[i] = join_id(old.triggers[i]);
    for (int i = 0; m->carrier && i < 3; i++)
        if (!v_is_near_unit(old.ground_axes[i])) return false;
    if (m->carrier) m->carrier_placement.rotation = colli_quat_from_axes(old.ground_axes);
    s->report.flags = old.flags & STATE_GROUNDED ? COLLI_ON_GROUND : 0u;
    s->report.ground =
        (colli_hit){.collider = m->carrier, .normal = old.up, .surface_normal = old.up};
    return old.flags < STATE_HOLDING && old.trigger_count <= COLLI_MAX_TRIGGERS;
}

static bool is_valid(const saved_character *s)
{
    const character_memory *m = &s->memory;
    const vec3 scalars = {m->footing_depth, m->rise_speed, m->strayed};
    const vec3 *lengths[] = {&m->origin,  &m->at,           &m->momentum,
                             &m->carried, &m->crush_normal, &scalars};
    for (size_t i = 0; i < sizeof lengths / sizeof(vec3 *); i++)
        if (check_vec(*lengths[i]) < 0) return false;
    colli_quat unit;
    frame carrier;
    const character_form *form = &m->form;
    return m->flags <= STATE_ALL && !f_less(m->strayed, 0) && f_less(f_abs(form->yaw), 4) &&
           f_less(f_abs(m->turned), COLLI_MAX_TURN) &&
           (!m->carrier || colli_read_frame(&m->carrier_placement, &carrier) >= 0) &&
           (!(m->flags & STATE_CRUSHED) || v_is_near_unit(m->crush_normal)) &&
           f_less(v_l1_norm(s->report.ground.surface_normal) + v_l1_norm(s->report.ground.normal),
                  4) &&
           v_is_near_unit(form->up) && colli_read_quat(&form->rotation, &unit) >= 0 &&
           colli_read_quat(&form->upright, &unit) >= 0;
}

static colli_status read_state(const colli_character_state *state, saved_character *s)
{
    const uint32_t version = state->words[0];
    if (version > STATE_VERSION) return COLLI_ERROR_VERSION;
    packer p = {.state = *state, .reads = true, .used = 1};
    if (version == STATE_VERSION) pack_character(&p, s);
    else p.invalid = !version || !read_first_state(state, s);
    return !p.invalid && is_valid(s) ? COLLI_OK : COLLI_ERROR_CORRUPT;
}

void colli_character_adopt_body(colli_character *c, colli_id id)
{
    if (c->report.body) colli_world_remove(c->world, c->report.body);
    c->world->colliders[slot_of(id)].character = c;
    c->report.body = id;
}

typedef struct orphan_search {
    visitor base;
    colli_id found;
} orphan_search;

static void try_orphan(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const collider *body = &world->colliders[slot];
    if (!body->is_body || body->character || !v_is_zero(v_sub(body->place.origin, origin))) return;
    ((orphan_search *)v)->found = colli_world_id(world, slot + 1);
    v->limit = -1;
}

/* A snapshot brings back the colliders of characters that were destroyed since. One that stands
 * exactly where the state has this character was its own. */
static void reclaim_body(colli_character *c)
{
    const colli_filter filter = {.layers = c->options.layers};
    const world_view view = colli_world_view(c->world, &filter, false);
    orphan_search search = {.base = {.half = c->mover.half, .limit = 1}};
    if (filter.layers) colli_world_each(&view, c->report.position, &search.base, try_orphan);
    if (search.found) colli_character_adopt_body(c, search.found);
}

static colli_status restore_character(colli_character *c, const colli_character_state *state)
{
    if (!c || !state) return COLLI_ERROR_NULL;
    saved_character saved = {.options = c->options};
    TRY(read_state(state, &saved));
    const colli_character_options before = c->options;
    const bool retuned = (saved.memory.flags | c->memory.flags) & STATE_RETUNED;
    if (retuned && colli_character_take_options(c, &saved.options) < 0) return COLLI_ERROR_CORRUPT;
    colli_status status = colli_character_take_form(c, &saved.memory.form);
    if (status < 0) {
        const uint32_t kind = saved.memory.form.kind;
        colli_character_take_options(c, &before);
        return kind == FORM_BOXES || kind == COLLI_SHAPE_HULL ? status : COLLI_ERROR_CORRUPT;
    }
    const uint64_t clock = c->world->clock;
    colli_refresh_cache(c);
    c->memory = saved.memory;
    c->memory.seen = clock - (saved.missed < clock ? saved.missed : clock);
    c->memory.flags &= ~(uint32_t)STATE_DUE;
    saved.report.body = c->report.body;
    c->report = saved.report;
    c->report.position = v_add(c->memory.origin, c->memory.at);
    c->report.rise_speed = c->memory.rise_speed;
    c->report.yaw = c->memory.form.yaw;
    reclaim_body(c);
    TRY(colli_character_shape_body(c, retuned));
    if (c->report.body) c->world->colliders[slot_of(c->report.body)].needs_update = false;
    if (c->report.body && saved.memory.flags & STATE_DUE)
        colli_world_mark_for_update(c->world, slot_of(c->report.body));
    return COLLI_OK;
}

colli_status colli_character_restore(colli_character *character, const colli_character_state *state)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_RESTORE, call->state = state);
    return after_call(call, restore_character(character, state));
}
