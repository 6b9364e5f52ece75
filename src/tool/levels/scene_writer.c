#include "tool/levels/scene_writer.h"

#include "tool/common/list.h"
#include "tool/common/matrix.h"
#include "tool/common/report.h"
#include "tool/common/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC 0x4c4c43c0u
enum { VERSION = 2, HEADER_WORDS = 8, COUNT_WORDS = 5, MAX_NUMBERS = 16 };

typedef struct object_record {
    uint32_t name, class_name, role;
    uint32_t first_key, key_count, first_collider, collider_count;
    colli_vec3 position;
    colli_quat rotation;
    colli_aabb bounds;
} object_record;

typedef struct collider_record {
    uint32_t object, flags, material, geometry, shape_kind, points, point_count;
    colli_vec3 half;
    colli_transform placement;
} collider_record;

typedef struct geometry_record {
    uint32_t start, words, surfaces, brush_count;
} geometry_record;

typedef struct key_record {
    uint32_t name, text, numbers, number_count;
} key_record;

struct scene_writer {
    const char *path;
    LIST(object_record) objects;
    LIST(collider_record) colliders;
    LIST(geometry_record) geometries;
    LIST(key_record) keys;
    LIST(colli_geometry *) handles;
    /* The pool's two parts. Surfaces come first, since their offsets must fit in 24 bits. */
    word_list surfaces, data;
    text_pool text;
    lookup known_texts, known_surfaces, known_data, known_geometries, latest_keys;
};

#define WORDS_OF(list) ((list).count * (uint64_t)sizeof *(list).items / sizeof(uint32_t))

static uint64_t table_words(const scene_writer *w)
{
    return HEADER_WORDS + COUNT_WORDS + WORDS_OF(w->objects) + WORDS_OF(w->colliders) +
           WORDS_OF(w->geometries) + WORDS_OF(w->keys);
}

static void check_size(const scene_writer *w)
{
    uint64_t words = table_words(w) + w->surfaces.count + w->data.count + w->text.count / 4;
    if (words + 4 > COLLI_MAX_SCENE_BYTES / 4)
        fail("%s: the scene would be larger than %u MiB", w->path, COLLI_MAX_SCENE_BYTES >> 20);
}

static uint32_t store_text(scene_writer *w, const char *text)
{
    uint32_t *known = look_up_text(&w->known_texts, text);
    if (!*known) *known = 1 + append_text(&w->text, text, strlen(text));
    return *known - 1;
}

static uint32_t store_words(word_list *list, lookup *table, const void *words, size_t count)
{
    if (!count) return 0;
    uint32_t *known = look_up(table, words, count * sizeof(uint32_t));
    if (!*known) *known = 1 + append_words(list, words, count);
    return *known - 1;
}

scene_writer *start_scene(const char *path)
{
    scene_writer *w = resize_or_fail(NULL, 1, sizeof *w);
    *w = (scene_writer){.path = path};
    store_text(w, "");
    write_material(w, "", 0);
    return w;
}

void write_object(scene_writer *w, const char *name, const char *class_name, uint32_t role,
                  const colli_transform *placement)
{
    colli_vec3 at;
    if (colli_transform_to_world(placement, &(colli_vec3){0, 0, 0}, &at) < 0)
        fail("%s: the position of '%s' is not a number within 1e9 of zero", w->path,
             *name ? name : class_name);
    object_record o = {.name = store_text(w, name),
                       .role = role,
                       .first_key = w->keys.count,
                       .first_collider = w->colliders.count,
                       .position = placement->position,
                       .rotation = placement->rotation};
    o.class_name = store_text(w, class_name);
    PUSH(w->objects, o);
    check_size(w);
}

void write_key(scene_writer *w, const char *name, const char *value)
{
    object_record *o = &w->objects.items[w->objects.count - 1];
    double numbers[MAX_NUMBERS];
    float floats[MAX_NUMBERS];
    key_record key = {.name = store_text(w, name),
                      .number_count = parse_numbers(value, numbers, MAX_NUMBERS)};
    for (uint32_t i = 0; i < key.number_count; i++) floats[i] = (float)numbers[i];
    key.text = store_text(w, value);
    key.numbers = store_words(&w->data, &w->known_data, floats, key.number_count);
    uint32_t *latest = look_up(&w->latest_keys, &key.name, sizeof key.name);
    if (*latest <= o->first_key) {
        PUSH(w->keys, key);
        o->key_count++;
        *latest = w->keys.count;
    }
    w->keys.items[*latest - 1] = key;
}

void write_units(scene_writer *w, colli_vec3 up, double units_a_metre)
{
    char text[64];
    snprintf(text, sizeof text, "%g %g %g", up.x + 0.0, up.y + 0.0, up.z + 0.0);
    write_key(w, UP_KEY, text);
    snprintf(text, sizeof text, "%.7g", units_a_metre);
    write_key(w, METRE_KEY, text);
}

static uint32_t ten_bits(float part) { return (uint32_t)(512 + lroundf(511 * part)); }

uint32_t write_surface(scene_writer *w, const named_face *faces, uint32_t count)
{
    word_list words = {0};
    bool all_alike = true;
    PUSH(words, count);
    for (uint32_t i = 0; i < count; i++) {
        colli_vec3 n = faces[i].normal;
        PUSH(words, ten_bits(n.x) | ten_bits(n.y) << 10 | ten_bits(n.z) << 20);
        PUSH(words, store_text(w, faces[i].name));
        all_alike &= strcmp(faces[i].name, faces[0].name) == 0;
    }
    if (count && all_alike) {
        words.items[0] = 1;
        words.items[1] = 0;
        words.count = 3;
    }
    uint32_t surface = store_words(&w->surfaces, &w->known_surfaces, words.items, words.count);
    free(words.items);
    return surface;
}

uint32_t write_material(scene_writer *w, const char *name, uint32_t contents)
{
    uint32_t surface = write_surface(w, &(named_face){.name = name}, 1);
    if (surface >> 24) fail("%s: there are too many materials", w->path);
    return surface << 8 | contents;
}

uint32_t write_geometry(scene_writer *w, colli_geometry *geometry, const uint32_t *surfaces,
                        uint32_t brush_count)
{
    size_t size;
    require(colli_bake_save(geometry, NULL, NULL, 0, &size), w->path);
    geometry_record record = {.words = (uint32_t)(size / sizeof(uint32_t)),
                              .surfaces =
                                  store_words(&w->data, &w->known_data, surfaces, brush_count),
                              .brush_count = brush_count};
    while (w->data.count % 4) PUSH(w->data, 0);
    record.start = w->data.count;
    RESERVE(w->data, record.words + 1);
    uint32_t *baked = w->data.items + record.start;
    require(colli_bake_save(geometry, NULL, baked, size, NULL), w->path);
    baked[record.words] = record.surfaces;
    uint32_t *number = look_up(&w->known_geometries, baked, size + sizeof *baked);
    if (*number) {
        colli_geometry_destroy(geometry);
        return *number;
    }
    w->data.count += record.words;
    PUSH(w->geometries, record);
    PUSH(w->handles, geometry); /* NOLINT(bugprone-sizeof-expression) */
    check_size(w);
    return *number = w->geometries.count;
}

void write_collider(scene_writer *w, uint32_t geometry, const colli_collider *collider)
{
    object_record *o = &w->objects.items[w->objects.count - 1];
    collider_record c = {.object = w->objects.count - 1,
                         .flags = collider->flags,
                         .geometry = geometry,
                         .placement = collider->placement};
    if (c.placement.scale.x == 0) c.placement.scale = colli_vec3_make(1, 1, 1);
    colli_aabb bounds;
    if (geometry) {
        require(colli_geometry_bounds(w->handles.items[geometry - 1], &c.placement, &bounds),
                w->path);
    } else {
        colli_shape shape = collider->shape;
        shape.rotation = c.placement.rotation;
        require(colli_shape_bounds(&shape, &c.placement.position, &bounds), w->path);
        c.material = collider->material;
        c.shape_kind = shape.kind;
        c.half = shape.half;
        c.point_count = shape.point_count;
        c.points = store_words(&w->data, &w->known_data, shape.points, 3 * (size_t)c.point_count);
    }
    if (!o->collider_count++) o->bounds = bounds;
    include_point(&o->bounds, bounds.min);
    include_point(&o->bounds, bounds.max);
    PUSH(w->colliders, c);
    check_size(w);
}

/* Appends the data to the surfaces. It is aligned to 16 bytes, since aligned meshes are faster. */
static void join_pool(scene_writer *w)
{
    while ((table_words(w) + w->surfaces.count) % 4) PUSH(w->surfaces, 0);
    uint32_t shift = append_words(&w->surfaces, w->data.items, w->data.count);
    for (uint32_t i = 0; i < w->colliders.count; i++) w->colliders.items[i].points += shift;
    for (uint32_t i = 0; i < w->keys.count; i++) w->keys.items[i].numbers += shift;
    for (uint32_t i = 0; i < w->geometries.count; i++) {
        w->geometries.items[i].start += shift;
        w->geometries.items[i].surfaces += shift;
    }
}

static uint32_t checksum(const word_list *file, uint32_t text_words)
{
    uint32_t sum = MAGIC;
    for (uint32_t i = 3; i < file->count; i++) {
        const unsigned char *b = (const void *)&file->items[i];
        uint32_t little = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
        sum = (sum ^ (i < file->count - text_words ? file->items[i] : little)) * 0x9e3779b1u;
        sum ^= sum >> 15;
    }
    return sum;
}

static void free_writer(scene_writer *w)
{
    lookup *tables[] = {&w->known_texts, &w->known_surfaces, &w->known_data, &w->known_geometries,
                        &w->latest_keys};
    void *lists[] = {w->objects.items, w->colliders.items, w->geometries.items, w->keys.items,
                     w->handles.items, w->surfaces.items,  w->data.items,       w->text.items};
    for (uint32_t i = 0; i < w->handles.count; i++) colli_geometry_destroy(w->handles.items[i]);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) free_lookup(tables[i]);
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) free(lists[i]);
    free(w);
}

void *finish_scene(scene_writer *w, size_t *size)
{
    check_size(w);
    join_pool(w);
    while (w->text.count % 4) PUSH(w->text, '\0');
    const uint32_t text_words = w->text.count / 4;
    const uint32_t length =
        (uint32_t)table_words(w) - HEADER_WORDS + w->surfaces.count + text_words;
    const uint32_t header[HEADER_WORDS] = {MAGIC, VERSION, 0, COLLI_BAKE_SCENE, length, text_words};
    const uint32_t counts[COUNT_WORDS] = {w->objects.count, w->colliders.count, w->geometries.count,
                                          w->keys.count, w->surfaces.count};
    word_list file = {0};
    RESERVE(file, HEADER_WORDS + length);
    append_words(&file, header, HEADER_WORDS);
    append_words(&file, counts, COUNT_WORDS);
    append_words(&file, w->objects.items, WORDS_OF(w->objects));
    append_words(&file, w->colliders.items, WORDS_OF(w->colliders));
    append_words(&file, w->geometries.items, WORDS_OF(w->geometries));
    append_words(&file, w->keys.items, WORDS_OF(w->keys));
    append_words(&file, w->surfaces.items, w->surfaces.count);
    append_words(&file, w->text.items, text_words);
    file.items[2] = checksum(&file, text_words);
    free_writer(w);
    *size = file.count * sizeof(uint32_t);
    return file.items;
}
