/* A call as plain data, which the recorder and the replay both use: its arguments are its question,
 * and its results its answer. */
#ifndef COLLI_SRC_CALL_H
#define COLLI_SRC_CALL_H

#include "world/history.h"
#include "world/observer.h"

#include <colli/character.h>

/* The parts of a call, in the order that they are stored, and then those of its answer. */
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
    ASKS_TRAITS = 1 << 9, /* the rest of a collider */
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

/* A collider's history, with each time as so many placements ago. */
typedef struct stored_history {
    uint32_t is_body, count, teleported; /* the last is one more than that, or zero */
    uint32_t ago[HISTORY_LENGTH], flags[HISTORY_LENGTH];
    colli_transform from[HISTORY_LENGTH];
    uint32_t forgotten; /* as `teleported`, for the latest placement that it has forgotten */
    uint32_t needs_update;
    uint32_t owner; /* the number of a body's character plus one; zero in older recordings */
} stored_history;

typedef struct call_question {
    call_kind kind;
    uint32_t word;
    float numbers[3];
    colli_id id;
    uint32_t character_number, geometry_number; /* each counts from 1 */
    colli_shape shape;                          /* of no kind if there is none */
    vec3 from, move;
    colli_filter filter; /* also that of a slide's or a character's options */
    uint32_t has_accept;
    colli_collider collider; /* has every call's geometry and placement; its shape is above */
    colli_motion motion;
    colli_slide_options slide_options;
    colli_character_options character_options;
    colli_character_state state;
    colli_character_motion character_motion;
    uint32_t since; /* A moment is stored as MOMENT_BIT plus so many placements ago. */
    stored_history past;
    colli_character_report *report; /* of a character that was there before the recording */
    vec3 *points; /* while reading: room for as many of the shape's as the payload can hold */
} call_question;

typedef struct call_answer {
    call_kind kind;
    colli_status status;
    colli_id id;
    vec3 to;
    uint32_t own_part;
    uint32_t count; /* of `items` */
    void *items;    /* hits or pairs. While reading: room for twice the payload's bytes. */
    colli_hit hit;
    colli_slide_result slide;
    colli_character_report report;
} call_answer;

#endif
