/* colli bake: a level as bytes that a game uses in place. */
#include "baked.h"
#include "c_array.h"
#include "command.h"
#include "files.h"
#include "report.h"

#include <stdlib.h>

static void *bake_level(const level *l, uint32_t byte_order, size_t *size)
{
    colli_bake_options options = {.byte_order = byte_order};
    require(colli_bake_save(l->geometry, &options, NULL, 0, size), "baking");
    void *bytes = resize_or_fail(NULL, *size, 1);
    require(colli_bake_save(l->geometry, &options, bytes, *size, NULL), "baking");
    return bytes;
}

static int run_bake(int argc, char **argv)
{
    static const char *const orders[] = {[COLLI_ORDER_NATIVE] = "native",
                                         [COLLI_ORDER_LITTLE] = "little",
                                         [COLLI_ORDER_BIG] = "big",
                                         NULL};
    const char *target = NULL, *order = "native", *name = NULL;
    model_options reading = {0};
    const command_option options[] = {
        {"output", "FILE", "where to write; .c, .h or .inc makes a C array", 'o', .text = &target},
        {"byte-order", "ORDER", "of the CPU that loads it: native, little or big", .text = &order},
        {"name", "NAME", "of the C array; default from the file's name", .text = &name},
        {"one-way", NULL, "a model's triangles block only from the front",
         .flag = &reading.one_way},
        MODEL_OPTIONS(&reading),
        {0}};
    const char *path = parse_arguments(&bake_command, options, argc, argv);
    if (!target) fail_usage("bake needs a file to write: add -o FILE");
    if (name && !is_c_source(target))
        fail_usage("--name is for a C array: write to a .c or .h file");
    uint32_t byte_order = parse_choice("byte-order", order, orders);
    char *array = is_c_source(target) ? c_array_name(name, target) : NULL;

    output out = open_output(target, path);
    level l = load_level(path, &reading);
    size_t size;
    void *bytes = bake_level(&l, byte_order, &size);
    if (array) write_c_bytes(out.stream, array, bytes, size);
    else fwrite(bytes, 1, size, out.stream);
    commit_output(&out);
    note("%s: %u %s in %zu bytes", target, l.part_count, level_parts_name(&l), size);
    free(bytes);
    free(array);
    free_level(&l);
    return 0;
}

const command bake_command = {
    "bake", "LEVEL", "save a level as bytes that need no build and no heap",
    "A model becomes a mesh, and a .map a level of brushes. A baked file is written again,\n"
    "to change its byte order or to make a C array of it.",
    run_bake};
