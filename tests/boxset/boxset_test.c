#include "boxset/boxset.h"
#include "support/box_judge.h"
#include "support/faulty_allocator.h"

enum { BOXES = 300 };

static colli_geometry *set_of(const colli_obb *boxes, uint32_t count, const uint32_t *materials)
{
    colli_geometry *set = NULL;
    colli_boxset_options options = {.materials = materials};
    assert_int_equal(colli_boxset_create(boxes, count, &options, NULL, &set), COLLI_OK);
    return set;
}

static colli_geometry *scattered_set(rng *r, colli_obb boxes[BOXES])
{
    for (int i = 0; i < BOXES; i++) {
        boxes[i] = random_box(r, 5, 0.1f, 0.9f);
        if (i % 2) boxes[i] = plain_box(boxes[i].centre.x, (float)(i % 5), 0, 0.2f, 0.3f, 0.4f);
    }
    return set_of(boxes, BOXES, NULL);
}

TEST(boxes_read_back_in_the_callers_order)
{
    rng r = {1};
    colli_obb boxes[BOXES], copies[BOXES] = {0};
    colli_geometry *set = scattered_set(&r, boxes);
    assert_int_equal(colli_geometry_kind(set), COLLI_GEOMETRY_BOXSET);
    assert_int_equal(colli_boxset_boxes(set, NULL, 0), BOXES);
    assert_int_equal(colli_boxset_boxes(set, copies, 2), BOXES);
    assert_near(copies[2].half.x, 0, 0);
    assert_int_equal(colli_boxset_boxes(set, copies, BOXES), BOXES);
    assert_memory_equal(boxes, copies, sizeof boxes);
    colli_geometry_destroy(set);
}

TEST(a_point_is_in_the_boxes_that_hold_it)
{
    rng r = {2};
    colli_obb boxes[BOXES];
    colli_geometry *set = scattered_set(&r, boxes);
    colli_transform place = {{1, 2, 3}, random_rotation(&r), {2, -1, 0.5f}};
    int total = 0;
    for (int n = 0; n < 1000; n++) {
        colli_vec3 point = random_point(&r, 5);
        uint32_t found[BOXES];
        bool listed[BOXES] = {false};
        colli_status count = colli_boxset_contains(set, &place, &point, found, BOXES);
        assert_int_equal(colli_boxset_contains(set, &place, &point, NULL, 0), count > 0);
        for (int i = 0; i < count; i++) listed[found[i]] = true;
        for (int i = 0; i < BOXES; i++) {
            judged_box box = judge_box(&boxes[i], listed[i] ? 1e-5 : -1e-5, &place);
            assert_int_equal(judged_box_holds(&box, point), listed[i]);
        }
        total += count;
    }
    assert_true(total > 50);
    colli_geometry_destroy(set);
}

TEST(rays_agree_with_trying_every_box)
{
    rng r = {3};
    colli_obb boxes[BOXES];
    colli_geometry *set = scattered_set(&r, boxes);
    int hits = 0;
    for (int n = 0; n < 1000; n++) {
        colli_vec3 from = colli_vec3_scale(random_direction(&r), 12), to = random_point(&r, 6);
        colli_vec3 move = colli_vec3_sub(to, from);
        colli_hit hit = {.fraction = 2}, one;
        float nearest = 2;
        for (int i = 0; i < BOXES; i++)
            if (colli_obb_ray(&boxes[i], &from, &move, &one))
                nearest = f_min(nearest, one.fraction);
        colli_status status = colli_geometry_ray(set, NULL, &from, &move, NULL, &hit);
        assert_near(hit.fraction, nearest, 1e-4);
        if (status == COLLI_MISS) continue;
        hits++;
        assert_int_equal(colli_obb_ray(&boxes[hit.part], &from, &move, &one), COLLI_HIT);
        assert_near(one.fraction, nearest, 1e-4);
    }
    assert_true(hits > 300);
    colli_geometry_destroy(set);
}

TEST(a_sweep_names_the_box_and_heeds_materials)
{
    colli_obb boxes[] = {plain_box(0, 0, 0, 1, 1, 1), plain_box(0, 3, 0, 0.5f, 0.5f, 0.5f)};
    colli_geometry *set = set_of(boxes, 2, (const uint32_t[]){1, 6});
    colli_shape ball = colli_shape_sphere(0.5f);
    colli_hit hit;
    assert_int_equal(
        colli_geometry_sweep(set, NULL, &ball, VEC(0, 10, 0), VEC(0, -10, 0), NULL, &hit),
        COLLI_HIT);
    assert_near(hit.fraction, 0.6, 1e-4);
    assert_int_equal(hit.part, 1);
    assert_int_equal(hit.material, 6);
    colli_filter filter = {.skip_materials = 2};
    assert_int_equal(
        colli_geometry_sweep(set, NULL, &ball, VEC(0, 10, 0), VEC(0, -10, 0), &filter, &hit),
        COLLI_HIT);
    assert_near(hit.fraction, 0.85, 1e-4);
    assert_int_equal(colli_geometry_overlap(set, NULL, &ball, VEC(0, 1.2, 0), NULL, &hit, 1), 1);
    assert_int_equal(hit.part, 0);
    colli_geometry_destroy(set);
}

TEST(a_list_of_pairs_counts_past_its_capacity)
{
    colli_obb boxes[] = {plain_box(0, 0, 0, 1, 1, 1), plain_box(2, 0, 0, 1, 1, 1)};
    colli_geometry *set = set_of(boxes, 2, NULL), *empty = set_of(NULL, 0, NULL);
    colli_box_pair pairs[2] = {{9, 9}, {9, 9}};
    assert_int_equal(colli_boxset_overlap(set, NULL, set, NULL, pairs, 1), 4);
    assert_int_equal(pairs[1].box, 9);
    assert_int_equal(colli_boxset_overlap(set, NULL, set, NULL, NULL, 0), COLLI_HIT);
    colli_transform flush = {.position = {4, 0, 0}};
    assert_int_equal(colli_boxset_overlap(set, NULL, set, &flush, pairs, 2), 1);
    assert_true(pairs[0].box == 1 && pairs[0].other_box == 0);

    assert_int_equal(colli_boxset_overlap(set, NULL, empty, NULL, pairs, 2), 0);
    assert_int_equal(colli_boxset_overlap(empty, NULL, set, NULL, pairs, 2), 0);
    assert_int_equal(colli_boxset_contains(empty, NULL, VEC(0, 0, 0), NULL, 0), COLLI_MISS);
    assert_int_equal(colli_geometry_ray(empty, NULL, VEC(0, 1, 0), VEC(0, -2, 0), NULL, NULL),
                     COLLI_MISS);
    colli_geometry_destroy(set);
    colli_geometry_destroy(empty);
}

TEST(words_are_used_in_place_and_checked)
{
    colli_obb boxes[] = {plain_box(0, 0, 0, 1, 1, 1), plain_box(5, 0, 0, 1, 1, 1)};
    colli_geometry *set = set_of(boxes, 2, NULL);
    uint32_t words[52], index;
    assert_int_equal(boxset_word_count(2), COUNT_OF(words));
    memcpy(words, ((const boxset *)(void *)set)->nodes, sizeof words);
    colli_geometry_destroy(set);

    boxset copy;
    colli_boxset_attach(&copy, words, 2);
    assert_int_equal(colli_boxset_check(&copy), COLLI_OK);
    assert_int_equal(colli_boxset_contains(&copy.geometry, NULL, VEC(5, 0, 0), &index, 1), 1);
    assert_int_equal(index, 1);
    words[48] = 2;
    assert_int_equal(colli_boxset_check(&copy), COLLI_ERROR_INDEX);
    words[7] = float_bits(NAN);
    assert_int_equal(colli_boxset_check(&copy), COLLI_ERROR_NOT_FINITE);
    colli_geometry_destroy(&copy.geometry);
}

static colli_status from_soup(const colli_vec3 *vertices, const colli_vec3 *end,
                              colli_geometry **set)
{
    uint32_t count = (uint32_t)(end - vertices);
    colli_triangles soup = {
        .vertices = vertices, .vertex_count = count, .triangle_count = count / 3};
    return colli_boxset_from_mesh(&soup, NULL, NULL, set);
}

TEST(drawn_boxes_are_recognised_through_four_decimals)
{
    rng r = {4};
    colli_obb boxes[50], found[50];
    colli_vec3 vertices[50 * 36], *end = vertices;
    for (int i = 0; i < 50; i++) {
        boxes[i] = random_box(&r, 10, 0.05f, 2);
        end = append_box_triangles(end, boxes[i]);
    }
    for (colli_vec3 *v = vertices; v < end; v++)
        *v = v_scale(v_make(roundf(v->x * 1e4f), roundf(v->y * 1e4f), roundf(v->z * 1e4f)), 1e-4f);
    colli_geometry *set;
    assert_int_equal(from_soup(vertices, end, &set), COLLI_OK);
    assert_int_equal(colli_boxset_boxes(set, found, 50), 50);
    for (int i = 0; i < 50; i++) {
        judged_box wide = judge_box(&found[i], 3e-3, NULL),
                   given = judge_box(&boxes[i], 3e-3, NULL);
        for (unsigned k = 0; k < 8; k++) {
            assert_true(judged_box_holds(&wide, colli_obb_corner(&boxes[i], k)));
            assert_true(judged_box_holds(&given, colli_obb_corner(&found[i], k)));
        }
    }
    colli_geometry_destroy(set);
}

TEST(flush_drawn_boxes_are_told_apart_by_their_indices)
{
    colli_vec3 vertices[72];
    append_box_triangles(append_box_triangles(vertices, plain_box(0, 0, 0, 1, 1, 1)),
                         plain_box(2, 0, 0, 1, 1, 1));
    uint16_t indices[72];
    uint32_t materials[24];
    for (uint16_t i = 0; i < 72; i++) {
        indices[i] = i < 36 ? 0 : 36;
        while (!v_is_zero(v_sub(vertices[indices[i]], vertices[i]))) indices[i]++;
        materials[i / 3] = i / 3u;
    }
    colli_triangles mesh = {vertices, indices, 72, 0, 24, 2, {0}};
    colli_geometry *set;
    colli_hit hit;
    assert_int_equal(
        colli_boxset_from_mesh(&mesh, &(colli_boxset_options){.materials = materials}, NULL, &set),
        0);
    assert_int_equal(colli_geometry_ray(set, NULL, VEC(9, 0, 0), VEC(-9, 0, 0), NULL, &hit),
                     COLLI_HIT);
    assert_true(hit.part == 1 && hit.material == 12);
    colli_geometry_destroy(set);
}

TEST(a_drawn_part_that_is_no_box_is_refused)
{
    colli_vec3 vertices[36], *end = append_box_triangles(vertices, plain_box(0, 0, 0, 1, 1, 1));
    colli_geometry *set = NULL;
    assert_int_equal(from_soup(vertices, vertices + 6, &set), COLLI_ERROR_DEGENERATE);
    for (colli_vec3 *v = vertices; v < end; v++) v->x *= v->y > 0 ? 0.9f : 1;
    assert_int_equal(from_soup(vertices, end, &set), COLLI_ERROR_DEGENERATE);
    assert_null(set);
    assert_int_equal(from_soup(vertices, vertices, &set), COLLI_OK);
    assert_int_equal(colli_boxset_boxes(set, NULL, 0), 0);
    colli_geometry_destroy(set);
}

TEST(each_failed_allocation_leaks_nothing)
{
    colli_vec3 vertices[36];
    append_box_triangles(vertices, plain_box(0, 0, 0, 1, 1, 1));
    colli_triangles soup = {.vertices = vertices, .vertex_count = 36, .triangle_count = 12};
    faulty_allocator heap;
    faulty_allocator_init(&heap);
    colli_geometry *set = NULL;
    for (size_t n = 1; !set; n++) {
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = colli_boxset_from_mesh(&soup, NULL, &heap.allocator, &set);
        assert_int_equal(status, heap.failed ? COLLI_ERROR_MEMORY : COLLI_OK);
        assert_int_equal(heap.live_blocks, !heap.failed);
    }
    colli_geometry_destroy(set);
    assert_no_leaks(&heap);
}

TEST(bad_input_is_named)
{
    colli_obb box = plain_box(0, 0, 0, 1, 1, 1), slanted = box,
              far = plain_box(9e8f, 0, 0, 9e8f, 1, 1);
    colli_obb negative = plain_box(0, 0, 0, 1, -1, 1), lost = plain_box(NAN, 0, 0, 1, 1, 1);
    colli_boxset_options future = {.reserved = {1}};
    colli_geometry *set = NULL;
    slanted.axes[1] = v_make(0.6f, 0.8f, 0);
    assert_int_equal(colli_boxset_create(NULL, 1, NULL, NULL, &set), COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_create(&box, 1, NULL, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_create(&box, COLLI_MAX_BOXES + 1, NULL, NULL, &set),
                     COLLI_ERROR_LIMIT);
    assert_int_equal(colli_boxset_create(&box, 1, &future, NULL, &set), COLLI_ERROR_OPTION);
    assert_int_equal(colli_boxset_create(&slanted, 1, NULL, NULL, &set), COLLI_ERROR_DEGENERATE);
    assert_int_equal(colli_boxset_create(&far, 1, NULL, NULL, &set), COLLI_ERROR_LIMIT);
    assert_int_equal(colli_boxset_create(&negative, 1, NULL, NULL, &set), COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_boxset_create(&lost, 1, NULL, NULL, &set), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_boxset_from_mesh(NULL, NULL, NULL, &set), COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_from_mesh(&(colli_triangles){0}, NULL, NULL, NULL),
                     COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_from_mesh(&(colli_triangles){0}, &future, NULL, &set),
                     COLLI_ERROR_OPTION);
    assert_null(set);

    set = set_of(&box, 1, NULL);
    colli_transform nowhere = {.position = {INFINITY, 0, 0}};
    colli_geometry mesh = {.type = &(geometry_class){.kind = COLLI_GEOMETRY_MESH}};
    assert_int_equal(colli_boxset_boxes(&mesh, NULL, 0), COLLI_ERROR_KIND);
    assert_int_equal(colli_boxset_boxes(set, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_contains(set, NULL, &box.centre, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_boxset_contains(set, NULL, &lost.centre, NULL, 0),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_boxset_contains(set, &nowhere, &box.centre, NULL, 0),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_boxset_overlap(set, NULL, &mesh, NULL, NULL, 0), COLLI_ERROR_KIND);
    assert_int_equal(colli_boxset_overlap(set, NULL, set, &nowhere, NULL, 0),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_boxset_overlap(set, NULL, set, NULL, NULL, 1), COLLI_ERROR_NULL);
    colli_geometry_destroy(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_read_back_in_the_callers_order),
        cmocka_unit_test(a_point_is_in_the_boxes_that_hold_it),
        cmocka_unit_test(rays_agree_with_trying_every_box),
        cmocka_unit_test(a_sweep_names_the_box_and_heeds_materials),
        cmocka_unit_test(a_list_of_pairs_counts_past_its_capacity),
        cmocka_unit_test(words_are_used_in_place_and_checked),
        cmocka_unit_test(drawn_boxes_are_recognised_through_four_decimals),
        cmocka_unit_test(flush_drawn_boxes_are_told_apart_by_their_indices),
        cmocka_unit_test(a_drawn_part_that_is_no_box_is_refused),
        cmocka_unit_test(each_failed_allocation_leaks_nothing),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
