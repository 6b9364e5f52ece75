/* What the game is told. No rule reads a report. Only these functions, and a restore, write one. */
#ifndef COLLI_SRC_REPORT_H
#define COLLI_SRC_REPORT_H

#include "character/triggers.h"
#include "character/velocity.h"

typedef struct reporter {
    colli_character_report report;
    bool more_contacts;
    float dt, rate; /* of the present move, or else of the last one; and 1 / dt */
} reporter;

static inline void forget_contacts(reporter *r) { r->report.contact_count = r->more_contacts = 0; }

/* Lists one contact, or all that a move presses on. `closing` is the distance in one move. */
void colli_report_contact(reporter *r, const body *b, const contact *c, float closing);
void colli_report_pressed(reporter *r, const body *b, vec3 move);

/* Call this before the body's origin can change, since its contacts are relative to that. */
void colli_report_move(reporter *r, const body *b, vec3 move, const move_outcome *outcome);
/* Returns whether the body has entered or left any trigger. */
bool colli_report_triggers(reporter *r, trigger_state *t, const body *b);

static inline void report_pose(reporter *r, const body *b)
{
    r->report.position = b->position;
    r->report.yaw = b->state.form.yaw;
    r->report.body = b->collider;
}

/* Contacts that were listed before this move began took it to be as long as the last one. */
void colli_report_begin(reporter *r, float dt, bool keeps_contacts);

static inline void report_speeds(reporter *r, const flight_state *flight, vec3 up)
{
    r->report.velocity = flight->velocity;
    r->report.rise_speed = flight->rise_speed + v_dot(flight->drift, up);
}

static inline void report_teleport(reporter *r) { r->report.flags = 0; }
/* For a body whose footing was given to it: reports only that, and forgets the last move's events.
 */
void colli_report_footing(reporter *r, const body *b, colli_id ground);

void colli_report_shift(reporter *r, vec3 offset);

#endif
