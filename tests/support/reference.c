#include "support/reference.h"

#include "judge/vec.h"

#include <colli/mesh.h>

static vec widen(colli_vec3 v) { return (vec){v.x, v.y, v.z}; }
static vec each(vec a, vec b) { return (vec){a.x * b.x, a.y * b.y, a.z * b.z}; }

/* `way` is 1, or -1 to turn back. */
static vec rotate(colli_quat q, double way, vec v)
{
    vec axis = scale((vec){q.x, q.y, q.z}, way), first = cross(axis, v);
    double w = q.w, squared = dot(axis, axis) + w * w;
    return squared > 0 ? along(v, along(cross(axis, first), first, w), 2 / squared) : v;
}

static vec shape_support(const colli_shape *shape, vec d)
{
    vec half = widen(shape->half), best = {0, copysign(half.y, d.y), 0};
    switch (shape->kind) {
    case COLLI_SHAPE_SPHERE: return scale(unit(d), half.x);
    case COLLI_SHAPE_CAPSULE:
        return along((vec){0, copysign(half.y - half.x, d.y), 0}, unit(d), half.x);
    case COLLI_SHAPE_BOX: return (vec){copysign(half.x, d.x), best.y, copysign(half.z, d.z)};
    case COLLI_SHAPE_CYLINDER: return along(best, unit((vec){d.x, 0, d.z}), half.x);
    case COLLI_SHAPE_ELLIPSOID: return each(half, unit(each(half, d)));
    default:
        for (uint32_t i = 0; i < shape->point_count; i++) {
            vec p = widen(((const colli_vec3 *)shape->points)[i]);
            if (!i || dot(p, d) > dot(best, d)) best = p;
        }
        return best;
    }
}

static vec support(const reference *s, vec d)
{
    const colli_transform *t = &s->placement;
    vec size = t->scale.x != 0 ? widen(t->scale) : (vec){1, 1, 1};
    vec own = rotate(s->shape.rotation, -1, each(size, rotate(t->rotation, -1, d)));
    vec p = rotate(s->shape.rotation, 1, shape_support(&s->shape, own));
    p = along(rotate(t->rotation, 1, each(size, p)), widen(t->position), 1);
    return along(p, widen(s->sweep), dot(widen(s->sweep), d) > 0);
}

static vec lowest_difference(const reference *a, const reference *b, vec n)
{
    return along(support(a, scale(n, -1)), support(b, n), -1);
}

static double gap_along(const reference *a, const reference *b, vec n)
{
    return dot(lowest_difference(a, b, n), unit(n));
}

reference reference_at(const colli_shape *shape, colli_vec3 position)
{
    return (reference){.shape = *shape, .placement.position = position};
}

reference reference_point(colli_vec3 position)
{
    return (reference){.shape = colli_shape_sphere(0), .placement.position = position};
}

double reference_gap(const reference *a, const reference *b, colli_vec3 normal)
{
    return gap_along(a, b, widen(normal));
}

/* The gap is a concave function of the normal within the unit ball, so the ellipsoid method finds
 * its maximum. */
double reference_distance(const reference *a, const reference *b)
{
    vec n = {0.1, 0.2, 0.3}, axes[3] = {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    double best = 0;
    for (int round = 0; round < 400; round++) {
        vec uphill = scale(n, -1);
        if (dot(n, n) <= 1) {
            uphill = lowest_difference(a, b, n);
            best = fmax(best, dot(uphill, unit(n)));
        }
        vec u = unit((vec){dot(axes[0], uphill), dot(axes[1], uphill), dot(axes[2], uphill)});
        vec reach = along(along(scale(axes[0], u.x), axes[1], u.y), axes[2], u.z);
        const double parts[3] = {u.x, u.y, u.z}, wider = sqrt(9.0 / 8);
        n = along(n, reach, 0.25);
        for (int i = 0; i < 3; i++)
            axes[i] = along(scale(axes[i], wider), reach, (0.75 - wider) * parts[i]);
    }
    return best;
}

double reference_depth(const reference *a, const reference *b)
{
    rng r = {7};
    vec best = {0, 1, 0};
    double widest = gap_along(a, b, best), stride = 0.3;
    for (int round = 0; round < 600; round++) {
        vec n = widen(random_direction(&r));
        if (round >= 200) n = unit(along(best, n, stride *= 0.98));
        double gap = gap_along(a, b, n);
        if (gap > widest) widest = gap, best = n;
    }
    return -widest;
}

static float random_size(rng *r, bool square)
{
    return square ? 0.25f * (float)(1 + random_below(r, 4)) : random_between(r, 0.05f, 1);
}

void random_shape(rng *r, uint32_t kind, bool square, test_shape *made)
{
    float x = random_size(r, square), y = random_size(r, square), z = random_size(r, square);
    if (kind == COLLI_SHAPE_CAPSULE) x *= 0.5f, y = x + 0.5f * y;
    made->shape = colli_shape_make(kind, x, y, z);
    if (kind >= COLLI_SHAPE_TRIANGLE) {
        hull_box(made->shape.half, made);
        if (!square) made->shape.point_count = 4 + random_below(r, 13);
        for (int i = 0; i < 16 && !square; i++) made->points[i] = random_point(r, 0.7f);
        if (kind == COLLI_SHAPE_TRIANGLE) made->shape = colli_shape_triangle(made->points);
    }
    if (!square) made->shape.rotation = random_rotation(r);
}

void hull_box(colli_vec3 half, test_shape *made)
{
    for (int i = 0; i < 8; i++)
        made->points[i] = colli_vec3_make(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                          i & 4 ? half.z : -half.z);
    made->shape = colli_shape_hull(made->points, 8, 0);
}

colli_geometry *mesh_box(colli_vec3 centre, colli_vec3 half)
{
    static const uint32_t indices[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    test_shape box;
    hull_box(half, &box);
    for (int i = 0; i < 8; i++) box.points[i] = colli_vec3_add(box.points[i], centre);
    colli_triangles triangles = {box.points, indices, .vertex_count = 8, .triangle_count = 12};
    colli_geometry *mesh;
    assert_int_equal(colli_mesh_create(&triangles, NULL, NULL, &mesh), COLLI_OK);
    return mesh;
}

colli_id add_collider(colli_world *world, colli_collider collider)
{
    colli_id id;
    assert_int_equal(colli_world_add(world, &collider, &id), COLLI_OK);
    return id;
}
