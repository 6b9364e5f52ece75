/* Getting out of ground that the game has edited.
 *
 * Terrain is a sheet of triangles, so a contact cannot tell which side is out. A body that was
 * above the sheet at its last move belongs above it. That place is found by lowering it from the
 * top. */
#include "character/terrain.h"

typedef struct terrain_view {
    world_view view;
    vec3 up;
    float top;  /* of the terrain's bounds */
    bool alone; /* The view has only the terrain, or else everything but the terrain. */
} terrain_view;

static bool is_terrain(const collider *c, vec3 up)
{
    return is_editable(c) && c->geometry->type->kind == COLLI_GEOMETRY_HEIGHTFIELD &&
           v_dot(c->as.place.axes[1], up) * c->as.place.scale.y > 0;
}

static void visit_part(const world_view *view, uint32_t slot, vec3 origin, visitor *v)
{
    terrain_view *t = (terrain_view *)view;
    const collider *c = &view->world->colliders[slot];
    if (is_terrain(c, t->up) != t->alone) return;
    const vec3 low = v_mul(v_sub(c->bounds.min, origin), t->up),
               high = v_mul(v_sub(c->bounds.max, origin), t->up);
    t->top = f_max(t->top, v_dot(v_max(low, high), v_splat(1)));
    if (v->meet) colli_collider_visit(view->world, slot, origin, v);
}

void colli_rise_with_terrain(body *b, crush_state *crush, colli_id carrier)
{
    mover *m = &b->walker.mover;
    const bool was_under = b->state.went_under, drops = m->passes_one_way;
    terrain_view t = {b->view, m->up, feet_height(&b->walker), true};
    visitor near = colli_body_visitor(m, m->at, m->at, m->skin);
    t.view.take = visit_part;
    colli_world_each(&t.view, m->origin, &near, NULL);
    const float height = t.top - feet_height(&b->walker) + m->skin;
    float fraction;
    contact hit;
    colli_body_use_scene(b, &t.view.base);
    m->passes_one_way = false;
    colli_mover_sweep(m, v_along(m->at, m->up, height), v_scale(m->up, -height), &fraction, &hit);
    m->passes_one_way = drops;
    const float depth = height * (1 - fraction);
    b->state.went_under = depth > (1 - CRAMPED_GAP) * m->skin;

    /* A body that has only come near may have come from below, through a hole. */
    const bool rises =
        b->state.went_under && !was_under && !(drops && !v_is_zero(hit.with.piece.front)) &&
        (id_of(b, &hit) == carrier ||
         colli_body_meets(b->world, m, collider_of(b, &hit), m->at, m->at, CRAMPED_GAP * m->skin));
    if (rises) {
        t.alone = b->state.went_under = false;
        if (mover_reach(m, m->at, v_scale(m->up, depth)) < 1)
            *crush = (crush_state){true, false, id_of(b, &hit), m->up};
        else m->at = v_along(m->at, m->up, depth);
        mark_path(&b->walker);
    }
    colli_body_use_scene(b, NULL);
}

void colli_escape_voxels(body *b, crush_state *crush, vec3 start)
{
    const colli_geometry *crusher = b->world->colliders[slot_of(crush->crusher)].geometry;
    if (!crusher || crusher->type->kind != COLLI_GEOMETRY_VOXELS) return;
    crush_state any_side = {.crushed = true};
    colli_go_back(&b->walker, start, &b->walker.progress);
    colli_escape(b, &any_side, start, 4 * v_largest(b->walker.mover.half));
    crush->crushed = any_side.crushed;
}
