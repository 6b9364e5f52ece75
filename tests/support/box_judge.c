#include "support/box_judge.h"

#include <math.h>

colli_obb plain_box(float x, float y, float z, float half_x, float half_y, float half_z)
{
    return (colli_obb){{x, y, z}, {half_x, half_y, half_z}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

colli_obb random_box(rng *r, float reach, float least_half, float most_half)
{
    colli_transform place = {.position = random_point(r, reach)};
    place.rotation = random_rotation(r);
    place.scale.x = random_between(r, least_half, most_half);
    place.scale.y = random_between(r, least_half, most_half);
    place.scale.z = random_between(r, least_half, most_half);
    colli_obb box;
    assert_int_equal(colli_obb_from_aabb(&(colli_aabb){{-1, -1, -1}, {1, 1, 1}}, &place, &box), 0);
    return box;
}

static void widen(colli_vec3 v, double factor, double wide[3])
{
    wide[0] = factor * v.x;
    wide[1] = factor * v.y;
    wide[2] = factor * v.z;
}

static void cross(const double a[3], const double b[3], double product[3])
{
    for (int k = 0; k < 3; k++)
        product[k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void scale_and_turn(const colli_transform *t, double v[3])
{
    double scale[3], axis[3] = {t->rotation.x, t->rotation.y, t->rotation.z}, once[3], twice[3];
    widen(t->scale, 1, scale);
    for (int k = 0; k < 3 && dot(scale, scale) > 0; k++) v[k] *= scale[k];
    cross(axis, v, once);
    cross(axis, once, twice);
    for (int k = 0; k < 3; k++) v[k] += 2 * (t->rotation.w * once[k] + twice[k]);
}

judged_box judge_box(const colli_obb *box, double grow, const colli_transform *placement)
{
    judged_box judged;
    double half[3], position[3];
    widen(box->half, 1, half);
    widen(box->centre, 1, judged.centre);
    for (int k = 0; k < 3; k++) widen(box->axes[k], half[k] + grow, judged.edges[k]);
    if (!placement) return judged;
    widen(placement->position, 1, position);
    scale_and_turn(placement, judged.centre);
    for (int k = 0; k < 3; k++) {
        scale_and_turn(placement, judged.edges[k]);
        judged.centre[k] += position[k];
    }
    return judged;
}

/* Clips the segment in the box's own coordinates, where the box is the cube from -1 to 1. */
static bool passes_through(const judged_box *box, const double from[3], const double to[3])
{
    double enter = 0, leave = 1;
    for (int k = 0; k < 3; k++) {
        double normal[3];
        cross(box->edges[(k + 1) % 3], box->edges[(k + 2) % 3], normal);
        double unit = dot(normal, box->edges[k]), middle = dot(normal, box->centre);
        double a = (dot(normal, from) - middle) / unit, b = (dot(normal, to) - middle) / unit;
        if (fmin(a, b) > 1 || fmax(a, b) < -1) return false;
        if (fabs(a) > 1) enter = fmax(enter, (copysign(1, a) - a) / (b - a));
        if (fabs(b) > 1) leave = fmin(leave, (copysign(1, b) - a) / (b - a));
    }
    return enter <= leave;
}

bool judged_segment_meets(const judged_box *box, colli_vec3 from, colli_vec3 move)
{
    double start[3], end[3];
    widen(from, 1, start);
    widen(colli_vec3_add(from, move), 1, end);
    return passes_through(box, start, end);
}

bool judged_box_holds(const judged_box *box, colli_vec3 point)
{
    return judged_segment_meets(box, point, colli_vec3_make(0, 0, 0));
}

static void corner_of(const judged_box *box, int index, double corner[3])
{
    for (int k = 0; k < 3; k++) {
        corner[k] = box->centre[k];
        for (int e = 0; e < 3; e++) corner[k] += (index >> e & 1 ? 1 : -1) * box->edges[e][k];
    }
}

/* Tests the segments of each box against the other box. A segment joins two corners whose indices
 * differ in the bit `step`, so a step of zero tests the corners alone. */
static bool some_segment_meets(const judged_box *a, const judged_box *b, int step)
{
    for (int i = 0; i < 16; i++) {
        double from[3], to[3];
        corner_of(i < 8 ? a : b, i % 8, from);
        corner_of(i < 8 ? a : b, i % 8 ^ step, to);
        if (passes_through(i < 8 ? b : a, from, to)) return true;
    }
    return false;
}

bool judged_corner_held(const judged_box *a, const judged_box *b)
{
    return some_segment_meets(a, b, 0);
}

bool judged_boxes_touch(const judged_box *a, const judged_box *b)
{
    return some_segment_meets(a, b, 1) || some_segment_meets(a, b, 2) ||
           some_segment_meets(a, b, 4);
}

colli_vec3 *append_box_triangles(colli_vec3 *vertices, colli_obb box)
{
    static const char order[] = "046062137175015054267273023031457476";
    colli_vec3 corners[8];
    assert_int_equal(colli_obb_corners(&box, corners), COLLI_OK);
    for (int i = 0; i < 36; i++) *vertices++ = corners[order[i] - '0'];
    return vertices;
}
