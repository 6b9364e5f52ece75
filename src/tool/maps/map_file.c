#include "tool/maps/map_file.h"

#include "tool/common/files.h"
#include "tool/common/matrix.h"
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/maps/map_contents.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_BAD_BRUSHES_NAMED 10

static map parse_file(const char *path, double scale)
{
    size_t size;
    require_level_file(path);
    char *text = read_text_file(path, &size);
    map m;
    bool read = parse_map(text, size, scale, &m);
    free(text);
    if (!read) fail("%s:%u: %s", path, m.error_line, m.error);
    return m;
}

static bool is_prefab(const map *m, uint32_t entity)
{
    return matches("misc_external_map", entity_value(m, entity, "classname"));
}

/* Notes all that was skipped, and the entities whose geometry lies in a file that is not read. */
static void note_skips(const char *path, const map *m, bool is_prefab_itself)
{
    static const char *const skipped[MAP_SKIP_KINDS] = {
        [MAP_SKIP_BLOCK] = "blocks that are neither brushes nor patches",
        [MAP_SKIP_HOLLOW] = "brushes with no contents (illusions, hints, origins, portals)",
        [MAP_SKIP_OMITTED] = "brushes that are marked or filtered to be left out",
        [MAP_SKIP_PATCH] = "patches that do not block, or are to be left out",
        [MAP_SKIP_FACE] = "faces whose three points are in a line"};
    for (int kind = 0; kind < MAP_SKIP_KINDS; kind++)
        if (m->skipped[kind].count)
            note("%s:%u: skipped %s: %u from this line on", path, m->skipped[kind].first_line,
                 skipped[kind], m->skipped[kind].count);
    uint32_t count = 0, line = 0;
    for (uint32_t i = 0; i < m->entities.count; i++) {
        static const char *const classes[] = {"misc_model", "func_instance", NULL};
        bool unread =
            matches_any(classes, entity_class(m, i)) || (is_prefab_itself && is_prefab(m, i));
        if (unread && !m->entities.items[i].omitted && !count++) line = m->entities.items[i].line;
    }
    if (count)
        note("%s:%u: skipped the geometry of models, instances and nested prefabs: %u from this "
             "line on",
             path, line, count);
}

/* A prefab's transform, as ericw-tools' qbsp computes it. `normals` gets the matrix for normals. */
static matrix place_prefab(const char *path, const map *m, uint32_t entity, matrix *normals)
{
    const map_entity *e = &m->entities.items[entity];
    const char *given = entity_value(m, entity, "_external_map_scale");
    double scale[3] = {1, 1, 1};
    uint32_t count = parse_numbers(given, scale, 3);
    if (count == 1) scale[1] = scale[2] = scale[0];
    if ((*given && count % 2 == 0) || scale[0] * scale[1] * scale[2] == 0)
        fail("%s:%u: _external_map_scale takes one or three factors, not '%s'", path, e->line,
             given);
    colli_quat q = entity_rotation(m, entity, "_external_map_angles", "_external_map_angle");
    const double turn[4] = {q.x, q.y, q.z, q.w};
    *normals =
        placing_matrix((double[3]){0}, turn, (double[]){1 / scale[0], 1 / scale[1], 1 / scale[2]});
    return placing_matrix((double[]){e->origin.x, e->origin.y, e->origin.z}, turn, scale);
}

static colli_plane place_plane(colli_plane plane, const matrix *place, const matrix *normals)
{
    colli_vec3 n = apply(normals, plane.normal);
    colli_vec3 through = apply(place, colli_vec3_scale(plane.normal, plane.offset));
    n = colli_vec3_scale(n, 1 / sqrtf(colli_vec3_dot(n, n)));
    return (colli_plane){n, colli_vec3_dot(n, through)};
}

static uint32_t copy_texture(map *m, const map *prefab, uint32_t texture)
{
    return append_text(&m->text, map_text(prefab, texture), strlen(map_text(prefab, texture)));
}

static void add_prefab(const char *path, map *m, uint32_t entity, const map *prefab)
{
    matrix normals, place = place_prefab(path, m, entity, &normals);
    const uint32_t line = m->entities.items[entity].line;
    if (prefab->brushes.count > COLLI_MAX_BRUSHES - m->brushes.count)
        fail("%s:%u: there are too many brushes", path, line);
    for (uint32_t i = 0; i < prefab->brushes.count; i++) {
        const colli_brush *brush = &prefab->brushes.items[i];
        const uint32_t first = prefab->sources.items[i].first_plane;
        PUSH(m->sources, (map_brush_source){line, entity, m->planes.count});
        PUSH(m->brushes, *brush);
        for (uint32_t k = 0; k < brush->plane_count; k++) {
            PUSH(m->planes, place_plane(brush->planes[k], &place, &normals));
            PUSH(m->textures, copy_texture(m, prefab, prefab->textures.items[first + k]));
        }
    }
    for (uint32_t i = 0; i < prefab->patches.count; i++) {
        map_patch patch = prefab->patches.items[i];
        const colli_vec3 *points = prefab->control_points.items + patch.first_point;
        patch.line = line;
        patch.entity = entity;
        patch.texture = copy_texture(m, prefab, patch.texture);
        patch.first_point = m->control_points.count;
        PUSH(m->patches, patch);
        for (uint32_t k = 0; k < patch.columns * patch.rows; k++)
            PUSH(m->control_points, apply(&place, points[k]));
    }
}

/* Each file is read once, however often it is used. */
static void add_prefabs(const char *path, map *m)
{
    LIST(map) prefabs = {0};
    lookup numbers = {0};
    for (uint32_t i = 0; i < m->entities.count; i++) {
        if (!is_prefab(m, i) || m->entities.items[i].omitted) continue;
        const char *name = entity_value(m, i, "_external_map");
        if (!*name)
            fail("%s:%u: this entity has no _external_map", path, m->entities.items[i].line);
        char *file = path_beside(path, name);
        for (char *c = file + strlen(file) - strlen(name); *c; c++)
            if (*c == '\\') *c = '/';
        uint32_t *number = look_up_text(&numbers, file);
        if (!*number) {
            PUSH(prefabs, parse_file(file, m->scale));
            note_skips(file, &prefabs.items[prefabs.count - 1], true);
            *number = prefabs.count;
        }
        add_prefab(path, m, i, &prefabs.items[*number - 1]); /* NOLINT(clang-analyzer-core.*) */
        free(file);
    }
    for (uint32_t i = 0; i < prefabs.count; i++) free_map(&prefabs.items[i]);
    free(prefabs.items);
    free_lookup(&numbers);
}

/* Whether a pattern matches the entity's class or name, or the name of its group or layer. */
static bool entity_matches(const map *m, uint32_t entity, const option_list *patterns)
{
    if (!patterns->count) return false;
    const char *target = entity_value(m, entity, "targetname");
    bool found = matches_any(patterns->items, entity_class(m, entity)) ||
                 matches_any(patterns->items, entity_value(m, entity, "classname")) ||
                 (*target && matches_any(patterns->items, target));
    for (int depth = 0; entity && depth < MAX_NESTED_GROUPS; depth++) {
        const char *name = entity_value(m, entity, "_tb_name");
        found |= *name && matches_any(patterns->items, name);
        entity = m->entities.items[entity].group;
    }
    return found;
}

static void filter_entities(map *m, const name_filter *filter)
{
    for (uint32_t i = 0; i < m->entities.count; i++)
        m->entities.items[i].omitted |=
            entity_matches(m, i, &filter->exclude) ||
            (filter->include.count && !entity_matches(m, i, &filter->include));
}

/* A brush is kept if the texture of any of its faces passes the filter. */
static void filter_textures(map *m, const name_filter *filter)
{
    for (uint32_t i = 0; i < m->brushes.count; i++) {
        bool wanted = false;
        for (uint32_t k = 0; k < m->brushes.items[i].plane_count; k++)
            wanted |=
                passes(filter, map_text(m, m->textures.items[m->sources.items[i].first_plane + k]));
        if (!wanted) m->brushes.items[i].contents = MAP_OMITTED;
    }
    for (uint32_t i = 0; i < m->patches.count; i++)
        if (!passes(filter, map_text(m, m->patches.items[i].texture)))
            m->patches.items[i].contents = MAP_OMITTED;
}

map read_map(const char *path, const model_options *options)
{
    map m = parse_file(path, reading_scale(options));
    filter_entities(&m, &options->nodes);
    add_prefabs(path, &m);
    if (is_filtering(&options->materials)) filter_textures(&m, &options->materials);
    settle_map(&m);
    note_skips(path, &m, false);
    return m;
}

static int32_t leave_brush_out(void *user, uint32_t index, colli_status why)
{
    bad_brushes *bad = user;
    const char *reason =
        why == COLLI_ERROR_DEGENERATE ? "is empty or flat" : "is open on some side";
    if (bad->brushes[index].plane_count > COLLI_MAX_BRUSH_PLANES) reason = "has too many faces";
    if (++bad->count <= MAX_BAD_BRUSHES_NAMED)
        note("%s:%u: skipped a brush that %s", bad->path, bad->sources[index].line, reason);
    return 1;
}

colli_geometry *build_brushes(bad_brushes *bad, const colli_brush *brushes,
                              const map_brush_source *sources, uint32_t count, uint32_t blocking)
{
    colli_geometry *level;
    colli_brush_options options = {.bad_brush = leave_brush_out, .user = bad, .blocking = blocking};
    bad->brushes = brushes;
    bad->sources = sources;
    require(colli_brush_create(brushes, count, &options, NULL, &level), bad->path);
    return level;
}

void note_more_bad_brushes(const bad_brushes *bad)
{
    if (bad->count > MAX_BAD_BRUSHES_NAMED)
        note("%s: skipped %u more bad brushes", bad->path, bad->count - MAX_BAD_BRUSHES_NAMED);
}
