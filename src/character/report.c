#include "character/report.h"

#include "walk/ground.h"

/* Cosine: two contacts on one part, with normals this close, are listed once. */
#define SAME_CONTACT_COSINE 0.95f

void colli_report_begin(reporter *r, float dt, bool keeps_contacts)
{
    if (!keeps_contacts) forget_contacts(r);
    if (float_bits(dt) == float_bits(r->dt)) return;
    r->rate = colli_per_second(dt);
    for (uint32_t i = 0; i < r->report.contact_count; i++)
        r->report.contacts[i].speed *= r->dt * r->rate;
    r->dt = dt;
}

void colli_report_contact(reporter *r, const body *b, const contact *c, float closing)
{
    const piece_name *name = &c->with.piece.name;
    const vec3 normal = c->separation.normal;
    colli_contact *end = r->report.contacts + r->report.contact_count;
    for (const colli_contact *old = r->report.contacts; old < end; old++)
        if ((uint32_t)old->collider == name->collider && old->part == name->part &&
            v_dot(old->normal, normal) > SAME_CONTACT_COSINE)
            return;
    if (r->report.contact_count == COLLI_MAX_MOVE_CONTACTS) {
        r->more_contacts = true;
        return;
    }
    *end = (colli_contact){id_of(b, c), name->part, name->material, normal, closing * r->rate};
    r->report.contact_count++;
}

void colli_report_pressed(reporter *r, const body *b, vec3 move)
{
    const contact_list *contacts = &b->walker.mover.contacts;
    for (const contact *c = contacts->list; c < contacts->list + contacts->count; c++) {
        const float closing = -v_dot(c->separation.normal, move);
        if (closing > 0) colli_report_contact(r, b, c, closing);
    }
}

static void describe_contact(const body *b, vec3 at, const contact *c, colli_hit *hit)
{
    colli_mover_describe(&b->walker.mover, at, c, hit);
    hit->collider = id_of(b, c);
}

/* Describes the wall or ceiling that the body touches now, or else one that it met on the way. */
HOT_INLINE bool describe_side(const body *b, const contact *now, const blocker *earlier,
                              colli_hit *hit)
{
    if (now) describe_contact(b, b->walker.mover.at, now, hit);
    else if (earlier->was_hit) describe_contact(b, earlier->at, &earlier->contact, hit);
    return now || earlier->was_hit;
}

void colli_report_move(reporter *r, const body *b, vec3 move, const move_outcome *outcome)
{
    const walker *w = &b->walker;
    colli_character_report *report = &r->report;
    const bool grounded = b->state.grounded;
    const contact *ground = grounded ? outcome->ground : colli_steep_underfoot(w);
    const contact *wall = NULL, *ceiling = NULL;
    for (uint32_t i = 0; i < w->mover.contacts.count; i++) {
        const contact *c = &w->mover.contacts.list[i];
        const float closing = -v_dot(c->separation.normal, move);
        if (c == ground || closing > 0) colli_report_contact(r, b, c, f_max(closing, 0));
        if (c == ground || is_floor(w, c)) continue;
        /* Of several, name the one that the move presses on hardest. */
        const contact **side = is_ceiling(w, c) ? &ceiling : &wall;
        if (!*side || closing > -v_dot((*side)->separation.normal, move)) *side = c;
    }

    report->flags = grounded ? COLLI_ON_GROUND : ground ? COLLI_ON_STEEP : 0u;
    if (ground) describe_contact(b, w->mover.at, ground, &report->ground);
    if (describe_side(b, wall, &w->last_wall, &report->wall)) report->flags |= COLLI_ON_WALL;
    if (describe_side(b, ceiling, &w->last_ceiling, &report->ceiling))
        report->flags |= COLLI_ON_CEILING;
    if (r->more_contacts) report->flags |= COLLI_MORE_CONTACTS;
    if (outcome->crusher) report->flags |= COLLI_CRUSHED;
    report->crusher = outcome->crusher;
    report->stepped = w->progress.stepped;
    report->ground_velocity = outcome->ground_velocity;
    report->ground_turn = outcome->ground_turn;
    report->entered_count = report->left_count = 0;
}

bool colli_report_triggers(reporter *r, trigger_state *t, const body *b)
{
    id_set entered, left;
    colli_update_triggers(t, b, &entered, &left);
    memcpy(r->report.entered, entered.ids, sizeof entered.ids);
    memcpy(r->report.left, left.ids, sizeof left.ids);
    r->report.entered_count = entered.count;
    r->report.left_count = left.count;
    if (entered.overflowed || left.overflowed || t->inside.overflowed)
        r->report.flags |= COLLI_MORE_TRIGGERS;
    return entered.count || left.count;
}

void colli_report_footing(reporter *r, const body *b, colli_id ground)
{
    const vec3 up = b->state.form.up;
    r->report.flags = b->state.grounded ? COLLI_ON_GROUND : 0u;
    r->report.ground = (colli_hit){.collider = ground,
                                   .point = v_along(b->position, up, -b->state.footing_depth),
                                   .normal = up,
                                   .surface_normal = up};
    r->report.entered_count = r->report.left_count = 0;
    forget_contacts(r);
}

void colli_report_shift(reporter *r, vec3 offset)
{
    r->report.ground.point = v_add(r->report.ground.point, offset);
    r->report.wall.point = v_add(r->report.wall.point, offset);
    r->report.ceiling.point = v_add(r->report.ceiling.point, offset);
}
