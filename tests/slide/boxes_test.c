/* A box among boxes, given as an array and as a grid. */
#include "support/stage.h"

#include <string.h>

#define MOST_BOXES 256

typedef struct yard {
    colli_aabb boxes[MOST_BOXES];
    uint32_t count;
    colli_grid *grid;
    colli_vec3 half, at;
    colli_slide_options options;
    colli_slide_result result;
} yard;

static int yard_open(void **state)
{
    yard *y = *state = test_calloc(1, sizeof(yard));
    y->half = *VEC(0.3, 0.9, 0.3);
    return colli_grid_create(NULL, NULL, &y->grid);
}

static int yard_close(void **state)
{
    colli_grid_destroy(((yard *)*state)->grid);
    test_free(*state);
    return 0;
}

#define YARD(name)                                                                                 \
    static void name##_in(yard *y);                                                                \
    static void name(void **state) { name##_in(*state); }                                          \
    static void name##_in(yard *y)
#define IN_YARD(name) cmocka_unit_test_setup_teardown(name, yard_open, yard_close)

static void add(yard *y, double x0, double y0, double z0, double x1, double y1, double z1)
{
    assert_true(y->count < MOST_BOXES);
    y->boxes[y->count] = (colli_aabb){*VEC(x0, y0, z0), *VEC(x1, y1, z1)};
    assert_ok(colli_grid_insert(y->grid, y->count, &y->boxes[y->count], 1));
    y->count++;
}

static void clear(yard *y)
{
    while (y->count) assert_ok(colli_grid_remove(y->grid, --y->count));
}

/* Both ways, which must agree. */
static colli_status slide(yard *y, double dx, double dy, double dz)
{
    colli_vec3 to = y->at;
    colli_slide_result result = {.contact_count = 0};
    colli_status status =
        colli_slide_grid(y->grid, &y->half, &y->at, VEC(dx, dy, dz), &y->options, &to, &result);
    assert_int_equal(colli_slide_boxes(y->boxes, y->count, &y->half, &y->at, VEC(dx, dy, dz),
                                       &y->options, &y->at, &y->result),
                     status);
    assert_vec_near(to, y->at.x, y->at.y, y->at.z, 0);
    if (status >= 0) assert_int_equal(result.contact_count, y->result.contact_count);
    return status;
}

static colli_status sweep(const yard *y, double dx, double dy, double dz, colli_hit *hit)
{
    return colli_slide_sweep_boxes(y->boxes, y->count, &y->half, &y->at, VEC(dx, dy, dz), hit);
}

static void rub_along_cubes(yard *y, double o, double gain_tolerance, double steadiness)
{
    for (int x = 0; x < 40; x++)
        for (int i = 0; i < 3; i++) {
            add(y, o + x, o - 1, o + i - 2, o + x + 1, o, o + i - 1);
            add(y, o + x, o + i, o + 1, o + x + 1, o + i + 1, o + 2);
        }
    y->at = *VEC(o + 0.5, o + 1, o + 0.6);
    assert_int_equal(slide(y, 0, -1, 0), COLLI_HIT);
    const colli_vec3 start = y->at;
    for (int tick = 0; tick < 480; tick++) {
        float before = y->at.x;
        assert_int_equal(slide(y, 4.0 / 60, -20.0 / 3600, 1.0 / 60), COLLI_HIT);
        assert_between(y->at.x - before, 0.95 * 4 / 60, 1.05 * 4 / 60);
        assert_near(y->at.y, start.y, steadiness / 2);
        assert_between(y->at.y - o, 0.9, 0.9 + RESTING_GAP);
        assert_between(y->at.z - o, 0.6, 0.7);
        for (uint32_t i = 0; i < y->result.contact_count; i++)
            assert_near(y->result.contacts[i].normal.x, 0, 0);
    }
    assert_near(y->at.x - start.x, 32, gain_tolerance);
}

YARD(flush_boxes) { rub_along_cubes(y, 0, 0.1, 0.001); }

YARD(far_from_origin) { rub_along_cubes(y, 5000, 0.2, 0.002); }

YARD(corner_kiss)
{
    static const colli_vec3 start = {0.5f, 0.5f, 2.5f};
    static const colli_vec3 free_moves[] = {{-0.5f, 0, -0.5f}, {0, 0, -1}, {1, 0, 0}};
    colli_hit hit;
    add(y, 1, 0, 0, 3, 1, 2);
    y->half = *VEC(0.5, 0.5, 0.5);
    for (int i = 0; i < 3; i++) {
        const colli_vec3 move = free_moves[i];
        y->at = start;
        assert_int_equal(sweep(y, move.x, 0, move.z, &hit), COLLI_MISS);
        assert_int_equal(slide(y, move.x, 0, move.z), COLLI_MISS);
        assert_vec_near(y->at, start.x + move.x, start.y, start.z + move.z, RESTING_GAP);
        assert_between(colli_vec3_dot(colli_vec3_sub(y->at, start), move),
                       colli_vec3_dot(move, move) - 1e-4, 2);
    }
    y->at = start;
    assert_int_equal(sweep(y, 0.5, 0, -0.5, &hit), COLLI_HIT);
    assert_near(hit.fraction, 0, 0);
    assert_int_equal(slide(y, 0.5, 0, -0.5), COLLI_HIT);
    double x = y->at.x - start.x, z = start.z - y->at.z;
    assert_near(fmax(x, z), 0.5, RESTING_GAP);
    assert_near(fmin(x, z), 0, RESTING_GAP);
}

YARD(resting_start)
{
    static const double gaps[] = {0, 1e-6, 0.001};
    add(y, -10, -1, -10, 10, 0, 10);
    for (int i = 0; i < 3; i++) {
        colli_hit hit;
        y->at = *VEC(0, 0.9f + gaps[i], 0);
        assert_int_equal(sweep(y, 1, 0, 0, &hit), COLLI_MISS);
        assert_int_equal(sweep(y, 0, 1, 0, &hit), COLLI_MISS);
        assert_int_equal(sweep(y, 1, 0.001, 0, &hit), COLLI_MISS);
        assert_int_equal(sweep(y, 0, -1, 0, &hit), COLLI_HIT);
        assert_near(hit.fraction, gaps[i], 1e-6);
        assert_vec_near(hit.normal, 0, 1, 0, 0);
        assert_int_equal(slide(y, 1, 0, 0), COLLI_MISS);
        assert_near(y->at.x, 1, 1e-6);
    }
}

YARD(rounded_into_wall)
{
    for (int i = -601; i <= 601; i++) {
        const int k = i == -601 ? -8192 : i == 601 ? 8192 : i;
        for (int side = -1; side <= 1; side += 2) {
            clear(y);
            for (int cube = 0; cube < 6; cube++) {
                const int x = side > 0 ? k - 1 : k, level = cube % 2, z = cube / 2 - 1;
                add(y, x, level, z, x + 1, level + 1, z + 1);
            }
            y->at = *VEC(k + side * 0.3, 0.9, 0);
            for (int tick = 0; tick < 120; tick++) {
                assert_between(slide(y, -side * 4.0 / 60, 0, 0), COLLI_HIT, COLLI_INSIDE);
                assert_between(side * ((double)y->at.x - k), 0.3 - 1e-7, 0.3 + RESTING_GAP);
            }
            assert_int_equal(slide(y, -side, 0, 1), COLLI_HIT);
            assert_near(y->at.z, 1, 0.001);
            assert_int_equal(slide(y, side, 0, 0), COLLI_MISS);
            assert_between(side * ((double)y->at.x - k), 1.299, 1.3 + RESTING_GAP);
        }
    }
}

YARD(sweep_names_the_first_box)
{
    colli_hit hit;
    add(y, -9, -1, -1, -8, 1, 1);
    add(y, -5, -1, -1, -4, 1, 1);
    assert_int_equal(sweep(y, -10, 0, 0, &hit), COLLI_HIT);
    assert_int_equal(hit.part, 1);
    assert_near(hit.fraction, 0.37, 1e-6);
    assert_near(hit.point.x, -4, 1e-6);
    assert_vec_near(hit.normal, 1, 0, 0, 0);
    assert_int_equal(sweep(y, -10, 0, 0, NULL), COLLI_HIT);

    const colli_hit before = hit;
    assert_int_equal(sweep(y, -3.6, 0, 0, &hit), COLLI_MISS);
    assert_int_equal(sweep(y, 10, 0, 0, &hit), COLLI_MISS);
    assert_int_equal(sweep(y, 0, 0, 0, &hit), COLLI_MISS);
    assert_memory_equal(&hit, &before, sizeof hit);

    y->at.x = -3.8f;
    for (int way = -1; way <= 1; way++) {
        assert_int_equal(sweep(y, 0, 0, way, &hit), COLLI_INSIDE);
        assert_int_equal(hit.flags, COLLI_HIT_INSIDE);
        assert_int_equal(hit.part, 1);
        assert_near(hit.fraction, 0, 0);
        assert_near(hit.distance, -0.1, 1e-6);
        assert_vec_near(hit.normal, 1, 0, 0, 0);
    }
}

/* In doubles: the fraction at which the body, grown by `margin`, first overlaps a box; or 2. */
static double first_overlap(const yard *y, colli_vec3 move, double margin)
{
    double first = 2;
    float at[3], half[3], way[3], box[2][3];
    memcpy(at, &y->at, sizeof at), memcpy(half, &y->half, sizeof half);
    memcpy(way, &move, sizeof way);
    for (uint32_t i = 0; i < y->count; i++) {
        double enter = 0, leave = 1;
        memcpy(box, &y->boxes[i], sizeof box);
        for (int k = 0; k < 3; k++) {
            double a = (box[0][k] - (half[k] + margin) - at[k]) / way[k];
            double b = (box[1][k] + (half[k] + margin) - at[k]) / way[k];
            enter = fmax(enter, fmin(a, b)), leave = fmin(leave, fmax(a, b));
        }
        if (enter < leave) first = fmin(first, enter);
    }
    return first;
}

static void scatter(yard *y, rng *r, int count)
{
    for (int i = 0; i < count; i++) {
        const colli_vec3 c = random_point(r, 6), h = random_point(r, 1);
        add(y, c.x, c.y, c.z, c.x + fabsf(h.x), c.y + fabsf(h.y), c.z + (i % 4 ? fabsf(h.z) : 0));
    }
}

YARD(sweeps_match_doubles)
{
    rng r = {1};
    int seen[3] = {0};
    scatter(y, &r, 100);
    for (int round = 0; round < 3000; round++) {
        const colli_vec3 move = random_point(&r, 6);
        colli_hit hit = {.fraction = 2};
        y->at = random_point(&r, 7);
        colli_status status = sweep(y, move.x, move.y, move.z, &hit);
        assert_in_range(status, COLLI_MISS, COLLI_INSIDE);
        assert_between(hit.fraction, first_overlap(y, move, 1e-5), first_overlap(y, move, -1e-5));
        seen[status]++;
    }
    assert_true(seen[COLLI_MISS] > 100 && seen[COLLI_HIT] > 100 && seen[COLLI_INSIDE] > 100);
}

YARD(never_leaves_a_cluttered_room)
{
    rng r = {2};
    scatter(y, &r, 200);
    for (int side = -7; side <= 7; side += 14) {
        add(y, side, -7, -7, side, 7, 7);
        add(y, -7, side, -7, 7, side, 7);
        add(y, -7, -7, side, 7, 7, side);
    }
    y->at = *VEC(-6.5, 0, 0);
    double travelled = 0;
    for (int tick = 0; tick < 5000; tick++) {
        const colli_vec3 before = y->at;
        const colli_vec3 move =
            colli_vec3_scale(random_direction(&r), powf(10, random_between(&r, -3, 4)));
        assert_in_range(slide(y, move.x, move.y, move.z), COLLI_MISS, COLLI_HIT);
        assert_near(first_overlap(y, *VEC(0, 0, 0), 0), 2, 0);
        assert_vec_near(y->at, 0, 0, 0, 7);
        travelled += length_of(colli_vec3_sub(y->at, before));
    }
    assert_true(travelled > 2000);
}

static void add_corner(yard *y)
{
    add(y, -9, -2, -9, 9, -1, 9);
    add(y, 2, -1, -9, 3, 9, 9);
    add(y, -9, -1, 4, 9, 9, 5);
}

YARD(contacts_come_in_order_and_clip_the_velocity)
{
    add_corner(y);
    y->options = (colli_slide_options){.velocity = {3, -2, 5}, .skin = 0.01f};
    assert_int_equal(slide(y, 3, -1, 3), COLLI_HIT);
    assert_vec_near(y->at, 1.69, -0.09, 3, 1e-4);
    assert_vec_near(y->result.velocity, 0, 0, 5, 1e-5);
    assert_vec_near(y->result.push, 0, 0, 0, 0);
    assert_int_equal(y->result.contact_count, 2);
    const colli_hit *floor = &y->result.contacts[0], *wall = &y->result.contacts[1];
    assert_int_equal(floor->part, 0);
    assert_vec_near(floor->normal, 0, 1, 0, 0);
    assert_near(floor->point.y, -1, 1e-5);
    assert_near(floor->fraction, 0.09, 1e-4);
    assert_int_equal(wall->part, 1);
    assert_vec_near(wall->surface_normal, -1, 0, 0, 0);
    assert_near(wall->point.x, 2, 1e-5);
    assert_near(wall->fraction, 1.69 / 3, 1e-4);

    assert_int_equal(slide(y, -1, 1, 0), COLLI_MISS);
    assert_int_equal(y->result.contact_count, 0);
    assert_vec_near(y->result.velocity, 3, -2, 5, 0);
}

YARD(rests_in_a_corner)
{
    add_corner(y);
    y->options.velocity = *VEC(1, -1, 1);
    assert_int_equal(slide(y, 9, -9, 9), COLLI_HIT);
    const colli_vec3 rest = y->at;
    assert_vec_near(rest, 1.695, -0.095, 3.695, 1e-4);
    for (int tick = 0; tick < 100; tick++) {
        assert_int_equal(slide(y, 0.1, -0.2, 0.3), COLLI_HIT);
        assert_vec_near(y->at, rest.x, rest.y, rest.z, 0);
        assert_vec_near(y->result.velocity, 0, 0, 0, 0);
        assert_int_equal(y->result.contact_count, 3);
    }
}

YARD(stops_at_the_first_contact)
{
    add_corner(y);
    y->options = (colli_slide_options){.flags = COLLI_SLIDE_STOP, .velocity = {1, 0, 1}};
    for (int again = 0; again < 2; again++) {
        assert_int_equal(slide(y, 3, 0, 3), COLLI_HIT);
        assert_vec_near(y->at, 1.695, 0, 1.695, 1e-4);
        assert_int_equal(y->result.contact_count, 1);
        assert_int_equal(y->result.contacts[0].part, 1);
        assert_vec_near(y->result.velocity, 0, 0, 1, 1e-6);
    }
    assert_int_equal(slide(y, 0, 0, -1), COLLI_MISS);
    assert_near(y->at.z, 0.695, 1e-4);
}

YARD(gets_out_of_a_bad_start)
{
    add_corner(y);
    y->at = *VEC(1.9, -0.3, 0);
    assert_int_equal(slide(y, 0, 0, 1), COLLI_INSIDE);
    assert_vec_near(y->at, 1.695, -0.095, 1, 0.005);
    assert_vec_near(y->result.push, -0.205, 0.205, 0, 0.005);

    /* The nearest face of each of these cubes is hidden by the next. */
    clear(y);
    for (int i = 0; i < 25; i++) {
        const int x = i % 5 - 2, z = i / 5 - 2;
        add(y, x, -3, z, x + 1, 0, z + 1);
    }
    y->at = *VEC(0.25, 0.2, 0.25);
    assert_int_equal(slide(y, 0, 0, 0), COLLI_INSIDE);
    assert_vec_near(y->at, 0.25, 0.905, 0.25, 0.01);
}

YARD(buried_is_no_room)
{
    for (int i = 0; i < 125; i++) {
        const int x = i % 5 * 20 - 50, level = i / 5 % 5 * 20 - 50, z = i / 25 * 20 - 50;
        add(y, x, level, z, x + 20, level + 20, z + 20);
    }
    assert_int_equal(slide(y, 1, 0, 0), COLLI_ERROR_NO_ROOM);
    assert_vec_near(y->at, 0, 0, 0, 0);
}

YARD(passes_a_gap_of_its_own_width)
{
    add(y, -2, -2, 1, -0.5, 2, 9);
    add(y, 0.5, -2, 1, 2, 2, 9);
    y->half.x = 0.49f;
    assert_int_equal(slide(y, 0, 0, 10), COLLI_MISS);
    assert_vec_near(y->at, 0, 0, 10, 1e-5);
    y->half.x = 0.501f;
    assert_int_equal(slide(y, 0, 0, -10), COLLI_HIT);
    assert_between(y->at.z, 9.3, 9.3 + RESTING_GAP);
}

YARD(a_grid_reads_layers)
{
    colli_vec3 to;
    add_corner(y);
    assert_ok(colli_grid_set_layers(y->grid, 1, 2));
    for (uint32_t layers = 1; layers <= 2; layers++) {
        y->options.filter.layers = layers;
        assert_int_equal(
            colli_slide_grid(y->grid, &y->half, &y->at, VEC(5, 0, 0), &y->options, &to, NULL),
            layers == 2 ? COLLI_HIT : COLLI_MISS);
        assert_near(to.x, layers == 2 ? 1.695 : 5, 1e-4);
    }
}

YARD(bad_arguments)
{
    const colli_vec3 *half = &y->half, *o = &y->at,
                     *bad[] = {NULL, VEC(NAN, 0, 0), VEC(0, INFINITY, 0), VEC(0, 0, 2e9)};
    const colli_status why[] = {COLLI_ERROR_NULL, COLLI_ERROR_NOT_FINITE, COLLI_ERROR_NOT_FINITE,
                                COLLI_ERROR_LIMIT};
    colli_vec3 to = {7, 7, 7};
    add_corner(y);
    for (int i = 0; i < 12; i++) {
        const colli_vec3 *in[3] = {half, o, o};
        in[i / 4] = bad[i % 4];
        assert_int_equal(colli_slide_sweep_boxes(y->boxes, 3, in[0], in[1], in[2], NULL),
                         why[i % 4]);
        assert_int_equal(colli_slide_boxes(y->boxes, 3, in[0], in[1], in[2], NULL, &to, NULL),
                         why[i % 4]);
        assert_int_equal(colli_slide_grid(y->grid, in[0], in[1], in[2], NULL, &to, NULL),
                         why[i % 4]);
    }
    assert_int_equal(colli_slide_sweep_boxes(NULL, 1, half, o, o, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_boxes(NULL, 1, half, o, o, NULL, &to, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_boxes(y->boxes, 3, half, o, o, NULL, NULL, NULL),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_grid(NULL, half, o, o, NULL, &to, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_slide_sweep_boxes(y->boxes, 3, VEC(1, -1, 1), o, o, NULL),
                     COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_slide_boxes(y->boxes, 3, VEC(1, -1, 1), o, o, NULL, &to, NULL),
                     COLLI_ERROR_NEGATIVE);
    assert_vec_near(to, 7, 7, 7, 0);
    assert_int_equal(colli_slide_sweep_boxes(NULL, 0, half, o, half, NULL), COLLI_MISS);
    assert_int_equal(colli_slide_boxes(NULL, 0, half, o, VEC(1, 2, 3), NULL, &to, NULL),
                     COLLI_MISS);
    assert_vec_near(to, 1, 2, 3, 0);
}

YARD(bad_options)
{
    const struct {
        colli_slide_options options;
        colli_status why;
    } cases[] = {{{.skin = -1}, COLLI_ERROR_NEGATIVE},
                 {{.skin = NAN}, COLLI_ERROR_NOT_FINITE},
                 {{.velocity = {0, NAN, 0}}, COLLI_ERROR_NOT_FINITE},
                 {{.flags = 2}, COLLI_ERROR_OPTION},
                 {{.since = 1}, COLLI_ERROR_OPTION},
                 {{.dt = -1}, COLLI_ERROR_NEGATIVE}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        y->options = cases[i].options;
        assert_int_equal(slide(y, 1, 0, 0), cases[i].why);
        assert_vec_near(y->at, 0, 0, 0, 0);
    }
}

YARD(bad_boxes)
{
    const colli_aabb boxes[] = {{{2, -1, -1}, {1, 1, 1}}, {{1, -1, -1}, {2, NAN, 1}}};
    const colli_status why[] = {COLLI_ERROR_NEGATIVE, COLLI_ERROR_NOT_FINITE};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            colli_slide_sweep_boxes(&boxes[i], 1, &y->half, &y->at, VEC(5, 0, 0), NULL), why[i]);
        assert_int_equal(
            colli_slide_boxes(&boxes[i], 1, &y->half, &y->at, VEC(5, 0, 0), NULL, &y->at, NULL),
            why[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_YARD(flush_boxes),
        IN_YARD(far_from_origin),
        IN_YARD(corner_kiss),
        IN_YARD(resting_start),
        IN_YARD(rounded_into_wall),
        IN_YARD(sweep_names_the_first_box),
        IN_YARD(sweeps_match_doubles),
        IN_YARD(never_leaves_a_cluttered_room),
        IN_YARD(contacts_come_in_order_and_clip_the_velocity),
        IN_YARD(rests_in_a_corner),
        IN_YARD(stops_at_the_first_contact),
        IN_YARD(gets_out_of_a_bad_start),
        IN_YARD(buried_is_no_room),
        IN_YARD(passes_a_gap_of_its_own_width),
        IN_YARD(a_grid_reads_layers),
        IN_YARD(bad_arguments),
        IN_YARD(bad_options),
        IN_YARD(bad_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
