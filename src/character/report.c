/* The contacts that a move reports. */
#include "character/character.h"

void colli_list_contact(colli_character *c, const contact *t, float closing)
{
    colli_character_report *report = &c->report;
    const piece_name *name = &t->with.piece.name;
    for (const colli_contact *old = report->contacts;
         old < report->contacts + report->contact_count; old++)
        if ((uint32_t)old->collider == name->collider && old->part == name->part &&
            f_less(SAME_WALL_COSINE, v_dot(old->normal, t->separation.normal)))
            return;
    if (report->contact_count == COLLI_MAX_MOVE_CONTACTS) {
        c->more_contacts = true;
        return;
    }
    report->contacts[report->contact_count++] = (colli_contact){.collider = id_of(c, t),
                                                                .part = name->part,
                                                                .material = name->material,
                                                                .normal = t->separation.normal,
                                                                .speed = closing};
}

void colli_list_contacts(colli_character *c)
{
    const contact_list *contacts = &c->mover.contacts;
    for (const contact *t = contacts->list; t < contacts->list + contacts->count; t++) {
        float closing = -v_dot(t->separation.normal, c->move.move);
        if (f_less(0, closing)) colli_list_contact(c, t, closing);
    }
}

void colli_note_sides(colli_character *c, vec3 move)
{
    for (uint32_t i = 0; i < c->mover.contacts.count; i++) {
        const contact *t = &c->mover.contacts.list[i];
        if (is_floor(c, t) || !f_less(v_dot(t->separation.normal, move), 0)) continue;
        c->sides[is_ceiling(c, t)] = (past_contact){true, c->mover.at, *t};
    }
}

void colli_describe_contact(const colli_character *c, vec3 at, const contact *t, colli_hit *hit)
{
    colli_mover_describe(&c->mover, at, t, hit);
    hit->collider = id_of(c, t);
}

/* A contact at the end of the move, or else one on the way. */
static uint32_t report_side(colli_character *c, const contact *last, const past_contact *earlier,
                            colli_hit *hit, uint32_t flag)
{
    if (last) colli_describe_contact(c, c->mover.at, last, hit);
    else if (earlier->happened) colli_describe_contact(c, earlier->at, &earlier->with, hit);
    else return 0;
    return flag;
}

void colli_report_contacts(colli_character *c, bool grounded)
{
    colli_character_report *report = &c->report;
    const vec3 move = c->move.move;
    const contact *under = c->move.flags & COLLI_MOVE_FLY ? NULL : colli_underfoot(c);
    const contact *sides[2] = {NULL, NULL};
    if (under && !grounded && (is_floor(c, under) || !f_less(PLUMB_COSINE, uprightness(c, under))))
        under = NULL;
    for (uint32_t i = 0; i < c->mover.contacts.count; i++) {
        const contact *t = &c->mover.contacts.list[i];
        float closing = -v_dot(t->separation.normal, move);
        if (t == under || f_less(0, closing)) colli_list_contact(c, t, f_max(closing, 0));
        if (t == under || is_floor(c, t)) continue;
        const contact **kind = &sides[is_ceiling(c, t)];
        if (!*kind || f_less(-closing, v_dot((*kind)->separation.normal, move))) *kind = t;
    }
    report->flags = grounded ? COLLI_ON_GROUND : under ? COLLI_ON_STEEP : 0u;
    report->flags |= report_side(c, sides[0], &c->sides[0], &report->wall, COLLI_ON_WALL);
    report->flags |= report_side(c, sides[1], &c->sides[1], &report->ceiling, COLLI_ON_CEILING);
    for (uint32_t i = 0; i < report->contact_count; i++) report->contacts[i].speed *= c->per_second;
    if (c->more_contacts) report->flags |= COLLI_MORE_CONTACTS;
    if (under) colli_describe_contact(c, c->mover.at, under, &report->ground);
    else if (grounded) colli_clear_hit(&report->ground);
}
