/* Characters on brushes and on blocks, under a check that shares no code with them. */
#include "support/intrusion.h"
#include "support/solids.h"

#include <colli/colli.h>
#include <math.h>

#define TICK (1.0f / 60)

typedef struct scene {
    colli_geometry *level;
    colli_world *world;
    test_solid solids[900];
    uint32_t count;
} scene;

static scene s;

static colli_shape body_of(uint32_t kind)
{
    return colli_shape_make(kind, 0.3f, kind == COLLI_SHAPE_SPHERE ? 0.3f : 0.9f, 0.3f);
}

static void open_world(colli_geometry *level)
{
    s.level = level;
    assert_int_equal(colli_world_create(NULL, NULL, &s.world), COLLI_OK);
    assert_int_equal(colli_world_add(s.world, &(colli_collider){.geometry = level}, NULL), 0);
}

static void close_world(void)
{
    colli_world_destroy(s.world);
    colli_geometry_destroy(s.level);
    s.count = 0;
}

static bool is_inside(const colli_shape *body, colli_vec3 at, double margin)
{
    for (uint32_t i = 0; i < s.count; i++)
        if (body_intrudes(s.solids[i].planes, s.solids[i].plane_count, body, 1, at, margin))
            return true;
    return false;
}

TEST(the_check_agrees_with_overlap_queries)
{
    rng r = {1};
    for (s.count = 0; s.count < 20; s.count++)
        s.solids[s.count] = random_solid(&r, random_point(&r, 4));
    open_world(brushes_of(s.solids, s.count));
    int inside = 0;
    for (uint32_t round = 0; round < 1500; round++) {
        colli_shape body = body_of(1 + round % 5);
        colli_vec3 at = random_point(&r, 5);
        bool overlaps = colli_world_overlap(s.world, &body, &at, NULL, NULL, 0) > 0;
        assert_int_equal(is_inside(&body, at, overlaps ? -0.007 : 1e-4), overlaps);
        inside += overlaps;
    }
    assert_in_range(inside, 300, 1200);
    close_world();
}

/* In a room that spans -6 to 6 with its floor at y = 0. */
static void roam(rng *r)
{
    for (uint32_t kind = COLLI_SHAPE_SPHERE; kind <= COLLI_SHAPE_ELLIPSOID; kind++) {
        colli_shape body = body_of(kind);
        colli_vec3 at = {0.4f, 5, 0.3f}, velocity = {0, 0, 0};
        colli_character_options options = {.step_height = kind == COLLI_SHAPE_SPHERE ? 0 : 0.55f};
        colli_character *walker;
        assert_int_equal(colli_character_create(s.world, &body, &at, &options, NULL, &walker), 0);
        float travel = 0;
        for (int tick = 0; tick < 1500; tick++) {
            if (tick % 30 == 0) velocity = random_point(r, tick % 300 ? 7 : 200);
            colli_vec3 before = at;
            float jump = random_below(r, 60) ? 0 : 7;
            assert_true(colli_character_walk(walker, &velocity, jump, 20, TICK, 0, &at) >= 0);
            assert_false(is_inside(&body, at, 1e-5));
            assert_true(at.y > 0 && fabsf(at.x) < 6 && fabsf(at.z) < 6);
            travel += hypotf(at.x - before.x, at.z - before.z);
        }
        assert_true(travel > 30);
        colli_character_destroy(walker);
    }
}

static void add_room(void)
{
    s.solids[s.count++] = solid_box(*VEC(-7, -1, -7), *VEC(7, 0, 7));
    for (int side = -7; side <= 6; side += 13) {
        s.solids[s.count++] = solid_box(*VEC(side, 0, -7), *VEC(side + 1, 40, 7));
        s.solids[s.count++] = solid_box(*VEC(-7, 0, side), *VEC(7, 40, side + 1));
    }
}

TEST(no_walker_enters_a_brush)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rng r = {seed};
        add_room();
        while (s.count < 30) {
            colli_vec3 centre = random_point(&r, 6);
            centre.y = centre.y / 8 - 0.5f;
            s.solids[s.count++] = random_solid(&r, centre);
        }
        open_world(brushes_of(s.solids, s.count));
        roam(&r);
        close_world();
    }
}

static uint8_t heaps[12][3][12];

static uint32_t room_block(void *user, int32_t x, int32_t y, int32_t z)
{
    (void)user;
    if (y < 0 || x < -6 || x >= 6 || z < -6 || z >= 6) return 2;
    return y < 3 ? heaps[z + 6][y][x + 6] : 0;
}

TEST(no_walker_enters_a_block)
{
    static const colli_aabb slab = {{0, 0, 0}, {1, 0.5f, 1}};
    const colli_block blocks[2] = {[1] = {&slab, 1, {0}}};
    rng r = {3};
    add_room();
    for (int i = 0; i < 12 * 12 * 3; i++) {
        int x = i % 12, z = i / 12 % 12, y = i / 144;
        if (random_below(&r, y ? 12 : 3)) continue;
        heaps[z][y][x] = (uint8_t)(1 + random_below(&r, 2));
        s.solids[s.count++] =
            solid_box(*VEC(x - 6, y, z - 6), *VEC(x - 5, y + heaps[z][y][x] / 2.0, z - 5));
    }
    colli_geometry *land;
    colli_voxels_options options = {.blocks = blocks, .block_count = 2};
    assert_int_equal(
        colli_voxels_create(&(colli_voxels){.block_at = room_block}, &options, NULL, &land), 0);
    open_world(land);
    roam(&r);
    close_world();
}

static uint32_t corridor_block(void *user, int32_t x, int32_t y, int32_t z)
{
    (void)user;
    return x >= 0 && x < 40 && ((y == -1 && z >= -2 && z < 1) || (y >= 0 && y < 3 && z == 1));
}

static void rub_floor_and_wall(uint32_t kind)
{
    colli_shape body = body_of(kind);
    colli_vec3 at = {0.5f, 0.9f, 0.6f};
    colli_character *walker;
    assert_int_equal(colli_character_create(s.world, &body, &at, NULL, NULL, &walker), COLLI_OK);
    for (int tick = 0; tick < 30; tick++)
        assert_true(colli_character_walk(walker, VEC(0, 0, 0), 0, 20, TICK, 0, &at) >= 0);
    const colli_character_report *report = colli_character_get_report(walker);
    colli_vec3 start = at;
    for (int tick = 0; tick < 480; tick++) {
        float before = at.x;
        assert_true(colli_character_walk(walker, VEC(4, 0, 1), 0, 20, TICK, 0, &at) >= 0);
        assert_true(at.x - before >= 0.95f * 4 * TICK);
        assert_near(at.y, start.y, 0.0005);
        assert_true(report->flags & COLLI_ON_GROUND);
        assert_vec_near(report->ground.normal, 0, 1, 0, 1e-3);
        if (report->flags & COLLI_ON_WALL) assert_vec_near(report->wall.normal, 0, 0, -1, 1e-3);
    }
    assert_vec_near(at, start.x + 32, 0.91, 0.69, 0.1);
    colli_character_destroy(walker);
}

TEST(flush_boxes)
{
    for (int as_blocks = 0; as_blocks < 2; as_blocks++) {
        for (int i = 0; i < 40 * 16; i++) {
            int x = i / 16, y = i / 4 % 4 - 1, z = i % 4 - 2;
            if (corridor_block(NULL, x, y, z))
                s.solids[s.count++] = solid_box(*VEC(x, y, z), *VEC(x + 1, y + 1, z + 1));
        }
        colli_geometry *level = as_blocks ? NULL : brushes_of(s.solids, s.count);
        colli_voxels voxels = {.block_at = corridor_block};
        if (as_blocks) assert_int_equal(colli_voxels_create(&voxels, NULL, NULL, &level), COLLI_OK);
        open_world(level);
        rub_floor_and_wall(COLLI_SHAPE_CAPSULE);
        rub_floor_and_wall(COLLI_SHAPE_BOX);
        close_world();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_agrees_with_overlap_queries),
        cmocka_unit_test(no_walker_enters_a_brush),
        cmocka_unit_test(no_walker_enters_a_block),
        cmocka_unit_test(flush_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
