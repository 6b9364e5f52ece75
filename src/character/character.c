/* The end of any move of a character, whether its own or a push. */
#include "character/character.h"

void colli_publish_position(colli_character *c)
{
    report_pose(&c->reporter, &c->body);
    if (!c->body.collider || c->is_isolated) return;
    colli_body_update_collider(&c->body);
    collider *carrier = (collider *)colli_world_find(c->body.world, c->carrier.id);
    if (carrier) carrier->was_stood_on = true;
}

void colli_end_move(colli_character *c)
{
    if (c->body.world->trigger_count) colli_cross_triggers(&c->triggers, &c->body);
    colli_body_end_move(&c->body);
    /* These have not left the contacts as a search would find them. */
    if (c->crush.crushed || may_have_loads(c)) c->body.knows_contacts = false;
    colli_publish_position(c);
}
