#include "fit/polygon.h"
#include "support/box_judge.h"

static float area_of(const fit_polygon *polygon) { return v_length(colli_polygon_area(polygon)); }

static void add_area(void *sum, const fit_polygon *polygon) { *(float *)sum += area_of(polygon); }

TEST(the_parts_in_and_outside_a_box_make_the_whole)
{
    rng r = {1};
    int cut = 0;
    for (int round = 0; round < 300; round++) {
        fit_polygon whole = {.count = 3 + round % 16};
        for (int i = 0; i < whole.count; i++) {
            float angle = 6.2831853f * (float)i / (float)whole.count;
            whole.points[i] = v_make(cosf(angle), 0, sinf(angle));
        }
        colli_obb box = random_box(&r, 0.7f, 0.1f, 0.8f);
        fit_polygon inner = whole;
        float outer = 0;
        cut += colli_polygon_clip(&inner, &box);
        colli_polygon_subtract(&whole, &box, (const uint16_t[]){0}, 1, add_area, &outer);
        assert_near(area_of(&inner) + outer, area_of(&whole), 1e-4);
        judged_box wide = judge_box(&box, 1e-5, NULL);
        for (int i = 0; i < inner.count; i++) assert_true(judged_box_holds(&wide, inner.points[i]));
    }
    assert_true(cut > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parts_in_and_outside_a_box_make_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
