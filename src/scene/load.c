/* Checks a baked scene, and makes its handle. */
#include "scene/scene.h"

#include "world/owners.h"

#define WORDS_IN(type) ((uint64_t)sizeof(type) / sizeof(uint32_t))

static colli_status lay_out_scene(const bake_payload *payload, colli_scene *s)
{
    const scene_header *n = payload->words;
    if (payload->count < WORDS_IN(scene_header)) return COLLI_ERROR_CORRUPT;
    uint64_t words = WORDS_IN(scene_header) + n->object_count * WORDS_IN(scene_object) +
                     n->collider_count * WORDS_IN(scene_collider) +
                     n->geometry_count * WORDS_IN(scene_geometry) +
                     n->key_count * WORDS_IN(scene_key) + n->pool_words;
    uint32_t text_words = ((const uint32_t *)n - BAKE_HEADER_WORDS)[BAKE_WORD_TEXT];
    /* A geometry needs at least a header in the pool, which limits what a file can allocate. */
    if (!text_words || words + text_words != payload->count ||
        n->geometry_count > n->pool_words / BAKE_HEADER_WORDS)
        return COLLI_ERROR_CORRUPT;
    s->counts = *n;
    s->objects = (const void *)(n + 1);
    s->colliders = (const void *)(s->objects + n->object_count);
    s->geometries = (const void *)(s->colliders + n->collider_count);
    s->keys = (const void *)(s->geometries + n->geometry_count);
    s->pool = (const void *)(s->keys + n->key_count);
    s->text = (const void *)(s->pool + n->pool_words);
    s->text_size = text_words * 4;
    return s->text[s->text_size - 1] ? COLLI_ERROR_CORRUPT : COLLI_OK;
}

static bool are_finite(const void *floats, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (check_float(bits_float(stored_word(floats, i, false))) < 0) return false;
    return true;
}

static bool has_valid_keys(const colli_scene *s)
{
    for (const scene_key *k = s->keys; k < s->keys + s->counts.key_count; k++)
        if (k->name >= s->text_size || k->text >= s->text_size ||
            !is_run_within(k->numbers, k->number_count, s->counts.pool_words))
            return false;
    return true;
}

static bool is_valid_collider(const colli_scene *s, const scene_collider *c, uint32_t object)
{
    if (c->object != object || c->geometry > s->counts.geometry_count ||
        c->flags > COLLI_COLLIDER_TRIGGER || c->point_count > COLLI_MAX_HULL_POINTS ||
        !is_run_within(c->points, 3 * c->point_count, s->counts.pool_words) ||
        !are_finite(&c->placement, WORDS_IN(colli_transform)))
        return false;
    colli_shape shape = colli_scene_collider(s, c).shape;
    colli_aabb bounds;
    return c->geometry || colli_shape_bounds(&shape, &c->placement.position, &bounds) >= 0;
}

/* Each object's colliders must follow the previous object's, and together they must cover all. */
static bool has_valid_objects(const colli_scene *s)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < s->counts.object_count; i++) {
        const scene_object *o = &s->objects[i];
        colli_transform home;
        if (o->name >= s->text_size || o->class_name >= s->text_size ||
            o->role > COLLI_ROLE_LIQUID || o->first_collider != next ||
            !is_run_within(next, o->collider_count, s->counts.collider_count) ||
            !is_run_within(o->first_key, o->key_count, s->counts.key_count) ||
            !are_finite(&o->bounds, WORDS_IN(colli_aabb)) || colli_scene_home(s, i, &home) < 0)
            return false;
        for (; next < o->first_collider + o->collider_count; next++)
            if (!is_valid_collider(s, &s->colliders[next], i)) return false;
    }
    return next == s->counts.collider_count;
}

/* Geometries may not overlap, or a small file could have the same words validated many times. */
static bool load_geometries(colli_scene *s)
{
    for (uint32_t i = 0, end = 0; i < s->counts.geometry_count; i++) {
        const scene_geometry *g = &s->geometries[i];
        if (g->start < end || !is_run_within(g->start, g->words, s->counts.pool_words) ||
            !is_run_within(g->surfaces, g->brush_count, s->counts.pool_words) ||
            colli_bake_load(s->pool + g->start, g->words * sizeof(uint32_t), &s->loaded[i].storage,
                            &s->loaded[i].handle) < 0)
            return false;
        end = g->start + g->words;
    }
    return true;
}

/* The allocation is counted in 8-byte units, so that its size fits 32 bits and ids are aligned. */
#define UNITS_IN(type) ((sizeof(type) + 7) / 8)

static size_t scene_units(const scene_header *n)
{
    return UNITS_IN(colli_scene) + n->collider_count +
           n->geometry_count * UNITS_IN(loaded_geometry);
}

static bool is_too_large(const void *bytes, size_t size)
{
    return bytes && size > COLLI_MAX_SCENE_BYTES &&
           stored_word(bytes, BAKE_WORD_MAGIC, false) == BAKE_MAGIC &&
           stored_word(bytes, BAKE_WORD_LENGTH, false) >
               COLLI_MAX_SCENE_BYTES / 4 - BAKE_HEADER_WORDS;
}

colli_status colli_scene_load(const void *bytes, size_t size, const colli_allocator *allocator,
                              colli_scene **scene)
{
    colli_scene layout = {.ids = NULL};
    bake_payload payload;
    if (is_too_large(bytes, size)) return COLLI_ERROR_LIMIT;
    TRY(colli_bake_open(bytes, size, COLLI_BAKE_SCENE, scene, scene, &payload));
    TRY(lay_out_scene(&payload, &layout));
    TRY(colli_allocator_choose(allocator, &layout.allocator));
    size_t units = scene_units(&layout.counts);
    colli_scene *s = colli_allocate(&layout.allocator, units, 8);
    if (!s) return COLLI_ERROR_MEMORY;
    memset(s, 0, units * 8);
    *s = layout;
    s->ids = (colli_id *)(void *)s + UNITS_IN(colli_scene);
    s->loaded = (void *)(s->ids + s->counts.collider_count);
    s->owner =
        (collider_owner){.id_count = s->counts.collider_count, .ids = s->ids, .place = &s->place};
    if (!load_geometries(s) || !has_valid_keys(s) || !has_valid_objects(s)) {
        colli_scene_destroy(s);
        return COLLI_ERROR_CORRUPT;
    }
    *scene = s;
    return COLLI_OK;
}

void colli_scene_destroy(colli_scene *scene)
{
    if (colli_scene_remove(scene) < 0) return;
    colli_allocator allocator = scene->allocator;
    unlist_owner(&scene->owner);
    colli_release(&allocator, scene, scene_units(&scene->counts), 8);
}
