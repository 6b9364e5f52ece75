/* How calls and answers are stored, field by field, so that no struct's layout matters. */
#include "record/call.h"

enum {
    STORED_HIT_WORDS = 19,
    STORED_ID_WORDS = 2,
    STORED_CONTACT_WORDS = 8,
    STORED_PLACING_WORDS = 12
};

static void code_quat(codec *c, colli_quat *q)
{
    float *parts[] = {&q->x, &q->y, &q->z, &q->w};
    for (size_t i = 0; i < COUNT_OF(parts); i++) colli_code_float(c, parts[i], "rotation");
}

static void code_placement(codec *c, colli_transform *placement)
{
    colli_code_vec(c, &placement->position, "position");
    code_quat(c, &placement->rotation);
    colli_code_vec(c, &placement->scale, "scale");
}

static void code_shape(codec *c, colli_shape *shape, vec3 *room)
{
    colli_code_word(c, &shape->kind, "kind");
    colli_code_vec(c, &shape->half, "half");
    code_quat(c, &shape->rotation);
    colli_code_count(c, &shape->point_count, 3, COLLI_MAX_HULL_POINTS, "point_count");
    if (c->mode == CODEC_READ) shape->points = room;
    size_t stride = shape->point_stride ? shape->point_stride : sizeof(vec3);
    for (uint32_t i = 0; i < shape->point_count; i++) {
        vec3 point =
            c->mode == CODEC_READ ? v_splat(0) : v_load((const char *)shape->points + i * stride);
        colli_code_vec(c, c->mode == CODEC_READ ? &room[i] : &point, "point");
    }
}

static void code_filter(codec *c, call_question *q)
{
    colli_code_id(c, &q->filter.ignore, "ignore");
    colli_code_word(c, &q->filter.layers, "layers");
    colli_code_word(c, &q->filter.skip_materials, "skip_materials");
    colli_code_word(c, &q->filter.flags, "flags");
    colli_code_word(c, &q->has_accept, "accept");
}

static void code_motion(codec *c, colli_motion *motion)
{
    colli_code_vec(c, &motion->move, "move");
    colli_code_vec(c, &motion->turn, "turn");
    colli_code_vec(c, &motion->pivot, "pivot");
}

static void code_traits(codec *c, call_question *q)
{
    colli_code_vec(c, &q->collider.front, "front");
    colli_code_word(c, &q->collider.layers, "layers");
    colli_code_word(c, &q->collider.material, "material");
    colli_code_word(c, &q->collider.flags, "flags");
}

static void code_slide_options(codec *c, colli_slide_options *options)
{
    colli_code_vec(c, &options->velocity, "velocity");
    colli_code_float(c, &options->skin, "skin");
    colli_code_word(c, &options->flags, "flags");
}

static void code_character_options(codec *c, colli_character_options *options)
{
    colli_code_vec(c, &options->up, "up");
    colli_code_float(c, &options->max_slope, "max_slope");
    colli_code_float(c, &options->step_height, "step_height");
    colli_code_float(c, &options->snap_distance, "snap_distance");
    colli_code_float(c, &options->skin, "skin");
    colli_code_word(c, &options->layers, "layers");
}

static void code_parts(codec *c, call_question *q, uint32_t parts)
{
    if (parts & ASKS_ID) colli_code_id(c, &q->id, "id");
    if (parts & ASKS_CHARACTER) colli_code_word(c, &q->character_number, "character");
    if (parts & ASKS_SHAPE) code_shape(c, &q->shape, q->points);
    if (parts & ASKS_FROM) colli_code_vec(c, &q->from, "from");
    if (parts & ASKS_MOVE) colli_code_vec(c, &q->move, "move");
    if (parts & ASKS_FILTER) code_filter(c, q);
    if (parts & ASKS_WORD) colli_code_word(c, &q->word, "word");
    if (parts & ASKS_GEOMETRY) colli_code_word(c, &q->geometry_number, "geometry");
    if (parts & ASKS_PLACEMENT) code_placement(c, &q->collider.placement);
    if (parts & ASKS_TRAITS) code_traits(c, q);
    if (parts & ASKS_MOTION) code_motion(c, &q->motion);
    if (parts & ASKS_SLIDE_OPTIONS) code_slide_options(c, &q->slide_options);
    if (parts & ASKS_CHARACTER_OPTIONS) code_character_options(c, &q->character_options);
    for (size_t i = 0; parts & ASKS_STATE && i < COUNT_OF(q->state.words); i++)
        colli_code_word(c, &q->state.words[i], "state");
}

/* The fields that came after the first version, at the end of a payload. */
static void code_later_parts(codec *c, call_question *q, uint32_t parts)
{
    if (!codec_has_more(c)) return;
    if (parts & ASKS_TRAITS) {
        colli_code_vec(c, &q->collider.surface_velocity, "surface_velocity");
        colli_code_word(c, &q->collider.conveyor_materials, "conveyor_materials");
    }
    if (parts & ASKS_SLIDE_OPTIONS) {
        colli_code_float(c, &q->slide_options.restitution, "restitution");
        colli_code_float(c, &q->slide_options.friction, "friction");
        colli_code_float(c, &q->slide_options.rest_speed, "rest_speed");
    }
    if (parts & ASKS_CHARACTER_OPTIONS) {
        colli_code_word(c, &q->character_options.flags, "flags");
        colli_code_word(c, &q->character_options.strength, "strength");
        colli_code_word(c, &q->character_options.no_walk_materials, "no_walk_materials");
        colli_code_word(c, &q->character_options.no_step_materials, "no_step_materials");
    }
}

void colli_code_question(codec *c, void *subject)
{
    call_question *q = subject;
    uint32_t kind = (uint32_t)q->kind;
    colli_code_word(c, &kind, "kind");
    q->kind = kind < CALL_KINDS ? (call_kind)kind : CALL_NONE;
    const call_form *form = colli_call_form(q->kind);
    code_parts(c, q, form->parts);
    for (uint32_t i = 0; i < form->number_count; i++) colli_code_float(c, &q->numbers[i], "number");
    code_later_parts(c, q, form->parts);
}

void colli_code_old_collider(codec *c, void *subject)
{
    stored_history *past = &((call_question *)subject)->past;
    code_parts(c, subject, ASKS_ID | ASKS_MOVE | ASKS_COLLIDER);
    code_later_parts(c, subject, ASKS_TRAITS);
    if (!codec_has_more(c)) return;
    colli_code_word(c, &past->is_body, "is_body");
    colli_code_word(c, &past->teleported, "teleported");
    colli_code_count(c, &past->count, STORED_PLACING_WORDS, HISTORY_LENGTH, "count");
    for (uint32_t i = 0; i < past->count; i++) {
        colli_code_word(c, &past->ago[i], "ago");
        colli_code_word(c, &past->flags[i], "flags");
        code_placement(c, &past->from[i]);
    }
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

static void code_hits(codec *c, colli_hit *hits, uint32_t *count, uint32_t most, const char *name)
{
    colli_code_count(c, count, STORED_HIT_WORDS, most, "count");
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

void colli_code_old_character(codec *c, void *subject)
{
    call_question *q = subject;
    code_parts(c, q, ASKS_STATE | colli_call_form(CALL_CHARACTER_CREATE)->parts);
    code_report(c, q->report);
    code_later_parts(c, q, ASKS_CHARACTER_OPTIONS);
    if (codec_has_more(c)) code_parts(c, q, ASKS_GEOMETRY);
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
    if (parts & GIVES_SLIDE) {
        colli_code_vec(c, &a->to, "to");
        colli_code_vec(c, &a->slide.velocity, "velocity");
        colli_code_vec(c, &a->slide.push, "push");
        code_hits(c, a->slide.contacts, &a->slide.contact_count, COLLI_MAX_CONTACTS, "contacts");
    }
}
