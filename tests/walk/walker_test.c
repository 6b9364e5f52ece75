/* The walker alone, over a plain list of boxes. Metres, with +Y up and steps of 0.35. */
#include "support/check.h"
#include "walk/move.h"

#define SKIN 0.005f
#define HALF_HEIGHT 0.9f
#define DEGREES 0.017453293f

typedef struct course {
    walker walker;
    obstacles scene;
    convex boxes[24];
    uint32_t count, ruled_box;
    surface_rule rule;
    bool grounded;
} course;

static void visit_boxes(const obstacles *self, vec3 origin, visitor *v)
{
    const course *c = (const course *)(const void *)((const char *)self - offsetof(course, scene));
    for (uint32_t i = 0; i < c->count && v->limit >= 0; i++) {
        piece p = {.solid = c->boxes[i], .name.part = i};
        p.solid.centre = v_sub(p.solid.centre, origin);
        v->meet(v, &p);
    }
}

/* A box between two corners in x and y, and 20 wide. */
static void add_box(course *c, float x0, float y0, float x1, float y1)
{
    c->boxes[c->count++] = aligned_box(v_make((x0 + x1) / 2, (y0 + y1) / 2, 0),
                                       v_make((x1 - x0) / 2, (y1 - y0) / 2, 10));
}

/* A slab whose top rises from (1, 0) toward +X. */
static void add_slope(course *c, float degrees)
{
    const vec3 along = {cosf(degrees * DEGREES), sinf(degrees * DEGREES), 0},
               normal = {-along.y, along.x, 0};
    c->boxes[c->count++] = (convex){.kind = CONVEX_BOX,
                                    .centre = v_sub(v_make(1, 0, 0), normal),
                                    .axes = {v_scale(along, 20), normal, {0, 0, 10}}};
}

static void start(course *c, bool round)
{
    *c = (course){.scene = {visit_boxes}, .grounded = true};
    walker *w = &c->walker;
    const convex capsule = {
        .kind = CONVEX_ROUND, .radius = 0.3f, .axes = {{0, 0, 0}, {0, 0.6f, 0}}};
    const convex box = aligned_box(v_splat(0), v_make(0.3f, HALF_HEIGHT, 0.3f));
    w->mover = (mover){.scene = &c->scene,
                       .enumerate = colli_mover_stream,
                       .up = {0, 1, 0},
                       .at = {0, HALF_HEIGHT + SKIN, 0}};
    colli_mover_set_body(&w->mover, round ? &capsule : &box);
    colli_mover_set_skin(&w->mover, SKIN, 20);
    w->limits = (walk_limits){.slope_cosine = 0.7071f,
                              .slope_sine = 0.7071f,
                              .step_height = 0.35f,
                              .snap_distance = 0.35f,
                              .feet_depth = HALF_HEIGHT,
                              .max_touch_height = round ? 0.088f : 0,
                              .stride = 0.12f};
    w->style.snaps = true;
    add_box(c, -20, -1, 20, 0);
}

static void move(course *c, walker_move *travel, float x, float y, float z)
{
    c->walker.progress.path_count = 0;
    c->walker.last_wall.was_hit = false;
    colli_mover_find_contacts(&c->walker.mover);
    c->grounded = travel(&c->walker, v_make(x, y, z), c->grounded);
}

/* Walks a distance along X in equal moves, and never leaves the ground. */
static void walk(course *c, float distance, int moves)
{
    for (int i = 0; i < moves; i++) {
        move(c, colli_move_by_displacement, distance / (float)moves, -0.01f, 0);
        assert_true(c->grounded);
    }
}

#define assert_feet_at(c, along, height)                                                           \
    (assert_near((c).walker.mover.at.x, along, 0.01),                                              \
     assert_near((c).walker.mover.at.y - HALF_HEIGHT - SKIN, height, 0.002))

/* Runs the next statement with a new course for each body. */
#define FOR_BOTH_BODIES(c) for (int round = 0; round < 2 && (start(&(c), round), true); round++)

static course track;

TEST(takes_any_stairs_up_and_down_at_any_speed)
{
    rng r = {1};
    for (int run = 0; run < 100; run++) {
        const float rise = random_between(&r, 0.02f, 0.34f),
                    tread = random_between(&r, 0.35f, 0.6f);
        const int moves = 20 + (int)random_below(&r, 300);
        FOR_BOTH_BODIES(track)
        {
            for (int i = 0; i < 6; i++)
                add_box(&track, 1 + tread * (float)i, 0, 20, rise * (float)(i + 1));
            walk(&track, 6, moves);
            assert_feet_at(track, 6, 6 * rise);
            walk(&track, -6, moves);
            assert_feet_at(track, 0, 0);
        }
    }
}

TEST(stops_at_a_ledge_that_is_too_high_and_names_it)
{
    FOR_BOTH_BODIES(track)
    {
        add_box(&track, 1, 0, 20, 0.37f);
        walk(&track, 2, 20);
        assert_feet_at(track, 0.7 - SKIN, 0);
        assert_true(track.walker.last_wall.was_hit);
        assert_int_equal(track.walker.last_wall.contact.with.piece.name.part, 1);
        move(&track, colli_move_by_displacement, 0.1f, 0, 0.2f);
        assert_vec_near(track.walker.clipped_move, 0, 0, 0.2, 1e-5);
    }
}

TEST(climbs_a_slope_only_up_to_its_limit)
{
    FOR_BOTH_BODIES(track)
    {
        add_slope(&track, 44);
        walk(&track, 4, 40);
        assert_near(track.walker.mover.at.x, 4, 0.01);
    }
    FOR_BOTH_BODIES(track)
    {
        add_slope(&track, 46);
        walk(&track, 4, 40);
        assert_between(track.walker.mover.at.x, 0.6, 1);
        assert_near(track.walker.mover.at.y, HALF_HEIGHT + SKIN, 0.002);
    }
}

TEST(falls_off_a_deep_drop_unless_it_guards_edges)
{
    for (int guards = 0; guards < 2; guards++) FOR_BOTH_BODIES(track)
        {
            track.count = 0;
            add_box(&track, -20, -1, 1, 0);
            add_box(&track, -20, -3, 20, -0.5f);
            track.walker.style.guards_edges = guards;
            for (int i = 0; i < 30 && track.grounded; i++)
                move(&track, colli_move_by_displacement, 0.1f, -0.01f, 0);
            assert_int_equal(track.grounded, guards);
            assert_between(track.walker.mover.at.x, 1, 1.45);
        }
}

TEST(lands_and_walks_on_for_the_rest_of_a_move)
{
    FOR_BOTH_BODIES(track)
    {
        move(&track, colli_move_by_displacement, 0, 1, 0);
        assert_false(track.grounded);
        move(&track, colli_move_by_displacement, 3, -2, 0);
        assert_true(track.grounded);
        assert_feet_at(track, 3, 0);
    }
}

TEST(surfs_up_a_steep_slope_only_by_velocity)
{
    for (int glides = 0; glides < 2; glides++) FOR_BOTH_BODIES(track)
        {
            add_slope(&track, 60);
            track.walker.style.glides = glides;
            move(&track, colli_move_by_displacement, 0, 1, 0);
            move(&track, glides ? colli_move_by_velocity : colli_move_by_displacement, 3, 0, 0);
            assert_false(track.grounded);
            if (glides)
                assert_vec_near(track.walker.clipped_move, 0.75, 3 * sqrt(0.75) / 2, 0, 1e-3);
            else assert_near(track.walker.mover.at.y, 1 + HALF_HEIGHT + SKIN, 0.002);
        }
}

static bool has_rule(const walker *w, const contact *with, surface_rule rule)
{
    const course *owner = (const course *)w;
    return with->with.piece.name.part == owner->ruled_box && rule == owner->rule;
}

TEST(asks_for_the_rules_of_a_surface)
{
    for (int i = 0; i < 2; i++) FOR_BOTH_BODIES(track)
        {
            if (i) add_box(&track, 1, 0, 20, 0.3f);
            else add_slope(&track, 20);
            track.rule = i ? SURFACE_NO_STEP : SURFACE_NO_WALK;
            track.ruled_box = 1;
            track.walker.surface_has = has_rule;
            walk(&track, 3, 30);
            assert_between(track.walker.mover.at.x, 0.6, 1);
        }
}

static bool push_last_box(walker *w, vec3 wish)
{
    course *owner = (course *)w;
    owner->boxes[owner->count - 1].centre.x += wish.x;
    colli_mover_find_contacts(&w->mover);
    return true;
}

TEST(asks_to_push_what_is_in_its_way)
{
    FOR_BOTH_BODIES(track)
    {
        add_box(&track, 1, 0, 2, 1);
        track.walker.push = push_last_box;
        walk(&track, 3, 30);
        assert_feet_at(track, 3, 0);
        assert_near(track.boxes[1].centre.x, 3.8 + SKIN, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_any_stairs_up_and_down_at_any_speed),
        cmocka_unit_test(stops_at_a_ledge_that_is_too_high_and_names_it),
        cmocka_unit_test(climbs_a_slope_only_up_to_its_limit),
        cmocka_unit_test(falls_off_a_deep_drop_unless_it_guards_edges),
        cmocka_unit_test(lands_and_walks_on_for_the_rest_of_a_move),
        cmocka_unit_test(surfs_up_a_steep_slope_only_by_velocity),
        cmocka_unit_test(asks_for_the_rules_of_a_surface),
        cmocka_unit_test(asks_to_push_what_is_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
