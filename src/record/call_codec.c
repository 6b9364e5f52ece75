#include "record/call_codec.h"

enum {
    STORED_HIT_WORDS = 19,
    STORED_ID_WORDS = 2,
    STORED_CONTACT_WORDS = 8,
    STORED_PLACEMENT_WORDS = 12
};

static void code_points(codec *c, colli_shape *shape, vec3 *room)
{
    colli_code_count(c, &shape->point_count, 3, COLLI_MAX_HULL_POINTS, "point_count");
    if (c->mode == CODEC_READ) shape->points = room;
    size_t stride = shape->point_stride ? shape->point_stride : sizeof(vec3);
    for (uint32_t i = 0; i < shape->point_count; i++) {
        vec3 point =
            c->mode == CODEC_READ ? v_splat(0) : v_load((const char *)shape->points + i * stride);
        colli_code_vec(c, c->mode == CODEC_READ ? &room[i] : &point, "point");
    }
}

/* A field of a call_question: an id, or some 32-bit words. */
typedef struct stored_field {
    uint16_t part, offset, size;
} stored_field;

#define FIELD(part, name)                                                                          \
    {                                                                                              \
        part, offsetof(call_question, name), sizeof((call_question *)0)->name                      \
    }

/* The fields of colli 1.0, in the order that they are stored. Each table ends with a zeroed row. */
static const stored_field fields_1_0[] = {
    FIELD(ASKS_ID, id),
    FIELD(ASKS_CHARACTER, character_number),
    FIELD(ASKS_SHAPE, shape.kind),
    FIELD(ASKS_SHAPE, shape.half),
    FIELD(ASKS_SHAPE, shape.rotation),
    FIELD(ASKS_SHAPE, shape.point_count),
    FIELD(ASKS_FROM, from),
    FIELD(ASKS_MOVE, move),
    FIELD(ASKS_FILTER, filter.ignore),
    FIELD(ASKS_FILTER, filter.layers),
    FIELD(ASKS_FILTER, filter.skip_materials),
    FIELD(ASKS_FILTER, filter.flags),
    FIELD(ASKS_FILTER, has_accept),
    FIELD(ASKS_WORD, word),
    FIELD(ASKS_GEOMETRY, geometry_number),
    FIELD(ASKS_PLACEMENT, collider.placement),
    FIELD(ASKS_TRAITS, collider.front),
    FIELD(ASKS_TRAITS, collider.layers),
    FIELD(ASKS_TRAITS, collider.material),
    FIELD(ASKS_TRAITS, collider.flags),
    FIELD(ASKS_MOTION, motion.move),
    FIELD(ASKS_MOTION, motion.turn),
    FIELD(ASKS_MOTION, motion.pivot),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.velocity),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.skin),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.flags),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.up),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.max_slope),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.step_height),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.snap_distance),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.skin),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.layers),
    FIELD(ASKS_STATE, state.words),
    FIELD(ASKS_CHARACTER_MOTION, character_motion),
    {0}};

/* Each later version added its fields to the end of the payload. */
static const stored_field fields_1_1[] = {
    FIELD(ASKS_TRAITS, collider.surface_velocity),
    FIELD(ASKS_TRAITS, collider.conveyor_materials),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.restitution),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.friction),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.rest_speed),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.flags),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.strength),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.no_walk_materials),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.no_step_materials),
    {0}};

static const stored_field fields_1_2[] = {
    FIELD(ASKS_TRAITS, collider.key),
    FIELD(ASKS_TRAITS, collider.key_index),
    FIELD(ASKS_SINCE, since),
    FIELD(ASKS_SLIDE_OPTIONS, slide_options.dt),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.key),
    FIELD(ASKS_CHARACTER_OPTIONS, character_options.plane_normal),
    {0}};

static void code_fields(codec *c, call_question *q, uint32_t parts, const stored_field *fields)
{
    for (const stored_field *field = fields; field->part; field++) {
        void *value = (char *)q + field->offset;
        if (!(parts & field->part)) continue;
        if (value == &q->shape.point_count) code_points(c, &q->shape, q->points);
        else if (value == &q->id || value == &q->filter.ignore) colli_code_id(c, value, "id");
        else colli_code_words(c, value, field->size);
    }
}

void colli_code_question(codec *c, void *subject)
{
    call_question *q = subject;
    uint32_t kind = (uint32_t)q->kind;
    colli_code_word(c, &kind, "kind");
    q->kind = kind < CALL_KINDS ? (call_kind)kind : CALL_NONE;
    const call_form *form = colli_call_form(q->kind);
    code_fields(c, q, form->parts, fields_1_0);
    colli_code_words(c, q->numbers, form->number_count * sizeof *q->numbers);
    if (codec_has_more(c)) code_fields(c, q, form->parts, fields_1_1);
    if (codec_has_more(c)) code_fields(c, q, form->parts, fields_1_2);
}

void colli_code_existing_collider(codec *c, void *subject)
{
    stored_history *past = &((call_question *)subject)->past;
    /* ASKS_MOVE stands for three unused words in the format. */
    code_fields(c, subject, ASKS_ID | ASKS_MOVE | ASKS_COLLIDER, fields_1_0);
    if (codec_has_more(c)) code_fields(c, subject, ASKS_TRAITS, fields_1_1);
    if (!codec_has_more(c)) return;
    CODE_WORDS(c, past->is_body);
    CODE_WORDS(c, past->teleported);
    colli_code_count(c, &past->count, STORED_PLACEMENT_WORDS, HISTORY_LENGTH, "count");
    for (uint32_t i = 0; i < past->count; i++) {
        CODE_WORDS(c, past->ago[i]);
        CODE_WORDS(c, past->flags[i]);
        CODE_WORDS(c, past->from[i]);
    }
    if (!codec_has_more(c)) return;
    code_fields(c, subject, ASKS_TRAITS, fields_1_2);
    CODE_WORDS(c, past->forgotten);
    CODE_WORDS(c, past->needs_update);
    CODE_WORDS(c, past->owner);
}

static void code_hit(codec *c, colli_hit *hit, const char *owner)
{
    if (c->mode == CODEC_READ) *hit = (colli_hit){0};
    c->owner = owner;
    colli_code_id(c, &hit->collider, "collider");
    colli_code_float(c, &hit->fraction, "fraction");
    colli_code_float(c, &hit->distance, "distance");
    colli_code_vec(c, &hit->point, "point");
    colli_code_vec(c, &hit->normal, "normal");
    colli_code_vec(c, &hit->surface_normal, "surface_normal");
    colli_code_word(c, &hit->part, "part");
    colli_code_word(c, &hit->material, "material");
    for (int axis = 0; axis < 3; axis++) colli_code_signed(c, &hit->cell[axis], "cell");
    colli_code_word(c, &hit->flags, "flags");
    c->owner = NULL;
}

static void code_hits(codec *c, colli_hit *hits, uint32_t *count, uint32_t max_count,
                      const char *name)
{
    colli_code_count(c, count, STORED_HIT_WORDS, max_count, "count");
    for (uint32_t i = 0; i < *count; i++) code_hit(c, &hits[i], name);
}

static void code_pairs(codec *c, colli_collider_pair *pairs, uint32_t *count)
{
    colli_code_count(c, count, 2 * STORED_ID_WORDS, UINT32_MAX, "count");
    for (uint32_t i = 0; i < *count; i++) {
        if (c->mode == CODEC_READ) pairs[i] = (colli_collider_pair){0, 0};
        colli_code_id(c, &pairs[i].first, "pairs.first");
        colli_code_id(c, &pairs[i].second, "pairs.second");
    }
}

static void code_triggers(codec *c, colli_id *ids, uint32_t *count, const char *name)
{
    colli_code_count(c, count, STORED_ID_WORDS, COLLI_MAX_TRIGGERS, name);
    for (uint32_t i = 0; i < *count; i++) colli_code_id(c, &ids[i], name);
}

static void code_report(codec *c, colli_character_report *report)
{
    colli_code_vec(c, &report->position, "position");
    colli_code_word(c, &report->flags, "flags");
    colli_code_float(c, &report->stepped, "stepped");
    colli_code_float(c, &report->rise_speed, "rise_speed");
    colli_code_vec(c, &report->ground_velocity, "ground_velocity");
    colli_code_float(c, &report->ground_turn, "ground_turn");
    colli_code_id(c, &report->body, "body");
    if (report->flags & COLLI_CRUSHED) colli_code_id(c, &report->crusher, "crusher");
    if (report->flags & (COLLI_ON_GROUND | COLLI_ON_STEEP)) code_hit(c, &report->ground, "ground");
    if (report->flags & COLLI_ON_WALL) code_hit(c, &report->wall, "wall");
    if (report->flags & COLLI_ON_CEILING) code_hit(c, &report->ceiling, "ceiling");
    code_triggers(c, report->entered, &report->entered_count, "entered");
    code_triggers(c, report->left, &report->left_count, "left");
    if (!codec_has_more(c)) return;
    colli_code_vec(c, &report->velocity, "velocity");
    colli_code_float(c, &report->yaw, "yaw");
    colli_code_count(c, &report->contact_count, STORED_CONTACT_WORDS, COLLI_MAX_MOVE_CONTACTS,
                     "contact_count");
    c->owner = "contacts";
    for (colli_contact *t = report->contacts; t < report->contacts + report->contact_count; t++) {
        colli_code_id(c, &t->collider, "collider");
        colli_code_word(c, &t->part, "part");
        colli_code_word(c, &t->material, "material");
        colli_code_vec(c, &t->normal, "normal");
        colli_code_float(c, &t->speed, "speed");
    }
    c->owner = NULL;
}

void colli_code_existing_character(codec *c, void *subject)
{
    call_question *q = subject;
    code_fields(c, q, ASKS_STATE | colli_call_form(CALL_CHARACTER_CREATE)->parts, fields_1_0);
    code_report(c, q->report);
    if (codec_has_more(c)) code_fields(c, q, ASKS_CHARACTER_OPTIONS, fields_1_1);
    if (codec_has_more(c)) code_fields(c, q, ASKS_GEOMETRY, fields_1_0);
    if (codec_has_more(c)) code_fields(c, q, ASKS_CHARACTER_OPTIONS, fields_1_2);
}

void colli_code_answer(codec *c, void *subject)
{
    call_answer *a = subject;
    uint32_t parts = colli_call_form(a->kind)->parts;
    colli_code_signed(c, &a->status, "status");
    if (a->status < 0) return;
    if (parts & GIVES_ID) colli_code_id(c, &a->id, "id");
    if (parts & GIVES_HIT && a->status) code_hit(c, &a->hit, "hit");
    if (parts & GIVES_OWN_PART && a->status) colli_code_word(c, &a->own_part, "own_part");
    if (parts & GIVES_HITS) code_hits(c, a->items, &a->count, UINT32_MAX, "hits");
    if (parts & GIVES_PAIRS) code_pairs(c, a->items, &a->count);
    if (parts & GIVES_REPORT) code_report(c, &a->report);
    if (parts & GIVES_TO) colli_code_vec(c, &a->to, "to");
    if (parts & GIVES_SLIDE) {
        colli_code_vec(c, &a->slide.velocity, "velocity");
        colli_code_vec(c, &a->slide.push, "push");
        code_hits(c, a->slide.contacts, &a->slide.contact_count, COLLI_MAX_CONTACTS, "contacts");
    }
}
