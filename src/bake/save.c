/* Wraps a geometry's words in the container. It calls no code of any kind, so it links none in. */
#include "bake/container.h"
#include "boxset/boxset.h"
#include "brush/brush.h"
#include "mesh/mesh.h"

/* A payload: a header that is made here, and then the geometry's own words. */
typedef struct bake_source {
    union {
        baked_mesh_header mesh;
        uint32_t count;
    } head;
    size_t head_size;
    const void *body;
    size_t body_size;
} bake_source;

static colli_status find_bake_source(const colli_geometry *geometry, bake_source *source)
{
    if (geometry->type->kind == COLLI_GEOMETRY_MESH) {
        const mesh_data *m = (const void *)geometry;
        baked_mesh_header head = {
            m->triangle_count, m->node_count,        m->vertex_count, m->leaf_count,
            m->flags,          m->materials != NULL, {0, 0}};
        *source = (bake_source){{head}, sizeof head, m->nodes, (size_t)mesh_bytes(m, m->materials)};
    } else if (geometry->type->kind == COLLI_GEOMETRY_BOXSET) {
        const boxset *set = (const void *)geometry;
        size_t size = boxset_word_count(set->count) * sizeof(uint32_t);
        *source = (bake_source){{.count = set->count}, sizeof set->count, set->nodes, size};
    } else if (geometry->type->kind == COLLI_GEOMETRY_BRUSH) {
        const brush_level *level = (const void *)geometry;
        size_t size = (size_t)brush_word_count(level->header) * sizeof(uint32_t);
        *source = (bake_source){.body = level->header, .body_size = size};
    } else {
        return COLLI_ERROR_KIND;
    }
    return COLLI_OK;
}

/* Moves the body first, with memmove: geometry may be saved over the bytes it was loaded from. */
static void write_baked(const bake_source *source, uint32_t kind, char *bytes, size_t size)
{
    uint32_t header[BAKE_HEADER_WORDS] = {BAKE_MAGIC, COLLI_BAKE_VERSION};
    size_t count = size / sizeof(uint32_t);
    header[BAKE_WORD_KIND] = kind;
    header[BAKE_WORD_LENGTH] = (uint32_t)(count - BAKE_HEADER_WORDS);
    memmove(bytes + sizeof header + source->head_size, source->body, source->body_size);
    memcpy(bytes + sizeof header, &source->head, source->head_size);
    memcpy(bytes, header, sizeof header);
    header[BAKE_WORD_CHECKSUM] = colli_bake_checksum(bytes, count, false);
    memcpy(bytes, header, sizeof header);
}

colli_status colli_bake_save(const colli_geometry *geometry, const colli_bake_options *options,
                             void *bytes, size_t capacity, size_t *size)
{
    if (!geometry || (!bytes && (capacity || !size))) return COLLI_ERROR_NULL;
    colli_bake_options checked = options ? *options : (colli_bake_options){0};
    TRY(CHECK_RESERVED(&checked));
    if (checked.byte_order > COLLI_ORDER_BIG) return COLLI_ERROR_OPTION;
    bake_source source;
    TRY(find_bake_source(geometry, &source));
    size_t needed = BAKE_HEADER_WORDS * sizeof(uint32_t) + source.head_size + source.body_size;
    if (bytes && capacity < needed) return COLLI_ERROR_CAPACITY;
    if (size) *size = needed;
    if (!bytes) return COLLI_OK;
    write_baked(&source, (uint32_t)geometry->type->kind, bytes, needed);
    return colli_bake_convert(bytes, needed, checked.byte_order);
}
