/* The public calls on geometry that do not visit its pieces. */
#include "geometry/geometry.h"

void colli_geometry_destroy(colli_geometry *geometry)
{
    if (geometry) geometry->type->destroy(geometry);
}

colli_status colli_geometry_kind(const colli_geometry *geometry)
{
    return geometry ? geometry->type->kind : COLLI_ERROR_NULL;
}

colli_status colli_geometry_bounds(const colli_geometry *geometry, const colli_transform *placement,
                                   colli_aabb *bounds)
{
    frame place;
    if (!geometry || !bounds) return COLLI_ERROR_NULL;
    TRY(colli_read_frame(placement, &place));
    return colli_place_bounds(&geometry->bounds, &place, bounds);
}
