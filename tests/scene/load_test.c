/* The scene module, on stored files that must always open: vault-little.colli is the examples'
 * vault.map, and props-big.colli is props.gltf. */
#include "bake/container.h"
#include "scene/use_scene.h"
#include "support/faulty_allocator.h"

#include <colli/colli.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct stored {
    uint32_t words[4096];
    size_t size;
} stored;

typedef struct opened {
    stored file;
    colli_scene *scene;
    colli_world *world;
} opened;

static const char *const files[] = {"vault-little.colli", "props-big.colli"};

static void read_stored(const char *name, stored *s)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/scene/%s", TESTS_FOLDER, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    s->size = fread(s->words, 1, sizeof s->words, file);
    fclose(file);
    assert_int_equal(colli_bake_convert(s->words, s->size, COLLI_ORDER_NATIVE), COLLI_OK);
}

static void open_scene(opened *o, const char *name, const colli_scene_options *options)
{
    read_stored(name, &o->file);
    assert_int_equal(colli_scene_load(o->file.words, o->file.size, NULL, &o->scene), COLLI_OK);
    assert_int_equal(colli_world_create(NULL, NULL, &o->world), COLLI_OK);
    assert_true(colli_scene_add(o->scene, o->world, options, NULL, 0) > 0);
}

static void close_scene(opened *o)
{
    colli_scene_destroy(o->scene);
    colli_world_destroy(o->world);
}

static colli_scene_object only(const opened *o, const char *name, const char *class_name)
{
    colli_scene_object found;
    assert_int_equal(colli_scene_find(o->scene, name, class_name, &found, 1), 1);
    return found;
}

static colli_hit cast(const opened *o, const colli_vec3 *from, const colli_vec3 *move)
{
    colli_hit hit;
    assert_int_equal(colli_world_ray(o->world, from, move, NULL, &hit), COLLI_HIT);
    return hit;
}

static int count_colliders(const colli_world *world)
{
    const colli_shape all = colli_shape_sphere(5000);
    colli_hit first;
    return colli_world_overlap(world, &all, VEC(0, 0, 0), NULL, &first, 1);
}

TEST(objects_and_keys_are_found)
{
    opened o;
    open_scene(&o, files[0], NULL);
    const colli_scene_object gate = only(&o, "gate", NULL), lift = only(&o, NULL, "func_plat");
    assert_true(gate.role == COLLI_ROLE_MOVING && gate.id_count == 1);
    assert_string_equal(gate.class_name, "func_door");
    assert_vec_near(gate.bounds.max, 144, 64, 112, 0.01);
    assert_int_equal(only(&o, "", "water").role, COLLI_ROLE_LIQUID);
    assert_vec_near(only(&o, NULL, "info_player_start").placement.position, 0, 0, 32, 0);
    assert_int_equal(colli_scene_find(o.scene, NULL, NULL, NULL, 0), 9);
    assert_int_equal(colli_scene_find(o.scene, "gat", NULL, NULL, 0), 0);
    assert_int_equal(colli_scene_find(o.scene, "gates", NULL, NULL, 0), 0);
    assert_int_equal(colli_scene_find(o.scene, "gate", "func_plat", NULL, 0), 0);

    float numbers[3] = {7, 7, 7};
    assert_string_equal(colli_scene_text(o.scene, 0, "message"), "The vault");
    assert_int_equal(colli_scene_numbers(o.scene, 0, "message", numbers, 3), 0);
    assert_int_equal(colli_scene_numbers(o.scene, 0, "height", numbers, 3), 0);
    assert_int_equal(colli_scene_numbers(o.scene, lift.index, "height", numbers, 3), 1);
    assert_true(numbers[0] == 120 && numbers[1] == 7);
    assert_int_equal(
        colli_scene_numbers(o.scene, only(&o, "pool", NULL).index, "origin", numbers, 2), 3);
    assert_true(numbers[0] == -224 && numbers[1] == 0 && numbers[2] == 7);
    assert_string_equal(colli_scene_key(o.scene, lift.index, 2), "speed");
    assert_null(colli_scene_key(o.scene, lift.index, 3));
    assert_null(colli_scene_text(o.scene, lift.index, "Height"));
    close_scene(&o);
}

/* Each answer is worked out in the scene's own space, and then placed. */
TEST(a_placed_scene_names_the_face_that_is_hit)
{
    rng r = {1};
    for (int round = 0; round < 50; round++) {
        const float scale = random_between(&r, 0.02f, 3);
        const colli_scene_options options = {
            .placement = {random_point(&r, 100), random_rotation(&r), {scale, scale, scale}},
            .layers = 4,
            .trigger_layers = 8};
        static const struct {
            colli_vec3 from, to;
            float fraction;
            const char *material, *class_name;
        } casts[] = {{{0, 0, 30}, {0, 0, -10}, 0.75f, "flagstone", "worldspawn"},
                     {{342, 0, 50}, {362, 0, 50}, 0.5f, "rock", "worldspawn"},
                     {{300, 0, 138}, {300, 0, 118}, 0.5f, "grating", "func_plat"},
                     {{300, 0, 102}, {300, 0, 122}, 0.5f, "iron", "func_plat"}};
        opened o;
        open_scene(&o, files[0], &options);
        for (size_t i = 0; i < sizeof casts / sizeof *casts; i++) {
            colli_vec3 from, to;
            colli_scene_object owner;
            colli_transform_to_world(&options.placement, &casts[i].from, &from);
            colli_transform_to_world(&options.placement, &casts[i].to, &to);
            to = colli_vec3_sub(to, from);
            const colli_hit hit = cast(&o, &from, &to);
            assert_near(hit.fraction, casts[i].fraction, 1e-3);
            assert_int_equal(hit.material, COLLI_CONTENTS_SOLID);
            assert_string_equal(colli_scene_material(o.scene, &hit), casts[i].material);
            assert_int_equal(colli_scene_find_collider(o.scene, hit.collider, &owner), COLLI_HIT);
            assert_string_equal(owner.class_name, casts[i].class_name);
        }
        colli_collider c;
        colli_world_get(o.world, only(&o, NULL, "water").ids[0], &c);
        assert_true(c.layers == 8 && c.flags == COLLI_COLLIDER_TRIGGER);
        colli_world_get(o.world, only(&o, "gate", NULL).ids[0], &c);
        assert_true(c.layers == 4 && c.flags == 0);
        close_scene(&o);
    }
}

TEST(an_object_moves_whole_or_not_at_all)
{
    opened o;
    open_scene(&o, files[1], NULL);
    const colli_scene_object table = only(&o, "Table", NULL);
    assert_int_equal(table.id_count, 3);
    colli_transform moved = {.position = {20, 50, 0}, .rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}};
    assert_int_equal(colli_scene_move(o.scene, table.index, &moved), COLLI_OK);
    assert_near(cast(&o, VEC(20, 60, 0), VEC(0, -10, 0)).point.y, 51, 1e-4);
    const colli_hit ball = cast(&o, VEC(28, 60, 0), VEC(0, -10, 0));
    assert_near(ball.point.y, 52, 1e-4);
    assert_string_equal(colli_scene_material(o.scene, &ball), "oak");

    moved = (colli_transform){.scale = {1, 2, 1}};
    assert_int_equal(colli_scene_move(o.scene, table.index, &moved), COLLI_ERROR_DEGENERATE);
    moved.scale = colli_vec3_make(-1, -1, -1);
    assert_int_equal(colli_scene_move(o.scene, table.index, &moved), COLLI_ERROR_NEGATIVE);
    colli_world_remove(o.world, table.ids[2]);
    assert_int_equal(colli_scene_move(o.scene, table.index, NULL), COLLI_ERROR_STALE_ID);
    assert_near(cast(&o, VEC(20, 60, 0), VEC(0, -10, 0)).point.y, 51, 1e-4);
    close_scene(&o);
}

TEST(it_streams_in_and_out)
{
    opened o;
    open_scene(&o, files[1], NULL);
    const int colliders = count_colliders(o.world);
    colli_id own, ids[32], before = only(&o, "Floor", NULL).ids[0];
    colli_scene_object object;
    colli_world_add(o.world, &(colli_collider){.shape = colli_shape_sphere(1)}, &own);
    assert_int_equal(colli_scene_find_collider(o.scene, own, &object), COLLI_MISS);
    assert_null(colli_scene_material(o.scene, &(colli_hit){.collider = own}));
    assert_int_equal(colli_scene_add(o.scene, o.world, NULL, NULL, 0), COLLI_ERROR_IN_USE);
    for (int round = 0; round < 3; round++) {
        assert_int_equal(colli_scene_remove(o.scene), COLLI_OK);
        assert_int_equal(count_colliders(o.world), 1);
        assert_int_equal(only(&o, "Floor", NULL).ids[0], 0);
        assert_int_equal(colli_scene_move(o.scene, 1, NULL), COLLI_ERROR_STALE_ID);
        const int count = colli_scene_add(o.scene, o.world, NULL, ids, 32);
        assert_int_equal(count_colliders(o.world), colliders + 1);
        assert_int_equal(colli_scene_find_collider(o.scene, before, &object), COLLI_MISS);
        for (uint32_t i = 0; i < (uint32_t)count; i++) {
            assert_int_equal(colli_scene_get(o.scene, i, &object), COLLI_OK);
            assert_int_equal(ids[i], object.id_count ? object.ids[0] : 0);
            for (uint32_t k = 0; k < object.id_count; k++) {
                colli_scene_object owner;
                assert_int_equal(colli_scene_find_collider(o.scene, object.ids[k], &owner),
                                 COLLI_HIT);
                assert_int_equal(owner.index, i);
            }
        }
    }
    colli_scene_destroy(o.scene);
    assert_int_equal(count_colliders(o.world), 1);
    colli_world_destroy(o.world);
}

TEST(running_out_of_memory_changes_nothing)
{
    stored file;
    faulty_allocator heap;
    read_stored(files[1], &file);
    faulty_allocator_init(&heap);
    for (size_t n = 1; n == 1 || heap.failed; n++) {
        colli_world *world;
        colli_scene *scene = NULL;
        faulty_allocator_fail_nth(&heap, 0);
        assert_int_equal(colli_world_create(NULL, &heap.allocator, &world), COLLI_OK);
        faulty_allocator_fail_nth(&heap, n);
        colli_status status = colli_scene_load(file.words, file.size, &heap.allocator, &scene);
        if (status == COLLI_OK) status = colli_scene_add(scene, world, NULL, NULL, 0);
        assert_true(status > 0 || (status == COLLI_ERROR_MEMORY && count_colliders(world) == 0));
        colli_scene_destroy(scene);
        colli_world_destroy(world);
        assert_no_leaks(&heap);
    }
}

TEST(bad_arguments_are_named)
{
    opened o;
    colli_scene_object object;
    open_scene(&o, files[0], NULL);
    assert_int_equal(colli_scene_load(NULL, 64, NULL, &o.scene), COLLI_ERROR_NULL);
    assert_int_equal(colli_scene_load(o.file.words, o.file.size, NULL, NULL), COLLI_ERROR_NULL);
    assert_int_equal(colli_scene_get(o.scene, 9, &object), COLLI_ERROR_INDEX);
    assert_int_equal(colli_scene_move(o.scene, 9, NULL), COLLI_ERROR_INDEX);
    assert_int_equal(colli_scene_numbers(o.scene, 9, "a", NULL, 0), COLLI_ERROR_INDEX);
    assert_int_equal(colli_scene_numbers(o.scene, 0, NULL, NULL, 0), COLLI_ERROR_NULL);
    assert_int_equal(colli_scene_find(o.scene, NULL, NULL, NULL, 1), COLLI_ERROR_NULL);
    assert_int_equal(colli_scene_find_collider(NULL, 1, &object), COLLI_ERROR_NULL);
    assert_true(!colli_scene_text(o.scene, 9, "a") && !colli_scene_text(o.scene, 0, NULL));
    assert_true(!colli_scene_key(NULL, 0, 0) && !colli_scene_material(o.scene, NULL));
    colli_scene_remove(o.scene);
    colli_scene_options options = {.reserved[6] = 1};
    assert_int_equal(colli_scene_add(o.scene, o.world, &options, NULL, 0), COLLI_ERROR_OPTION);
    options = (colli_scene_options){.placement.position.x = NAN};
    assert_int_equal(colli_scene_add(o.scene, o.world, &options, NULL, 0), COLLI_ERROR_NOT_FINITE);
    assert_int_equal(colli_scene_add(o.scene, NULL, NULL, NULL, 0), COLLI_ERROR_NULL);
    close_scene(&o);
}

static colli_status try_load(const void *bytes, size_t size)
{
    colli_scene *scene = NULL;
    const colli_status status = colli_scene_load(bytes, size, NULL, &scene);
    assert_true((status == COLLI_OK) == (scene != NULL));
    colli_scene_destroy(scene);
    return status;
}

TEST(damage_is_refused_with_its_cause)
{
    stored file, other;
    colli_bake_info little, big;
    read_stored(files[0], &file);
    for (size_t size = 0; size < file.size; size++)
        assert_int_equal(try_load(file.words, size), COLLI_ERROR_TRUNCATED);
    for (size_t i = 0; i < file.size; i++) {
        ((unsigned char *)file.words)[i] ^= 16;
        assert_true(try_load(file.words, file.size) < 0);
        ((unsigned char *)file.words)[i] ^= 16;
    }
    memcpy((char *)other.words + 2, file.words, file.size);
    assert_int_equal(try_load((char *)other.words + 2, file.size), COLLI_ERROR_ALIGNMENT);

    other = file;
    colli_bake_convert(other.words, other.size,
                       is_little_endian() ? COLLI_ORDER_BIG : COLLI_ORDER_LITTLE);
    assert_int_equal(try_load(other.words, other.size), COLLI_ERROR_BYTE_ORDER);
    assert_int_equal(colli_bake_describe(other.words, other.size, &big), COLLI_OK);
    assert_int_equal(colli_bake_describe(file.words, file.size, &little), COLLI_OK);
    assert_true(big.kind == COLLI_BAKE_SCENE && big.part_count == 9 &&
                big.checksum == little.checksum);
    assert_memory_equal((char *)other.words + other.size - 16, (char *)file.words + file.size - 16,
                        16);

    colli_geometry *geometry;
    assert_int_equal(colli_bake_load(file.words, file.size, &(colli_bake_storage){{0}}, &geometry),
                     COLLI_ERROR_KIND);
    file.words[BAKE_WORD_VERSION]++;
    assert_int_equal(try_load(file.words, file.size), COLLI_ERROR_VERSION);
    file.words[BAKE_WORD_LENGTH] = COLLI_MAX_SCENE_BYTES / 4;
    assert_int_equal(try_load(file.words, COLLI_MAX_SCENE_BYTES + 64), COLLI_ERROR_LIMIT);
}

/* Whatever loads under a mended checksum can be used. The sanitizers judge the reads. */
TEST(forged_words_are_refused_or_harmless)
{
    static const uint32_t values[] = {0, 1000, 0x7fc00000, UINT32_MAX};
    for (size_t f = 0; f < 2; f++) {
        stored file;
        read_stored(files[f], &file);
        const size_t count = file.size / 4;
        size_t refused = 0;
        for (size_t i = BAKE_HEADER_WORDS * 4; i < count * 4; i++) {
            uint32_t *words = memcpy(malloc(sizeof file.words), file.words, file.size);
            words[i / 4] = values[i % 4];
            words[BAKE_WORD_CHECKSUM] = colli_bake_checksum(words, count, false);
            const colli_status status = use_scene(words, file.size);
            assert_true(status == COLLI_OK || status == COLLI_ERROR_CORRUPT);
            refused += status < 0;
            free(words);
        }
        assert_between(refused, count, 3 * count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_and_keys_are_found),
        cmocka_unit_test(a_placed_scene_names_the_face_that_is_hit),
        cmocka_unit_test(an_object_moves_whole_or_not_at_all),
        cmocka_unit_test(it_streams_in_and_out),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
        cmocka_unit_test(bad_arguments_are_named),
        cmocka_unit_test(damage_is_refused_with_its_cause),
        cmocka_unit_test(forged_words_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
