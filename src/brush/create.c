/* Carves each brush once to check and measure it, and again to write it in the tree's order. */
#include "brush/carve.h"

typedef struct brush_build {
    const colli_brush *brushes;
    colli_brush_options options;
    carving carver;
    brush_leaf *leaves;
    brush_header header;
} brush_build;

static colli_status brush_add_leaf(brush_build *b, uint32_t index)
{
    const carving *c = &b->carver;
    brush_header *header = &b->header;
    uint32_t contents = b->brushes[index].contents;
    uint32_t words = c->is_box ? 0 : brush_hull_words(c->hull.plane_count, c->hull.corner_count);
    if (brush_word_count(header) + words > BRUSH_MAX_WORDS) return COLLI_ERROR_LIMIT;
    header->hull_words += words;
    header->bounds = header->count ? aabb_with_box(header->bounds, c->bounds) : c->bounds;
    b->leaves[header->count++] =
        (brush_leaf){.bounds = c->bounds,
                     .part = index,
                     .contents = contents ? contents : COLLI_CONTENTS_SOLID,
                     .hull = c->is_box ? BRUSH_IS_BOX : 0};
    return COLLI_OK;
}

static colli_status brush_measure(brush_build *b, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        colli_status status = colli_carve(&b->carver, &b->brushes[i]);
        if (status == COLLI_OK) TRY(brush_add_leaf(b, i));
        else if (!b->options.bad_brush || !b->options.bad_brush(b->options.user, i, status))
            return status;
    }
    return COLLI_OK;
}

static void brush_write(brush_build *b, brush_header *header)
{
    brush_node *nodes = (void *)(header + 1);
    brush_leaf *leaves = (void *)(nodes + brush_node_count(b->header.count));
    uint32_t *hulls = (void *)(leaves + b->header.count), used = 0;
    *header = b->header;
    memcpy(leaves, b->leaves, header->count * sizeof *leaves);
    colli_brush_build_tree(leaves, header->count, &header->bounds, nodes);
    for (brush_leaf *leaf = leaves; leaf < leaves + header->count; leaf++) {
        if (leaf->hull == BRUSH_IS_BOX) continue;
        colli_carve(&b->carver, &b->brushes[leaf->part]);
        colli_carve_write(&b->carver, (void *)(hulls + used));
        leaf->hull = used;
        used += brush_hull_words(b->carver.hull.plane_count, b->carver.hull.corner_count);
    }
}

static colli_status brush_assemble(brush_build *b, uint32_t count, const colli_allocator *allocator,
                                   colli_geometry **geometry)
{
    TRY(brush_measure(b, count));
    size_t words = BRUSH_WORDS(brush_level) + (size_t)brush_word_count(&b->header);
    brush_level *level = colli_allocate(allocator, words, sizeof(uint32_t));
    if (!level) return COLLI_ERROR_MEMORY;
    brush_write(b, (void *)(level + 1));
    colli_brush_attach(level, level + 1);
    level->allocator = *allocator;
    *geometry = &level->base;
    return COLLI_OK;
}

static uint32_t brush_max_planes(const colli_brush *brushes, uint32_t count)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < count; i++)
        if (brushes[i].plane_count > most && brushes[i].plane_count <= COLLI_MAX_BRUSH_PLANES)
            most = brushes[i].plane_count;
    return most;
}

colli_status colli_brush_create(const colli_brush *brushes, uint32_t count,
                                const colli_brush_options *options,
                                const colli_allocator *allocator, colli_geometry **geometry)
{
    TRY(check_general_shapes());
    if (!geometry || (count && !brushes)) return COLLI_ERROR_NULL;
    if (count > COLLI_MAX_BRUSHES) return COLLI_ERROR_LIMIT;
    brush_build b = {.brushes = brushes};
    if (options) b.options = *options;
    TRY(CHECK_RESERVED(&b.options));
    b.header.blocking =
        b.options.blocking ? b.options.blocking : COLLI_CONTENTS_SOLID | COLLI_CONTENTS_CLIP;
    colli_allocator memory;
    TRY(colli_allocator_choose(allocator, &memory));

    uint32_t room = brush_max_planes(brushes, count);
    size_t carve_size = colli_carve_size(room), size = carve_size + count * sizeof(brush_leaf);
    char *scratch = colli_allocate(&memory, size, 1);
    if (!scratch) return COLLI_ERROR_MEMORY;
    colli_carve_start(&b.carver, scratch, room);
    b.leaves = (void *)(scratch + carve_size);
    colli_status status = brush_assemble(&b, count, &memory, geometry);
    colli_release(&memory, scratch, size, 1);
    return status;
}
