/* One scene for each special case in the character that no other test needs. Each fails without it.
 */
#include "character/character.h"
#include "support/stage.h"

static const colli_character_report *report_of(const colli_character *c)
{
    return colli_character_get_report(c);
}

/* colli_escape() */
SCENE(slips_out_from_under_the_rim_of_a_press)
{
    stage_floor(s);
    colli_id press = stage_box(s, 0.25, 2, -3, 4.25, 3, 3);
    stage_stand(s, 0, 0, 0);
    for (int tick = 1; tick <= 15; tick++) {
        stage_place(s, press, 2.25, 2.5 - 0.1 * tick, 0);
        stage_walk(s, 0, 0);
        assert_lacks(s, COLLI_CRUSHED);
    }
    assert_between(s->at.x, -0.1, -0.05);
}

/* SAW_SIDE_WALL */
SCENE(takes_a_step_that_slants_into_a_wall)
{
    stage_floor(s);
    stage_box(s, -9, 0, 0.305, 9, 3, 1);
    stage_turn(s, stage_box(s, 2, 0, -5, 8, 0.3, 5), VEC(0, 1, 0), -30 * DEGREES);
    stage_stand(s, 0, 0, 0);
    stage_walk_for(s, 3, 3, 1.5);
    assert_stands_at(s, 0.3);
}

/* follow_gully() */
SCENE(walks_up_a_gully_between_steep_sides)
{
    for (int side = -1; side <= 1; side += 2) {
        const colli_vec3 corners[3] = {*VEC(-10, -2, 0), *VEC(20, 4, 0), *VEC(0, 20, 10 * side)};
        stage_triangles(s, corners, 1);
    }
    stage_stand(s, 0, 1, 0);
    const double start = s->at.x;
    stage_walk_for(s, 2, 0, 1);
    assert_near(s->at.x, start + 2, 0.02);
    assert_reports(s, COLLI_ON_GROUND);
}

/* The gully rises at 30 degrees. Most of the wish points into the wall. */
SCENE(walks_up_a_gully_between_a_cliff_and_a_wall)
{
    const colli_vec3 cliff[3] = {*VEC(-30, -14.28, -10), *VEC(30, -14.28, -10), *VEC(0, 28.56, 20)};
    const colli_vec3 wall[3] = {*VEC(-18.3, -20, -8.08), *VEC(18.3, -20, 8.08), *VEC(0, 40, 0)};
    stage_triangles(s, cliff, 1);
    stage_triangles(s, wall, 1);
    stage_stand(s, 0, 1.5, 0.45);
    const colli_vec3 start = s->at;
    stage_walk_for(s, 2, -2, 1);
    assert_near(s->at.y - start.y, (0.915 - 0.404) * 2 * tan(30 * DEGREES), 0.02);
    assert_reports(s, COLLI_ON_GROUND);
}

/* overshot_corner() */
SCENE(rests_at_a_crease_that_is_too_shallow_to_feel)
{
    rng r = {6};
    for (int run = 0; run < 20; run++) {
        const double bend = random_between(&r, 0.0012f, 0.003f);
        stage_clear(s);
        stage_floor(s);
        for (int side = -1; side <= 1; side += 2) {
            const colli_vec3 corners[3] = {*VEC(0, 0, 0), *VEC(-0.1 * bend, 0.9, 0.1 * side),
                                           *VEC(0, 3, 0)};
            stage_triangles(s, corners, 1);
        }
        stage_stand(s, -1, 0, random_between(&r, -0.01f, 0.01f));
        stage_walk_for(s, 60, 0, 0.5);
        assert_between(length_of(s->moved), 0, 1e-5);
    }
}

/* went_all_the_way */
SCENE(does_not_ride_through_a_fellow_whom_a_post_has_stopped)
{
    colli_id train = stage_box(s, -20, -1, -3, 20, 0, 3);
    stage_box(s, 1.5, 0.01, -3, 2, 0.6, 3);
    s->options.layers = 2;
    colli_character *front = stage_extra(s, colli_shape_box(0.3f, 0.9f, 0.3f), 1, 0.905, 0);
    stage_stand(s, 0.3, 0, 0);
    for (int tick = 0; tick <= 3; tick++) {
        stage_place(s, train, tick, -0.5, 0);
        assert_ok(colli_character_walk(front, VEC(0, 0, 0), 0, GRAVITY, s->dt, 0, NULL));
        stage_walk(s, 0, 0);
        assert_near(s->at.z, 0, 1e-3);
        assert_between(report_of(front)->position.x - s->at.x, 0.6, 0.71);
    }
}

/* The second call in make_way() */
SCENE(a_rider_pushes_a_flier_that_a_lift_has_just_raised)
{
    colli_id train = stage_box(s, -20, -1, -3, 20, 0, 3),
             lift = stage_box(s, 2, 0.4, -1, 9, 0.5, 1);
    s->options.layers = 2;
    s->options.skin = 0.005f;
    stage_stand(s, 0, 0, 0);
    colli_character *beam = stage_extra(s, colli_shape_box(2, 0.5f, 0.5f), 2.31, 1.01, 0);
    for (int tick = 0; tick <= 10; tick++) {
        stage_place(s, train, 0.1 * tick, -0.5, 0);
        stage_place(s, lift, 5.5, 0.45 + 0.02 * tick, 0);
        stage_walk(s, 0, 0);
        assert_ok(colli_character_move(beam, VEC(0, 0, 0), s->dt, COLLI_MOVE_FLY, NULL));
    }
    assert_near(s->at.x, 1, 0.01);
}

/* approach() */
SCENE(a_box_that_stops_is_within_reach_of_what_stopped_it)
{
    rng r = {5};
    int stops = 0;
    for (int run = 0; run < 3000; run++) {
        colli_vec3 corners[12];
        for (int i = 0; i < 12; i++) corners[i] = random_point(&r, 1);
        const colli_vec3 from = colli_vec3_scale(random_direction(&r), 4);
        stage_clear(s);
        stage_triangles(s, corners, 4);
        stage_spawn(s, from.x, from.y - s->body.half.y, from.z);
        colli_body_begin_move(&s->character->body, 0, 0);
        mover *m = &s->character->body.walker.mover;
        colli_mover_find_contacts(m);
        if (colli_mover_move(m, v_sub(random_point(&r, 1), from)) == 1) continue;
        const candidate *t = &m->contacts.list[m->contacts.count - 1].with;
        bool found = colli_clearance(t->body, m->at, &t->piece.solid, &t->face, 1).gap <=
                     TOUCH_REACH * m->skin;
        for (uint32_t i = 0; i < m->contacts.search_count; i++)
            found |= m->contacts.list[i].with.piece.name.part == t->piece.name.part;
        assert_true(found);
        stops++;
    }
    assert_true(stops > 1000);
}

SCENE(a_turn_ends_however_thin_the_body_is)
{
    s->body = colli_shape_box(1, 1, 1e-7f);
    s->options.skin = 1e-8f;
    stage_spawn(s, 0, 0, 0);
    assert_int_equal(colli_character_turn(s->character, 1), COLLI_HIT);
    assert_between(s->report->yaw, 1e-4, 1);
    s->options.skin = 0;
    stage_spawn(s, 0, 0, 0);
    assert_ok(colli_character_turn(s->character, 6.28f));
}

/* ---- Those that only save work, which is counted ---- */

static unsigned long queries, pieces;
static void (*plain_enumerate)(const mover *m, probe *p);

static void count_query(const mover *m, probe *p)
{
    queries++;
    plain_enumerate(m, p);
}

static double queries_a_tick(stage *s, double speed_x, double speed_z)
{
    mover *m = &s->character->body.walker.mover;
    plain_enumerate = m->enumerate;
    m->enumerate = count_query;
    queries = 0;
    stage_walk_for(s, speed_x, speed_z, 1);
    m->enumerate = plain_enumerate;
    return (double)queries / 60;
}

/* A floor, and at z = 0.305 a wall of squares that are 5 cm across. */
static void add_fine_wall(stage *s)
{
    enum { SIDE = 40 };
    static colli_vec3 corners[6 * SIDE * SIDE];
    for (int i = 0; i < 6 * SIDE * SIDE; i++) {
        const int column = i / 6 % SIDE + "011010"[i % 6] - '0',
                  row = i / 6 / SIDE + "001011"[i % 6] - '0';
        corners[i] = *VEC(0.05 * column - 0.5, 0.05 * row, 0.305);
    }
    stage_floor(s);
    stage_triangles(s, corners, 2 * SIDE * SIDE);
    stage_stand(s, 0, 0, 0);
}

/* body::knows_contacts */
SCENE(a_step_on_a_floor_is_one_sweep_and_one_search)
{
    stage_floor(s);
    stage_stand(s, 0, 0, 0);
    assert_between(queries_a_tick(s, 1, 0), 2, 2.1);
}

/* body::resting */
SCENE(pushing_at_a_ledge_costs_nothing_once_it_has_stopped)
{
    stage_floor(s);
    stage_box(s, 1, 0, -2, 2, 0.9, 2);
    stage_box(s, 0.5, 0, -2, 2, 0.2, 2);
    stage_box(s, -2, 1.9, -2, 2, 3, 2);
    stage_stand(s, 0, 0, 0);
    stage_walk_for(s, 1, 0, 1);
    assert_between(queries_a_tick(s, 1, 0), 0, 0);
}

/* wall_continues_above() */
SCENE(a_fine_wall_is_not_tried_as_a_step)
{
    add_fine_wall(s);
    assert_between(queries_a_tick(s, 1, 1), 2, 2.2);
}

typedef struct counting_scene {
    obstacles base;
    const obstacles *inner;
    bool screens;
} counting_scene;

static void (*plain_meet)(visitor *v, piece *p);

static void count_piece(visitor *v, piece *p)
{
    pieces++;
    plain_meet(v, p);
}

static void visit_and_count(const obstacles *self, vec3 origin, visitor *v)
{
    const counting_scene *scene = (const counting_scene *)self;
    plain_meet = v->meet;
    v->meet = count_piece;
    if (!scene->screens) v->screen = NULL;
    scene->inner->visit(scene->inner, origin, v);
}

/* visitor::screen */
SCENE(a_search_skips_most_of_a_fine_wall)
{
    add_fine_wall(s);
    body *b = &s->character->body;
    unsigned long counts[2];
    for (int screens = 0; screens < 2; screens++) {
        const counting_scene scene = {{visit_and_count}, &b->view.base, screens};
        colli_body_use_scene(b, &scene.base);
        pieces = 0;
        colli_mover_find_contacts(&b->walker.mover);
        counts[screens] = pieces;
        colli_body_use_scene(b, NULL);
    }
    assert_between(counts[1], 1, 0.25 * (double)counts[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_BODY(slips_out_from_under_the_rim_of_a_press, BOX),
        WITH_WALKERS(takes_a_step_that_slants_into_a_wall),
        WITH_BODY(walks_up_a_gully_between_steep_sides, CAPSULE),
        WITH_WALKERS(walks_up_a_gully_between_a_cliff_and_a_wall),
        WITH_BODY(rests_at_a_crease_that_is_too_shallow_to_feel, CAPSULE),
        WITH_WALKERS(does_not_ride_through_a_fellow_whom_a_post_has_stopped),
        WITH_WALKERS(a_rider_pushes_a_flier_that_a_lift_has_just_raised),
        STAGED(a_box_that_stops_is_within_reach_of_what_stopped_it, BOX, "meshes", true),
        STAGED(a_turn_ends_however_thin_the_body_is, BOX, "nothing", false),
        WITH_WALKERS(a_step_on_a_floor_is_one_sweep_and_one_search),
        WITH_BODY(pushing_at_a_ledge_costs_nothing_once_it_has_stopped, BOX),
        WITH_BODY(a_fine_wall_is_not_tried_as_a_step, BOX),
        WITH_BODY(a_search_skips_most_of_a_fine_wall, BOX),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
