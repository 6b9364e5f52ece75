/* Saving and loading each kind, the files that must always open, and damaged or forged data. */
#include "bake/container.h"
#include "mesh/mesh.h"
#include "support/solids.h"
#include "support/soup.h"

#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 12, KINDS = 3 };

typedef colli_status loader(const void *, size_t, colli_bake_storage *, colli_geometry **);

static const struct {
    const char *name;
    loader *load;
    uint32_t parts_a_step;
} kinds[KINDS + 1] = {[COLLI_GEOMETRY_MESH] = {"mesh", colli_bake_load_mesh, 2},
                      [COLLI_GEOMETRY_BOXSET] = {"boxset", colli_bake_load_boxset, 1},
                      [COLLI_GEOMETRY_BRUSH] = {"brush", colli_bake_load_brush, 1}};

/* In every kind, step i spans x from i to i + 1 and z from -1 to 1. Its top is at y = i / 4, and
 * its material is 1 + 256 i. */
static colli_geometry *make_stairs(uint32_t kind, uint32_t steps)
{
    vec3 corners[6 * STEPS];
    uint32_t materials[2 * STEPS];
    colli_obb boxes[STEPS];
    test_solid solids[STEPS];
    colli_brush brushes[STEPS];
    for (uint32_t i = 0; i < STEPS; i++) {
        float x = (float)i, y = x / 4;
        const vec3 top[4] = {{x, y, -1}, {x, y, 1}, {x + 1, y, 1}, {x + 1, y, -1}};
        for (uint32_t k = 0; k < 6; k++) corners[6 * i + k] = top[(k - k / 3) % 4];
        for (uint32_t k = 0; k < kinds[kind].parts_a_step; k++)
            materials[kinds[kind].parts_a_step * i + k] = 1 + 256 * i;
        boxes[i] = (colli_obb){
            {x + 0.5f, y - 0.5f, 0}, {1, 0.5f, 0.5f}, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}};
        const float wedge[3][2] = {{x, y}, {x + 1, y - 1}, {x + 1, y}};
        solids[i] =
            i % 4 ? solid_box(v_make(x, y - 1, -1), top[2]) : solid_prism(wedge, 3, 1, 1, NULL);
        brushes[i] = (colli_brush){solids[i].planes, solids[i].plane_count, 1 + 256 * i, {0}};
    }
    if (kind == COLLI_GEOMETRY_MESH)
        return soup_mesh(corners, 2 * steps, &(colli_mesh_options){.materials = materials});
    colli_geometry *made = NULL;
    if (kind == COLLI_GEOMETRY_BRUSH) colli_brush_create(brushes, steps, NULL, NULL, &made);
    else
        colli_boxset_create(boxes, steps, &(colli_boxset_options){.materials = materials}, NULL,
                            &made);
    assert_non_null(made);
    return made;
}

static void assert_is_stairs(const colli_geometry *stairs, uint32_t kind)
{
    assert_int_equal(colli_geometry_kind(stairs), kind);
    colli_shape box = colli_shape_box(0.25f, 0.5f, 0.25f);
    for (uint32_t i = 0; i < 2 * STEPS; i++) {
        uint32_t step = i / 2;
        const vec3 *from = VEC(step + 0.5, 8, 0.6), *down = VEC(0, -16, 0);
        colli_hit hit;
        assert_int_equal(i % 2 ? colli_geometry_sweep(stairs, NULL, &box, from, down, NULL, &hit)
                               : colli_geometry_ray(stairs, NULL, from, down, NULL, &hit),
                         COLLI_HIT);
        assert_near(hit.fraction, ((i % 2 ? 7.5 : 8) - step / 4.0) / 16, 1e-5);
        assert_vec_near(hit.normal, 0, 1, 0, 1e-5);
        assert_int_equal(hit.part / kinds[kind].parts_a_step, step);
        assert_int_equal(hit.material, 1 + 256 * step);
    }
    assert_int_equal(colli_geometry_ray(stairs, NULL, VEC(5, 8, 1.1), VEC(0, -16, 0), NULL, NULL),
                     COLLI_MISS);
}

/* On the heap with no byte to spare, so that a sanitizer sees any read past the end. */
typedef struct baked {
    uint32_t *words;
    size_t size;
} baked;

static baked bake(const colli_geometry *geometry, uint32_t byte_order)
{
    baked b;
    colli_bake_options options = {.byte_order = byte_order};
    assert_int_equal(colli_bake_save(geometry, &options, NULL, 0, &b.size), COLLI_OK);
    b.words = malloc(b.size);
    assert_int_equal(colli_bake_save(geometry, &options, b.words, b.size, NULL), COLLI_OK);
    return b;
}

static baked bake_stairs(uint32_t kind, uint32_t steps, uint32_t byte_order)
{
    colli_geometry *stairs = make_stairs(kind, steps);
    baked b = bake(stairs, byte_order);
    colli_geometry_destroy(stairs);
    return b;
}

static colli_bake_storage storage;
static colli_geometry *loaded;

static colli_status load(baked b) { return colli_bake_load(b.words, b.size, &storage, &loaded); }

static colli_status load_forged(baked b)
{
    b.words[BAKE_WORD_CHECKSUM] = colli_bake_checksum(b.words, b.size / 4, false);
    return load(b);
}

TEST(each_kind_answers_as_it_did_and_saves_the_same_again)
{
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        colli_geometry *built = make_stairs(kind, STEPS);
        baked b = bake(built, COLLI_ORDER_NATIVE);
        assert_int_equal(kinds[kind].load(b.words, b.size, &storage, &loaded), COLLI_OK);
        assert_is_stairs(loaded, kind);
        assert_true(assert_geometries_agree(built, loaded, 200, 0) > 100);
        assert_memory_equal(&built->bounds, &loaded->bounds, sizeof(colli_aabb));
        baked again = bake(loaded, COLLI_ORDER_NATIVE);
        assert_int_equal(again.size, b.size);
        assert_memory_equal(again.words, b.words, b.size);
        assert_int_equal(kinds[kind % KINDS + 1].load(b.words, b.size, &storage, &loaded),
                         COLLI_ERROR_KIND);
        colli_geometry_destroy(loaded);
        colli_geometry_destroy(built);
        free(again.words);
        free(b.words);
    }
}

TEST(a_trusted_load_answers_the_same_and_checks_only_the_header)
{
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        colli_geometry *built = make_stairs(kind, STEPS);
        baked b = bake(built, COLLI_ORDER_NATIVE);
        b.words[BAKE_WORD_CHECKSUM] ^= 1;
        assert_int_equal(colli_bake_load_trusted(b.words, b.size, &storage, &loaded), COLLI_OK);
        assert_is_stairs(loaded, kind);
        assert_true(assert_geometries_agree(built, loaded, 200, 0) > 100);
        assert_vec_near(v_sub(built->bounds.min, loaded->bounds.min), 5e-6, 5e-6, 5e-6, 5e-6);
        assert_vec_near(v_sub(loaded->bounds.max, built->bounds.max), 5e-6, 5e-6, 5e-6, 5e-6);
        assert_int_equal(colli_bake_load_trusted_mesh(b.words, b.size, &storage, &loaded),
                         kind == COLLI_GEOMETRY_MESH ? COLLI_OK : COLLI_ERROR_KIND);
        assert_int_equal(colli_bake_load_trusted(b.words, b.size - 4, &storage, &loaded),
                         COLLI_ERROR_TRUNCATED);
        assert_int_equal(colli_bake_load_trusted(NULL, b.size, &storage, &loaded),
                         COLLI_ERROR_NULL);
        free(b.words);
        b = bake(built, is_little_endian() ? COLLI_ORDER_BIG : COLLI_ORDER_LITTLE);
        assert_int_equal(colli_bake_load_trusted(b.words, b.size, &storage, &loaded),
                         COLLI_ERROR_BYTE_ORDER);
        free(b.words);
        colli_geometry_destroy(built);
    }
}

TEST(empty_and_ragged_geometry_loads)
{
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        baked b = bake_stairs(kind, 0, COLLI_ORDER_NATIVE);
        assert_int_equal(load(b), COLLI_OK);
        assert_int_equal(colli_geometry_ray(loaded, NULL, VEC(0, 1, 0), VEC(0, -2, 0), NULL, NULL),
                         COLLI_MISS);
        free(b.words);
    }
    static vec3 corners[3 * 2000];
    rng r = {1};
    for (int far = 0; far < 2; far++) {
        soup_scatter(&r, v_splat(0), far ? 5e8f : 10, corners, 2000);
        corners[0].x = far ? COLLI_MAX_COORDINATE : 0;
        colli_geometry *built =
            soup_mesh(corners, 2000, &(colli_mesh_options){.flags = COLLI_MESH_ONE_WAY});
        baked b = bake(built, COLLI_ORDER_NATIVE);
        assert_int_equal(load(b), COLLI_OK);
        if (!far) assert_true(assert_geometries_agree(built, loaded, 100, 0) > 50);
        colli_geometry_destroy(built);
        free(b.words);
    }
}

static baked read_kept_file(uint32_t kind, uint32_t order)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/bake/%s-%s.colli", TESTS_FOLDER, kinds[kind].name,
             order == COLLI_ORDER_BIG ? "big" : "little");
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    baked b = {malloc(8192), 0};
    b.size = fread(b.words, 1, 8192, file);
    fclose(file);
    return b;
}

/* These hold the stairs as version 1.0 baked them. They are never baked again. */
TEST(kept_files_open_in_both_byte_orders)
{
    for (uint32_t i = 0; i < 2 * KINDS; i++) {
        uint32_t kind = 1 + i / 2, order = COLLI_ORDER_LITTLE + i % 2;
        baked b = read_kept_file(kind, order);
        colli_bake_info info;
        assert_int_equal(colli_bake_describe(b.words, b.size, &info), COLLI_OK);
        assert_true(info.kind == kind && info.byte_order == order && info.version == 1);
        assert_int_equal(info.size, b.size);
        assert_int_equal(info.part_count, STEPS * kinds[kind].parts_a_step);
        assert_int_equal(load(b), order == native_byte_order() ? COLLI_OK : COLLI_ERROR_BYTE_ORDER);
        assert_int_equal(colli_bake_convert(b.words, b.size, COLLI_ORDER_NATIVE), COLLI_OK);
        assert_int_equal(load(b), COLLI_OK);
        assert_is_stairs(loaded, kind);
        baked again = bake(loaded, order);
        assert_int_equal(colli_bake_convert(b.words, b.size, order), COLLI_OK);
        assert_memory_equal(again.words, b.words, b.size);
        free(again.words);
        free(b.words);
    }
}

TEST(every_truncation_and_every_damaged_byte_is_refused)
{
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        baked b = bake_stairs(kind, STEPS, COLLI_ORDER_NATIVE);
        loaded = NULL;
        for (size_t i = 0; i < b.size; i++) {
            baked part = {memcpy(malloc(i ? i : 1), b.words, i), i};
            assert_int_equal(load(part), COLLI_ERROR_TRUNCATED);
            free(part.words);
            ((uint8_t *)b.words)[i] ^= (uint8_t)(1 << i % 7);
            assert_between(load(b), COLLI_ERROR_VERSION, COLLI_ERROR_TRUNCATED);
            ((uint8_t *)b.words)[i] ^= (uint8_t)(1 << i % 7);
        }
        assert_null(loaded);
        b.words[BAKE_WORD_VERSION]++;
        assert_int_equal(load(b), COLLI_ERROR_VERSION);
        free(b.words);
    }
}

/* What still loads is other geometry, and must be safe to query. */
TEST(any_one_forged_word_is_refused_or_harmless)
{
    const uint32_t forgeries[] = {0, 1, 32, 0x7fc00000u, 0x7f800000u, 0x4e000000u, UINT32_MAX};
    colli_shape body = colli_shape_capsule(0.3f, 1.8f);
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        baked b = bake_stairs(kind, STEPS, COLLI_ORDER_NATIVE);
        size_t refused = 0, tried = 0;
        for (size_t i = BAKE_WORD_KIND; i < b.size / 4; i++) {
            uint32_t kept = b.words[i];
            for (size_t k = 0; k < COUNT_OF(forgeries); k++, tried++) {
                b.words[i] = forgeries[k];
                colli_hit hit = {0};
                if (load_forged(b) < 0) refused++;
                else
                    assert_true(colli_geometry_sweep(loaded, NULL, &body, VEC(-2, 1.5, 0),
                                                     VEC(15, 0, 0), NULL, &hit) >= 0);
                assert_between(hit.fraction, 0, 1);
                assert_between(v_length(hit.normal), 0, 1.01);
            }
            b.words[i] = kept;
        }
        assert_in_range(refused, tried / 3, tried - 1);
        free(b.words);
    }
}

enum { MESH_WORDS_AT = BAKE_HEADER_WORDS + sizeof(baked_mesh_header) / 4 };

/* Nodes in a chain, each the only child of the last, over one triangle. */
static baked forge_chain(uint32_t depth, mesh_data *m)
{
    *m = (mesh_data){.node_count = depth, .vertex_count = 1, .leaf_count = 1, .triangle_count = 1};
    baked b = {NULL, 4 * MESH_WORDS_AT + (size_t)mesh_bytes(m, false)};
    const uint32_t head[MESH_WORDS_AT] = {BAKE_MAGIC,
                                          1,
                                          0,
                                          COLLI_GEOMETRY_MESH,
                                          (uint32_t)(b.size / 4 - BAKE_HEADER_WORDS),
                                          0,
                                          0,
                                          0,
                                          1,
                                          depth,
                                          1,
                                          1};
    b.words = memcpy(calloc(b.size, 1), head, sizeof head);
    mesh_lay_out(m, b.words + MESH_WORDS_AT, false);
    for (uint32_t i = 0; i < depth; i++) {
        bvh_node *node = (bvh_node *)&m->nodes[i];
        for (int lane = 1; lane < 4; lane++) {
            node->links[lane] = LINK_LEAF;
            for (int row = 0; row < 6; row++) node->box[row][lane] = row < 3 ? FLT_MAX : -FLT_MAX;
        }
        node->links[0] = i + 1 < depth ? (i + 1) << LINK_SHIFT : LINK_LEAF | 1;
    }
    return b;
}

static void forge_fault(const mesh_data *m, int fault)
{
    bvh_node *nodes = (bvh_node *)m->nodes;
    mesh_leaf *leaf = (mesh_leaf *)m->leaves;
    switch (fault) {
    case 0: nodes[2].links[0] = 0; break;               /* a cycle */
    case 1: nodes[0].links[0] = 2 << LINK_SHIFT; break; /* a node skipped */
    case 2: nodes[2].links[0] = 3 << LINK_SHIFT; break; /* a node past the end */
    case 3: nodes[2].links[0] |= 1 << LINK_SHIFT; break;
    case 4: nodes[2].links[0] |= 4; break;
    case 5: nodes[1].box[0][0] = 1; break; /* a child sticks out */
    case 6: nodes[1].box[4][0] = NAN; break;
    case 7: leaf->first_vertex = UINT32_MAX; break;
    case 8: leaf->corners[1] = 1; break;
    case 9: leaf->parts[0] = 1; break;
    case 10: *(float *)m->vertices = NAN; break;
    default: /* a branch shared */
        nodes[0].links[1] = nodes[0].links[0];
        for (int row = 0; row < 6; row++) nodes[0].box[row][1] = 0;
    }
}

TEST(a_forged_tree_is_refused)
{
    mesh_data m;
    for (uint32_t depth = BVH_MAX_DEPTH; depth <= BVH_MAX_DEPTH + 1; depth++) {
        baked b = forge_chain(depth, &m);
        assert_int_equal(load_forged(b), depth > BVH_MAX_DEPTH ? COLLI_ERROR_CORRUPT : COLLI_OK);
        free(b.words);
    }
    for (int fault = 0; fault < 12; fault++) {
        baked b = forge_chain(3, &m);
        assert_int_equal(load_forged(b), COLLI_OK);
        forge_fault(&m, fault);
        assert_int_equal(load_forged(b), COLLI_ERROR_CORRUPT);
        free(b.words);
    }
}

TEST(saving_refuses_bad_arguments_and_writes_nothing)
{
    colli_geometry *stairs = make_stairs(COLLI_GEOMETRY_MESH, STEPS), *terrain;
    const float heights[4] = {0};
    colli_heightfield_create(&(colli_heightfield){.samples = heights, .size = {2, 2}}, NULL, NULL,
                             &terrain);
    uint32_t small[16] = {0}, zeros[16] = {0};
    size_t size = 7;
    assert_int_equal(colli_bake_save(NULL, NULL, NULL, 0, &size), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_save(stairs, NULL, NULL, 0, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_save(stairs, NULL, NULL, 9, &size), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_save(stairs, NULL, small, sizeof small, &size),
                     COLLI_ERROR_CAPACITY);
    assert_int_equal(colli_bake_save(terrain, NULL, NULL, 0, &size), COLLI_ERROR_KIND);
    assert_int_equal(colli_bake_save(stairs, &(colli_bake_options){3, {0}}, NULL, 0, &size),
                     COLLI_ERROR_OPTION);
    assert_int_equal(colli_bake_save(stairs, &(colli_bake_options){0, {1}}, NULL, 0, &size),
                     COLLI_ERROR_OPTION);
    assert_int_equal(size, 7);
    assert_memory_equal(small, zeros, sizeof small);
    colli_geometry_destroy(terrain);
    colli_geometry_destroy(stairs);
}

TEST(loading_needs_alignment_and_allows_more_bytes)
{
    baked b = bake_stairs(COLLI_GEOMETRY_MESH, STEPS, COLLI_ORDER_NATIVE);
    char *room = calloc(b.size + 9, 1);
    colli_bake_info info;
    memcpy(room + 1, b.words, b.size);
    assert_int_equal(colli_bake_describe(room + 1, b.size + 8, &info), COLLI_OK);
    assert_int_equal(info.size, b.size);
    assert_int_equal(colli_bake_load(room + 1, b.size, &storage, &loaded), COLLI_ERROR_ALIGNMENT);
    memcpy(room + 4, b.words, b.size);
    assert_int_equal(colli_bake_load(room + 4, b.size + 5, &storage, &loaded), COLLI_OK);
    assert_is_stairs(loaded, COLLI_GEOMETRY_MESH);
    assert_int_equal(colli_bake_load(NULL, 8, &storage, &loaded), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_load(b.words, b.size, NULL, &loaded), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_load(b.words, b.size, &storage, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_describe(b.words, b.size, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_bake_convert(b.words, b.size, 3), COLLI_ERROR_OPTION);
    assert_int_equal(colli_bake_convert(room, b.size, 0), COLLI_ERROR_CORRUPT);
    free(room);
    free(b.words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_answers_as_it_did_and_saves_the_same_again),
        cmocka_unit_test(a_trusted_load_answers_the_same_and_checks_only_the_header),
        cmocka_unit_test(empty_and_ragged_geometry_loads),
        cmocka_unit_test(kept_files_open_in_both_byte_orders),
        cmocka_unit_test(every_truncation_and_every_damaged_byte_is_refused),
        cmocka_unit_test(any_one_forged_word_is_refused_or_harmless),
        cmocka_unit_test(a_forged_tree_is_refused),
        cmocka_unit_test(saving_refuses_bad_arguments_and_writes_nothing),
        cmocka_unit_test(loading_needs_alignment_and_allows_more_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
