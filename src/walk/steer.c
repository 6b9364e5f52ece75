/* Steering: turning a wish along the contacts. Floors change the body's height and never its
 * heading. Each steep contact acts as a vertical wall, so the walker follows a cliff and does not
 * climb it. */
#include "walk/steer.h"

#define MAX_WALLS 16

/* Horizontal unit normals. */
typedef struct wall_list {
    vec3 normals[MAX_WALLS];
    uint32_t count;
} wall_list;

static void add_wall(const walker *w, wall_list *walls, vec3 normal)
{
    const vec3 across = horizontal(w, normal);
    const float squared = v_length_squared(across);
    if (squared > CONE_GIVE * CONE_GIVE && walls->count < MAX_WALLS)
        walls->normals[walls->count++] = v_scale(across, 1 / sqrtf(squared));
}

/* Adds a vertical wall along the line where the surface `c` meets the ground `below`. */
static void add_wall_on(const walker *w, wall_list *walls, const contact *c, const contact *below)
{
    const float weight = -up_cosine(w, c) / up_cosine(w, below);
    add_wall(w, walls, v_along(c->separation.normal, below->separation.normal, weight));
}

/* An overhang and a surface below the body form a wedge. Add a wall across each wedge. */
static void add_wedge_walls(const walker *w, wall_list *walls, const contact *overhang)
{
    for (uint32_t i = 0; i < w->mover.contacts.count; i++) {
        const contact *below = &w->mover.contacts.list[i];
        if (up_cosine(w, below) > VERTICAL_COSINE) add_wall_on(w, walls, overhang, below);
    }
}

static vec3 turn_along_walls(const walker *w, vec3 wish, bool on_floor, bool follow_down)
{
    wall_list walls;
    walls.count = 0;
    for (uint32_t i = 0; i < w->mover.contacts.count; i++) {
        const contact *c = &w->mover.contacts.list[i];
        if (is_floor(w, c)) continue;
        const bool forms_wedge = on_floor && up_cosine(w, c) < -CONE_GIVE_STRICT;
        if (forms_wedge) add_wedge_walls(w, &walls, c);
        /* A walker that follows the floor down needs only the wedge's walls. One more wall for the
         * overhang itself would keep it out of a tunnel that slopes down. */
        if (!forms_wedge || !follow_down) add_wall(w, &walls, c->separation.normal);
    }
    return colli_cone_project(walls.normals, walls.count, wish, mover_give(&w->mover));
}

/* A second try, for when the walls seem to leave no way at all. It ignores walls that are more than
 * a skin away, which may let the body slip between two posts. It also allows for the slope of the
 * ground. */
static vec3 squeeze_between_walls(const walker *w, vec3 wish, const contact *ground)
{
    const mover *m = &w->mover;
    wall_list walls;
    walls.count = 0;
    for (uint32_t i = 0; i < m->contacts.count; i++) {
        const contact *c = &m->contacts.list[i];
        const bool has_room =
            c->separation.gap > (1 + SWEEP_TOLERANCE) * m->skin && !came_from_sweep(m, c);
        if (!is_floor(w, c) && !has_room) add_wall_on(w, &walls, c, ground);
    }
    return colli_cone_project(walls.normals, walls.count, wish, mover_give(m));
}

/* Two steep faces can form a V-shaped gully. If the bottom of the gully is no steeper than a floor,
 * the walker may walk along it. */
static bool follow_gully(const walker *w, vec3 wish, const contact *a, const contact *b,
                         steered_move *way)
{
    const vec3 sides[2] = {a->separation.normal, b->separation.normal};
    if (f_max(up_cosine(w, a), up_cosine(w, b)) >= w->limits.slope_cosine) return false;
    const vec3 downhill = colli_cone_project(sides, 2, v_neg(w->mover.up), CONE_GIVE_STRICT);
    if (v_is_zero(downhill) || v_length(downhill) > w->limits.slope_sine) return false;
    const vec3 across = horizontal(w, downhill);
    const vec3 move = v_scale(downhill, v_dot(across, wish) / v_length_squared(across));
    if (!v_equal(colli_mover_project(&w->mover, move), move)) return false;
    *way = (steered_move){horizontal(w, move), height_of(w, move), NULL};
    return true;
}

static NO_INLINE bool follow_any_gully(const walker *w, vec3 wish, steered_move *way)
{
    const contact *list = w->mover.contacts.list;
    for (uint32_t i = 1; i < w->mover.contacts.count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (follow_gully(w, wish, &list[i], &list[j], way)) return true;
    return false;
}

steered_move colli_steer(const walker *w, vec3 wish, bool follow_down)
{
    const contact_list *contacts = &w->mover.contacts;
    uint32_t floors = 0;
    const contact *ground = NULL;
    for (const contact *c = contacts->list; c < contacts->list + contacts->count; c++)
        if (is_floor(w, c)) ground = c, floors++;

    steered_move way = {wish, floors && follow_down ? -FLT_MAX : 0, NULL};
    float slack = 0; /* how far the turned wish may still point into a wall */
    if (floors < contacts->count) {
        way.wish = turn_along_walls(w, wish, floors > 0, follow_down);
        if (floors == 1 && follow_down && v_is_zero(way.wish))
            way.wish = squeeze_between_walls(w, wish, ground);
        if (!floors && follow_down && v_is_zero(way.wish) && follow_any_gully(w, wish, &way))
            return way;
        slack = 0.5f * mover_give(&w->mover) * v_l1_norm(way.wish);
    }

    /* Find the lowest rise that keeps the body out of every contact. Only a floor may lift it. */
    for (uint32_t i = 0; i < contacts->count; i++) {
        const contact *c = &contacts->list[i];
        const float cosine = up_cosine(w, c), into = -v_dot(c->separation.normal, way.wish);
        if (cosine <= CONE_GIVE_STRICT) continue;
        const float rise = (is_floor(w, c) ? into : f_min(into - slack, 0)) / cosine;
        if (rise > way.rise) way.rise = rise, way.ramp = c;
    }
    return way;
}

float colli_ramp_fraction(const walker *w, const steered_move *way)
{
    if (way->rise <= 0) return 1;
    /* Never split a small rise, or a slope of tiny triangles would need many sweeps. */
    const float small_rise = f_max(0.25f * w->limits.step_height, 4 * w->mover.skin);
    if (!way->ramp || way->rise <= small_rise) return 1;
    const float to_top = top_of(w, way->ramp) + w->mover.skin - feet_height(w);
    return f_min(f_max(to_top, small_rise) / way->rise, 1);
}

void colli_note_blockers(walker *w, vec3 move)
{
    for (uint32_t i = 0; i < w->mover.contacts.count; i++) {
        const contact *c = &w->mover.contacts.list[i];
        if (is_floor(w, c) || v_dot(c->separation.normal, move) >= 0) continue;
        *(is_ceiling(w, c) ? &w->last_ceiling : &w->last_wall) = (blocker){true, w->mover.at, *c};
    }
}
