/* What is built from the planes: corners, bevels and the tree. */
#include "brush/brush.h"
#include "support/faulty_allocator.h"
#include "support/solids.h"

#include <stdlib.h>

#define SOLIDS 300

static const colli_plane cube[6] = {{{1, 0, 0}, 1},  {{-1, 0, 0}, 1}, {{0, 1, 0}, 1},
                                    {{0, -1, 0}, 1}, {{0, 0, 1}, 1},  {{0, 0, -1}, 1}};

typedef struct listing {
    visitor base;
    convex last;
    uint32_t parts[SOLIDS], count;
} listing;

static void list_piece(visitor *self, piece *p)
{
    listing *list = (listing *)self;
    assert_true(list->count < SOLIDS);
    list->parts[list->count++] = p->name.part;
    list->last = p->solid;
}

static listing list_near(const colli_geometry *level, vec3 from, vec3 move, vec3 half)
{
    listing list = {
        .base = {.meet = list_piece, .from = from, .move = move, .half = half, .limit = 1}};
    level->type->visit(level, &list.base);
    return list;
}

static convex only_piece(const colli_geometry *level)
{
    listing list = list_near(level, v_splat(0), v_splat(0), v_splat(1e9f));
    assert_int_equal(list.count, 1);
    return list.last;
}

static colli_status try_planes(const colli_plane *planes, uint32_t count)
{
    colli_geometry *level = NULL;
    colli_status status =
        colli_brush_create(&(colli_brush){.planes = planes, count}, 1, NULL, NULL, &level);
    assert_true((status == COLLI_OK) == (level != NULL));
    if (level) colli_geometry_destroy(level);
    return status;
}

/* The gap between a box and a solid along one direction, from the corners alone. */
static double gap_along(const test_solid *s, vec3 direction, vec3 at, vec3 half)
{
    double best = -INFINITY;
    if (v_length(direction) < 1e-3f) return best;
    for (int side = 0; side < 2; side++, direction = v_neg(direction)) {
        vec3 n = colli_unit(direction);
        double gap = INFINITY;
        for (uint32_t i = 0; i < s->corner_count; i++)
            gap = fmin(gap, v_dot(n, v_sub(at, s->corners[i])) - v_dot(v_abs(n), half));
        best = fmax(best, gap);
    }
    return best;
}

static double gap_on_any_axis(const test_solid *s, vec3 at, vec3 half)
{
    double gap = -INFINITY;
    for (uint32_t i = 0; i < s->plane_count; i++)
        gap = fmax(gap, gap_along(s, s->planes[i].normal, at, half));
    for (int axis = 0; axis < 3; axis++) {
        gap = fmax(gap, gap_along(s, v_on_axis(axis, 1), at, half));
        for (uint32_t i = 0; i < s->corner_count; i++)
            for (uint32_t k = 0; k < i; k++) {
                vec3 edge = v_sub(s->corners[i], s->corners[k]);
                gap = fmax(gap, gap_along(s, v_cross(edge, v_on_axis(axis, 1)), at, half));
            }
    }
    return gap;
}

TEST(shifted_planes_are_the_exact_sum_with_any_box)
{
    rng r = {1};
    for (int round = 0; round < 300; round++) {
        vec3 centre = random_point(&r, 10);
        test_solid s = random_solid(&r, centre);
        colli_geometry *level = brushes_of(&s, 1);
        convex hull = only_piece(level);
        for (int i = 0; hull.kind == CONVEX_HULL && i < 20; i++) {
            vec3 at = v_add(centre, random_point(&r, 3)), half = v_abs(random_point(&r, 2));
            double gap = -INFINITY, expected = gap_on_any_axis(&s, at, half);
            for (const colli_plane *p = hull.planes; p < hull.planes + hull.plane_count; p++)
                gap = fmax(gap, colli_plane_distance(*p, v_sub(at, hull.centre)) -
                                    v_dot(v_abs(p->normal), half));
            if (expected < 0) assert_near(gap, expected, 1e-4);
            else assert_true(gap > -1e-5);
        }
        colli_geometry_destroy(level);
    }
}

TEST(corners_are_found_among_needless_planes)
{
    rng r = {2};
    for (int round = 0; round < 1000; round++) {
        test_solid s = random_solid(&r, random_point(&r, 10));
        colli_plane planes[4 * COUNT_OF(s.planes)];
        uint32_t count = 0;
        for (uint32_t i = 0; i < s.plane_count; i++) {
            colli_plane a = s.planes[i], b = s.planes[(i + 1) % s.plane_count];
            float factor = random_between(&r, 0.001f, 1000);
            planes[count++] = (colli_plane){a.normal, a.offset + 1};
            planes[count++] = (colli_plane){v_scale(a.normal, factor), a.offset * factor};
            planes[count++] = a;
            vec3 between = v_add(a.normal, b.normal); /* grazes the edge that they share */
            if (v_length(between) > 0.1f)
                planes[count++] = (colli_plane){between, a.offset + b.offset};
        }
        colli_geometry *level;
        colli_brush brush = {.planes = planes, count};
        assert_int_equal(colli_brush_create(&brush, 1, NULL, NULL, &level), COLLI_OK);
        convex hull = only_piece(level);
        assert_true(solid_height(&s, hull.centre) < -0.01);
        for (int i = 0; hull.kind == CONVEX_HULL && i < 10; i++) {
            vec3 direction = random_direction(&r);
            double found = -INFINITY, expected = -INFINITY;
            for (uint32_t k = 0; k < hull.point_count; k++)
                found = fmax(found, v_dot(direction, ((const vec3 *)hull.points)[k]));
            for (uint32_t k = 0; k < s.corner_count; k++)
                expected = fmax(expected, v_dot(direction, v_sub(s.corners[k], hull.centre)));
            assert_near(found, expected, 5e-4);
        }
        colli_geometry_destroy(level);
    }
}

TEST(a_box_with_grazing_planes_is_a_box)
{
    colli_plane planes[9] = {[6] = {{1, 1, 0}, 1.5f}, {{1, 1, 1}, 3}, {{0, 1e30f, 0}, 5e29f}};
    memcpy(planes, cube, sizeof cube);
    colli_geometry *level;
    colli_brush brush = {.planes = planes, 9};
    assert_int_equal(colli_brush_create(&brush, 1, NULL, NULL, &level), COLLI_OK);
    convex box = only_piece(level);
    assert_int_equal(box.kind, CONVEX_ALIGNED_BOX);
    assert_vec_near(box.centre, 0, -0.25, 0, 1e-7);
    assert_vec_near(aligned_box_half(&box), 1, 0.75, 1, 1e-7);
    colli_geometry_destroy(level);
}

TEST(the_most_planes_make_a_ball)
{
    rng r = {3};
    colli_plane planes[COLLI_MAX_BRUSH_PLANES + 1];
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        planes[i] = (colli_plane){random_direction(&r), 1};
    assert_int_equal(try_planes(planes, COLLI_MAX_BRUSH_PLANES), COLLI_OK);
    assert_int_equal(try_planes(planes, COLLI_MAX_BRUSH_PLANES + 1), COLLI_ERROR_LIMIT);
}

/* Rounding splits the tip, where all the sides were meant to meet, into many corners. */
TEST(cones_of_many_sides_keep_their_tip_and_rim)
{
    rng r = {8};
    for (uint32_t sides = 3; sides < 120; sides++) {
        colli_transform place = {random_point(&r, sides % 3 ? 4000 : 0), {0, 0, 0, 0}, {0, 0, 0}};
        colli_transform turn = {.rotation = sides % 2 ? random_rotation(&r) : place.rotation};
        colli_plane planes[120];
        for (uint32_t i = 0; i <= sides; i++) {
            double angle = 6.283185307 * i / sides;
            vec3 n = i < sides ? *VEC(cos(angle), 0.5, sin(angle)) : *VEC(0, -1, 0);
            colli_transform_to_world(&turn, &n, &n);
            planes[i] = (colli_plane){n, v_dot(n, place.position) + (i < sides ? 0.0f : 64.0f)};
        }
        colli_geometry *level;
        colli_brush brush = {.planes = planes, sides + 1};
        assert_int_equal(colli_brush_create(&brush, 1, NULL, NULL, &level), COLLI_OK);
        convex hull = only_piece(level);
        for (uint32_t i = 0; i < sides; i++) {
            double angle = 6.283185307 * (i + 0.5) / sides, rim = 32 / cos(3.141592654 / sides);
            vec3 corner = i ? *VEC(rim * cos(angle), -64, rim * sin(angle)) : v_splat(0);
            colli_transform_to_world(&turn, &corner, &corner);
            corner = v_add(corner, v_sub(place.position, hull.centre));
            float nearest = FLT_MAX;
            for (uint32_t k = 0; k < hull.point_count; k++)
                nearest = fminf(nearest, v_length(v_sub(((const vec3 *)hull.points)[k], corner)));
            assert_between(nearest, 0, 0.05);
        }
        colli_geometry_destroy(level);
    }
}

static bool box_meets_bounds(const test_solid *s, vec3 at, vec3 half)
{
    for (int axis = 0; axis < 3; axis++)
        if (gap_along(s, v_on_axis(axis, 1), at, half) > 0) return false;
    return true;
}

static uint32_t place_in(const listing *list, uint32_t part)
{
    uint32_t i = 0;
    while (i < list->count && list->parts[i] != part) i++;
    return i;
}

TEST(the_tree_offers_each_near_brush_once_in_a_fixed_order)
{
    static test_solid solids[SOLIDS];
    rng r = {4};
    for (int i = 0; i < SOLIDS; i++) solids[i] = random_solid(&r, random_point(&r, 20));
    colli_geometry *level = brushes_of(solids, SOLIDS);
    listing all = list_near(level, v_splat(0), v_splat(0), v_splat(100));
    assert_int_equal(all.count, SOLIDS);
    for (int round = 0; round < 200; round++) {
        vec3 from = random_point(&r, 22), half = v_abs(random_point(&r, 5));
        vec3 move = random_point(&r, round % 2 ? 20 : 0);
        listing list = list_near(level, from, move, half);
        assert_true(list.count < SOLIDS / 3);
        for (uint32_t i = 0; i < list.count; i++) {
            assert_int_equal(place_in(&list, list.parts[i]), i);
            if (i && v_is_zero(move))
                assert_true(place_in(&all, list.parts[i - 1]) < place_in(&all, list.parts[i]));
        }
        for (uint32_t i = 0; i < SOLIDS * 9; i++)
            if (box_meets_bounds(&solids[i / 9], v_along(from, move, (float)(i % 9) / 8), half))
                assert_true(place_in(&list, i / 9) < list.count);
    }
    colli_geometry_destroy(level);
}

static colli_status verify_level(const colli_geometry *level)
{
    const brush_header *header = ((const brush_level *)level)->header;
    return colli_brush_verify(header, (size_t)brush_word_count(header));
}

TEST(lopsided_tree)
{
    static test_solid solids[SOLIDS];
    for (int equal = 0; equal < 2; equal++)
        for (uint32_t count = 0; count < SOLIDS; count = 2 * count + 1) {
            for (uint32_t i = 0; i < count; i++) {
                float s = equal ? 1 : ldexpf(1, 28 - (int)(i % 80));
                solids[i] = solid_box(v_splat(s), v_splat(1.5f * s));
            }
            colli_geometry *level = brushes_of(solids, count);
            assert_int_equal(verify_level(level), COLLI_OK);
            assert_int_equal(list_near(level, v_splat(0), v_splat(1), v_splat(1e9f)).count, count);
            colli_geometry_destroy(level);
        }
}

TEST(a_stored_normal_must_have_unit_length)
{
    rng r = {5};
    test_solid solid = random_solid(&r, v_splat(0));
    colli_geometry *geometry = brushes_of(&solid, 1);
    const brush_level *level = (const brush_level *)geometry;
    assert_int_not_equal(level->leaves->hull, BRUSH_IS_BOX);
    const brush_hull *hull = brush_hull_of(level, level->leaves);
    for (uint32_t i = 0; i < hull->plane_count; i++) {
        colli_plane *plane = (colli_plane *)brush_planes(hull) + i, right = *plane;
        for (int k = 0; k < 3; k++) {
            plane->normal = v_scale(right.normal, (const float[]){0, 1.01f, 3e9f}[k]);
            assert_int_equal(verify_level(geometry), COLLI_ERROR_CORRUPT);
        }
        *plane = right;
    }
    assert_int_equal(verify_level(geometry), COLLI_OK);
    colli_geometry_destroy(geometry);
}

TEST(damaged_words_are_refused_or_harmless)
{
    static const uint32_t values[] = {0, 3, 77, 0x10000, 0x7fc00000, 0x7f000000, 0xfffffffe};
    test_solid solids[6];
    rng r = {5};
    for (int i = 0; i < 6; i++) solids[i] = random_solid(&r, random_point(&r, 5));
    colli_geometry *level = brushes_of(solids, 6);
    const brush_header *header = ((const brush_level *)level)->header;
    size_t count = (size_t)brush_word_count(header), refused = 0;
    uint32_t *words = malloc(count * sizeof *words);
    for (size_t i = 0; i < count * COUNT_OF(values); i++) {
        memcpy(words, header, count * sizeof *words);
        memcpy(&words[i % count], &values[i / count], sizeof *words);
        if (colli_brush_verify(words, count) != COLLI_OK) {
            refused++;
            continue;
        }
        brush_level copy;
        colli_brush_attach(&copy, words);
        for (int k = 0; k < 6; k++)
            assert_true(colli_brush_contents(&copy.base, NULL, &solids[k].corners[0], NULL) >= 0);
    }
    assert_true(refused > 2 * count);
    assert_int_equal(colli_brush_verify(header, count - 1), COLLI_ERROR_CORRUPT);
    assert_int_equal(colli_brush_verify(header, 2), COLLI_ERROR_CORRUPT);
    free(words);
    colli_geometry_destroy(level);
}

TEST(open_and_empty_brushes_are_told_apart)
{
    rng r = {6};
    for (int round = 0; round < 200; round++) {
        const float square[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
        test_solid s = solid_prism(square, 4, 1, 1, NULL);
        colli_transform turn = {.rotation = round ? random_rotation(&r) : (colli_quat){0}};
        for (int i = 0; i < 6; i++)
            colli_transform_to_world(&turn, &s.planes[i].normal, &s.planes[i].normal);
        assert_int_equal(try_planes(s.planes, (uint32_t)round % 6), COLLI_ERROR_LIMIT);
        s.planes[0].offset = -2;
        assert_int_equal(try_planes(s.planes, 6), COLLI_ERROR_DEGENERATE);
    }
    static const struct {
        colli_plane first;
        colli_status status;
    } cases[] = {{{{1, 0, 0}, -1}, COLLI_ERROR_DEGENERATE},
                 {{{0, 0, 0}, 1}, COLLI_ERROR_DEGENERATE},
                 {{{1, 0, 0}, 2e9f}, COLLI_ERROR_LIMIT},
                 {{{1e-30f, 0, 0}, 1e30f}, COLLI_ERROR_LIMIT},
                 {{{NAN, 0, 0}, 1}, COLLI_ERROR_NOT_FINITE},
                 {{{1, 0, 0}, INFINITY}, COLLI_ERROR_NOT_FINITE},
                 {{{1, 0, 0}, 1e9f}, COLLI_OK},
                 {{{1, 0, 0}, -0.9999f}, COLLI_OK}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        colli_plane planes[6];
        memcpy(planes, cube, sizeof cube);
        planes[0] = cases[i].first;
        assert_int_equal(try_planes(planes, 6), cases[i].status);
    }
}

typedef struct complaints {
    uint32_t index, count;
    colli_status why;
    int32_t go_on;
} complaints;

static int32_t complain(void *user, uint32_t index, colli_status why)
{
    complaints *c = user;
    *c = (complaints){index, c->count + 1, why, c->go_on};
    return c->go_on;
}

TEST(a_bad_brush_is_named_and_may_be_left_out)
{
    colli_brush brushes[3] = {{.planes = cube, 5}, {.planes = cube, 6}, {.planes = NULL, 6}};
    complaints heard = {0};
    colli_brush_options options = {.bad_brush = complain, .user = &heard};
    colli_geometry *level = NULL;
    assert_int_equal(colli_brush_create(brushes + 1, 2, &options, NULL, &level), COLLI_ERROR_NULL);
    assert_true(!level && heard.index == 1 && heard.why == COLLI_ERROR_NULL);
    heard = (complaints){.go_on = 1};
    assert_int_equal(colli_brush_create(brushes, 3, &options, NULL, &level), COLLI_OK);
    listing list = list_near(level, v_splat(0), v_splat(0), v_splat(9));
    assert_true(heard.count == 2 && list.count == 1 && list.parts[0] == 1);
    colli_geometry_destroy(level);
}

TEST(bad_arguments_and_no_memory)
{
    colli_brush brush = {.planes = cube, 6}, odd = {.planes = cube, 6, .reserved = {1}};
    colli_brush_options options = {.reserved = {1}};
    colli_geometry *level = NULL;
    assert_int_equal(colli_brush_create(NULL, 1, NULL, NULL, &level), COLLI_ERROR_NULL);
    assert_int_equal(colli_brush_create(&brush, 1, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_brush_create(&brush, ~0u, NULL, NULL, &level), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_brush_create(&odd, 1, NULL, NULL, &level), COLLI_ERROR_OPTION);
    assert_int_equal(colli_brush_create(&brush, 1, &options, NULL, &level), COLLI_ERROR_OPTION);
    assert_int_equal(colli_brush_create(&brush, 1, NULL, &(colli_allocator){0}, &level),
                     COLLI_ERROR_NULL);
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    for (size_t n = 1; !level; n++) {
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = colli_brush_create(&brush, 1, NULL, &heap.allocator, &level);
        assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
        assert_int_equal(heap.live_blocks, !heap.failed);
    }
    assert_int_equal(colli_brush_contents(NULL, NULL, VEC(0, 0, 0), NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_brush_contents(level, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_brush_contents(level, NULL, VEC(NAN, 0, 0), NULL),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_brush_contents(level, NULL, VEC(1e30, 0, 0), NULL), COLLI_ERROR_LIMIT);
    colli_geometry_destroy(level);
    assert_no_leaks(&heap);
}

TEST(contents_agree_with_testing_every_brush)
{
    static test_solid solids[100];
    colli_brush brushes[100];
    rng r = {7};
    for (int i = 0; i < 100; i++) {
        solids[i] = random_solid(&r, random_point(&r, 5));
        brushes[i] = (colli_brush){solids[i].planes, solids[i].plane_count, 1u << i % 32, {0}};
    }
    colli_geometry *level;
    assert_int_equal(colli_brush_create(brushes, 100, NULL, NULL, &level), COLLI_OK);
    colli_transform placement = {{3, 2, 1}, random_rotation(&r), {2, -1, 0.5f}};
    for (int round = 0; round < 5000; round++) {
        vec3 local = random_point(&r, 7), point;
        colli_transform_to_world(&placement, &local, &point);
        uint32_t surely = 0, maybe = 0, found;
        for (int i = 0; i < 100; i++) {
            double height = solid_height(&solids[i], local);
            if (height < -1e-4) surely |= brushes[i].contents;
            if (height < 1e-4) maybe |= brushes[i].contents;
        }
        colli_status status = colli_brush_contents(level, &placement, &point, &found);
        assert_true(status == (found != 0) && !(surely & ~found) && !(found & ~maybe));
    }
    colli_geometry_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shifted_planes_are_the_exact_sum_with_any_box),
        cmocka_unit_test(corners_are_found_among_needless_planes),
        cmocka_unit_test(a_box_with_grazing_planes_is_a_box),
        cmocka_unit_test(the_most_planes_make_a_ball),
        cmocka_unit_test(cones_of_many_sides_keep_their_tip_and_rim),
        cmocka_unit_test(the_tree_offers_each_near_brush_once_in_a_fixed_order),
        cmocka_unit_test(lopsided_tree),
        cmocka_unit_test(a_stored_normal_must_have_unit_length),
        cmocka_unit_test(damaged_words_are_refused_or_harmless),
        cmocka_unit_test(open_and_empty_brushes_are_told_apart),
        cmocka_unit_test(a_bad_brush_is_named_and_may_be_left_out),
        cmocka_unit_test(bad_arguments_and_no_memory),
        cmocka_unit_test(contents_agree_with_testing_every_brush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
