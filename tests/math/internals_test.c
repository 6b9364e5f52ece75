/* The arithmetic that the other modules build on. */
#include "math/frame.h"
#include "math/lanes.h"
#include "math/triangles.h"
#include "support/check.h"

TEST(trigonometry_agrees_with_the_c_library)
{
    rng r = {1};
    for (int i = 0; i < 20000; i++) {
        float reach = i % 2 ? 7 : 5000, angle = random_between(&r, -reach, reach), sine, cosine;
        colli_sin_cos(angle, &sine, &cosine);
        assert_near(sine, sin((double)angle), 2e-7);
        assert_near(cosine, cos((double)angle), 2e-7);
        vec3 p = random_point(&r, reach);
        assert_near(colli_angle_of(p.x, p.y), atan2((double)p.y, (double)p.x), 5e-7);
    }
    assert_near(colli_angle_of(0, 0), 0, 0);
}

TEST(the_soft_square_root_has_the_bits_of_the_hard_one)
{
    /* Closely around 1 and 2, since only the exponent's lowest bit matters, and a few of each size.
     */
    for (uint32_t bits = 0; bits <= 0x7f800000u;
         bits += bits >> 24 == 0x3f || bits >> 23 == 0x80 ? 7 : 4099) {
        float value = bits_float(bits);
        assert_int_equal(float_bits(colli_soft_sqrt(value)),
                         float_bits((float)sqrt((double)value)));
    }
    assert_true(isnan(colli_soft_sqrt(-1)) && isinf(colli_soft_sqrt(INFINITY)));
    assert_int_equal(float_bits(colli_soft_sqrt(-0.0f)), float_bits(-0.0f));
}

TEST(unit_vectors_of_any_length)
{
    const float sizes[] = {0x1p-140f, 0x1p-70f, 1, 0x1p70f, 0x1p125f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        assert_vec_near(colli_unit(v_scale(v_make(3, 0, -4), sizes[i])), 0.6, 0, -0.8, 1e-7);
    assert_vec_near(colli_unit(v_splat(0)), 0, 0, 0, 0);
    rng r = {2};
    for (int i = 0; i < 1000; i++) {
        vec3 unit = i < 3 ? v_on_axis(i, 1) : random_direction(&r);
        assert_near(v_dot(unit, colli_perpendicular(unit)), 0, 2e-7);
        assert_near(v_length(colli_perpendicular(unit)), 1, 2e-7);
    }
}

static vec3 extent_of_corners(const frame *f, vec3 half, vec3 (*map)(const frame *, vec3))
{
    vec3 extent = v_splat(0);
    for (int i = 0; i < 4; i++) {
        vec3 corner = v_mul(half, v_make(i & 1 ? -1 : 1, i & 2 ? -1 : 1, 1));
        extent = v_max(extent, v_abs(map(f, corner)));
    }
    return extent;
}

TEST(frames_keep_normals_square_and_boxes_tight)
{
    rng r = {3};
    for (int i = 0; i < 500; i++) {
        frame f;
        colli_transform t = {.rotation = random_rotation(&r), .scale = {2, -0.5f, 1}};
        assert_int_equal(colli_read_frame(i ? &t : NULL, &f), COLLI_OK);
        vec3 normal = random_direction(&r), half = v_abs(random_point(&r, 2));
        vec3 tangent = colli_frame_to_world(&f, colli_perpendicular(normal));
        assert_near(v_dot(colli_frame_normal(&f, normal), tangent), 0, 3e-6);
        assert_true(v_dot(colli_frame_normal(&f, normal), colli_frame_to_world(&f, normal)) > 0);
        vec3 out = extent_of_corners(&f, half, colli_frame_to_world);
        vec3 in = extent_of_corners(&f, half, colli_frame_to_local);
        assert_vec_near(colli_frame_half_to_world(&f, half), out.x, out.y, out.z, 1e-5);
        assert_vec_near(colli_frame_half_to_local(&f, half), in.x, in.y, in.z, 1e-5);
    }
}

static void assert_lane_is(f4 lanes, int lane, float expected)
{
    float values[4];
    f4_store(values, lanes);
    if (isnan(expected)) assert_true(isnan(values[lane]));
    else assert_int_equal(float_bits(values[lane]), float_bits(expected));
}

TEST(lanes_give_the_bits_of_plain_floats)
{
    const float values[] = {0, -0.0f, 1, -3, 0.1f, 1e30f, INFINITY, -INFINITY, NAN};
    const size_t count = COUNT_OF(values);
    for (size_t i = 0; i < 4 * count * count; i++) {
        int lane = (int)(i % 4);
        float a = values[i / 4 % count], b = values[i / 4 / count], row[4] = {NAN, NAN, NAN, NAN};
        row[lane] = a;
        f4 x = f4_load(row), y = f4_splat(b);
        assert_lane_is(f4_make(row[0], row[1], row[2], row[3]), lane, a);
        assert_lane_is(f4_add(x, y), lane, a + b);
        assert_lane_is(f4_sub(x, y), lane, a - b);
        assert_lane_is(f4_mul(x, y), lane, a * b);
        assert_lane_is(f4_div(x, y), lane, a / b);
        assert_lane_is(f4_abs(x), lane, fabsf(a));
        assert_lane_is(f4_min(x, y), lane, a < b ? a : b);
        assert_lane_is(f4_max(x, y), lane, a > b ? a : b);
        mask4 less = f4_less(x, y), at_least = f4_at_most(y, x);
        assert_lane_is(f4_select(less, y, x), lane, a < b ? b : a);
        assert_int_equal(mask4_bits(less), (a < b) << lane);
        assert_int_equal(mask4_bits(mask4_or(less, at_least)), !isunordered(a, b) << lane);
        assert_int_equal(mask4_bits(mask4_and(f4_at_most(x, y), at_least)), (a == b) << lane);
    }
    for (unsigned bits = 1; bits < 16; bits++)
        assert_int_equal(1u << first_lane(bits), bits & (0u - bits));
}

static const float padded[4][4] = {{0, 0, 0, NAN}, {1, 0, 0, NAN}, {0, 2, 0, NAN}, {NAN}};

static colli_triangles one_triangle(const void *indices, uint32_t index_size)
{
    return (colli_triangles){padded, indices, 4, sizeof *padded, 1, index_size, {0}};
}

TEST(triangles_are_read_with_any_indices)
{
    const uint16_t narrow[] = {0, 1, 2};
    const uint32_t wide[] = {0, 1, 2};
    const colli_triangles given[] = {one_triangle(NULL, 0), one_triangle(narrow, 2),
                                     one_triangle(wide, 0)};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        colli_triangles t;
        assert_int_equal(colli_read_triangles(&given[i], &t), COLLI_OK);
        assert_vec_near(triangles_corner(&t, 0, 2), 0, 2, 0, 0);
    }
}

TEST(bad_triangles_are_named)
{
    const struct {
        colli_triangles given;
        colli_status status;
    } rows[] = {{one_triangle((const uint32_t[]){0, 1, 3}, 4), COLLI_ERROR_NOT_FINITE},
                {one_triangle((const uint32_t[]){0, 1, 4}, 4), COLLI_ERROR_INDEX},
                {one_triangle(NULL, 3), COLLI_ERROR_OPTION},
                {{.vertex_stride = 8}, COLLI_ERROR_OPTION},
                {{.reserved = {0, 1}}, COLLI_ERROR_OPTION},
                {{.triangle_count = 1}, COLLI_ERROR_NULL},
                {{.triangle_count = COLLI_MAX_TRIANGLES + 1}, COLLI_ERROR_LIMIT}};
    colli_triangles t;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(colli_read_triangles(&rows[i].given, &t), rows[i].status);
    assert_int_equal(colli_read_triangles(NULL, &t), COLLI_ERROR_NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(the_soft_square_root_has_the_bits_of_the_hard_one),
        cmocka_unit_test(unit_vectors_of_any_length),
        cmocka_unit_test(frames_keep_normals_square_and_boxes_tight),
        cmocka_unit_test(lanes_give_the_bits_of_plain_floats),
        cmocka_unit_test(triangles_are_read_with_any_indices),
        cmocka_unit_test(bad_triangles_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
