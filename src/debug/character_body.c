/* Draws a character. */
#include "character/character.h"
#include "debug/canvas.h"

colli_status colli_debug_character(const colli_character *character, const colli_pen *pen)
{
    canvas c;
    if (!character) return COLLI_ERROR_NULL;
    const colli_character_report *report = &character->report;
    TRY(colli_canvas_start(&c, pen, NULL, COLLI_COLOUR_CHARACTER));
    if (report->flags & (COLLI_ON_GROUND | COLLI_ON_STEEP))
        colli_debug_hit(character->world, &report->ground, pen);
    if (report->flags & COLLI_ON_WALL) colli_debug_hit(character->world, &report->wall, pen);
    if (report->flags & COLLI_ON_CEILING) colli_debug_hit(character->world, &report->ceiling, pen);
    c.place.origin = report->position;
    colli_canvas_solid(&c, &character->mover.body);
    return COLLI_OK;
}
