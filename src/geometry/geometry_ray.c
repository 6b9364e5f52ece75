/* A ray at placed geometry, by the geometry's own method where it has one. */
#include "geometry/search.h"

static NO_INLINE colli_status ray_at_pieces(const colli_geometry *geometry, const frame *place,
                                            const local_ray *ray, colli_hit *hit)
{
    query q;
    colli_query_ray(&q, ray->from, ray->move);
    q.limit = ray->limit;
    colli_filter filter = {.skip_materials = ray->skip_materials, .flags = COLLI_FILTER_ANY};
    placed_geometry placed = colli_placed_geometry(geometry, place);
    return colli_search(&placed.base, &q, &filter, hit);
}

static void turn_hit_to_world(const frame *place, colli_hit *hit)
{
    vec3 way_out = colli_frame_to_world(place, v_scale(hit->normal, hit->distance));
    hit->point = colli_frame_to_world(place, hit->point);
    hit->normal = colli_frame_normal(place, hit->normal);
    hit->surface_normal = colli_frame_normal(place, hit->surface_normal);
    hit->distance = v_dot(way_out, hit->normal);
}

colli_status colli_placed_ray(const colli_geometry *geometry, const frame *place,
                              const local_ray *ray, colli_hit *hit)
{
    if (!geometry->type->ray) return ray_at_pieces(geometry, place, ray, hit);
    if (place->plain && v_is_zero(place->origin)) return geometry->type->ray(geometry, ray, hit);
    local_ray local = *ray;
    local.from = v_sub(ray->from, place->origin);
    if (!place->plain) {
        local.from = colli_frame_to_local(place, local.from);
        local.move = colli_frame_to_local(place, ray->move);
    }
    colli_status status = geometry->type->ray(geometry, &local, hit);
    if (status <= 0 || !hit) return status;
    if (!place->plain) turn_hit_to_world(place, hit);
    hit->point = v_add(hit->point, place->origin);
    return status;
}
