#include "support/arenas.h"

#include <stdlib.h>
#include <string.h>

const char *const arena_names[ARENA_KINDS] = {"rooms", "terrain", "rubble", "fine", "shards"};

static void add_triangle(arena *a, colli_vec3 p, colli_vec3 q, colli_vec3 r)
{
    colli_vec3 *corners = &a->corners[3 * (size_t)a->triangle_count++];
    corners[0] = p, corners[1] = q, corners[2] = r;
}

static void add_box(arena *a, double x0, double y0, double z0, double x1, double y1, double z1)
{
    a->solids[a->solid_count++] = solid_box(*VEC(x0, y0, z0), *VEC(x1, y1, z1));
}

static void add_shell(arena *a, double floor)
{
    const double in = ARENA_REACH, out = in + 1;
    add_box(a, -out, floor - 1, -out, out, floor, out);
    add_box(a, -out, in, -out, out, out, out);
    add_box(a, -out, floor, -out, -in, in, out);
    add_box(a, in, floor, -out, out, in, out);
    add_box(a, -in, floor, -out, in, in, -in);
    add_box(a, -in, floor, in, in, in, out);
}

static colli_transform random_standing(rng *r)
{
    const colli_vec3 p = random_point(r, ARENA_REACH - 1);
    return (colli_transform){.position = {p.x, 0, p.z},
                             .rotation = turn_about(VEC(0, 1, 0), p.y > 0 ? 2 * p.y : 0)};
}

static void add_block(arena *a, const colli_transform *place, float x0, float y0, float x1,
                      float y1, float depth)
{
    const float outline[][2] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
    a->solids[a->solid_count++] = solid_prism(outline, 4, depth, 1, place);
}

/* Doorways, stairs, ramps on both sides of the slope limit, and slabs from ankle to head height. */
static void add_rooms(arena *a, rng *r)
{
    for (int i = 0; i < 3; i++) {
        colli_transform place = random_standing(r);
        const float door = random_between(r, 0.25f, 0.7f);
        add_block(a, &place, -3, 0, -door, 3, 0.05f);
        add_block(a, &place, door, 0, 3, 3, 0.05f);
        add_block(a, &place, -door, random_between(r, 1.7f, 2.2f), door, 3, 0.05f);

        place = random_standing(r);
        const float rise = random_between(r, 0.1f, 0.34f), tread = random_between(r, 0.2f, 0.5f);
        for (int k = 0; k < 5; k++)
            add_block(a, &place, (float)k * tread, (float)k * rise, 2.5f, (float)(k + 1) * rise,
                      0.8f);

        place = random_standing(r);
        const float ramp[][2] = {{0, 0}, {2, 0}, {2, random_between(r, 0.5f, 3)}};
        a->solids[a->solid_count++] = solid_prism(ramp, 3, 1, 1, &place);

        place = random_standing(r);
        const float level = random_between(r, 0, 2.2f);
        add_block(a, &place, 0, level, 1.5f, level + 0.1f, 1);
    }
}

static void add_terrain(arena *a, rng *r, int cells, double reach, double hills, float roughness)
{
    enum { MOST = 41 };
    colli_vec3 points[MOST][MOST];
    const colli_vec3 phase = random_point(r, 3);
    for (int i = 0; i <= cells; i++)
        for (int k = 0; k <= cells; k++) {
            const double x = reach * (2.0 * i / cells - 1), z = reach * (2.0 * k / cells - 1);
            const double wave = sin(0.9 * x + phase.x) * sin(0.7 * z + phase.z);
            points[i][k] = *VEC(x, hills * wave + random_between(r, 0, roughness), z);
        }
    for (int i = 0; i < cells; i++)
        for (int k = 0; k < cells; k++) {
            add_triangle(a, points[i][k], points[i][k + 1], points[i + 1][k + 1]);
            add_triangle(a, points[i][k], points[i + 1][k + 1], points[i + 1][k]);
        }
}

static void add_rubble(arena *a, rng *r)
{
    for (int i = 0; i < 70; i++) {
        colli_transform place = random_standing(r);
        const float size = random_between(r, 0.2f, 0.9f), taper = (float)random_below(r, 3) / 2;
        const float outline[][2] = {{-1, -0.6f}, {0.8f, -1}, {1, 0.7f}, {-0.5f, 1}};
        place.rotation = random_rotation(r);
        place.scale = *VEC(size * size, size, size);
        place.position.y = random_between(r, -0.4f, i % 8 ? 0.2f : 2.5f);
        a->solids[a->solid_count++] = solid_prism(outline, 4, 1, taper, &place);
    }
}

static void add_shards(arena *a, rng *r)
{
    for (int i = 0; i < 120; i++) {
        colli_vec3 centre = random_point(r, ARENA_REACH), corners[3];
        centre.y = centre.y * centre.y / ARENA_REACH;
        for (int k = 0; k < 3; k++) corners[k] = colli_vec3_add(centre, random_point(r, 1));
        add_triangle(a, corners[0], corners[1], corners[2]);
    }
}

static solid_list pieces_near(void *user, vec low, vec high)
{
    arena *a = user;
    size_t count = 0;
    for (const solid *s = a->pieces; s < a->pieces + a->piece_count; s++)
        if (s->low.x <= high.x && s->high.x >= low.x && s->low.z <= high.z && s->high.z >= low.z &&
            s->low.y <= high.y && s->high.y >= low.y)
            a->found[count++] = s;
    return (solid_list){a->found, count};
}

arena *arena_create(int kind, rng *r)
{
    arena *a = calloc(1, sizeof *a);
    if (!a) abort();
    add_shell(a, kind == ARENA_TERRAIN ? -2 : 0);
    if (kind == ARENA_ROOMS) add_rooms(a, r);
    if (kind == ARENA_TERRAIN) add_terrain(a, r, 16, ARENA_REACH, 1.3, 0.5f);
    if (kind == ARENA_RUBBLE) add_rubble(a, r);
    if (kind == ARENA_FINE) add_terrain(a, r, 40, 2.5, 0.8, 0.06f);
    if (kind == ARENA_SHARDS) add_shards(a, r);
    a->loose_count = a->triangle_count;
    for (const test_solid *block = a->solids; block < a->solids + a->solid_count; block++)
        for (uint32_t i = 0; i < 3 * block->triangle_count; i += 3)
            add_triangle(a, block->triangles[i], block->triangles[i + 1], block->triangles[i + 2]);
    for (const colli_vec3 *c = a->corners; a->piece_count < a->triangle_count; c += 3)
        a->pieces[a->piece_count++] = solid_triangle(widen(c[0]), widen(c[1]), widen(c[2]));
    a->scene = (surroundings){.near = pieces_near, .user = a, .give = 1e-4};
    return a;
}

void arena_destroy(arena *a) { free(a); }

colli_vec3 to_game(game_space space, vec v)
{
    v = scale(v, space.unit);
    return *VEC(v.x, space.up_y * v.y - space.up_z * v.z, space.up_z * v.y + space.up_y * v.z);
}

vec from_game(game_space space, colli_vec3 v)
{
    const vec turned = {v.x, space.up_y * v.y + space.up_z * v.z,
                        space.up_y * v.z - space.up_z * v.y};
    return scale(turned, 1 / space.unit);
}

void arena_install(const arena *a, game_space space, stage *s)
{
    const uint32_t count = s->meshes ? a->triangle_count : a->loose_count;
    colli_vec3 *corners = test_malloc(sizeof a->corners);
    for (uint32_t i = 0; i < 3 * count; i++) corners[i] = to_game(space, widen(a->corners[i]));
    stage_clear(s);
    if (count) stage_triangles(s, corners, count);
    for (uint32_t i = 0; i < a->solid_count && !s->meshes; i++) {
        const test_solid *block = &a->solids[i];
        for (uint32_t k = 0; k < block->corner_count; k++)
            corners[k] = to_game(space, widen(block->corners[k]));
        stage_shape(s, colli_shape_hull(corners, block->corner_count, 0), 0, 0, 0);
    }
    test_free(corners);
}

walker_body body_of_shape(colli_shape upright)
{
    const solid_kind kind = upright.kind == COLLI_SHAPE_BOX         ? SOLID_BOX
                            : upright.kind == COLLI_SHAPE_CYLINDER  ? SOLID_CYLINDER
                            : upright.kind == COLLI_SHAPE_ELLIPSOID ? SOLID_ELLIPSOID
                                                                    : SOLID_CAPSULE;
    return (walker_body){{solid_make(kind, widen(upright.half), pose_make(splat(0), up(1), 0))}, 1};
}

bool arena_blocks(const arena *a, colli_shape upright, colli_vec3 at, colli_vec3 move)
{
    const walker_body body = body_of_shape(upright), thin = body_thinned(&body, a->scene.give);
    return judge_gap(&(judge){.scene = &a->scene}, &thin, widen(at), widen(move), 1e-6) <= 0;
}

vec arena_free_place(const arena *a, const walker_body *body, rng *r)
{
    for (;;) {
        colli_vec3 p = random_point(r, a->loose_count > 3000 ? 2.5f : ARENA_REACH - 1);
        p.y = random_between(r, 1.8f, 4);
        bool is_free =
            judge_gap(&(judge){.scene = &a->scene}, body, widen(p), splat(0), 0.02) > 0.01;
        for (uint32_t i = 0; i < a->solid_count; i++) is_free &= solid_height(&a->solids[i], p) > 0;
        if (is_free) return widen(p);
    }
}

unsigned long seeds_wanted(void)
{
    const char *text = getenv("COLLI_TEST_SEEDS");
    return text ? strtoul(text, NULL, 10) : 1;
}
