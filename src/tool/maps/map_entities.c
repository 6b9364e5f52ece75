/* Interprets entities' keys, as a map's editor and compiler do. */
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/maps/map.h"
#include "tool/maps/map_contents.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void note_skipped(map *m, map_skip kind, uint32_t line)
{
    if (!m->skipped[kind].count++) m->skipped[kind].first_line = line;
}

const char *entity_value(const map *m, uint32_t entity, const char *key)
{
    const map_entity *e = &m->entities.items[entity];
    for (uint32_t i = e->first_key + e->key_count; i-- > e->first_key;)
        if (strcasecmp(map_text(m, m->keys.items[i].name), key) == 0)
            return map_text(m, m->keys.items[i].value);
    return "";
}

const char *entity_class(const map *m, uint32_t entity)
{
    const char *own = entity_value(m, entity, "classname");
    if (strcasecmp(own, "misc_external_map") != 0) return own;
    const char *given = entity_value(m, entity, "_external_map_classname");
    return *given ? given : own;
}

bool entity_flag(const map *m, uint32_t entity, const char *key)
{
    double number;
    return parse_numbers(entity_value(m, entity, key), &number, 1) && number != 0;
}

/* Rolls about X, then pitches about Y (positive is down), then yaws about Z. */
static colli_quat rotation_of(const double angles[3])
{
    double s[3], c[3];
    for (int i = 0; i < 3; i++) {
        s[i] = sin(angles[i] * M_PI / 360);
        c[i] = cos(angles[i] * M_PI / 360);
    }
    return (colli_quat){.x = (float)(c[1] * c[0] * s[2] - s[1] * s[0] * c[2]),
                        .y = (float)(c[1] * s[0] * c[2] + s[1] * c[0] * s[2]),
                        .z = (float)(s[1] * c[0] * c[2] - c[1] * s[0] * s[2]),
                        .w = (float)(c[1] * c[0] * c[2] + s[1] * s[0] * s[2])};
}

colli_quat entity_rotation(const map *m, uint32_t entity, const char *angles_key,
                           const char *yaw_key)
{
    double angles[3], yaw;
    if (parse_numbers(entity_value(m, entity, angles_key), angles, 3) == 3)
        return rotation_of(angles);
    if (!parse_numbers(entity_value(m, entity, yaw_key), &yaw, 1)) yaw = 0;
    return rotation_of((double[]){0, yaw, 0});
}

/* A light's "mangle" key is "yaw pitch roll", and its positive pitch is up. An "angle" of -1 means
 * straight up, and -2 straight down. */
colli_quat point_rotation(const map *m, uint32_t entity)
{
    double a[3];
    if (parse_numbers(entity_value(m, entity, "angles"), a, 3) == 3) return rotation_of(a);
    if (parse_numbers(entity_value(m, entity, "mangle"), a, 3) == 3)
        return rotation_of(
            matches("light*", entity_class(m, entity)) ? (double[]){-a[1], a[0], a[2]} : a);
    if (!parse_numbers(entity_value(m, entity, "angle"), a, 1)) a[0] = 0;
    if (a[0] == -1 || a[0] == -2) return rotation_of((double[]){a[0] == -1 ? -90 : 90, 0, 0});
    return rotation_of((double[]){0, a[0], 0});
}

bool is_only_for_deathmatch(const map *m, uint32_t entity)
{
    enum { NOT_IN_ANY_SKILL = 256 | 512 | 1024 };
    double flags;
    return parse_numbers(entity_value(m, entity, "spawnflags"), &flags, 1) && flags >= 0 &&
           flags <= UINT32_MAX && ((uint32_t)flags & NOT_IN_ANY_SKILL) == NOT_IN_ANY_SKILL;
}

/* An origin that cannot be read is left at zero. */
static void read_origin(const map *m, uint32_t entity, colli_vec3 *origin)
{
    double at[3];
    if (parse_numbers(entity_value(m, entity, "origin"), at, 3) != 3) return;
    for (int i = 0; i < 3; i++)
        if (fabs(at[i] *= m->scale) > (double)COLLI_MAX_COORDINATE) return;
    *origin = colli_vec3_make((float)at[0], (float)at[1], (float)at[2]);
}

static void find_groups(map *m)
{
    lookup groups = {0};
    for (uint32_t i = 0; i < m->entities.count; i++)
        if (*entity_value(m, i, "_tb_id")) *look_up_text(&groups, entity_value(m, i, "_tb_id")) = i;
    for (uint32_t i = 0; i < m->entities.count; i++) {
        const char *id = entity_value(m, i, "_tb_group");
        m->entities.items[i].group =
            *look_up_text(&groups, *id ? id : entity_value(m, i, "_tb_layer"));
    }
    free_lookup(&groups);
}

/* The world entity has the omit flag of the default layer, which holds all that is in no other. */
static void omit_layers(map *m)
{
    map_entity *all = m->entities.items;
    for (uint32_t i = 0; i < m->entities.count; i++)
        all[i].omitted = entity_flag(m, i, "_tb_layer_omit_from_export");
    for (uint32_t i = 0; i < m->entities.count; i++) {
        uint32_t top = i;
        for (int depth = 0; all[top].group && depth < MAX_NESTED_GROUPS; depth++)
            top = all[top].group;
        all[i].omitted |= all[all[top].is_layer ? top : 0].omitted;
    }
}

/* Looks up a name, ignoring case. */
static uint32_t *look_up_name(lookup *names, const char *name)
{
    char *lower = resize_or_fail(NULL, strlen(name) + 1, 1), *to = lower;
    do *to++ = (char)tolower((unsigned char)*name);
    while (*name++);
    uint32_t *found = look_up_text(names, lower);
    free(lower);
    return found;
}

/* Quake's compilers put a rotate_* entity's origin at the first entity that it targets. */
static void find_pivots(map *m)
{
    lookup named = {0};
    for (uint32_t i = m->entities.count; i--;)
        if (*entity_value(m, i, "targetname"))
            *look_up_name(&named, entity_value(m, i, "targetname")) = i + 1;
    for (uint32_t i = 0; i < m->entities.count; i++) {
        /* Not entity_class(), since a prefab's origin is where its brushes go. */
        if (!matches("rotate_*", entity_value(m, i, "classname"))) continue;
        const uint32_t target = *look_up_name(&named, entity_value(m, i, "target"));
        if (!target) continue;
        read_origin(m, target - 1, &m->entities.items[i].origin);
        m->entities.items[i].has_pivot = true;
    }
    free_lookup(&named);
}

void resolve_entities(map *m)
{
    for (uint32_t i = 0; i < m->entities.count; i++) {
        map_entity *e = &m->entities.items[i];
        e->contents = contents_of_class(entity_class(m, i));
        e->is_solid = is_solid_class(entity_class(m, i));
        e->is_layer = matches("_tb_layer", entity_value(m, i, "_tb_type"));
        e->omits_brushes = entity_flag(m, i, "_omitbrushes");
        read_origin(m, i, &e->origin);
    }
    find_pivots(m);
    find_groups(m);
    omit_layers(m);
}

static void take_origin_brush(map_entity *e, colli_brush brush)
{
    colli_geometry *solid;
    colli_aabb box;
    brush.contents = COLLI_CONTENTS_SOLID;
    if (colli_brush_create(&brush, 1, NULL, NULL, &solid) < 0) return;
    colli_geometry_bounds(solid, NULL, &box);
    colli_geometry_destroy(solid);
    e->origin = colli_vec3_scale(colli_vec3_add(box.min, box.max), 0.5f);
    e->has_pivot = true;
}

/* An entity's class overrules a brush's textures, unless the textures make the brush hollow. */
static uint32_t settled_contents(const map_entity *e, uint32_t contents)
{
    if (contents == MAP_ORIGIN || contents == MAP_HOLLOW) return MAP_HOLLOW;
    if (e->omitted || e->omits_brushes || contents == MAP_OMITTED) return MAP_OMITTED;
    if (e->contents != MAP_UNDECIDED) return e->contents;
    if (contents == MAP_TRIGGER_LOOK)
        return e->is_solid ? COLLI_CONTENTS_SOLID : COLLI_CONTENTS_TRIGGER;
    return contents == MAP_NONSOLID ? MAP_HOLLOW : contents;
}

void settle_map(map *m)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < m->brushes.count; i++) {
        colli_brush brush = m->brushes.items[i];
        map_brush_source source = m->sources.items[i];
        map_entity *e = &m->entities.items[source.entity];
        brush.planes = brush.plane_count ? m->planes.items + source.first_plane : NULL;
        if (brush.contents == MAP_ORIGIN) take_origin_brush(e, brush);
        brush.contents = settled_contents(e, brush.contents);
        if (brush.contents == MAP_HOLLOW || brush.contents == MAP_OMITTED) {
            note_skipped(m, brush.contents == MAP_HOLLOW ? MAP_SKIP_HOLLOW : MAP_SKIP_OMITTED,
                         source.line);
            continue;
        }
        m->sources.items[kept] = source;
        m->brushes.items[kept++] = brush;
    }
    m->brushes.count = m->sources.count = kept;

    kept = 0;
    for (uint32_t i = 0; i < m->patches.count; i++) {
        map_patch patch = m->patches.items[i];
        patch.contents = settled_contents(&m->entities.items[patch.entity], patch.contents);
        bool is_kept =
            patch.contents == COLLI_CONTENTS_SOLID || patch.contents == COLLI_CONTENTS_CLIP;
        if (is_kept) m->patches.items[kept++] = patch;
        else note_skipped(m, MAP_SKIP_PATCH, patch.line);
    }
    m->patches.count = kept;
}
