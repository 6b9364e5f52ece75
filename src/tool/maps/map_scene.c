/* Bakes a map as a scene. Each entity becomes an object, unless it is merged into the world. An
 * object has a collider for each kind of brush in it, and another for its patches. */
#include "tool/common/report.h"
#include "tool/common/text.h"
#include "tool/levels/scene_source.h"
#include "tool/levels/scene_writer.h"
#include "tool/maps/map_contents.h"
#include "tool/maps/map_file.h"

#include <colli/mesh.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* The world's liquids and triggers become objects of these classes. */
static const struct {
    const char *class_name;
    uint32_t contents, role;
} kinds[] = {{"", COLLI_CONTENTS_SOLID | COLLI_CONTENTS_CLIP, COLLI_ROLE_STILL},
             {"water", COLLI_CONTENTS_WATER, COLLI_ROLE_LIQUID},
             {"slime", COLLI_CONTENTS_SLIME, COLLI_ROLE_LIQUID},
             {"lava", COLLI_CONTENTS_LAVA, COLLI_ROLE_LIQUID},
             {"trigger", COLLI_CONTENTS_TRIGGER, COLLI_ROLE_TRIGGER}};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

/* What one object is made of. */
typedef struct object_parts {
    word_list brushes, patches;
    bool joins_world;
} object_parts;

typedef struct map_baker {
    map m;
    scene_writer *w;
    bad_brushes bad;
    object_parts *parts; /* one per entity, and then one for the world */
} map_baker;

/* Bakes an object's brushes of one kind. Returns the geometry's number, or zero for none. */
static uint32_t bake_brushes(map_baker *b, const object_parts *h, uint32_t contents,
                             colli_vec3 origin)
{
    const map *m = &b->m;
    LIST(colli_brush) brushes = {0};
    LIST(map_brush_source) sources = {0};
    LIST(named_face) faces = {0};
    word_list surfaces = {0};
    for (uint32_t i = 0; i < h->brushes.count; i++) {
        const colli_brush *brush = &m->brushes.items[h->brushes.items[i]];
        const map_brush_source *source = &m->sources.items[h->brushes.items[i]];
        if (!(brush->contents & contents)) continue;
        faces.count = 0;
        for (uint32_t k = source->first_plane; k < source->first_plane + brush->plane_count; k++) {
            colli_plane *plane = &m->planes.items[k];
            const colli_vec3 n = plane->normal;
            plane->offset =
                (float)(plane->offset -
                        ((double)n.x * origin.x + (double)n.y * origin.y + (double)n.z * origin.z));
            PUSH(faces, (named_face){n, map_text(m, m->textures.items[k])});
        }
        PUSH(brushes, *brush);
        PUSH(sources, *source);
        PUSH(surfaces, write_surface(b->w, faces.items, faces.count));
    }
    uint32_t number = 0, bad_before = b->bad.count;
    if (brushes.count) {
        colli_geometry *built =
            build_brushes(&b->bad, brushes.items, sources.items, brushes.count, contents);
        if (b->bad.count - bad_before == brushes.count) colli_geometry_destroy(built);
        else number = write_geometry(b->w, built, surfaces.items, surfaces.count);
    }
    free(brushes.items);
    free(sources.items);
    free(faces.items);
    free(surfaces.items);
    return number;
}

static uint32_t bake_patches(map_baker *b, const object_parts *h, colli_vec3 origin)
{
    if (!h->patches.count) return 0;
    patch_mesh mesh = {0};
    word_list materials = {0};
    for (uint32_t i = 0; i < h->patches.count; i++) {
        const map_patch *patch = &b->m.patches.items[h->patches.items[i]];
        uint32_t material = write_material(b->w, map_text(&b->m, patch->texture), patch->contents);
        triangulate_patch(&b->m, patch, origin, &mesh);
        if (mesh.indices.count / 3 > COLLI_MAX_TRIANGLES)
            fail("%s: the patches make more than %u triangles", b->bad.path, COLLI_MAX_TRIANGLES);
        while (materials.count < mesh.indices.count / 3) PUSH(materials, material);
    }
    const colli_triangles triangles = {.vertices = mesh.vertices.items,
                                       .indices = mesh.indices.items,
                                       .vertex_count = mesh.vertices.count,
                                       .triangle_count = materials.count};
    colli_geometry *built;
    require(colli_mesh_create(&triangles, &(colli_mesh_options){.materials = materials.items}, NULL,
                              &built),
            b->bad.path);
    free(mesh.vertices.items);
    free(mesh.indices.items);
    free(materials.items);
    return write_geometry(b->w, built, NULL, 0);
}

static void add_collider(map_baker *b, uint32_t geometry, uint32_t role)
{
    const colli_collider collider = {.flags =
                                         role == COLLI_ROLE_STILL ? 0 : COLLI_COLLIDER_TRIGGER};
    if (geometry) write_collider(b->w, geometry, &collider);
}

static void write_keys(map_baker *b, uint32_t entity)
{
    const map *m = &b->m;
    const map_entity *e = &m->entities.items[entity];
    for (const map_key *k = m->keys.items + e->first_key;
         k < m->keys.items + e->first_key + e->key_count; k++) {
        const char *name = map_text(m, k->name);
        bool is_class = strcasecmp(name, "classname") == 0;
        write_key(b->w, name, is_class ? entity_class(m, entity) : map_text(m, k->value));
    }
    if (!e->has_pivot) return;
    char origin[64];
    snprintf(origin, sizeof origin, "%.7g %.7g %.7g", e->origin.x / m->scale,
             e->origin.y / m->scale, e->origin.z / m->scale);
    write_key(b->w, "origin", origin);
}

static void write_world(map_baker *b)
{
    const object_parts *h = &b->parts[b->m.entities.count];
    const colli_transform unmoved = {.rotation.w = 1};
    uint32_t patches = bake_patches(b, h, unmoved.position);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        uint32_t brushes = bake_brushes(b, h, kinds[kind].contents, unmoved.position);
        if (kind == 0) {
            write_object(b->w, "", "worldspawn",
                         brushes || patches ? COLLI_ROLE_STILL : COLLI_ROLE_POINT, &unmoved);
            if (matches("worldspawn", entity_class(&b->m, 0))) write_keys(b, 0);
            write_units(b->w, colli_vec3_make(0, 0, 1), BRUSH_UNITS_A_METRE * b->m.scale);
        } else if (brushes) {
            write_object(b->w, "", kinds[kind].class_name, kinds[kind].role, &unmoved);
        }
        add_collider(b, brushes, kinds[kind].role);
        if (kind == 0) add_collider(b, patches, COLLI_ROLE_STILL);
    }
}

static void write_entity(map_baker *b, uint32_t entity)
{
    const map *m = &b->m;
    const object_parts *h = &b->parts[entity];
    const map_entity *e = &m->entities.items[entity];
    const char *class_name = entity_class(m, entity);
    uint32_t patches = bake_patches(b, h, e->origin), brushes[KIND_COUNT], role = COLLI_ROLE_POINT;
    for (int kind = KIND_COUNT; kind--;) {
        brushes[kind] = bake_brushes(b, h, kinds[kind].contents, e->origin);
        if (brushes[kind]) role = kinds[kind].role;
    }
    if (patches) role = COLLI_ROLE_STILL;
    if (role == COLLI_ROLE_STILL && is_moving_class(class_name)) role = COLLI_ROLE_MOVING;

    /* Only point entities are rotated. A brush entity's angle is the way it moves or pushes. */
    colli_transform placement = {.position = e->origin, .rotation.w = 1};
    if (role == COLLI_ROLE_POINT) placement.rotation = point_rotation(m, entity);
    write_object(b->w, entity_value(m, entity, "targetname"), class_name, role, &placement);
    write_keys(b, entity);
    add_collider(b, patches, COLLI_ROLE_STILL);
    for (int kind = 0; kind < KIND_COUNT; kind++) add_collider(b, brushes[kind], kinds[kind].role);
}

static object_parts *parts_of(const map_baker *b, uint32_t entity)
{
    return &b->parts[b->parts[entity].joins_world ? b->m.entities.count : entity];
}

static void assign_parts(map_baker *b)
{
    const map *m = &b->m;
    b->parts = resize_or_fail(NULL, m->entities.count + 1, sizeof *b->parts);
    for (uint32_t i = 0; i <= m->entities.count; i++)
        b->parts[i] = (object_parts){.joins_world = i < m->entities.count &&
                                                    is_world_class(entity_class(m, i))};
    for (uint32_t i = 0; i < m->brushes.count; i++) {
        object_parts *h = parts_of(b, m->sources.items[i].entity);
        PUSH(h->brushes, i);
    }
    for (uint32_t i = 0; i < m->patches.count; i++) {
        object_parts *h = parts_of(b, m->patches.items[i].entity);
        PUSH(h->patches, i);
    }
}

baked_scene bake_map_scene(const char *path, const model_options *options)
{
    map_baker b = {.m = read_map(path, options), .w = start_scene(path), .bad.path = path};
    const map *m = &b.m;
    if (!m->entities.count) fail("%s: there are no brushes", path);
    assign_parts(&b);
    write_world(&b);
    uint32_t joined = 0, omitted = 0;
    for (uint32_t i = 0; i < m->entities.count; i++) {
        if (m->entities.items[i].omitted) omitted++;
        else if (b.parts[i].joins_world) joined++;
        else write_entity(&b, i);
    }
    note_more_bad_brushes(&b.bad);
    if (m->brushes.count == b.bad.count && !m->patches.count)
        fail("%s: there are no brushes", path);
    uint32_t dropped = m->skipped[MAP_SKIP_HOLLOW].count + m->skipped[MAP_SKIP_OMITTED].count;
    baked_scene made = {.part_count = m->brushes.count - b.bad.count};
    snprintf(made.tally, sizeof made.tally,
             "%u entities (%u make the world, %u left out), %u brushes (%u left out), %u patches "
             "(%u left out)",
             m->entities.count, joined, omitted, m->brushes.count + dropped, dropped + b.bad.count,
             m->patches.count + m->skipped[MAP_SKIP_PATCH].count, m->skipped[MAP_SKIP_PATCH].count);
    for (uint32_t i = 0; i <= m->entities.count; i++) {
        free(b.parts[i].brushes.items);
        free(b.parts[i].patches.items);
    }
    free(b.parts);
    free_map(&b.m);
    made.bytes = finish_scene(b.w, &made.size);
    return made;
}
