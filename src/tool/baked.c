#include "baked.h"

#include "files.h"
#include "report.h"

/* Four bytes are too few for a level, unless they cannot begin one at all. */
static bool begins_as_baked(const void *bytes, size_t size)
{
    colli_bake_info info;
    return size >= 4 && colli_bake_describe(bytes, 4, &info) == COLLI_ERROR_TRUNCATED;
}

bool is_baked_file(const char *path)
{
    char start[4];
    return has_extension(path, ".colli") ||
           begins_as_baked(start, peek_file(path, start, sizeof start));
}

level load_baked_level(const char *path, colli_bake_info *info)
{
    size_t size;
    level l = {.bytes = read_file(path, &size)};
    if (!begins_as_baked(l.bytes, size)) fail("%s: not a baked file; colli bake makes one", path);
    require(colli_bake_describe(l.bytes, size, info), path);
    require(colli_bake_convert(l.bytes, size, COLLI_ORDER_NATIVE), path);
    l.storage = resize_or_fail(NULL, 1, sizeof(colli_bake_storage));
    require(colli_bake_load(l.bytes, size, l.storage, &l.geometry), path);
    l.part_count = info->part_count;
    return l;
}
