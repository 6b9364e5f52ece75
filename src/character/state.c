/* Saving a character, and restoring a state that may have come over a network.
 *
 * After its version, a state is a run of words with the zeros left out. Each group of 32 starts
 * with a mask of the words that are present. The same functions pack and unpack. All that decides a
 * move comes first, and always fits. The end of the report is dropped if there is no room for it.
 */
#include "character/state.h"

#include "character/character.h"
#include "character/form.h"
#include "character/options.h"

#define STATE_VERSION 2
#define STATE_WORDS COUNT_OF(((colli_character_state *)NULL)->words)

/* The bits that convert_flags() knows. */
#define STATE_FLAGS 1023
#define FIRST_STATE_FLAGS 15 /* the ones that colli 1.0 had */

typedef struct saved_character {
    uint32_t flags;
    uint32_t missed; /* placements, since the world's clock itself differs after a rollback */
    body_state body;
    carrier_state carrier;
    crush_state crush;
    flight_state flight;
    trigger_state triggers;
    bool disturbed, hindered, needs_update;
    colli_character_options options;
    colli_character_report report;
} saved_character;

/* Copies the booleans into `flags`, or out of them. */
static void convert_flags(saved_character *s, bool reads)
{
    bool *const fields[] = {&s->body.grounded, &s->body.perched, &s->crush.crushed,
                            &s->body.spawning, &s->carrier.held, &s->crush.run_over,
                            &s->body.retuned,  &s->disturbed,    &s->needs_update,
                            &s->hindered};
    for (uint32_t i = 0; i < sizeof fields / sizeof(bool *); i++) {
        if (reads) *fields[i] = s->flags >> i & 1;
        else s->flags |= (uint32_t)*fields[i] << i;
    }
}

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

/* Most generations are 1, so storing one less leaves a zero word to skip. */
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
    PACK_FLOATS(p, b->footing_depth), PACK_FLOATS(p, b->distance_since_ground);
    PACK_FLOATS(p, s->flight.rise_speed), PACK_FLOATS(p, s->flight.momentum);
    PACK_FLOATS(p, s->carrier.carried), PACK_FLOATS(p, s->carrier.turned);
    pack_id(p, &s->carrier.id);
    if (s->carrier.id) PACK_FLOATS(p, s->carrier.placement);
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
    PACK_WORDS(p, s->missed), PACK_WORDS(p, r->flags);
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
    const uint64_t missed = b->world->clock - b->state.clock;
    const collider *own = colli_world_find(b->world, b->collider);
    saved_character saved = {.missed = missed < UINT32_MAX ? (uint32_t)missed : UINT32_MAX,
                             .body = b->state,
                             .carrier = character->carrier,
                             .crush = character->crush,
                             .flight = character->flight,
                             .triggers = character->triggers,
                             .disturbed = character->disturbed,
                             .hindered = b->hindered,
                             .needs_update = own && own->needs_update,
                             .options = b->options,
                             .report = character->reporter.report};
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
    float distance_since_ground;
} first_state;

static colli_id join_id(const uint32_t halves[2]) { return (colli_id)halves[1] << 32 | halves[0]; }

static bool read_first_state(const colli_character_state *state, saved_character *s)
{
    first_state old;
    memcpy(&old, state, sizeof old);
    const body_form form = {.kind = old.kind,
                            .half = old.half,
                            .rotation = old.rotation,
                            .upright = old.upright,
                            .up = old.up};
    s->body = (body_state){old.origin, old.at, form, old.footing_depth,
                           .distance_since_ground = old.distance_since_ground};
    s->flight.rise_speed = old.rise_speed;
    s->carrier =
        (carrier_state){.id = join_id(old.ground),
                        .placement = {.position = old.ground_origin, .scale = old.ground_scale}};
    s->crush = (crush_state){.crusher = join_id(old.crusher), .normal = old.crush_normal};
    s->flags = old.flags;
    convert_flags(s, true);
    s->triggers.inside.count = old.trigger_count;
    for (int i = 0; i < COLLI_MAX_TRIGGERS; i++)
        s->triggers.inside.ids[i] = join_id(old.triggers[i]);
    for (int i = 0; s->carrier.id && i < 3; i++)
        if (!v_is_near_unit(old.ground_axes[i])) return false;
    if (s->carrier.id) s->carrier.placement.rotation = colli_quat_from_axes(old.ground_axes);
    s->report.flags = s->body.grounded ? COLLI_ON_GROUND : 0u;
    s->report.ground =
        (colli_hit){.collider = s->carrier.id, .normal = old.up, .surface_normal = old.up};
    return old.flags <= FIRST_STATE_FLAGS && old.trigger_count <= COLLI_MAX_TRIGGERS;
}

static bool is_valid(const saved_character *s)
{
    const body_state *b = &s->body;
    const vec3 scalars = {b->footing_depth, s->flight.rise_speed, b->distance_since_ground};
    const vec3 *lengths[] = {&b->origin,          &b->at,           &s->flight.momentum,
                             &s->carrier.carried, &s->crush.normal, &scalars};
    for (size_t i = 0; i < sizeof lengths / sizeof(vec3 *); i++)
        if (check_vec(*lengths[i]) < 0) return false;
    colli_quat unit;
    frame place;
    if (s->flags > STATE_FLAGS || b->distance_since_ground < 0) return false;
    if (!(f_abs(b->form.yaw) < 4 && f_abs(s->carrier.turned) < COLLI_MAX_TURN)) return false;
    if (s->carrier.id && colli_read_frame(&s->carrier.placement, &place) < 0) return false;
    if (s->crush.crushed && !v_is_near_unit(s->crush.normal)) return false;
    return v_l1_norm(s->report.ground.surface_normal) + v_l1_norm(s->report.ground.normal) < 4 &&
           v_is_near_unit(b->form.up) && colli_read_quat(&b->form.rotation, &unit) >= 0 &&
           colli_read_quat(&b->form.upright, &unit) >= 0;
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

void colli_body_adopt_collider(body *b, colli_id id)
{
    if (b->collider) colli_world_remove(b->world, b->collider);
    b->world->colliders[slot_of(id)].character = b->owner;
    b->collider = id;
}

typedef struct orphan_search {
    visitor base;
    colli_id found;
} orphan_search;

static void try_orphan(const colli_world *world, uint32_t slot, vec3 origin, visitor *v)
{
    const collider *other = &world->colliders[slot];
    if (!other->is_body || other->character || !v_is_zero(v_sub(other->place.origin, origin)))
        return;
    ((orphan_search *)v)->found = colli_world_id(world, slot + 1);
    v->limit = -1;
}

/* A snapshot brings back the colliders of characters that were destroyed since. If one of those
 * stands exactly where the state has this body, it was the body's own. */
static void reclaim_collider(body *b)
{
    const colli_filter filter = {.layers = b->options.layers};
    const world_view view = colli_world_view(b->world, &filter, false);
    orphan_search search = {.base = {.half = b->walker.mover.half, .limit = 1}};
    if (filter.layers) colli_world_each(&view, b->position, &search.base, try_orphan);
    if (search.found) colli_body_adopt_collider(b, search.found);
}

static colli_status restore_character(colli_character *c, const colli_character_state *state)
{
    if (!c || !state) return COLLI_ERROR_NULL;
    body *b = &c->body;
    const colli_character_options before = b->options;
    saved_character saved = {.options = before};
    TRY(read_state(state, &saved));
    const bool retuned = saved.body.retuned || b->state.retuned;
    if (retuned && colli_body_take_options(b, &saved.options) < 0) return COLLI_ERROR_CORRUPT;
    colli_status status = colli_body_take_form(b, &saved.body.form);
    if (status < 0) {
        const uint32_t kind = saved.body.form.kind;
        colli_body_take_options(b, &before);
        return kind == FORM_BOXES || kind == COLLI_SHAPE_HULL ? status : COLLI_ERROR_CORRUPT;
    }
    const uint64_t clock = b->world->clock;
    colli_body_refresh(b);
    b->state = saved.body;
    b->state.clock = clock - (saved.missed < clock ? saved.missed : clock);
    b->position = v_add(b->state.origin, b->state.at);
    b->hindered = saved.hindered;
    c->carrier = saved.carrier, c->crush = saved.crush, c->flight = saved.flight;
    c->carrier.velocity = saved.report.ground_velocity;
    c->triggers = saved.triggers, c->disturbed = saved.disturbed;
    c->reporter = (reporter){saved.report, false};
    report_speeds(&c->reporter, NULL, c->flight.rise_speed);
    reclaim_collider(b);
    status = colli_body_shape_collider(b, retuned);
    report_pose(&c->reporter, b);
    if (b->collider) b->world->colliders[slot_of(b->collider)].needs_update = false;
    if (b->collider && saved.needs_update)
        colli_world_mark_for_update(b->world, slot_of(b->collider));
    return status;
}

colli_status colli_character_restore(colli_character *character, const colli_character_state *state)
{
    OBSERVE_CHARACTER(character, CALL_CHARACTER_RESTORE, call->state = state);
    return after_call(call, restore_character(character, state));
}
