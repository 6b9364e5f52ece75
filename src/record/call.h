/* A public call as plain data, shared by the recorder and the replay. The call's arguments are its
 * "question", and its results are its "answer". */
#ifndef COLLI_SRC_CALL_H
#define COLLI_SRC_CALL_H

#include "world/history.h"
#include "world/observer.h"

#include <colli/character.h>

/* ASKS_ bits name a call's arguments, in stored order. GIVES_ bits name its results. */
enum {
    ASKS_ID = 1 << 0,
    ASKS_CHARACTER = 1 << 1,
    ASKS_SHAPE = 1 << 2,
    ASKS_FROM = 1 << 3,
    ASKS_MOVE = 1 << 4,
    ASKS_FILTER = 1 << 5,
    ASKS_WORD = 1 << 6,
    ASKS_GEOMETRY = 1 << 7,
    ASKS_PLACEMENT = 1 << 8,
    ASKS_TRAITS = 1 << 9, /* a collider's other fields, such as its layers and material */
    ASKS_MOTION = 1 << 10,
    ASKS_SLIDE_OPTIONS = 1 << 11,
    ASKS_CHARACTER_OPTIONS = 1 << 12,
    ASKS_STATE = 1 << 13,
    ASKS_CHARACTER_MOTION = 1 << 14,
    ASKS_SINCE = 1 << 15,
    ASKS_COLLIDER = ASKS_SHAPE | ASKS_GEOMETRY | ASKS_PLACEMENT | ASKS_TRAITS,
    GIVES_ID = 1 << 16,
    GIVES_HIT = 1 << 17,
    GIVES_HITS = 1 << 18,
    GIVES_PAIRS = 1 << 19,
    GIVES_SLIDE = 1 << 20,
    GIVES_REPORT = 1 << 21,
    GIVES_OWN_PART = 1 << 22,
    GIVES_TO = 1 << 23
};

typedef struct call_form {
    const char *name;
    uint32_t parts;
    uint32_t number_count;
} call_form;

const call_form *colli_call_form(call_kind kind);

/* A collider's history. Each time is stored as an age: the number of placements since. */
typedef struct stored_history {
    uint32_t is_body, count;
    uint32_t teleported; /* the age of the latest teleport, plus one; or zero */
    uint32_t ago[HISTORY_LENGTH], flags[HISTORY_LENGTH];
    colli_transform from[HISTORY_LENGTH];
    uint32_t forgotten; /* the age of the latest placement no longer kept, plus one; or zero */
    uint32_t needs_update;
    uint32_t owner; /* the number of a body's character plus one; zero in older recordings */
} stored_history;

typedef struct call_question {
    call_kind kind;
    uint32_t word; /* the call's flags, or its capacity */
    float numbers[3];
    colli_id id;
    uint32_t character_number, geometry_number; /* each counts from 1 */
    colli_shape shape;                          /* its kind is zero if the call has no shape */
    vec3 from, move;
    colli_filter filter; /* also holds the filter from a slide's or a character's options */
    uint32_t has_accept;
    colli_collider collider; /* holds any call's geometry and placement, but not its shape */
    colli_motion motion;
    colli_slide_options slide_options;
    colli_character_options character_options;
    colli_character_state state;
    colli_character_motion character_motion;
    uint32_t since; /* a moment, stored as MOMENT_BIT plus its age in placements */
    stored_history past;
    colli_character_report *report; /* only for a character that predates the recording */
    vec3 *points; /* while reading: a buffer for the shape's points, as large as the payload */
} call_question;

typedef struct call_answer {
    call_kind kind;
    colli_status status;
    colli_id id;
    vec3 to;
    uint32_t own_part;
    uint32_t count; /* of `items` */
    void *items;    /* hits or pairs; while reading, a buffer twice as large as the payload */
    colli_hit hit;
    colli_slide_result slide;
    colli_character_report report;
} call_answer;

#endif
