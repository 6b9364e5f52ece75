/* Debug drawing, judged by what the triangles enclose and how long the lines are. */
#include "scenes/game.h"
#include "support/check.h"
#include "support/solids.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265358979

typedef struct sketch {
    uint32_t lines, triangles, colours; /* the last is all of them, joined by or */
    double length, area, volume;        /* the volume is negative if the faces point inward */
    double path;                        /* the length in COLLI_COLOUR_PATH alone */
    colli_aabb bounds;
} sketch;

static double size_of(colli_vec3 v) { return sqrt((double)colli_vec3_dot(v, v)); }

static void take_points(sketch *s, const colli_vec3 *points, int count, uint32_t colour)
{
    if (!s->lines && !s->triangles) s->bounds = (colli_aabb){*points, *points};
    for (const colli_vec3 *p = points; p < points + count; p++) {
        colli_vec3 *low = &s->bounds.min, *high = &s->bounds.max;
        assert_true(isfinite(p->x + p->y + p->z));
        *low = colli_vec3_make(fminf(low->x, p->x), fminf(low->y, p->y), fminf(low->z, p->z));
        *high = colli_vec3_make(fmaxf(high->x, p->x), fmaxf(high->y, p->y), fmaxf(high->z, p->z));
    }
    s->colours |= colour;
}

static void take_line(void *user, const colli_vec3 *ends, uint32_t colour)
{
    sketch *s = user;
    take_points(s, ends, 2, colour);
    s->lines++;
    s->length += size_of(colli_vec3_sub(ends[0], ends[1]));
    if (colour == COLLI_COLOUR_PATH) s->path += size_of(colli_vec3_sub(ends[0], ends[1]));
}

static void take_triangle(void *user, const colli_vec3 *c, uint32_t colour)
{
    sketch *s = user;
    colli_vec3 normal = colli_vec3_cross(colli_vec3_sub(c[1], c[0]), colli_vec3_sub(c[2], c[0]));
    take_points(s, c, 3, colour);
    s->triangles++;
    s->area += size_of(normal) / 2;
    s->volume += (double)colli_vec3_dot(normal, c[0]) / 6;
}

static colli_pen fresh_pen(sketch *s)
{
    memset(s, 0, sizeof *s);
    return (colli_pen){take_line, take_triangle, s, .region = NULL};
}

static sketch sketch_shape(colli_shape shape)
{
    sketch s;
    const colli_pen pen = fresh_pen(&s);
    assert_int_equal(colli_debug_shape(&shape, VEC(1, 2, 3), &pen), COLLI_OK);
    assert_int_equal(s.colours, COLLI_COLOUR_SHAPE);
    return s;
}

static const colli_vec3 cube[] = {{0, 0, 0},  {-1, -1, -1}, {1, -1, -1}, {-1, 1, -1},
                                  {1, 1, -1}, {1, 0, 0},    {1, 1, 0},   {-1, -1, 1},
                                  {1, -1, 1}, {-1, 1, 1},   {1, 1, 1},   {1, 1, 1}};

TEST(each_shape_encloses_its_volume)
{
    const struct {
        colli_shape shape;
        double volume, least;
    } cases[] = {{colli_shape_sphere(1), 4 * PI / 3, 0.96},
                 {colli_shape_capsule(1, 5), 4 * PI / 3 + 3 * PI, 0.97},
                 {colli_shape_box(1, 2, 3), 48, 0.9999},
                 {colli_shape_cylinder(1, 3), 3 * PI, 0.98},
                 {colli_shape_ellipsoid(1, 2, 3), 8 * PI, 0.96},
                 {colli_shape_hull(cube, 12, 0), 8, 0.9999}};
    rng r = {1};
    for (size_t i = 0; i < 20 * BENCH_COUNT(cases); i++) {
        size_t k = i % BENCH_COUNT(cases);
        colli_collider c = {.shape = cases[k].shape,
                            .placement = {{1, 2, 3}, random_rotation(&r), {i % 5 ? 1 : -1, 1, 1}}};
        colli_aabb bounds;
        if (i != k) c.shape.rotation = random_rotation(&r);
        sketch s = sketch_shape(c.shape);
        assert_between(s.volume / cases[k].volume, cases[k].least, 1.0001);
        colli_shape_bounds(&c.shape, VEC(1, 2, 3), &bounds);
        assert_vec_near(s.bounds.max, bounds.max.x, bounds.max.y, bounds.max.z, 0.06);
        const colli_pen pen = fresh_pen(&s);
        assert_int_equal(colli_debug_collider(&c, &pen), COLLI_OK);
        assert_between(s.volume / cases[k].volume, cases[k].least, 1.0001);
    }
}

TEST(outlines_have_only_true_edges)
{
    assert_near(sketch_shape(colli_shape_box(1, 2, 3)).length, 48, 1e-4);
    assert_near(sketch_shape(colli_shape_hull(cube, 12, 0)).length, 24, 1e-4);
    assert_near(sketch_shape(colli_shape_sphere(1)).length, 6 * PI, 0.1);
    assert_near(sketch_shape(colli_shape_triangle(cube + 1)).length, 4 + sqrt(8), 1e-4);
}

TEST(flat_hulls_are_drawn_flat)
{
    sketch square = sketch_shape(colli_shape_hull(cube + 7, 5, 0));
    assert_near(square.area, 4, 1e-5);
    assert_near(square.length, 8, 1e-5);
    assert_near(sketch_shape(colli_shape_hull(cube + 1, 2, 0)).length, 4, 1e-5);
    assert_near(sketch_shape(colli_shape_hull(cube, 1, 0)).length, 0, 0);
}

/* The slow way: a triangle is a face if no point is above it. */
static double hull_volume(const colli_vec3 *p, uint32_t count)
{
    double volume = 0;
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++)
            for (uint32_t c = a + 1; c < count; c++) {
                colli_vec3 normal =
                    colli_vec3_cross(colli_vec3_sub(p[b], p[a]), colli_vec3_sub(p[c], p[a]));
                uint32_t i = 0;
                while (i < count && (i == b || i == c ||
                                     colli_vec3_dot(normal, colli_vec3_sub(p[i], p[a])) <= 0))
                    i++;
                if (i == count) volume += (double)colli_vec3_dot(normal, p[a]) / 6;
            }
    return volume;
}

TEST(random_hulls_match_brute_force)
{
    static colli_vec3 points[COLLI_MAX_HULL_POINTS];
    rng r = {2};
    for (uint32_t round = 0; round < 200; round++) {
        uint32_t count = 4 + round % 40;
        for (uint32_t i = 0; i < count; i++)
            points[i] = round % 2 ? random_direction(&r) : random_point(&r, 1);
        assert_near(sketch_shape(colli_shape_hull(points, count, 0)).volume,
                    hull_volume(points, count), 2e-3);
    }
    for (uint32_t i = 0; i < COLLI_MAX_HULL_POINTS; i++) points[i] = random_direction(&r);
    sketch ball = sketch_shape(colli_shape_hull(points, COLLI_MAX_HULL_POINTS, 0));
    assert_between(ball.volume / (4 * PI / 3), 0.9, 1);
}

TEST(brushes_match_their_triangles)
{
    rng r = {3};
    for (int round = 0; round < 100; round++) {
        const test_solid solid = random_solid(&r, random_point(&r, 3));
        colli_geometry *brush = brushes_of(&solid, 1);
        sketch drawn, given = {0};
        const colli_pen pen = fresh_pen(&drawn);
        for (uint32_t i = 0; i < solid.triangle_count; i++)
            take_triangle(&given, solid.triangles + 3 * i, 0);
        assert_int_equal(colli_debug_geometry(brush, NULL, &pen), COLLI_OK);
        assert_near(drawn.area, given.area, 0.01);
        colli_geometry_destroy(brush);
    }
}

TEST(a_region_keeps_just_the_triangles_that_touch_it)
{
    const bench_level *level = bench_level_rooms(2);
    colli_geometry *mesh;
    rng r = {4};
    uint32_t total = 0;
    colli_mesh_create(&level->triangles, NULL, NULL, &mesh);
    for (int round = 0; round < 50; round++) {
        colli_vec3 middle = colli_vec3_add(level->spawns[round], random_point(&r, 2)),
                   half = {2, 1, 3};
        const colli_aabb region = {colli_vec3_sub(middle, half), colli_vec3_add(middle, half)};
        uint32_t touching = 0;
        for (const uint32_t *i = level->indices;
             i < level->indices + 3 * level->triangles.triangle_count; i += 3) {
            sketch one = {0};
            take_triangle(
                &one,
                (colli_vec3[]){level->vertices[i[0]], level->vertices[i[1]], level->vertices[i[2]]},
                0);
            touching += colli_aabb_overlap(&one.bounds, &region, NULL) > 0;
        }
        sketch s;
        colli_pen pen = fresh_pen(&s);
        pen.region = &region;
        assert_int_equal(colli_debug_geometry(mesh, NULL, &pen), COLLI_OK);
        assert_int_equal(s.triangles, touching);
        total += touching;
    }
    assert_true(total > 100);
    colli_geometry_destroy(mesh);
}

static colli_status sketch_tree(const colli_geometry *geometry, uint32_t depth, sketch *s)
{
    const colli_pen pen = fresh_pen(s);
    colli_status count = colli_debug_tree(geometry, NULL, depth, &pen);
    assert_true(s->lines == 12 * (uint32_t)count && !s->triangles);
    return count;
}

TEST(trees_split_and_still_cover)
{
    test_solid solids[16];
    colli_geometry *trees[2];
    rng r = {5};
    for (int i = 0; i < 16; i++) solids[i] = random_solid(&r, random_point(&r, 30));
    trees[0] = brushes_of(solids, 16);
    colli_mesh_create(&bench_level_rooms(2)->triangles, NULL, NULL, &trees[1]);
    for (int i = 0; i < 2; i++) {
        sketch root, s;
        assert_int_equal(sketch_tree(trees[i], 0, &root), 1);
        assert_between(sketch_tree(trees[i], 1, &s), 2, 4);
        assert_vec_near(s.bounds.min, root.bounds.min.x, root.bounds.min.y, root.bounds.min.z,
                        0.01);
        assert_vec_near(s.bounds.max, root.bounds.max.x, root.bounds.max.y, root.bounds.max.z,
                        0.01);
        assert_between(sketch_tree(trees[i], 3, &s), 4, 64);
        assert_int_equal(sketch_tree(trees[i], UINT32_MAX, &s), 0);
        const colli_pen far_away = {.region = &(colli_aabb){{900, 0, 0}, {901, 1, 1}}};
        assert_int_equal(colli_debug_tree(trees[i], NULL, 1, &far_away), 0);
        colli_geometry_destroy(trees[i]);
    }
}

TEST(a_grid_shows_boxes_and_their_cells)
{
    colli_grid *grid;
    sketch s;
    colli_pen pen = fresh_pen(&s);
    colli_grid_create(&(colli_grid_options){.cell_size = 2}, NULL, &grid);
    colli_grid_insert(grid, 0, &(colli_aabb){{4.5f, -3.5f, 6.5f}, {5.5f, -2.5f, 7.5f}}, 0);
    colli_grid_insert(grid, 7, &(colli_aabb){{90, 0, 0}, {91, 1, 1}}, 0);
    pen.region = &(colli_aabb){{-9, -9, -9}, {9, 9, 9}};
    assert_int_equal(colli_debug_grid(grid, &pen), COLLI_OK);
    assert_near(s.length, 12 + 24, 1e-4);
    assert_vec_near(s.bounds.min, 3, -5, 5, 1e-5);
    assert_int_equal(colli_debug_grid(grid, NULL), COLLI_ERROR_NULL);
    colli_grid_destroy(grid);
}

TEST(the_part_that_was_hit_is_drawn_for_every_kind)
{
    bench_game game;
    rng r = {6};
    sketch s;
    uint32_t kinds = 0;
    bench_game_start(&game, 1);
    for (int round = 0; round < 1000; round++) {
        colli_vec3 from = random_point(&r, 6);
        colli_hit hit;
        colli_collider c;
        from.y = 9;
        assert_int_equal(colli_world_ray(game.world, &from, VEC(0, -10, 0), NULL, &hit), COLLI_HIT);
        colli_world_get(game.world, hit.collider, &c);
        if (!c.geometry) continue;
        colli_pen pen = fresh_pen(&s);
        pen.normal_length = COLLI_OFF;
        assert_int_equal(colli_debug_hit(game.world, &hit, &pen), COLLI_OK);
        colli_status kind = colli_geometry_kind(c.geometry);
        bool flat = kind == COLLI_GEOMETRY_MESH || kind == COLLI_GEOMETRY_HEIGHTFIELD;
        assert_int_equal(s.triangles, flat ? 1 : kind == COLLI_GEOMETRY_BRUSH ? 8 : 12);
        assert_int_equal(s.colours, COLLI_COLOUR_CONTACT);
        assert_between(hit.point.x, s.bounds.min.x - 1e-4f, s.bounds.max.x + 1e-4f);
        assert_between(hit.point.y, s.bounds.min.y - 1e-4f, s.bounds.max.y + 1e-4f);
        kinds |= 1u << kind;
    }
    assert_int_equal(kinds, 62);
    bench_game_end(&game);
}

/* A floor on layer 1, a wall at x = 2 and a ceiling at y = 2 on layer 2, and a trigger on 4. */
static colli_world *make_corner(void)
{
    const colli_shape block = colli_shape_box(5, 5, 5);
    const colli_collider colliders[] = {
        {.shape = block, .placement.position = {0, -5, 0}},
        {.shape = block, .placement.position = {7, 0, 0}, .layers = 2},
        {.shape = block, .placement.position = {0, 7, 0}, .layers = 2},
        {.shape = block, .layers = 4, .flags = COLLI_COLLIDER_TRIGGER}};
    colli_world *world;
    colli_world_create(NULL, &bench_allocator, &world);
    for (size_t i = 0; i < BENCH_COUNT(colliders); i++) colli_world_add(world, &colliders[i], NULL);
    return world;
}

TEST(a_world_is_drawn_by_layer)
{
    const colli_world *world = make_corner();
    sketch s;
    colli_pen pen = fresh_pen(&s);
    assert_int_equal(colli_debug_world(world, 4, &pen), COLLI_OK);
    assert_true(s.triangles == 12 && s.colours == COLLI_COLOUR_TRIGGER);
    pen = fresh_pen(&s);
    pen.colour = 0x123456;
    pen.line = NULL;
    assert_int_equal(colli_debug_world(world, 0, &pen), COLLI_OK);
    assert_true(s.triangles == 48 && !s.lines && s.colours == 0x123456);
}

TEST(a_slide_shows_its_path_and_a_character_its_contacts)
{
    colli_world *world = make_corner();
    const colli_shape point = colli_shape_sphere(0.001f), body = colli_shape_box(0.3f, 0.9f, 0.3f);
    sketch s;
    colli_pen pen = fresh_pen(&s);
    assert_int_equal(colli_debug_slide(world, &point, VEC(0, 1, 0), VEC(4, 0, 4), NULL, &pen),
                     COLLI_HIT);
    assert_near(s.path, sqrt(8) + 2, 0.03);
    assert_int_equal(colli_debug_slide(world, &point, VEC(NAN, 1, 0), VEC(4, 0, 4), NULL, &pen),
                     COLLI_ERROR_NOT_FINITE);

    colli_character *walker;
    colli_character_create(world, &body, VEC(0, 0.905, 0), NULL, &bench_allocator, &walker);
    for (int up = -1; up <= 1; up += 2) {
        colli_character_move(walker, VEC(3, up, 0), 0, 0, NULL);
        pen = fresh_pen(&s);
        assert_int_equal(colli_debug_character(walker, &pen), COLLI_OK);
        assert_near(s.volume, 2000 + 0.6 * 1.8 * 0.6, 0.01);
    }
    assert_int_equal(colli_debug_character(walker, NULL), COLLI_ERROR_NULL);

    pen = fresh_pen(&s);
    pen.normal_length = 2;
    assert_int_equal(
        colli_debug_hit(NULL, &(colli_hit){.point = {1, 1, 1}, .normal = {0, 0, 1}}, &pen),
        COLLI_OK);
    assert_vec_near(s.bounds.max, 1.2, 1.2, 3, 1e-5);
}

/* Keeps the lines that start at one point. */
typedef struct spokes {
    colli_vec3 hub, ways[8];
    uint32_t count;
} spokes;

static void take_spoke(void *user, const colli_vec3 *ends, uint32_t colour)
{
    spokes *s = user;
    if (colour != COLLI_COLOUR_CHARACTER || size_of(colli_vec3_sub(ends[0], s->hub)) > 0) return;
    assert_true(s->count < BENCH_COUNT(s->ways));
    s->ways[s->count++] = colli_vec3_sub(ends[1], ends[0]);
}

TEST(a_character_shows_its_boxes_velocity_and_contacts)
{
    const colli_obb parts[] = {
        {{0, 0, 0}, {0.5f, 0.5f, 0.25f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{2, 1, 0}, {0.25f, 0.25f, 0.25f}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    const colli_shape ball = colli_shape_sphere(0.5f);
    colli_geometry *boxes;
    colli_world *world;
    colli_character *goat;
    colli_boxset_create(parts, 2, NULL, &bench_allocator, &boxes);
    colli_world_create(NULL, &bench_allocator, &world);
    colli_character_create(world, &ball, VEC(0, 0, 0), NULL, &bench_allocator, &goat);
    assert_int_equal(colli_character_set_boxes(goat, boxes), COLLI_OK);
    sketch s;
    const colli_pen pen = fresh_pen(&s);
    assert_int_equal(colli_debug_character(goat, &pen), COLLI_OK);
    assert_int_equal(s.triangles, 2 * 12);
    assert_near(s.volume, 0.5 + 0.125, 1e-4);
    assert_vec_near(s.bounds.min, -0.5, -0.5, -0.25, 1e-5);
    assert_vec_near(s.bounds.max, 2.25, 1.25, 0.25, 1e-5);

    /* Its head meets a wall at x = 2.5, and it slides along that. */
    const colli_collider wall = {.shape = colli_shape_box(1, 9, 9),
                                 .placement.position = {3.5f, 0, 0}};
    colli_world_add(world, &wall, NULL);
    assert_int_equal(colli_character_slide(goat, VEC(2, 0, 1), 1, COLLI_MOVE_FLY, NULL), COLLI_OK);
    spokes drawn = {.hub = colli_character_get_report(goat)->position};
    colli_pen lines = {.line = take_spoke, .user = &drawn, .normal_length = 3};
    assert_int_equal(colli_debug_character(goat, &lines), COLLI_OK);
    assert_int_equal(drawn.count, 2);
    assert_vec_near(drawn.ways[0], 0, 0, 6, 1e-3);
    assert_vec_near(drawn.ways[1], -3, 0, 0, 1e-3);
    lines.normal_length = COLLI_OFF;
    assert_int_equal(colli_debug_character(goat, &lines), COLLI_OK);
    assert_int_equal(drawn.count, 2);
}

TEST(bad_arguments)
{
    const colli_shape ball = colli_shape_sphere(1), negative = colli_shape_sphere(-1);
    const colli_vec3 *at = VEC(0, 0, 0);
    const struct {
        colli_pen pen;
        colli_status status;
    } pens[] = {{{.reserved = {1}}, COLLI_ERROR_OPTION},
                {{.normal_length = -2}, COLLI_ERROR_NEGATIVE},
                {{.normal_length = NAN}, COLLI_ERROR_NOT_FINITE},
                {{.region = &(colli_aabb){{1, 0, 0}, {0, 0, 0}}}, COLLI_ERROR_NEGATIVE},
                {{.region = &(colli_aabb){{0, 0, 0}, {INFINITY, 0, 0}}}, COLLI_ERROR_NOT_FINITE},
                {{.region = &(colli_aabb){{-1e30f, 0, 0}, {0, 0, 0}}}, COLLI_ERROR_LIMIT}};
    for (size_t i = 0; i < BENCH_COUNT(pens); i++)
        assert_int_equal(colli_debug_shape(&ball, at, &pens[i].pen), pens[i].status);
    sketch s;
    const colli_pen pen = fresh_pen(&s);
    const colli_status nulls[] = {colli_debug_shape(NULL, at, &pen),
                                  colli_debug_shape(&ball, NULL, &pen),
                                  colli_debug_geometry(NULL, NULL, &pen),
                                  colli_debug_tree(NULL, NULL, 0, &pen),
                                  colli_debug_grid(NULL, &pen),
                                  colli_debug_collider(NULL, &pen),
                                  colli_debug_world(NULL, 0, &pen),
                                  colli_debug_hit(NULL, NULL, &pen),
                                  colli_debug_slide(NULL, &ball, at, at, NULL, &pen),
                                  colli_debug_character(NULL, &pen)};
    for (size_t i = 0; i < BENCH_COUNT(nulls); i++) assert_int_equal(nulls[i], COLLI_ERROR_NULL);
    assert_int_equal(colli_debug_collider(&(colli_collider){.shape = negative}, &pen),
                     COLLI_ERROR_NEGATIVE);
    assert_int_equal(colli_debug_hit(NULL, &(colli_hit){.point = {NAN, 0, 0}}, &pen),
                     COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_debug_hit(make_corner(), &(colli_hit){.collider = 99}, &pen), COLLI_OK);
    assert_int_equal(s.lines + s.triangles, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_encloses_its_volume),
        cmocka_unit_test(outlines_have_only_true_edges),
        cmocka_unit_test(flat_hulls_are_drawn_flat),
        cmocka_unit_test(random_hulls_match_brute_force),
        cmocka_unit_test(brushes_match_their_triangles),
        cmocka_unit_test(a_region_keeps_just_the_triangles_that_touch_it),
        cmocka_unit_test(trees_split_and_still_cover),
        cmocka_unit_test(a_grid_shows_boxes_and_their_cells),
        cmocka_unit_test(the_part_that_was_hit_is_drawn_for_every_kind),
        cmocka_unit_test(a_world_is_drawn_by_layer),
        cmocka_unit_test(a_slide_shows_its_path_and_a_character_its_contacts),
        cmocka_unit_test(a_character_shows_its_boxes_velocity_and_contacts),
        cmocka_unit_test(bad_arguments)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    bench_memory_reset();
    return failed;
}
