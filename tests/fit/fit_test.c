#include "support/box_judge.h"
#include "support/faulty_allocator.h"

#include <colli/fit.h>
#include <math.h>
#include <string.h>

enum { MOST_VERTICES = 3000, RING_STEPS = 20, TUBE_STEPS = 8 };

/* A mesh, and boxes that are known to lie in its solid. */
typedef struct figure {
    colli_vec3 vertices[MOST_VERTICES], *end;
    colli_obb cores[RING_STEPS];
    uint32_t core_count;
} figure;

static figure subject;

static void start_figure(void)
{
    subject.end = subject.vertices;
    subject.core_count = 0;
}

static void add_block(colli_obb box)
{
    subject.end = append_box_triangles(subject.end, box);
    subject.cores[subject.core_count++] = box;
}

static void make_blocks(uint64_t seed, int count)
{
    rng r = {seed};
    start_figure();
    for (int i = 0; i < count; i++) add_block(random_box(&r, 1, 0.1f, 0.9f));
}

static colli_vec3 ring_point(int around, int about, float tube)
{
    float u = (float)(around % RING_STEPS) * 6.2831853f / RING_STEPS;
    float v = (float)(about % TUBE_STEPS) * 6.2831853f / TUBE_STEPS, radius = 1 + tube * cosf(v);
    return colli_vec3_make(radius * cosf(u), tube * sinf(v), radius * sinf(u));
}

static void make_ring(void)
{
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    start_figure();
    for (int i = 0; i < RING_STEPS; i++) {
        for (int j = 0; j < 6 * TUBE_STEPS; j++)
            *subject.end++ = ring_point(i + steps[j % 6][0], j / 6 + steps[j % 6][1], 0.4f);
        colli_vec3 c = ring_point(i, 0, 0);
        subject.cores[subject.core_count++] = plain_box(c.x, c.y, c.z, 0.2f, 0.2f, 0.2f);
    }
}

static colli_triangles soup(void)
{
    uint32_t count = (uint32_t)(subject.end - subject.vertices);
    return (colli_triangles){
        .vertices = subject.vertices, .vertex_count = count, .triangle_count = count / 3};
}

static void assert_covered(const colli_geometry *set)
{
    rng r = {7};
    for (const colli_vec3 *c = subject.vertices; c < subject.end; c += 3) {
        for (int n = 0; n < 60; n++) {
            const colli_vec3 from = c[n % 3], far = c[(n + 2) % 3];
            float along = n < 3 ? 0 : random_between(&r, 0, 1),
                  in = n < 30 ? 0 : random_between(&r, 0, 1);
            colli_vec3 p = colli_vec3_along(from, colli_vec3_sub(c[(n + 1) % 3], from), along);
            p = colli_vec3_along(p, colli_vec3_sub(far, p), in);
            assert_int_equal(colli_boxset_contains(set, NULL, &p, NULL, 0), COLLI_HIT);
        }
    }
    for (uint32_t n = 0; n < 20000 && subject.core_count; n++) {
        const colli_obb *core = &subject.cores[n % subject.core_count];
        colli_vec3 u = random_point(&r, 1), p = core->centre;
        p = colli_vec3_along(p, core->axes[0], u.x * core->half.x);
        p = colli_vec3_along(p, core->axes[1], u.y * core->half.y);
        p = colli_vec3_along(p, core->axes[2], u.z * core->half.z);
        assert_int_equal(colli_boxset_contains(set, NULL, &p, NULL, 0), COLLI_HIT);
    }
}

typedef struct outcome {
    colli_fit_report report;
    colli_status count;
    colli_obb boxes[512];
} outcome;

static outcome judge_and_destroy(colli_geometry *set)
{
    colli_triangles triangles = soup();
    outcome o = {.count = 0};
    o.count = colli_boxset_boxes(set, o.boxes, 512);
    assert_covered(set);
    assert_int_equal(colli_fit_measure(set, &triangles, NULL, &o.report), COLLI_OK);
    colli_geometry_destroy(set);
    return o;
}

static outcome fit(colli_fit_options options)
{
    colli_triangles triangles = soup();
    colli_geometry *set;
    assert_int_equal(colli_fit_boxes(&triangles, &options, NULL, &set), COLLI_OK);
    outcome o = judge_and_destroy(set);
    assert_between(o.count, 1, options.boxes ? options.boxes : COLLI_MAX_FIT_BOXES);
    return o;
}

static outcome octants(uint32_t depth)
{
    colli_triangles triangles = soup();
    colli_geometry *set;
    assert_int_equal(colli_fit_octants(&triangles, depth, NULL, NULL, &set), COLLI_OK);
    return judge_and_destroy(set);
}

TEST(a_box_is_its_own_fit)
{
    start_figure();
    add_block(plain_box(1, 2, 3, 0.5f, 1, 2));
    outcome o = fit((colli_fit_options){0});
    assert_int_equal(o.count, 1);
    assert_vec_near(o.boxes[0].half, 0.5, 1, 2, 1e-4);
    assert_near(o.report.volume, 8, 0.01);
    assert_near(o.report.solid_volume, 8, 0.01);
    assert_near(o.report.largest_gap, 0, 1e-4);

    make_blocks(1, 1);
    o = fit((colli_fit_options){.boxes = 1, .effort = 2});
    assert_between(o.report.volume / o.report.solid_volume, 1, 1.01);
}

TEST(a_step_is_cut_at_its_ledge)
{
    start_figure();
    add_block(plain_box(0, 0.37f, 0, 1, 0.37f, 1));
    add_block(plain_box(0.7f, 1.74f, 0, 0.3f, 1, 1));
    outcome o = fit((colli_fit_options){.boxes = 2, .effort = 1, .flags = COLLI_FIT_ALIGNED});
    assert_near(o.report.volume, 2.96 + 2.4, 0.01);
}

TEST(crossing_blocks_are_covered_and_the_search_tightens_them)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        make_blocks(seed, 4);
        outcome cut = fit((colli_fit_options){.boxes = 6, .effort = 1});
        outcome searched = fit((colli_fit_options){.boxes = 6, .effort = 3});
        assert_true(searched.report.volume < 0.9f * cut.report.volume);
        assert_between(searched.report.volume / searched.report.solid_volume, 1, 1.3);
    }
}

TEST(a_ring_keeps_its_hole_and_its_fit_repeats)
{
    make_ring();
    outcome first = fit((colli_fit_options){.boxes = 8, .effort = 2});
    outcome second = fit((colli_fit_options){.boxes = 8, .effort = 2});
    assert_memory_equal(first.boxes, second.boxes, sizeof first.boxes);
    for (int i = 0; i < first.count; i++)
        assert_false(colli_obb_contains(&first.boxes[i], VEC(0, 0, 0)));
    assert_near(first.report.solid_volume, 2.797, 0.06); /* an octagon swept around a 20-gon */
    assert_between(first.report.volume, 2.8,
                   fit((colli_fit_options){.boxes = 8, .effort = 1}).report.volume);
}

TEST(aligned_boxes_stay_aligned)
{
    make_blocks(4, 3);
    outcome o = fit((colli_fit_options){.boxes = 10, .effort = 2, .flags = COLLI_FIT_ALIGNED});
    colli_obb plain = plain_box(0, 0, 0, 0, 0, 0);
    for (int i = 0; i < o.count; i++)
        assert_memory_equal(o.boxes[i].axes, plain.axes, sizeof plain.axes);
}

static float distance_to_cores(colli_vec3 point)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < subject.core_count; i++) {
        colli_vec3 near;
        colli_obb_closest(&subject.cores[i], &point, &near);
        near = colli_vec3_sub(near, point);
        least = fminf(least, sqrtf(colli_vec3_dot(near, near)));
    }
    return least;
}

TEST(a_precision_bounds_the_gap)
{
    make_blocks(5, 3);
    for (uint32_t flags = 0; flags <= COLLI_FIT_ALIGNED; flags++) {
        outcome o = fit((colli_fit_options){.precision = 0.2f, .flags = flags});
        assert_between(o.count, 3, 512);
        assert_between(o.report.largest_gap, 0.1, 0.2);
        for (int i = 0; i < o.count; i++) {
            colli_vec3 corners[8];
            colli_obb_corners(&o.boxes[i], corners);
            for (int k = 0; k < 64; k++) {
                colli_vec3 between =
                    colli_vec3_scale(colli_vec3_add(corners[k % 8], corners[k / 8]), 0.5f);
                if ((k % 8 ^ k / 8) != 7) assert_between(distance_to_cores(between), 0, 0.2);
            }
        }
    }
    colli_triangles triangles = soup();
    colli_geometry *set;
    colli_fit_options too_few = {.precision = 0.05f, .boxes = 5}, too_fine = {.precision = 1e-5f};
    assert_int_equal(colli_fit_boxes(&triangles, &too_few, NULL, &set), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_fit_boxes(&triangles, &too_fine, NULL, &set), COLLI_ERROR_LIMIT);
}

static void flip(colli_vec3 *corners)
{
    colli_vec3 first = corners[0];
    corners[0] = corners[1];
    corners[1] = first;
}

TEST(the_solid_survives_holes_and_flipped_faces)
{
    for (int damage = 0; damage < 3; damage++) {
        make_ring();
        if (damage == 0) subject.end -= 18;
        for (colli_vec3 *c = subject.vertices; damage && c < subject.end; c += 3 * damage) flip(c);
        fit((colli_fit_options){.boxes = 200, .effort = 1});
        fit((colli_fit_options){.boxes = 7, .effort = 2});
        octants(4);
    }
}

TEST(a_box_without_a_floor_is_solid_down_to_its_rim)
{
    make_blocks(6, 1);
    subject.end -= 6;
    subject.cores[0].half = colli_vec3_scale(subject.cores[0].half, 0.99f);
    fit((colli_fit_options){.boxes = 12, .effort = 2, .flags = COLLI_FIT_ALIGNED});
    fit((colli_fit_options){.boxes = 150, .flags = COLLI_FIT_ALIGNED});
    octants(4);
}

TEST(sheets_lines_and_points_get_flat_boxes)
{
    const colli_vec3 shapes[3][3] = {{{0, 0, 0}, {3, 0, 0}, {0, 0, 2}},
                                     {{0, 0, 0}, {1, 2, 3}, {2, 4, 6}},
                                     {{5, 5, 5}, {5, 5, 5}, {5, 5, 5}}};
    for (int i = 0; i < 3; i++) {
        start_figure();
        memcpy(subject.vertices, shapes[i], sizeof shapes[i]);
        subject.end += 3;
        assert_between(fit((colli_fit_options){.boxes = 4, .effort = 2}).report.volume, 0, 0.01);
        assert_between(fit((colli_fit_options){.precision = 0.3f}).report.largest_gap, 0, 0.3);
        assert_between(octants(2).count, 1, 22);
    }
}

TEST(specks_are_parted_along_the_line_between_them)
{
    rng r = {10};
    for (int round = 0; round < 30; round++) {
        start_figure();
        for (int i = 0; i < 6 * 3; i++, subject.end++) {
            colli_vec3 step = random_point(&r, i % 3 ? 1e-7f : 1);
            *subject.end = i % 3 ? colli_vec3_add(subject.end[-1], step) : step;
        }
        colli_triangles triangles = soup();
        colli_geometry *set;
        colli_fit_options options = {.precision = 0.01f, .boxes = 6};
        assert_int_equal(colli_fit_boxes(&triangles, &options, NULL, &set), COLLI_OK);
        assert_covered(set);
        colli_geometry_destroy(set);
    }
}

/* Loose triangles wind around pockets of space that no surface bounds. */
TEST(a_tangle_reaches_its_precision)
{
    rng r = {11};
    start_figure();
    for (int i = 0; i < 3 * 10; i++) {
        colli_vec3 p = random_point(&r, 1.49f);
        *subject.end++ = colli_vec3_make(roundf(p.x), roundf(p.y), roundf(p.z));
    }
    fit((colli_fit_options){.precision = 0.25f, .boxes = 2000, .effort = 1});
}

TEST(any_scale_and_place_is_covered)
{
    const float scales[] = {1e-12f, 1e8f, 1}, shifts[] = {0, 0, 8000};
    for (int i = 0; i < 3; i++) {
        make_blocks(8, 3);
        for (colli_vec3 *v = subject.vertices; v < subject.end; v++)
            *v = colli_vec3_along(colli_vec3_make(shifts[i], shifts[i], 0), *v, scales[i]);
        subject.core_count = 0;
        fit((colli_fit_options){.boxes = 5, .effort = 2});
    }
}

TEST(octants_keep_large_triangles_and_the_inside)
{
    start_figure();
    add_block(plain_box(0, 0, 0, 1, 1, 1));
    assert_int_equal(octants(0).count, 1);
    assert_int_equal(octants(2).count, 64);
    outcome o = octants(3);
    assert_int_equal(o.count, 512 - 64 + 8); /* the eight inner cells of depth 2 stay whole */
    assert_near(o.report.volume, 8, 0.01);
    make_ring();
    assert_true(octants(4).report.volume < 0.7f * octants(1).report.volume);
}

typedef struct watcher {
    float done;
    int calls_left;
} watcher;

static int32_t watch(void *user, float done)
{
    watcher *w = user;
    assert_between(done, w->done, 1);
    w->done = done;
    return --w->calls_left != 0;
}

/* Job 0 fits, 1 subdivides, and 2 measures a set. */
static colli_status run_job(int job, const colli_fit_options *options,
                            const colli_allocator *allocator)
{
    colli_triangles triangles = soup();
    colli_geometry *set = NULL;
    colli_status status = job == 0 ? colli_fit_boxes(&triangles, options, allocator, &set)
                                   : colli_fit_octants(&triangles, 1, options, allocator, &set);
    assert_int_equal(set != NULL, status == COLLI_OK);
    if (set && job == 2)
        status = colli_fit_measure(set, &triangles, allocator, &(colli_fit_report){0});
    colli_geometry_destroy(set);
    return status;
}

TEST(progress_rises_to_one_and_can_cancel)
{
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    make_blocks(9, 2);
    for (int job = 0; job < 2; job++) {
        colli_status status = COLLI_ERROR_CANCELLED;
        for (int calls = 1; status != COLLI_OK; calls += 1 + calls / 3) {
            watcher w = {0, calls};
            colli_fit_options options = {.progress = watch, .user = &w, .boxes = 2, .effort = 2};
            status = run_job(job, &options, &heap.allocator);
            assert_int_equal(status, w.calls_left ? COLLI_OK : COLLI_ERROR_CANCELLED);
            assert_true(status != COLLI_OK || w.done >= 1);
            assert_no_leaks(&heap);
        }
    }
}

TEST(each_failed_allocation_leaks_nothing)
{
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    make_blocks(9, 2);
    subject.end -= 3;
    for (int job = 0; job < 3; job++) {
        for (size_t n = 1; n == 1 || heap.failed; n++) {
            faulty_allocator_fail_nth(&heap, n);
            colli_status status =
                run_job(job, &(colli_fit_options){.boxes = 2, .effort = 2}, &heap.allocator);
            assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
            assert_no_leaks(&heap);
        }
    }
}

TEST(bad_input_is_named)
{
    const struct {
        colli_fit_options options;
        colli_status status;
    } cases[] = {{{.boxes = COLLI_MAX_FIT_BOXES + 1}, COLLI_ERROR_LIMIT},
                 {{.effort = COLLI_MAX_FIT_EFFORT + 1}, COLLI_ERROR_LIMIT},
                 {{.precision = -1}, COLLI_ERROR_NEGATIVE},
                 {{.precision = NAN}, COLLI_ERROR_NOT_FINITE},
                 {{.precision = 1e30f}, COLLI_ERROR_LIMIT},
                 {{.flags = 2}, COLLI_ERROR_OPTION},
                 {{.reserved = {0, 1}}, COLLI_ERROR_OPTION}};
    make_blocks(1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(run_job(0, &cases[i].options, NULL), cases[i].status);

    colli_triangles triangles = soup();
    colli_geometry *set;
    colli_fit_report report;
    assert_int_equal(colli_fit_boxes(NULL, NULL, NULL, &set), COLLI_ERROR_NULL);
    assert_int_equal(colli_fit_boxes(&triangles, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_fit_boxes(&(colli_triangles){0}, NULL, NULL, &set),
                     COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_fit_octants(&triangles, 1, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_fit_octants(&triangles, 9, NULL, NULL, &set), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_fit_measure(NULL, &triangles, NULL, &report), COLLI_ERROR_NULL);
    assert_int_equal(colli_fit_octants(&triangles, 0, NULL, NULL, &set), COLLI_OK);
    assert_int_equal(colli_fit_measure(set, &triangles, NULL, NULL), COLLI_ERROR_NULL);
    subject.vertices[5].y = INFINITY;
    assert_int_equal(colli_fit_measure(set, &triangles, NULL, &report), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(run_job(0, NULL, NULL), COLLI_ERROR_NOT_FINITE);
    colli_geometry_destroy(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_its_own_fit),
        cmocka_unit_test(a_step_is_cut_at_its_ledge),
        cmocka_unit_test(crossing_blocks_are_covered_and_the_search_tightens_them),
        cmocka_unit_test(a_ring_keeps_its_hole_and_its_fit_repeats),
        cmocka_unit_test(aligned_boxes_stay_aligned),
        cmocka_unit_test(a_precision_bounds_the_gap),
        cmocka_unit_test(the_solid_survives_holes_and_flipped_faces),
        cmocka_unit_test(a_box_without_a_floor_is_solid_down_to_its_rim),
        cmocka_unit_test(sheets_lines_and_points_get_flat_boxes),
        cmocka_unit_test(specks_are_parted_along_the_line_between_them),
        cmocka_unit_test(a_tangle_reaches_its_precision),
        cmocka_unit_test(any_scale_and_place_is_covered),
        cmocka_unit_test(octants_keep_large_triangles_and_the_inside),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(each_failed_allocation_leaks_nothing),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
