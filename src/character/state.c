/* Saving a character, and restoring a state that may have come over a network.
 *
 * After its version, a state is a run of words with the zeros left out. Each group of 32 starts
 * with a mask of the words that are present. The same functions pack and unpack. All that decides a
 * move comes first, and always fits. The end of the report is dropped if it does not. */
#include "character/form.h"
#include "character/likeness.h"
#include "character/options.h"
#include "world/keys.h"

#define STATE_VERSION 3
#define STATE_WORDS COUNT_OF(((colli_character_state *)NULL)->words)
#define STATE_FLAGS 16383 /* the bits that convert_flags() knows */
#define VERSION_1_FLAGS 15

typedef struct saved_character {
    body_state body;
    carrier_state carrier;
    crush_state crush;
    flight_state flight;
    trigger_state triggers;
    colli_character_options options;
    colli_character_report report;
    bool disturbed, hindered, needs_update, has_collider;
    uint32_t flags;
    float dt; /* of the last move */
    likeness likeness;
} saved_character;

/* Copies the booleans into `flags`, or out of them. */
static void convert_flags(saved_character *s, bool reads)
{
    bool *const fields[] = {&s->body.grounded, &s->body.perched,    &s->crush.crushed,
                            &s->body.spawning, &s->carrier.held,    &s->crush.run_over,
                            &s->body.retuned,  &s->disturbed,       &s->needs_update,
                            &s->hindered,      &s->body.went_under, &s->carrier.tilts,
                            &s->flight.slides, &s->has_collider};
    for (uint32_t i = 0; i < sizeof fields / sizeof(bool *); i++) {
        if (reads) *fields[i] = s->flags >> i & 1;
        else s->flags |= (uint32_t)*fields[i] << i;
    }
}

typedef struct packer {
    colli_character_state state;
    const colli_world *world;
    bool reads, full, invalid;
    bool has_zeros; /* Version 1 has every word, and no masks. */
    uint32_t used, mask, coded;
} packer;

static void pack_word(packer *p, uint32_t *word)
{
    uint32_t *words = p->state.words, bit = 1u << p->coded++ % 32;
    p->full |= p->used + (bit == 1) >= STATE_WORDS;
    if (p->has_zeros) *word = words[p->used++];
    if (p->full || p->has_zeros) return;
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

/* A collider's name in a state: its id, or else KEYED with its key's index, and then its key. */
#define KEYED 0x80000000u

static uint64_t name_of(const colli_world *world, colli_id id)
{
    const collider *c = colli_world_find(world, id);
    return c && c->key ? (uint64_t)c->key << 32 | KEYED | c->key_index : id;
}

/* A key that this world lacks gives zero. So does an id of something that would have had its key.
 */
static colli_id id_named(const packer *p, uint64_t name)
{
    const colli_world *world = p->world;
    if (!(name & KEYED)) return p->state.words[0] < 3 || name_of(world, name) == name ? name : 0;
    return world_id(world,
                    colli_key_holder(world, (uint32_t)(name >> 32), (uint32_t)name & ~KEYED));
}

/* Returns whether the state names any collider there. Most generations are 1, so storing one less
 * leaves a zero word to skip. */
static bool pack_id(packer *p, colli_id *id)
{
    const uint64_t name = p->reads ? 0 : name_of(p->world, *id);
    uint32_t halves[2] = {(uint32_t)name, (uint32_t)(name >> 32) - (name != 0)};
    PACK_WORDS(p, halves);
    if (p->reads)
        *id = id_named(p, (uint64_t)(halves[1] + (halves[0] && !p->has_zeros)) << 32 | halves[0]);
    return halves[0] != 0;
}

static void pack_count(packer *p, uint32_t *count, uint32_t most)
{
    pack_word(p, count);
    p->invalid |= *count > most;
    if (*count > most) *count = 0;
}

/* A set is stored in the order of its names, which is the same in every process. */
static void pack_ids(packer *p, colli_id *ids, uint32_t *count)
{
    id_set set = {.count = p->reads ? 0 : *count};
    for (uint32_t i = 0; i < set.count; i++) set.ids[i] = name_of(p->world, ids[i]);
    colli_sort_ids(&set);
    pack_count(p, &set.count, COLLI_MAX_TRIGGERS);
    for (uint32_t i = 0; i < set.count; i++) {
        pack_id(p, &set.ids[i]);
        if (p->full) set.count = i;
    }
    colli_sort_ids(&set);
    memcpy(ids, set.ids, sizeof set.ids);
    *count = set.count;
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

static void pack_motion(packer *p, saved_character *s)
{
    body_state *b = &s->body;
    body_form *form = &b->form;
    if (!p->reads) convert_flags(s, false);
    PACK_WORDS(p, s->flags), PACK_WORDS(p, b->spread_tries), PACK_WORDS(p, form->kind);
    convert_flags(s, true);
    PACK_FLOATS(p, b->origin), PACK_FLOATS(p, b->at);
    PACK_FLOATS(p, form->half), PACK_FLOATS(p, form->rotation), PACK_FLOATS(p, form->yaw);
    PACK_FLOATS(p, form->upright), PACK_FLOATS(p, form->up);
    PACK_FLOATS(p, b->footing_depth), PACK_FLOATS(p, b->distance_since_footing);
    PACK_FLOATS(p, s->flight.rise_speed), PACK_FLOATS(p, s->flight.drift);
    if (p->state.words[0] > 2) {
        PACK_FLOATS(p, s->flight.momentum), PACK_FLOATS(p, s->flight.drifted);
        PACK_FLOATS(p, s->dt), PACK_FLOATS(p, s->carrier.velocity);
        PACK_FLOATS(p, s->carrier.window), PACK_FLOATS(p, s->carrier.wait);
        PACK_FLOATS(p, b->turn_offset);
    }
    PACK_FLOATS(p, s->carrier.carried), PACK_FLOATS(p, s->carrier.turned);
    if (pack_id(p, &s->carrier.id)) PACK_FLOATS(p, s->carrier.placement);
    if (s->crush.crushed || s->crush.run_over)
        pack_id(p, &s->crush.crusher), PACK_FLOATS(p, s->crush.normal);
    pack_ids(p, s->triggers.inside.ids, &s->triggers.inside.count);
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
    pack_motion(p, s);
    pack_options(p, &s->options);
    uint32_t all_missed = 0; /* Version 2 counted the whole world's placements. */
    if (p->state.words[0] == 2) PACK_WORDS(p, all_missed);
    else PACK_FLOATS(p, s->options.plane_normal), PACK_WORDS(p, s->likeness);
    PACK_WORDS(p, r->flags);
    PACK_FLOATS(p, r->velocity), PACK_FLOATS(p, r->ground_velocity);
    PACK_FLOATS(p, r->ground_turn), PACK_FLOATS(p, r->stepped);
    pack_hit(p, &r->ground, &r->flags, COLLI_ON_GROUND | COLLI_ON_STEEP);
    pack_ids(p, s->triggers.crossed.ids, &s->triggers.crossed.count);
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
    const body *b = &character->body;
    const collider *own = colli_world_find(b->world, b->collider);
    const colli_character *c = character;
    saved_character saved = {b->state,
                             c->carrier,
                             c->crush,
                             c->flight,
                             c->triggers,
                             b->options,
                             c->reporter.report,
                             c->disturbed,
                             b->hindered,
                             own && own->needs_update,
                             own != NULL,
                             .dt = c->order.dt,
                             .likeness = colli_take_likeness(c)};
    if (!colli_world_find(b->world, c->carrier.id)) saved.carrier.id = saved.carrier.held = false;
    packer p = {.state = {{STATE_VERSION}}, b->world, .used = 1};
    pack_character(&p, &saved);
    *state = p.state;
    return COLLI_OK;
}

static void read_version_1(packer *p, saved_character *s)
{
    body_state *b = &s->body;
    colli_transform *placement = &s->carrier.placement;
    vec3 axes[3] = {{0, 0, 0}};
    p->has_zeros = true;
    PACK_WORDS(p, s->flags), PACK_FLOATS(p, b->origin), PACK_FLOATS(p, b->at);
    PACK_WORDS(p, b->form.kind), PACK_FLOATS(p, b->form.half), PACK_FLOATS(p, b->form.rotation);
    PACK_FLOATS(p, b->form.upright), PACK_FLOATS(p, b->form.up);
    PACK_FLOATS(p, b->footing_depth), PACK_FLOATS(p, s->flight.rise_speed);
    pack_id(p, &s->carrier.id), PACK_FLOATS(p, placement->position), PACK_FLOATS(p, axes);
    PACK_FLOATS(p, placement->scale), pack_id(p, &s->crush.crusher),
        PACK_FLOATS(p, s->crush.normal);
    pack_count(p, &s->triggers.inside.count, COLLI_MAX_TRIGGERS);
    for (int i = 0; i < COLLI_MAX_TRIGGERS; i++) pack_id(p, &s->triggers.inside.ids[i]);
    PACK_FLOATS(p, b->distance_since_footing);
    convert_flags(s, true);
    p->invalid |= s->flags > VERSION_1_FLAGS;
    for (int i = 0; s->carrier.id && i < 3; i++) p->invalid |= !v_is_near_unit(axes[i]);
    if (s->carrier.id && !p->invalid) placement->rotation = colli_quat_from_axes(axes);
    s->report.flags = b->grounded ? COLLI_ON_GROUND : 0u;
    s->report.ground.collider = s->carrier.id;
    s->report.ground.normal = s->report.ground.surface_normal = b->form.up;
}

static bool is_valid(const saved_character *s)
{
    const body_state *b = &s->body;
    const vec3 scalars = {b->footing_depth, s->flight.rise_speed, b->distance_since_footing};
    const vec3 times = {s->dt, s->carrier.window, s->carrier.wait};
    const vec3 *lengths[] = {
        &times,     &s->flight.drift, &s->flight.drifted,  &s->carrier.velocity, &b->turn_offset,
        &b->origin, &b->at,           &s->flight.momentum, &s->carrier.carried,  &s->crush.normal,
        &scalars};
    for (size_t i = 0; i < sizeof lengths / sizeof(vec3 *); i++)
        if (check_vec(*lengths[i]) < 0) return false;
    colli_quat unit;
    frame place;
    if (s->flags > STATE_FLAGS || b->distance_since_footing < 0 || v_smallest(times) < 0)
        return false;
    if (!(f_abs(b->form.yaw) < 4 && f_abs(s->carrier.turned) < COLLI_MAX_TURN)) return false;
    if (s->carrier.id && colli_read_frame(&s->carrier.placement, &place) < 0) return false;
    if (s->crush.crushed && !v_is_near_unit(s->crush.normal)) return false;
    return v_is_near_unit(b->form.up) && colli_read_quat(&b->form.rotation, &unit) >= 0 &&
           colli_read_quat(&b->form.upright, &unit) >= 0;
}

static colli_status read_state(const colli_world *world, const colli_character_state *state,
                               saved_character *s)
{
    const uint32_t version = state->words[0];
    if (version > STATE_VERSION) return COLLI_ERROR_VERSION;
    packer p = {.state = *state, world, .reads = true, .used = 1};
    if (version > 1) pack_character(&p, s);
    else read_version_1(&p, s);
    if (version < 3) s->carrier.velocity = s->report.ground_velocity;
    return version && !p.invalid && is_valid(s) ? COLLI_OK : COLLI_ERROR_CORRUPT;
}

/* A character that was made anew takes over the collider that a snapshot has brought back. */
static void adopt_orphan(body *b)
{
    const collider *own = colli_world_find(b->world, b->collider);
    if (own && v_equal(own->placement.position, b->position)) return;
    const colli_id orphan = colli_world_find_orphan(b->world, &b->walker.mover, b->position,
                                                    b->options.layers, b->options.key);
    if (orphan) colli_body_adopt_collider(b, orphan);
}

/* Gives the body a saved form and options, and puts its collider at the saved place. */
static colli_status take_body(body *b, const saved_character *saved, bool retuned)
{
    const body_state *state = &saved->body;
    const uint32_t kind = state->form.kind;
    const colli_status status = colli_body_take_form(b, &state->form);
    if (status < 0)
        return kind == FORM_BOXES || kind == COLLI_SHAPE_HULL ? status : COLLI_ERROR_CORRUPT;
    if (colli_body_take_options(b, &saved->options) < 0) return COLLI_ERROR_CORRUPT;
    b->state = *state;
    b->position = v_add(state->origin, state->at);
    if (saved->has_collider) adopt_orphan(b);
    return colli_body_shape_collider(b, retuned);
}

static colli_status restore_character(colli_character *c, const colli_character_state *state)
{
    if (!c || !state) return COLLI_ERROR_NULL;
    body *b = &c->body;
    colli_character_options options;
    colli_character_get_options(c, &options);
    saved_character saved = {.options = options};
    TRY(read_state(b->world, state, &saved));
    colli_body_refresh(b);
    const body_state before = b->state;
    const bool retuned = saved.body.retuned || before.retuned;
    if (state->words[0] > 2 &&
        !colli_ignores_alike(b->world, saved.options.filter.ignore, &saved.likeness))
        saved.options.filter.ignore = options.filter.ignore;
    if (!retuned) saved.options = options;
    const colli_status status = take_body(b, &saved, retuned);
    if (status < 0) {
        colli_body_take_form(b, &before.form);
        colli_body_take_options(b, &options);
        b->state = before;
        b->position = v_add(before.origin, before.at);
        return status;
    }
    b->hindered = saved.hindered;
    c->carrier = saved.carrier, c->crush = saved.crush, c->flight = saved.flight;
    c->flight.velocity = saved.report.velocity, c->order.dt = saved.dt;
    c->triggers = saved.triggers, c->disturbed = saved.disturbed;
    c->reporter = (reporter){saved.report, false, saved.dt, colli_per_second(saved.dt)};
    if (state->words[0] < 3) saved.likeness = colli_guess_likeness(c);
    colli_match_likeness(c, &saved.likeness);
    report_speeds(&c->reporter, &c->flight, b->state.form.up);
    colli_publish_position(c);
    if (b->collider) b->world->colliders[slot_of(b->collider)].needs_update = false;
    if (b->collider && saved.needs_update)
        colli_world_mark_for_update(b->world, slot_of(b->collider));
    return COLLI_OK;
}

colli_status colli_character_restore(colli_character *character, const colli_character_state *state)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_RESTORE, call->state = state);
    return after_call(call, restore_character(character, state));
}
