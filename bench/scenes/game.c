#include "scenes/game.h"

#include <string.h>

enum { MESH, BRUSHES, BOXES, VOXELS, TERRAIN, BLADE };

static const colli_vec3 pyramid[5] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 0.8f, 0}};

static void digest_word(bench_game *g, uint32_t word)
{
    g->digest = (g->digest ^ word) * 16777619u + 1;
}

static void digest_vec(bench_game *g, colli_vec3 v)
{
    uint32_t words[3];
    memcpy(words, &v, sizeof words);
    for (int i = 0; i < 3; i++) digest_word(g, words[i]);
}

static void digest_hits(bench_game *g, colli_status status, const colli_hit *hits, uint32_t most)
{
    digest_word(g, (uint32_t)BENCH_MUST(status));
    for (uint32_t i = 0; i < (uint32_t)status && i < most; i++) {
        digest_word(g, (uint32_t)hits[i].collider);
        digest_vec(g, hits[i].point);
    }
}

/* Its answer changes with time, so a replay cannot guess it. */
static int32_t accept_most(void *user, colli_id collider)
{
    const bench_game *g = user;
    return (uint32_t)collider == 1 || (g->tick / 4 + (uint32_t)collider) % 3 != 0;
}

static colli_vec3 game_spot(bench_game *g)
{
    return bench_point_in(&g->rng, (colli_aabb){{-6, 0.5f, -6}, {6, 2.5f, 6}});
}

static colli_shape game_shape(bench_game *g)
{
    uint32_t kind = 1 + bench_below(&g->rng, COLLI_SHAPE_HULL);
    colli_shape shape =
        colli_shape_make(kind, 0.3f, kind == COLLI_SHAPE_SPHERE ? 0.3f : 0.5f, 0.3f);
    if (kind == COLLI_SHAPE_HULL) shape = colli_shape_hull(pyramid, 5, 0);
    if (kind == COLLI_SHAPE_TRIANGLE) shape = colli_shape_triangle(pyramid + 2);
    shape.rotation = bench_rotation(&g->rng);
    return shape;
}

/* All pyramids take the same memory, so a new one tends to reuse the address of the last. */
static colli_geometry *make_pyramid(float height)
{
    static const uint16_t indices[] = {0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0};
    colli_vec3 corners[5];
    memcpy(corners, pyramid, sizeof corners);
    corners[4].y = height;
    const colli_triangles triangles = {corners, indices, 5, .triangle_count = 4, .index_size = 2};
    colli_geometry *mesh;
    BENCH_MUST(colli_mesh_create(&triangles, NULL, &bench_allocator, &mesh));
    return mesh;
}

static void make_geometries(bench_game *g)
{
    static const colli_plane wedge[] = {
        {{0, -1, 0}, 0}, {{1, 0, 0}, 2}, {{-1, 2, 0}, 0}, {{0, 0, 1}, 1}, {{0, 0, -1}, 1}};
    static const colli_obb boxes[] = {
        {{0, 0.1f, 0}, {1, 0.1f, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        {{0, 1, 0}, {0.2f, 1, 0.2f}, {{0.6f, 0, 0.8f}, {0, 1, 0}, {-0.8f, 0, 0.6f}}}};
    static const colli_aabb slab = {{0, 0, 0}, {1, 0.25f, 1}};
    static const colli_block blocks[2] = {{0}, {.boxes = &slab, .box_count = 1}};
    const colli_allocator *heap = &bench_allocator;
    const colli_voxels voxels = {
        .cells = g->blocks, .first = {-3, 0, 0}, .size = {GAME_SIDE, 2, GAME_SIDE}};
    const colli_heightfield field = {g->heights,
                                     {GAME_SIDE, GAME_SIDE},
                                     .sample_type = COLLI_SAMPLE_INT16,
                                     .height_scale = 0.01f};
    const colli_heightfield_options ground = {g->materials, 1, .hole_materials = 4, .max_height = 1,
                                              .flags = COLLI_HEIGHTFIELD_EDITABLE};
    g->geometries[MESH] = make_pyramid(0.8f);
    g->geometries[BLADE] = make_pyramid(0.3f);
    BENCH_MUST(colli_brush_create(&(colli_brush){.planes = wedge, .plane_count = 5}, 1, NULL, heap,
                                  &g->geometries[BRUSHES]));
    BENCH_MUST(colli_boxset_create(boxes, 2, NULL, heap, &g->geometries[BOXES]));
    BENCH_MUST(colli_voxels_create(&voxels,
                                   &(colli_voxels_options){.blocks = blocks, .block_count = 2},
                                   heap, &g->geometries[VOXELS]));
    BENCH_MUST(colli_heightfield_create(&field, &ground, heap, &g->geometries[TERRAIN]));
}

static colli_id add_collider(bench_game *g, colli_collider collider, float x, float y, float z)
{
    colli_id id;
    collider.placement.position = colli_vec3_make(x, y, z);
    BENCH_MUST(colli_world_add(g->world, &collider, &id));
    return id;
}

static void make_character(bench_game *g, uint32_t i)
{
    const colli_shape body =
        i == 1 ? colli_shape_box(0.3f, 0.9f, 0.3f) : colli_shape_capsule(0.3f, 1.8f);
    const colli_vec3 start = game_spot(g);
    colli_character_options options = {.layers = i ? 2 : 0, .key = i, .max_slope = 0.4f * (float)i};
    if (i == 1) options.step_height = COLLI_OFF;
    if (i == 2) options.filter = (colli_filter){.accept = accept_most, .user = g};
    BENCH_MUST(colli_character_create(g->world, &body, &start, &options, &bench_allocator,
                                      &g->characters[i]));
}

static void edit_level(bench_game *g)
{
    uint32_t x = bench_below(&g->rng, GAME_SIDE), z = bench_below(&g->rng, GAME_SIDE);
    g->blocks[z][0][x] = (uint8_t)bench_below(&g->rng, 3);
    g->heights[z][x] = (int16_t)bench_below(&g->rng, 90);
    g->materials[z % (GAME_SIDE - 1)][x % (GAME_SIDE - 1)] = (uint8_t)bench_below(&g->rng, 5);
}

void bench_game_start(bench_game *g, uint64_t seed)
{
    memset(g, 0, sizeof *g);
    g->rng.state = seed;
    for (int i = 0; i < 20; i++) edit_level(g);
    make_geometries(g);
    BENCH_MUST(colli_world_create(NULL, &bench_allocator, &g->world));
    add_collider(g, (colli_collider){.shape = colli_shape_box(20, 1, 20)}, 0, -1, 0);
    add_collider(g, (colli_collider){.geometry = g->geometries[MESH]}, 2, 0, -2);
    add_collider(g,
                 (colli_collider){.geometry = g->geometries[MESH], .placement.scale = {-2, 1, 1}},
                 4, 0, -5);
    add_collider(
        g, (colli_collider){.geometry = g->geometries[BRUSHES], .surface_velocity = {0, 0, 1}}, 3,
        0, 1);
    add_collider(g, (colli_collider){.geometry = g->geometries[BOXES]}, -5, 0, 3);
    add_collider(g, (colli_collider){.geometry = g->geometries[VOXELS]}, 0, 0, 0);
    add_collider(g, (colli_collider){.geometry = g->geometries[TERRAIN]}, -6, 0, -6);
    add_collider(g,
                 (colli_collider){.shape = colli_shape_sphere(3), .flags = COLLI_COLLIDER_TRIGGER},
                 0, 0, 0);
    g->lift = add_collider(g,
                           (colli_collider){.shape = colli_shape_cylinder(2, 0.2f),
                                            .flags = COLLI_COLLIDER_ONE_WAY,
                                            .key = 10},
                           5, 0, 5);
    for (uint32_t i = 0; i < GAME_CHARACTERS; i++) make_character(g, i);
    BENCH_MUST(colli_character_save(g->characters[0], &g->saved));
}

/* The last crate has a mesh of its own, which is freed and made anew. */
static void change_crate(bench_game *g)
{
    uint32_t i = bench_below(&g->rng, GAME_CRATES);
    colli_collider crate = {.shape = game_shape(g), .material = i, .key = 11, .key_index = i};
    crate.placement.position = game_spot(g);
    if (g->crates[i] && bench_below(&g->rng, 2)) {
        BENCH_MUST(colli_world_remove(g->world, g->crates[i]));
        digest_word(g, (uint32_t)colli_world_move(g->world, g->crates[i], NULL));
        g->crates[i] = 0;
        if (i + 1 < GAME_CRATES) return;
        colli_geometry_destroy(g->geometries[BLADE]);
        g->geometries[BLADE] = make_pyramid(0.2f * (float)(1 + bench_below(&g->rng, 3)));
        return;
    }
    if (i + 1 == GAME_CRATES) crate.geometry = g->geometries[BLADE];
    if (g->crates[i]) BENCH_MUST(colli_world_set(g->world, g->crates[i], &crate));
    else BENCH_MUST(colli_world_add(g->world, &crate, &g->crates[i]));
}

static colli_status retune(bench_game *g, colli_character *c)
{
    colli_character_options options;
    BENCH_MUST(colli_character_get_options(c, &options));
    options.flags = bench_below(&g->rng, 16);
    options.strength = bench_below(&g->rng, 3);
    options.layers = 2 * bench_below(&g->rng, 2);
    options.no_walk_materials = options.no_step_materials = bench_below(&g->rng, 3);
    options.plane_normal.z = (float)(options.strength == 1);
    return colli_character_set_options(c, &options);
}

static colli_status launch(colli_character *c, colli_vec3 way)
{
    colli_character_motion motion;
    BENCH_MUST(colli_character_get_motion(c, &motion));
    motion.position = colli_vec3_along(motion.position, way, 0.01f);
    motion.velocity = way;
    return colli_character_set_motion(c, &motion);
}

/* Adds a collider and takes that back, and then moves the origin there and back. */
static void change_whole_world(bench_game *g)
{
    size_t size;
    BENCH_MUST(colli_world_save(g->world, NULL, 0, &size));
    void *snapshot = bench_allocator.allocate(bench_allocator.user, size);
    BENCH_MUST(colli_world_save(g->world, snapshot, size, NULL));
    add_collider(g, (colli_collider){.geometry = g->geometries[VOXELS]}, 0, 1, 0);
    BENCH_MUST(colli_world_restore(g->world, snapshot, size));
    bench_allocator.release(bench_allocator.user, snapshot, size);
    for (int way = -1; way <= 1; way += 2) {
        const colli_vec3 offset = {16 * (float)way, 0, 0};
        BENCH_MUST(colli_world_shift(g->world, &offset));
        for (int i = 0; i < GAME_CHARACTERS; i++)
            BENCH_MUST(colli_character_shift(g->characters[i], &offset));
    }
}

static void drive_character(bench_game *g, uint32_t i)
{
    colli_character *c = g->characters[i];
    const colli_vec3 aim = game_spot(g), tilt = {0.01f * aim.x, 1, 0};
    const colli_shape crouched = colli_shape_cylinder(0.3f, 1),
                      hull = colli_shape_hull(pyramid, 5, 0);
    colli_vec3 to = colli_character_get_report(c)->position, way = colli_vec3_sub(aim, to);
    colli_status status = COLLI_OK;
    switch ((g->tick + 5 * i) % 24) {
    case 3: status = colli_character_set_shape(c, &crouched); break;
    case 7: status = colli_character_teleport(c, &aim); break;
    case 11: status = colli_character_set_up(c, &tilt); break;
    case 15: status = colli_character_restore(c, &g->saved); break;
    case 17: status = colli_character_move(c, &way, 0.1f, COLLI_MOVE_NO_SNAP, &to); break;
    case 1: status = colli_character_turn(c, aim.x / 4); break;
    case 2: status = launch(c, way); break;
    case 21: status = colli_character_try_move(c, &way, 0.1f, 0, &to); break;
    case 5: status = colli_character_slide(c, &way, 0.1f, COLLI_MOVE_AIR_STEP, &to); break;
    case 9: status = retune(g, c); break;
    case 12: status = colli_character_hold(c, g->lift); break;
    case 13: status = colli_character_slide(c, &way, 0.1f, COLLI_MOVE_FLY, &to); break;
    case 18:
        status = i ? colli_character_set_boxes(c, g->geometries[BOXES])
                   : colli_character_set_shape(c, &hull);
        break;
    case 20: status = colli_character_slide(c, &way, 0.1f, COLLI_MOVE_NO_SNAP, &to); break;
    case 23:
        colli_character_destroy(c);
        make_character(g, i);
        break;
    default: status = colli_character_walk(c, &way, g->tick % 9 ? 0 : 5, 20, 0.1f, 0, &to);
    }
    digest_word(g, (uint32_t)status);
    digest_vec(g, to);
    digest_vec(g, colli_character_get_report(g->characters[i])->velocity);
}

static void ask_world(bench_game *g, uint32_t question)
{
    const colli_world *w = g->world;
    const colli_shape shape = game_shape(g);
    colli_vec3 from = game_spot(g), move = colli_vec3_sub(game_spot(g), from);
    move.y -= 2;
    const colli_motion motion = {.move = move, .turn = {0, 1, 0}, .pivot = {0.1f, 0, 0}};
    const colli_filter filter = {
        .accept = g->tick % 3 ? NULL : accept_most, .user = g, .ignore = g->crates[0]};
    colli_hit hits[3];
    colli_collider_pair pairs[4];
    colli_slide_result result;
    uint32_t part = 0;
    switch (question % 13) {
    case 0: digest_hits(g, colli_world_ray(w, &from, &move, &filter, hits), hits, 1); break;
    case 1: digest_hits(g, colli_world_ray_all(w, &from, &move, &filter, hits, 3), hits, 3); break;
    case 2:
        digest_hits(g, colli_world_sweep(w, &shape, &from, &move, &filter, hits), hits, 1);
        break;
    case 3:
        digest_hits(g, colli_world_sweep_all(w, &shape, &from, &move, &filter, hits, 2), hits, 2);
        break;
    case 4: digest_hits(g, colli_world_overlap(w, &shape, &from, &filter, hits, 3), hits, 3); break;
    case 5:
        digest_hits(g, colli_world_closest(w, g->tick % 2 ? &shape : NULL, &from, 4, &filter, hits),
                    hits, 1);
        break;
    case 6: digest_word(g, (uint32_t)colli_world_pairs(w, &filter, pairs, 4)); break;
    case 7:
        digest_word(g, colli_world_ray(w, &from, &move, &(colli_filter){.flags = COLLI_FILTER_ANY},
                                       NULL) > 0);
        break;
    case 8:
        digest_hits(g, colli_world_sweep_turning(w, &shape, &from, &motion, &filter, hits), hits,
                    1);
        break;
    case 9:
        digest_hits(g,
                    colli_world_sweep_geometry(w, g->geometries[BOXES + g->tick % 2 * 3],
                                               &(colli_transform){.position = from}, &motion,
                                               &filter, hits, &part),
                    hits, 1);
        break;
    case 10: BENCH_MUST(colli_world_velocity(w, g->lift, &from, g->moment, 0.1f, &from)); break;
    case 11:
        from = colli_vec3_make(5, 1.5f, 5), move = colli_vec3_make(0.1f, -2, 0); /* fall through */
    default:
        if (colli_world_slide(w, &shape, &from, &move,
                              &(colli_slide_options){.filter = filter,
                                                     .velocity = move,
                                                     .since = g->moment,
                                                     .dt = 0.1f,
                                                     .restitution = 0.5f * (float)(g->tick % 2),
                                                     .friction = 0.1f * (float)(g->tick % 3)},
                              &from, &result) >= 0)
            digest_vec(g, result.velocity);
    }
    digest_word(g, part);
    digest_vec(g, from);
}

void bench_game_tick(bench_game *g)
{
    colli_transform lift = {.position = {5, 0.05f * (float)(g->tick % 20), 5}};
    BENCH_MUST(colli_quat_from_axis_angle(&(colli_vec3){0, 1, 0}, 0.1f * (float)(g->tick % 60),
                                          &lift.rotation));
    BENCH_MUST(g->tick % 4 ? colli_world_move(g->world, g->lift, &lift)
                           : colli_world_place(g->world, g->lift, &lift, g->tick % 3));
    if (g->tick % 32 == 10) change_whole_world(g);
    edit_level(g);
    change_crate(g);
    for (uint32_t i = 0; i < GAME_CHARACTERS; i++) drive_character(g, i);
    for (uint32_t i = 0; i < 2; i++) ask_world(g, 2 * g->tick + i);
    g->moment = colli_world_moment(g->world);
    g->tick++;
}

void bench_game_end(bench_game *g)
{
    for (int i = 0; i < GAME_CHARACTERS; i++) colli_character_destroy(g->characters[i]);
    colli_world_destroy(g->world);
    for (int i = 0; i < GAME_GEOMETRIES; i++) colli_geometry_destroy(g->geometries[i]);
}

static int32_t write_to_tape(void *user, const void *bytes, size_t size)
{
    bench_tape *tape = user;
    if (size > tape->capacity - tape->size) return 0;
    memcpy(tape->bytes + tape->size, bytes, size);
    tape->size += size;
    return 1;
}

colli_recorder_options bench_tape_options(bench_tape *tape)
{
    if (!tape->bytes) tape->bytes = bench_allocate(tape->capacity, 1);
    return (colli_recorder_options){.write = write_to_tape, .user = tape};
}

uint32_t bench_game_record(bench_tape *tape, uint64_t seed, uint32_t lead, uint32_t ticks)
{
    bench_game game;
    colli_recorder *recorder;
    const colli_recorder_options options = bench_tape_options(tape);
    bench_game_start(&game, seed);
    while (game.tick < lead) bench_game_tick(&game);
    BENCH_MUST(colli_recorder_create(game.world, &options, &bench_allocator, &recorder));
    BENCH_MUST(colli_recorder_note(recorder, "Every call on every kind of geometry"));
    while (game.tick < lead + ticks) {
        bench_game_tick(&game);
        BENCH_MUST(colli_recorder_tick(recorder));
    }
    colli_recorder_destroy(recorder);
    bench_game_end(&game);
    return game.digest;
}
