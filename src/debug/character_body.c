/* Draws a character. */
#include "character/character.h"
#include "debug/canvas.h"

colli_status colli_debug_character(const colli_character *character, const colli_pen *pen)
{
    canvas c;
    if (!character) return COLLI_ERROR_NULL;
    const colli_character_report *report = colli_character_get_report(character);
    const body *b = &character->body;
    TRY(colli_canvas_start(&c, pen, NULL, COLLI_COLOUR_CHARACTER));
    if (report->flags & (COLLI_ON_GROUND | COLLI_ON_STEEP))
        colli_debug_hit(b->world, &report->ground, pen);
    if (report->flags & COLLI_ON_WALL) colli_debug_hit(b->world, &report->wall, pen);
    if (report->flags & COLLI_ON_CEILING) colli_debug_hit(b->world, &report->ceiling, pen);
    c.place.origin = report->position;
    for (uint32_t i = 0; i < b->walker.mover.part_count; i++)
        colli_canvas_solid(&c, &b->walker.mover.parts[i]);

    /* Draw the velocity's direction and each contact's normal, from the character's position. */
    c.place.origin = v_splat(0);
    const float length = c.pen.normal_length;
    if (length > 0 && !v_is_zero(report->velocity))
        colli_canvas_line(&c, report->position,
                          v_along(report->position, colli_unit(report->velocity), 2 * length));
    for (uint32_t i = 0; length > 0 && i < report->contact_count; i++)
        colli_canvas_line(&c, report->position,
                          v_along(report->position, report->contacts[i].normal, length));
    return COLLI_OK;
}
