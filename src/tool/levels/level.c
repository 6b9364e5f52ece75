#include "tool/levels/level.h"

#include "tool/common/files.h"
#include "tool/common/report.h"
#include "tool/levels/scene_writer.h"
#include "tool/maps/map_contents.h"
#include "tool/maps/map_file.h"
#include "tool/models/model.h"

#include <colli/mesh.h>
#include <stdlib.h>
#include <string.h>

/* Plain geometry has no up axis or unit. Brushes get a map's; all else gets Y up and metres. */
static level geometry_level(colli_geometry *geometry, uint32_t part_count)
{
    colli_status kind = colli_geometry_kind(geometry);
    level l = {.geometry = geometry,
               .parts = kind == COLLI_GEOMETRY_BOXSET ? "boxes" : "triangles",
               .part_count = part_count,
               .up.y = 1,
               .metre = 1};
    if (kind != COLLI_GEOMETRY_BRUSH) return l;
    l.parts = "brushes";
    l.up = colli_vec3_make(0, 0, 1);
    l.metre = BRUSH_UNITS_A_METRE;
    return l;
}

static level scene_level(const char *path, baked_scene baked, const char *parts)
{
    level l = {
        .baked = baked, .parts = parts, .part_count = baked.part_count, .up.y = 1, .metre = 1};
    require(colli_scene_load(baked.bytes, baked.size, NULL, &l.scene), path);
    colli_scene_numbers(l.scene, 0, UP_KEY, &l.up, 3);
    colli_scene_numbers(l.scene, 0, METRE_KEY, &l.metre, 1);
    return l;
}

/* Tests the magic number: four bytes count as truncated only if they can begin a baked file. */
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
    char start[4];
    if (!begins_as_baked(start, peek_file(path, start, sizeof start)))
        fail("%s: not a baked file; colli bake makes one", path);
    baked_scene baked = {0};
    baked.bytes = read_file(path, &baked.size);
    require(colli_bake_describe(baked.bytes, baked.size, info), path);
    require(colli_bake_convert(baked.bytes, baked.size, COLLI_ORDER_NATIVE), path);
    baked.size = (size_t)info->size;
    baked.part_count = info->part_count;
    if (info->kind == COLLI_BAKE_SCENE) return scene_level(path, baked, "objects");
    colli_bake_storage *storage = resize_or_fail(NULL, 1, sizeof *storage);
    colli_geometry *geometry;
    require(colli_bake_load(baked.bytes, baked.size, storage, &geometry), path);
    level l = geometry_level(geometry, info->part_count);
    l.baked = baked;
    l.storage = storage;
    return l;
}

static level brush_level(const char *path, map m)
{
    bad_brushes bad = {.path = path};
    colli_geometry *built =
        build_brushes(&bad, m.brushes.items, m.sources.items, m.brushes.count, 0);
    note_more_bad_brushes(&bad);
    if (m.patches.count)
        note("%s:%u: skipped patches, which only a scene can hold (add --scene): %u from this line "
             "on",
             path, m.patches.items[0].line, m.patches.count);
    level l = geometry_level(built, m.brushes.count - bad.count);
    if (!l.part_count) fail("%s: there are no brushes", path);
    free_map(&m);
    return l;
}

/* Plain geometry has no entities for a game to move or remove. So doors and the like stay as drawn,
 * and walls that are only for deathmatch are left out. */
static map freeze_entities(const char *path, map m)
{
    uint32_t left_out = 0, frozen = 0, last = 0;
    for (uint32_t i = 0; i < m.brushes.count; i++) {
        const uint32_t entity = m.sources.items[i].entity;
        const bool blocks =
            m.brushes.items[i].contents & (COLLI_CONTENTS_SOLID | COLLI_CONTENTS_CLIP);
        if (entity == last || !blocks || is_world_class(entity_class(&m, entity))) continue;
        last = entity;
        m.entities.items[entity].omitted = is_only_for_deathmatch(&m, entity);
        if (m.entities.items[entity].omitted) left_out++;
        else frozen++;
    }
    settle_map(&m);
    if (left_out) note("%s: skipped walls that are only for deathmatch: %u", path, left_out);
    if (frozen)
        note("%s: doors and other entities that stay as drawn (--scene keeps them apart): %u", path,
             frozen);
    return m;
}

static level mesh_level(const char *path, const model_options *options)
{
    model m = read_blocking_model(path, options);
    colli_triangles triangles = model_triangles(&m);
    colli_mesh_options how = {.flags = options->one_way ? COLLI_MESH_ONE_WAY : 0};
    colli_geometry *built;
    require(colli_mesh_create(&triangles, &how, NULL, &built), path);
    free_model(&m);
    return geometry_level(built, triangles.triangle_count);
}

static void check_options(const char *path, const model_options *options, bool is_map,
                          bool is_baked)
{
    const char *for_models = options->object        ? "object"
                             : options->one_way     ? "one-way"
                             : options->metres      ? "metres"
                             : options->z_up        ? "z-up"
                             : options->marked_only ? "marked-only"
                                                    : NULL;
    if ((is_map || is_baked) && for_models)
        fail_usage("--%s is for models, and %s is not one", for_models, path);
    if (is_baked && options->scale > 0) fail_usage("%s is baked: use --scale when baking it", path);
    if ((is_baked || strcmp(path, DEMO_LEVEL) == 0) &&
        (is_filtering(&options->nodes) || is_filtering(&options->materials)))
        fail_usage("--include and --exclude are for maps and models, and %s is neither", path);
}

level load_level(const char *path, const model_options *options, level_form form)
{
    bool is_demo = strcmp(path, DEMO_LEVEL) == 0;
    bool is_map = is_demo || has_extension(path, ".map"), is_baked = !is_map && is_baked_file(path);
    check_options(path, options, is_map, is_baked);
    if (is_baked) return load_baked_level(path, &(colli_bake_info){0});
    if (is_demo) return brush_level(path, make_demo_map((float)reading_scale(options)));
    if (form == AS_GEOMETRY)
        return is_map ? brush_level(path, freeze_entities(path, read_map(path, options)))
                      : mesh_level(path, options);
    return is_map ? scene_level(path, bake_map_scene(path, options), "brushes")
                  : scene_level(path, bake_model_scene(path, options), "triangles");
}

void free_level(level *l)
{
    colli_scene_destroy(l->scene);
    colli_geometry_destroy(l->geometry);
    free(l->storage);
    free(l->baked.bytes);
    *l = (level){0};
}
