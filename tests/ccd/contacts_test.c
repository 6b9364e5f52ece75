/* Contacts that are built to be exact, and random motion judged by distances in long doubles. */
#include "support/check.h"

#include <colli/ccd.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct motion {
    bool edges;
    double from[12], to[12];
} motion;

typedef long double real;

static colli_status ask(const motion *m, double gap, double *time)
{
    return (m->edges ? colli_ccd_edge_edge_double : colli_ccd_vertex_face_double)(m->from, m->to,
                                                                                  gap, time);
}

static colli_status ask_floats(const motion *m, float gap, colli_hit *hit)
{
    float from[12], to[12];
    for (int i = 0; i < 12; i++) from[i] = (float)m->from[i], to[i] = (float)m->to[i];
    return (m->edges ? colli_ccd_edge_edge : colli_ccd_vertex_face)(from, to, gap, hit);
}

/* The squared length of p[0] + u p[1] + v p[2]. */
static real squared_at(real p[3][3], real u, real v)
{
    real sum = 0;
    for (int k = 0; k < 3; k++) {
        real x = p[0][k] + u * p[1][k] + v * p[2][k];
        sum += x * x;
    }
    return sum;
}

static real product(const real *a, const real *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* The least along a line of parameters, where the squared length is a parabola. */
static real least_between(real p[3][3], real u, real v, real du, real dv)
{
    real start[3], step[3];
    for (int k = 0; k < 3; k++) {
        start[k] = p[0][k] + u * p[1][k] + v * p[2][k];
        step[k] = du * p[1][k] + dv * p[2][k];
    }
    real size = product(step, step),
         s = size > 0 ? fminl(fmaxl(-product(start, step) / size, 0), 1) : 0;
    return squared_at(p, u + s * du, v + s * dv);
}

static double distance_at(const motion *m, double time)
{
    real p[3][3];
    for (int k = 0; k < 3; k++) {
        real x[4];
        for (int i = 0; i < 4; i++)
            x[i] = m->from[3 * i + k] * (1.0L - time) + m->to[3 * i + k] * (real)time;
        p[0][k] = x[0] - x[m->edges ? 2 : 1];
        p[1][k] = m->edges ? x[1] - x[0] : x[1] - x[2];
        p[2][k] = x[m->edges ? 2 : 1] - x[3];
    }
    real least = fminl(least_between(p, 0, 0, 1, 0), least_between(p, 0, 0, 0, 1));
    least = fminl(least, least_between(p, 1, 0, m->edges ? 0 : -1, 1));
    if (m->edges) least = fminl(least, least_between(p, 0, 1, 1, 0));
    real aa = product(p[1], p[1]), ab = product(p[1], p[2]), bb = product(p[2], p[2]);
    real pa = product(p[0], p[1]), pb = product(p[0], p[2]), whole = aa * bb - ab * ab;
    if (whole > 0) {
        real u = (pb * ab - pa * bb) / whole, v = (pa * ab - pb * aa) / whole;
        if (u > 0 && v > 0 && (m->edges ? u < 1 && v < 1 : u + v < 1))
            least = fminl(least, squared_at(p, u, v));
    }
    return (double)sqrtl(least);
}

static double whole_number(rng *r, uint32_t reach)
{
    return (double)random_below(r, 2 * reach + 1) - reach;
}

/* Two parts that meet at `time`, with no rounding. A small `reach` makes them parallel, coplanar,
 * collapsed or still most of the time; a large one fills the doubles, so that every step rounds. */
static motion exact_contact(rng *r, uint32_t reach, double time)
{
    motion m = {.edges = random_below(r, 2)};
    double u = random_below(r, 9) / 8.0, v = random_below(r, 9) / 8.0, at[4];
    if (!m.edges && u + v > 1) u = 1 - u, v = 1 - v;
    int flat = (int)random_below(r, 5);
    for (int k = 0; k < 3; k++) {
        for (int i = 1; i < 4; i++) at[i] = k == flat ? 0 : whole_number(r, reach);
        at[0] = at[1] + u * (at[2] - at[1]) + v * (at[3] - at[1]);
        if (m.edges) {
            double meet = at[2] + v * (at[3] - at[2]);
            at[0] = meet - u * at[1];
            at[1] += at[0];
        }
        for (int i = 0; i < 4; i++) {
            double speed = k == flat && i ? 0 : whole_number(r, reach);
            m.from[3 * i + k] = at[i] - time * speed;
            m.to[3 * i + k] = at[i] + (1 - time) * speed;
        }
    }
    return m;
}

/* Adds one axis to another and scales each by a power of two, which keeps a contact exact. */
static void distort(rng *r, motion *m, int least_power, uint32_t powers)
{
    double shear = whole_number(r, 3);
    int scales[3];
    for (int k = 0; k < 3; k++) scales[k] = least_power + (int)random_below(r, powers);
    for (int end = 0; end < 2; end++)
        for (int i = 0; i < 12; i += 3) {
            double *p = (end ? m->to : m->from) + i;
            p[0] += shear * p[1];
            for (int k = 0; k < 3; k++) p[k] = ldexp(p[k], scales[k]);
        }
}

TEST(no_exact_contact_is_missed_or_late)
{
    static const uint32_t reaches[] = {1, 2, 100, 1u << 30};
    rng r = {1};
    for (int i = 0; i < 60000; i++) {
        double contact = random_below(&r, 1025) / 1024.0, time = -1;
        if (i % 5 == 0) contact = random_below(&r, 3) / 2.0;
        motion m = exact_contact(&r, reaches[i % 4], contact);
        if (i % 3) distort(&r, &m, -9, 1);
        else distort(&r, &m, i % 9 ? -80 : -400, i % 9 ? 70 : 390);
        colli_status status = ask(&m, 0, &time);
        assert_between(time, 0, contact);
        assert_int_equal(status, time > 0 ? COLLI_HIT : COLLI_INSIDE);
    }
}

TEST(degenerate_contacts_are_not_early)
{
    rng r = {2};
    for (int i = 0; i < 10000; i++) {
        double contact = random_below(&r, 17) / 16.0, time = 0;
        motion m = exact_contact(&r, i % 2 ? 1 : 5, contact);
        colli_hit hit = {0};
        assert_true(ask(&m, 0, &time) > 0 && ask_floats(&m, 0, &hit) > 0);
        assert_between(hit.fraction, time - 1e-7, time);
        assert_near(colli_vec3_dot(hit.normal, hit.normal), 1, 1e-5);
        assert_near(hit.distance, distance_at(&m, time), 1e-6);
        assert_between(distance_at(&m, time), 0, 1e-6);
    }
}

TEST(random_motion_agrees_with_sampled_distances)
{
    rng r = {3};
    int hits = 0;
    for (int i = 0; i < 6000; i++) {
        motion m = {.edges = i % 2};
        for (int k = 0; k < 12; k++) {
            m.from[k] = k % 3 == 1 && i % 5 == 0 ? 0 : random_between(&r, -1, 1);
            m.to[k] = k % 3 == 1 && i % 5 == 0 ? 0 : random_between(&r, -1, 1);
        }
        double gap = i % 3 == 0 ? 0 : i % 3 == 1 ? 0.001f : 0.1f, time = 2;
        colli_status status = ask(&m, gap, &time);
        for (int step = 0; step <= 40 && step / 40.0 < time; step++)
            assert_true(distance_at(&m, step / 40.0) > gap);
        if (status == COLLI_INSIDE) assert_between(distance_at(&m, 0), 0, gap + 1e-12);
        if (status == COLLI_HIT) assert_near(distance_at(&m, time), gap, 1e-7);
        hits += status == COLLI_HIT;
    }
    assert_in_range(hits, 600, 3000);
}

static const motion falling_vertex = {
    false, {1, 3, 1, 0, 0, 0, 4, 0, 0, 0, 0, 4}, {1, -1, 1, 0, 0, 0, 4, 0, 0, 0, 0, 4}};

TEST(a_hit_is_described)
{
    colli_hit hit;
    assert_int_equal(ask_floats(&falling_vertex, 0, &hit), COLLI_HIT);
    assert_between(hit.fraction, 0.7499999, 0.75);
    assert_vec_near(hit.point, 1, 0, 1, 1e-6);
    assert_vec_near(hit.normal, 0, 1, 0, 1e-6);

    motion past_the_rim = falling_vertex;
    past_the_rim.from[0] = past_the_rim.to[0] = -0.3;
    assert_int_equal(ask_floats(&past_the_rim, 0.25f, &hit), COLLI_MISS);
    assert_int_equal(ask_floats(&past_the_rim, 0.5f, &hit), COLLI_HIT);
    assert_near(hit.fraction, 0.65, 1e-6);
    assert_near(hit.distance, 0.5, 1e-6);
    assert_vec_near(hit.point, 0, 0, 1, 1e-6);
    assert_vec_near(hit.normal, -0.6, 0.8, 0, 1e-6);
    assert_vec_near(hit.surface_normal, 0, 1, 0, 1e-6);
    assert_int_equal(ask_floats(&past_the_rim, 4, &hit), COLLI_INSIDE);
    assert_true(hit.flags == COLLI_HIT_INSIDE && hit.fraction == 0);

    motion edges = {
        true, {-1, -1, 2, 3, -1, 2, 0, 0, -1, 0, 0, 3}, {-1, 1, 2, 3, 1, 2, 0, -2, -1, 0, -2, 3}};
    assert_int_equal(ask_floats(&edges, 0, &hit), COLLI_HIT);
    assert_near(hit.fraction, 0.25, 1e-6);
    assert_vec_near(hit.point, 0, -0.5, 2, 1e-6);
    assert_vec_near(hit.normal, 0, -1, 0, 1e-6);
    assert_int_equal(ask_floats(&edges, 0, NULL), COLLI_HIT);
    assert_int_equal(ask(&edges, 0, NULL), COLLI_HIT);
}

/* Some would take a million steps of a still plane. */
TEST(narrow_misses_are_told_from_contacts)
{
    for (int power = 20; power <= 42; power++) {
        double lift = ldexp(1, -power);
        motion turning = {false,
                          {1, lift, 1, 0, 0, 0, 4, 0, 0, 0, 0, 4},
                          {1, 1 + lift, 1, 0, 0, 0, 4, 4, 0, 0, 0, 4}};
        assert_int_equal(ask(&turning, 0, NULL), COLLI_MISS);
        assert_int_equal(ask(&turning, lift / 4, NULL), COLLI_MISS);
        motion flat = {false,
                       {1, 0, -lift, 0, 0, 0, 4, 0, 0, 0, 0, 4},
                       {1, 0, 0.5 - lift, 0, 0, 0, 4, 0, 2, 0, 0, 4}};
        assert_int_equal(ask(&flat, 0, NULL), COLLI_MISS);
        motion parallel = {true,
                           {-3, lift - 3, 0, -2, lift - 2, 0, 0, 0, 0, 1, 1, 0},
                           {3, 3 + lift, 0, 4, 4 + lift, 0, 0, 0, 0, 1, 1, 0}};
        assert_int_equal(ask(&parallel, 0, NULL), COLLI_MISS);
        assert_int_equal(ask(&parallel, lift, NULL), COLLI_HIT);
    }
}

TEST(bad_input_is_named_and_leaves_the_output)
{
    static const double bad[] = {NAN, INFINITY, -INFINITY, -2e9};
    colli_hit hit = {.fraction = 7};
    double time = 7;
    for (int i = 0; i < 4 * 50; i++) {
        motion m = falling_vertex;
        m.edges = i % 2;
        int place = i / 2 % 25;
        double gap = 0, *number = place < 12   ? m.from + place
                                  : place < 24 ? m.to + (place - 12)
                                               : &gap;
        *number = bad[i / 50];
        colli_status why = i / 50 < 3 ? COLLI_ERROR_NOT_FINITE : COLLI_ERROR_LIMIT;
        assert_int_equal(ask(&m, gap, &time), why);
        assert_int_equal(ask_floats(&m, (float)gap, &hit), why);
    }
    assert_int_equal(ask(&falling_vertex, -1, &time), COLLI_ERROR_NEGATIVE);
    const double *points = falling_vertex.from;
    assert_int_equal(colli_ccd_vertex_face(NULL, points, 0, &hit), COLLI_ERROR_NULL);
    assert_int_equal(colli_ccd_edge_edge(points, NULL, 0, &hit), COLLI_ERROR_NULL);
    assert_int_equal(colli_ccd_vertex_face_double(NULL, points, 0, &time), COLLI_ERROR_NULL);
    assert_int_equal(colli_ccd_edge_edge_double(points, NULL, 0, &time), COLLI_ERROR_NULL);
    assert_true(time == 7 && hit.fraction == 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_exact_contact_is_missed_or_late),
        cmocka_unit_test(degenerate_contacts_are_not_early),
        cmocka_unit_test(random_motion_agrees_with_sampled_distances),
        cmocka_unit_test(a_hit_is_described),
        cmocka_unit_test(narrow_misses_are_told_from_contacts),
        cmocka_unit_test(bad_input_is_named_and_leaves_the_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
