/* colli bake: saves a level as bytes that a game uses in place. */
#include "tool/commands/c_array.h"
#include "tool/commands/command.h"
#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/levels/level.h"

#include <stdlib.h>

/* Bakes plain geometry, and sets the byte order. A scene or a baked file already has its bytes. */
static void bake_level(level *l, uint32_t byte_order)
{
    baked_scene *baked = &l->baked;
    if (!baked->bytes) {
        require(colli_bake_save(l->geometry, NULL, NULL, 0, &baked->size), "baking");
        baked->bytes = resize_or_fail(NULL, baked->size, 1);
        require(colli_bake_save(l->geometry, NULL, baked->bytes, baked->size, NULL), "baking");
    }
    colli_geometry_destroy(l->geometry);
    l->geometry = NULL;
    require(colli_bake_convert(baked->bytes, baked->size, byte_order), "baking");
}

static int run_bake(int argc, char **argv)
{
    static const char *const orders[] = {[COLLI_ORDER_NATIVE] = "native",
                                         [COLLI_ORDER_LITTLE] = "little",
                                         [COLLI_ORDER_BIG] = "big",
                                         NULL};
    const char *target = NULL, *order = "native", *name = NULL;
    model_options reading = {0};
    bool as_scene = false;
    const command_option options[] = {
        {"output", "FILE", "where to write; .c, .h or .inc makes a C array", 'o', .text = &target},
        {"scene", NULL, "keep objects, roles, keys and materials apart", .flag = &as_scene},
        {"byte-order", "ORDER", "of the CPU that loads it: native, little or big", .text = &order},
        {"name", "NAME", "of the C array; default from the file's name", .text = &name},
        {"one-way", NULL, "a model's triangles block only from the front",
         .flag = &reading.one_way},
        MODEL_OPTIONS(&reading),
        MARK_OPTIONS(&reading),
        {0}};
    const char *path = parse_arguments(&bake_command, options, argc, argv);
    if (!target) fail_usage("bake needs a file to write: add -o FILE");
    if (name && !is_c_source(target))
        fail_usage("--name is for a C array: write to a .c or .h file");
    if (reading.marked_only && !as_scene) fail_usage("--marked-only goes with --scene");
    uint32_t byte_order = parse_choice("byte-order", order, orders);
    char *array = is_c_source(target) ? c_array_name(name, target) : NULL;

    output out = open_output(target, path);
    level l = load_level(path, &reading, as_scene ? AS_SCENE : AS_GEOMETRY);
    if (as_scene && !l.scene) fail_usage("--scene is for maps and models, and %s is neither", path);
    if (l.scene) {
        l.part_count = (uint32_t)colli_scene_find(l.scene, NULL, NULL, NULL, 0);
        l.parts = "objects";
    }
    bake_level(&l, byte_order);
    if (array) write_c_bytes(out.stream, array, l.baked.bytes, l.baked.size);
    else fwrite(l.baked.bytes, 1, l.baked.size, out.stream);
    commit_output(&out);
    note("%s: %u %s in %zu bytes%s%s", target, l.part_count, l.parts, l.baked.size,
         *l.baked.tally ? ", from " : "", l.baked.tally);
    free(array);
    free_level(&l);
    return 0;
}

const command bake_command = {
    "bake", "LEVEL", "Save a level as bytes that need no build and no heap",
    "A model becomes a mesh, and a .map a level of brushes. With --scene either becomes a scene\n"
    "of named objects, with its doors, triggers, liquids and starts. A baked file is written\n"
    "again, to change its byte order or to make a C array of it.",
    run_bake};
