/* What fills the level at a point. */
#include "brush/brush.h"

typedef struct contents_probe {
    visitor base;
    uint32_t found;
} contents_probe;

/* Allows for rounding, so that a point between two flush brushes is never in empty space. */
static bool brush_holds(const convex *solid, vec3 point)
{
    if (solid->kind == CONVEX_ALIGNED_BOX) return true; /* the visit has tested the bounds */
    vec3 local = v_sub(point, solid->centre);
    float slack = SWEPT_BOX_SLACK * (v_max_norm(point) + v_max_norm(local));
    for (uint32_t i = 0; i < solid->plane_count; i++)
        if (plane_distance(solid->planes[i], local) > slack) return false;
    return true;
}

static void contents_meet(visitor *self, piece *p)
{
    if (brush_holds(&p->solid, self->from)) ((contents_probe *)self)->found |= p->name.material;
}

colli_status colli_brush_contents(const colli_geometry *geometry, const colli_transform *placement,
                                  colli_vec3_in point, uint32_t *contents)
{
    if (!geometry) return COLLI_ERROR_NULL;
    if (geometry->type->kind != COLLI_GEOMETRY_BRUSH) return COLLI_ERROR_KIND;
    contents_probe probe = {.base = {.meet = contents_meet}};
    TRY(colli_transform_to_local(placement, point, &probe.base.from));
    colli_brush_visit((const brush_level *)geometry, UINT32_MAX, false, &probe.base);
    if (contents) *contents = probe.found;
    return probe.found ? COLLI_HIT : COLLI_MISS;
}
