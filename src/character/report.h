/* What the game is told. Only report.c writes a report, and no rule reads one. */
#ifndef COLLI_SRC_REPORT_H
#define COLLI_SRC_REPORT_H

#include "character/triggers.h"
#include "character/velocity.h"

typedef struct reporter {
    colli_character_report report;
    bool more_contacts;
} reporter;

static inline void forget_contacts(reporter *r) { r->report.contact_count = r->more_contacts = 0; }

/* Lists one contact, or all that a move presses on. `closing` is a distance, which the end of the
 * move turns into a speed. */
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

static inline void report_speeds(reporter *r, const flight_state *flight)
{
    r->report.velocity = flight->velocity;
    r->report.rise_speed = flight->rise_speed;
}

static inline void report_teleport(reporter *r) { r->report.flags = 0; }
void colli_report_shift(reporter *r, vec3 offset);

#endif
