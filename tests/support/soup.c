#include "support/soup.h"

#include <math.h>

colli_geometry *soup_mesh(const colli_vec3 *corners, uint32_t count,
                          const colli_mesh_options *options)
{
    colli_triangles triangles = {
        .vertices = corners, .vertex_count = 3 * count, .triangle_count = count};
    colli_geometry *mesh = NULL;
    assert_int_equal(colli_mesh_create(&triangles, options, NULL, &mesh), COLLI_OK);
    return mesh;
}

void soup_scatter(rng *r, colli_vec3 centre, float reach, colli_vec3 *corners, uint32_t count)
{
    for (colli_vec3 *c = corners; c < corners + 3 * (size_t)count; c += 3) {
        colli_vec3 middle = colli_vec3_add(centre, random_point(r, reach));
        float size = reach * (random_below(r, 30) ? 0.1f : 0.8f);
        for (int i = 0; i < 3; i++) c[i] = colli_vec3_add(middle, random_point(r, size));
        uint32_t oddity = random_below(r, 20);
        if (oddity < 4) c[1].y = c[2].y = c[0].y;
        if (oddity == 4 || oddity == 5) c[2] = c[0];
        if (oddity == 5) c[1] = c[0];
    }
}

static double volume_of(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static void difference(colli_vec3 a, colli_vec3 b, double out[3])
{
    out[0] = (double)a.x - (double)b.x;
    out[1] = (double)a.y - (double)b.y;
    out[2] = (double)a.z - (double)b.z;
}

double soup_ray(const colli_vec3 *corners, uint32_t count, colli_vec3 from, colli_vec3 move,
                double inset)
{
    double first = 2, back[3], ab[3], ac[3], start[3];
    difference(colli_vec3_make(0, 0, 0), move, back);
    for (const colli_vec3 *c = corners; c < corners + 3 * (size_t)count; c += 3) {
        difference(c[1], c[0], ab);
        difference(c[2], c[0], ac);
        difference(from, c[0], start);
        double whole = volume_of(back, ab, ac), t = volume_of(start, ab, ac) / whole;
        double u = volume_of(back, start, ac) / whole, v = volume_of(back, ab, start) / whole;
        if (u >= inset && v >= inset && 1 - u - v >= inset && t >= 0 && t <= 1 && t < first)
            first = t;
    }
    return first;
}

colli_shape soup_body(rng *r, float size)
{
    uint32_t kind = random_below(r, 4);
    colli_shape body = kind == 0   ? colli_shape_sphere(size)
                       : kind == 1 ? colli_shape_capsule(size, 4 * size)
                                   : colli_shape_box(size, 2 * size, 0.5f * size);
    if (kind == 3) body.rotation = random_rotation(r);
    return body;
}

static uint32_t casts_agree(colli_status a, colli_status b, const colli_hit hits[2], double slack)
{
    assert_true(a >= 0);
    assert_int_equal(a, b);
    if (a != COLLI_HIT) return 0;
    assert_near(hits[0].fraction, hits[1].fraction, slack);
    assert_near(hits[0].distance, hits[1].distance, slack);
    return 1;
}

uint32_t assert_geometries_agree(const colli_geometry *a, const colli_geometry *b, uint32_t rounds,
                                 double tolerance)
{
    colli_aabb box;
    assert_int_equal(colli_geometry_bounds(a, NULL, &box), COLLI_OK);
    colli_vec3 half = colli_vec3_scale(colli_vec3_sub(box.max, box.min), 0.5f);
    colli_vec3 centre = colli_vec3_add(box.min, half);
    rng r = {77};
    uint32_t found = 0;
    for (uint32_t i = 0; i < rounds; i++) {
        colli_vec3 from = random_point(&r, 1.2f);
        from = colli_vec3_add(
            centre, colli_vec3_make(from.x * half.x, from.y * (half.y + 1), from.z * half.z));
        float length = i % 3 ? 2 * (half.x + half.z) + 1 : 1;
        colli_vec3 move = colli_vec3_scale(random_direction(&r), length);
        if (i % 7 == 0) move.x = 0;
        if (i % 5 == 0) move.z = 0;
        if (i % 4 == 0) move.y *= 0.05f;
        colli_shape body = soup_body(&r, 0.3f);
        colli_hit h[2];
        double slack = tolerance / (double)length;
        found += casts_agree(colli_geometry_ray(a, NULL, &from, &move, NULL, h),
                             colli_geometry_ray(b, NULL, &from, &move, NULL, h + 1), h, slack);
        found +=
            casts_agree(colli_geometry_sweep(a, NULL, &body, &from, &move, NULL, h),
                        colli_geometry_sweep(b, NULL, &body, &from, &move, NULL, h + 1), h, slack);
        found += casts_agree(colli_geometry_closest(a, NULL, &body, &from, 2, NULL, h),
                             colli_geometry_closest(b, NULL, &body, &from, 2, NULL, h + 1), h,
                             tolerance);
        assert_int_equal(colli_geometry_overlap(a, NULL, &body, &from, NULL, NULL, 0),
                         colli_geometry_overlap(b, NULL, &body, &from, NULL, NULL, 0));
    }
    return found;
}
