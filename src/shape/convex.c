/* One convex solid: reading it from the caller, placing it, and finding its support points. */
#include "shape/convex.h"

#include "shape/kinds.h"

colli_status colli_convex_check_kind(const convex *solid)
{
    return class_of(solid)->support ? COLLI_OK : check_general_shapes();
}

static colli_status read_points(const colli_shape *shape, convex *solid)
{
    TRY(check_general_shapes());
    if (!shape->points) return COLLI_ERROR_NULL;
    if (shape->point_count > COLLI_MAX_HULL_POINTS) return COLLI_ERROR_LIMIT;
    if (!shape->point_count || (shape->kind == COLLI_SHAPE_TRIANGLE && shape->point_count != 3))
        return COLLI_ERROR_DEGENERATE;
    if (shape->point_stride && shape->point_stride < sizeof(vec3)) return COLLI_ERROR_OPTION;
    *solid = aligned_box(v_splat(0), v_splat(1));
    solid->kind = shape->kind == COLLI_SHAPE_HULL ? CONVEX_HULL : CONVEX_TRIANGLE;
    solid->points = shape->points;
    solid->point_count = (uint16_t)shape->point_count;
    solid->point_stride = shape->point_stride ? shape->point_stride : (uint32_t)sizeof(vec3);
    for (uint32_t i = 0; i < shape->point_count; i++) {
        TRY(check_vec(hull_point(solid, i)));
        if (solid->kind == CONVEX_TRIANGLE) solid->axes[i] = hull_point(solid, i);
    }
    return COLLI_OK;
}

static colli_status read_unturned(const colli_shape *shape, convex *solid)
{
    vec3 half = shape->half;
    switch (shape->kind) {
    case COLLI_SHAPE_SPHERE: half = v_splat(half.x); break;
    case COLLI_SHAPE_CAPSULE:
    case COLLI_SHAPE_CYLINDER: half.z = half.x; break;
    case COLLI_SHAPE_BOX:
    case COLLI_SHAPE_ELLIPSOID: break;
    case COLLI_SHAPE_TRIANGLE:
    case COLLI_SHAPE_HULL: return read_points(shape, solid);
    default: return COLLI_ERROR_KIND;
    }
    TRY(check_size(half.x));
    TRY(check_size(half.y));
    TRY(check_size(half.z));
    if (shape->kind == COLLI_SHAPE_SPHERE || shape->kind == COLLI_SHAPE_CAPSULE) {
        if (half.y < half.x) return COLLI_ERROR_NEGATIVE;
        *solid = (convex){.kind = CONVEX_ROUND, .radius = half.x};
        solid->axes[1].y = half.y - half.x;
        return COLLI_OK;
    }
    *solid = (convex){.kind = CONVEX_ALIGNED_BOX};
    solid->axes[0].x = half.x, solid->axes[1].y = half.y, solid->axes[2].z = half.z;
    if (shape->kind == COLLI_SHAPE_CYLINDER) solid->kind = CONVEX_CYLINDER;
    if (shape->kind == COLLI_SHAPE_ELLIPSOID) solid->kind = CONVEX_ELLIPSOID;
    return colli_convex_check_kind(solid);
}

colli_status colli_read_shape(const colli_shape *shape, convex *solid)
{
    if (!shape) return COLLI_ERROR_NULL;
    TRY(CHECK_RESERVED(shape));
    TRY(read_unturned(shape, solid));
    if (v_is_zero(v_load(&shape->rotation))) return check_float(shape->rotation.w);
    colli_quat q;
    TRY(colli_read_quat(&shape->rotation, &q));
    frame turn = {.scale = {1, 1, 1}};
    colli_quat_axes(q, turn.axes);
    colli_convex_turn(solid, &turn);
    return COLLI_OK;
}

static bool lies_on_an_axis(vec3 a) { return (a.x != 0) + (a.y != 0) + (a.z != 0) <= 1; }

void colli_convex_turn(convex *solid, const frame *f)
{
    if (f->plain) return;
    vec3 *axes = solid->axes, stretch = v_abs(f->scale);
    if (solid->kind == CONVEX_ROUND && v_is_zero(axes[1]) &&
        v_smallest(stretch) < v_largest(stretch)) {
        *solid = aligned_box(solid->centre, v_splat(solid->radius));
        solid->kind = CONVEX_ELLIPSOID;
    }
    solid->radius *= v_largest(stretch);
    solid->centre = colli_frame_to_world(f, solid->centre);
    for (int i = 0; i < 3; i++) axes[i] = colli_frame_to_world(f, axes[i]);
    solid->planes = NULL;
    solid->plane_count = 0;
    if (solid->kind != CONVEX_ALIGNED_BOX && solid->kind != CONVEX_BOX) return;
    solid->kind = CONVEX_BOX;
    if (lies_on_an_axis(axes[0]) && lies_on_an_axis(axes[1]) && lies_on_an_axis(axes[2]))
        *solid = aligned_box(solid->centre, box_reach(axes));
}

vec3 colli_convex_support(const convex *solid, vec3 direction)
{
    vec3 point = v_add(solid->centre, colli_convex_core_support(solid, direction));
    return solid->kind == CONVEX_ROUND ? v_along(point, colli_unit(direction), solid->radius)
                                       : point;
}

float colli_convex_extent(const convex *solid, vec3 direction)
{
    float core =
        v_dot(v_add(solid->centre, colli_convex_core_support(solid, direction)), direction);
    return solid->kind == CONVEX_ROUND ? core + solid->radius * v_length(direction) : core;
}

/* The solid's bounds, relative to its centre. */
static colli_aabb own_bounds(const convex *solid)
{
    const vec3 *axes = solid->axes;
    if (is_simple_body(solid) || solid->kind == CONVEX_BOX) {
        vec3 half = v_grow(box_reach(axes), solid->radius);
        return (colli_aabb){v_neg(half), half};
    }
    float ends[6];
    for (int i = 0; i < 6; i++)
        ends[i] = v_at(colli_convex_core_support(solid, v_on_axis(i % 3, i < 3 ? -1 : 1)), i % 3);
    return (colli_aabb){v_load(ends), v_load(ends + 3)};
}

colli_aabb colli_convex_bounds(const convex *solid)
{
    colli_aabb own = own_bounds(solid);
    return (colli_aabb){v_add(own.min, solid->centre), v_add(own.max, solid->centre)};
}

float colli_convex_size(const convex *solid)
{
    colli_aabb own = own_bounds(solid);
    return v_largest(v_max(v_neg(own.min), own.max));
}

/* A hull that is thinner than this fraction of its length counts as flat. */
#define FLAT_HULL 1e-4f

/* Measures a hull's thickness across the plane of three points that lie far apart. */
bool colli_hull_has_volume(const convex *hull)
{
    vec3 sides[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 1; i < hull->point_count; i++) {
            vec3 offset = v_sub(hull_point(hull, i), hull_point(hull, 0));
            if (side) offset = v_cross(offset, colli_unit(sides[0]));
            if (v_length(sides[side]) < v_length(offset)) sides[side] = offset;
        }
    const vec3 normal = axes_combine(hull->axes, colli_unit(sides[1]));
    return FLAT_HULL * v_length(sides[0]) <
           colli_convex_extent(hull, normal) + colli_convex_extent(hull, v_neg(normal));
}
