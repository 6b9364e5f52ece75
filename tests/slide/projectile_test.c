/* A slide that keeps its own velocity: up ramps, bouncing, and coming to rest. */
#include "support/stage.h"

static colli_vec3 fly(stage *s, colli_slide_options options, double gravity, int ticks)
{
    while (ticks--) {
        colli_slide_result result;
        options.velocity.y -= (float)(gravity * s->dt);
        const colli_vec3 move = colli_vec3_scale(options.velocity, s->dt), from = s->at;
        assert_in_range(
            colli_world_slide(s->world, &s->body, &from, &move, &options, &s->at, &result),
            COLLI_MISS, COLLI_HIT);
        s->moved = colli_vec3_sub(s->at, from);
        options.velocity = result.velocity;
    }
    return options.velocity;
}

SCENE(goes_on_up_the_foot_of_a_brush_ramp)
{
    for (int degrees = 10; degrees <= 70; degrees += 10) {
        const float outline[][2] = {{0, 0}, {20, 0}, {20, (float)(20 * tan(degrees * DEGREES))}};
        const test_solid wedge = solid_prism(outline, 3, 50, 1, NULL);
        stage_clear(s);
        s->geometries[s->geometry_count] = brushes_of(&wedge, 1);
        assert_ok(colli_world_add(
            s->world, &(colli_collider){.geometry = s->geometries[s->geometry_count++]}, NULL));
        stage_floor(s);
        s->at = *VEC(-3, s->body.half.y + 0.006, 0);
        const colli_vec3 velocity =
            fly(s, (colli_slide_options){.velocity = {30, 0, 0}}, GRAVITY, 7);
        assert_near(length_of(velocity), 30 * cos(degrees * DEGREES), 1);
    }
}

SCENE(bounces_as_in_a_mirror)
{
    stage_box(s, 1, -9, -9, 2, 9, 9);
    s->at = *VEC(-0.3, 0, 0);
    s->dt = 0.1f;
    const colli_vec3 velocity = fly(
        s, (colli_slide_options){.velocity = {40, 10, 0}, .restitution = 0.5f, .friction = 0.1f}, 0,
        1);
    assert_vec_near(velocity, -20, 10 - 0.1 * 1.5 * 40, 0, 1e-3);
    assert_vec_near(s->at, 0.7 - 0.75 * 2, 0.25 + 0.75 * 0.4, 0, RESTING_GAP);
}

SCENE(a_grenade_comes_to_rest_where_friction_can_hold_it)
{
    s->body = colli_shape_make(s->kind, 0.1f, 0.1f, 0.1f);
    stage_turn(s, stage_box(s, -99, -1, -99, 99, 0, 99), VEC(0, 0, 1), 20 * DEGREES);
    for (int way = 0; way < 3; way++) {
        s->at = *VEC(0, 3, 0);
        const colli_slide_options options = {.velocity = {5, 0, 2},
                                             .restitution = 0.6f,
                                             .friction = way ? 0.5f : 0.3f,
                                             .rest_speed = way == 2 ? 1.0f : 0};
        const colli_vec3 velocity = fly(s, options, GRAVITY, 420);
        if (way) assert_true(length_of(velocity) + length_of(s->moved) <= 0);
        else assert_between(velocity.x, -15, -3);
    }
}

SCENE(bad_bounces_are_refused)
{
    const struct {
        colli_slide_options options;
        colli_status why;
    } cases[] = {{{.restitution = -0.1f}, COLLI_ERROR_NEGATIVE},
                 {{.restitution = 1.1f}, COLLI_ERROR_LIMIT},
                 {{.friction = NAN}, COLLI_ERROR_NOT_FINITE},
                 {{.rest_speed = -1}, COLLI_ERROR_NEGATIVE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(
            colli_world_slide(s->world, &s->body, &s->at, &s->at, &cases[i].options, &s->at, NULL),
            cases[i].why);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WALKERS(goes_on_up_the_foot_of_a_brush_ramp),
        WITH_WALKERS(bounces_as_in_a_mirror),
        WITH_WALKERS(a_grenade_comes_to_rest_where_friction_can_hold_it),
        WITH_BODY(bad_bounces_are_refused, CAPSULE),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
