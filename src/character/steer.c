/* Turns a level wish along the contacts. Floors set the height and never the heading; everything
 * else becomes a line on the map, and the wish is projected between those lines. */
#include "character/character.h"

#define MAX_LINES 16

typedef struct map_lines {
    vec3 normals[MAX_LINES];
    uint32_t count;
} map_lines;

static void add_line(map_lines *lines, vec3 level)
{
    float squared = v_dot(level, level);
    if (f_less(CONE_GIVE * CONE_GIVE, squared) && lines->count < MAX_LINES)
        lines->normals[lines->count++] = v_scale(level, 1 / sqrtf(squared));
}

/* A ceiling blocks where it closes in on what is below the body. */
static void add_ceiling_lines(const colli_character *c, const contact *ceiling, map_lines *lines)
{
    const contact_list *contacts = &c->mover.contacts;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *below = &contacts->list[i];
        float facing = uprightness(c, below);
        if (!f_less(PLUMB_COSINE, facing)) continue;
        add_line(lines, level_part(c, v_along(ceiling->separation.normal, below->separation.normal,
                                              -uprightness(c, ceiling) / facing)));
    }
}

/* Along the crease of two steep faces that hold the body, which their contours would close off. */
static bool follow_crease(const colli_character *c, vec3 wish, steered_move *way)
{
    const contact_list *contacts = &c->mover.contacts;
    vec3 along = colli_mover_project(&c->mover, v_along(wish, c->mover.up, -v_length(wish)));
    vec3 level = level_part(c, along);
    float run = v_dot(level, level), rise = height_of(c, along);
    if (contacts->count != 2 || !f_less(0, v_dot(level, wish)) ||
        f_less(c->slope_sine * c->slope_sine * (run + rise * rise), rise * rise))
        return false;
    float share = v_dot(level, wish) / run;
    *way = (steered_move){v_scale(level, share), rise * share, NULL};
    return true;
}

steered_move colli_steer(const colli_character *c, vec3 wish, bool follow_down)
{
    const contact_list *contacts = &c->mover.contacts;
    uint32_t floors = 0;
    for (uint32_t i = 0; i < contacts->count; i++) floors += is_floor(c, &contacts->list[i]);

    steered_move way = {wish, 0, NULL};
    if (floors < contacts->count) {
        map_lines lines;
        lines.count = 0;
        for (uint32_t i = 0; i < contacts->count; i++) {
            const contact *t = &contacts->list[i];
            if (is_floor(c, t)) continue;
            bool overhead = f_less(uprightness(c, t), -CONE_GIVE_STRICT);
            if (overhead && floors) add_ceiling_lines(c, t, &lines);
            if (!overhead || !floors || !follow_down)
                add_line(&lines, level_part(c, t->separation.normal));
        }
        way.level = colli_cone_project(lines.normals, lines.count, wish, mover_give(&c->mover));
        if (!floors && follow_down && v_is_zero(way.level) && follow_crease(c, wish, &way))
            return way;
    }

    if (floors && follow_down) way.rise = -FLT_MAX;
    float give = floors < contacts->count ? 0.5f * mover_give(&c->mover) * v_l1_norm(way.level) : 0;
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *t = &contacts->list[i];
        float facing = uprightness(c, t), into = -v_dot(t->separation.normal, way.level);
        if (!f_less(CONE_GIVE_STRICT, facing)) continue;
        /* What is steep lifts nothing, but keeps the body from following a floor down into it. */
        float rise = (is_floor(c, t) ? into : f_min(into - give, 0)) / facing;
        if (!f_less(way.rise, rise)) continue;
        way.rise = rise;
        way.ramp = t;
    }
    return way;
}

/* Near an edge, the plane that a growing box meets last need not be the one with the most room,
 * and only that one leaves open every way that draws no nearer. At a seam it can be a ghost, so it
 * is never taken for a floor. */
bool colli_steer_box(colli_character *c, vec3 wish, bool follow_down, steered_move *way)
{
    mover *m = &c->mover;

    if (m->body.kind != CONVEX_ALIGNED_BOX ||
        f_less(NEAR_STOP * NEAR_STOP * v_dot(wish, wish), v_dot(way->level, way->level)))
        return false;
    vec3 normals[COLLI_MAX_CONTACTS];
    const uint32_t count = m->contacts.count;
    bool changed = false;
    for (uint32_t i = 0; i < count; i++) {
        contact *t = &m->contacts.list[i];
        normals[i] = t->separation.normal;
        if (is_floor(c, t)) continue;
        separation widest = colli_box_widest(&m->body, m->at, &t->with.piece.solid, &t->with.face);
        if (!f_less(t->separation.gap * t->separation.stretch + 4 * m->noise, widest.gap) ||
            f_less(c->slope_cosine, height_of(c, widest.normal)))
            continue;
        t->separation.normal = widest.normal;
        changed = true;
    }
    if (!changed) return false;
    steered_move other = colli_steer(c, wish, follow_down);
    for (uint32_t i = 0; i < count; i++) m->contacts.list[i].separation.normal = normals[i];
    /* For less, it would only shuttle between the two opinions. */
    if (!f_less(0.25f * v_dot(wish, wish), v_dot(other.level, other.level))) return false;
    *way = other;
    return true;
}
