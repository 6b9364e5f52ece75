#include "record/replay_geometry.h"

#include "debug/canvas.h"
#include "heightfield/heightfield.h"
#include "record/geometry_codec.h"
#include "voxels/voxels.h"

static colli_status reserve_data(const colli_replay *r, replay_geometry *g, size_t size)
{
    g->data = colli_allocate(&r->allocator, size, 1);
    g->data_size = size;
    return g->data ? COLLI_OK : COLLI_ERROR_MEMORY;
}

static colli_status read_recorded_bake(const colli_replay *r, codec *c, replay_geometry *g)
{
    byte_run run = {NULL, 0};
    colli_code_bytes(c, &run);
    TRY(payload_status(c));
    TRY(reserve_data(r, g, run.size));
    memcpy(g->data, run.bytes, run.size);
    TRY(colli_bake_convert(g->data, run.size, COLLI_ORDER_NATIVE));
    return colli_bake_load(g->data, run.size, &g->storage, &g->geometry);
}

static uint32_t recorded_block_at(void *user, int32_t x, int32_t y, int32_t z)
{
    const int32_t cell[3] = {x, y, z};
    return colli_table_get(&((const replay_geometry *)user)->blocks, cell_key(cell)).word;
}

static colli_status read_recorded_voxels(const colli_replay *r, codec *c, replay_geometry *g)
{
    stored_voxels head = {.source = {.block_at = recorded_block_at, .user = g}};
    colli_code_voxels_head(c, &head);
    uint32_t types = head.options.block_count, used = 0;
    TRY(reserve_data(r, g, types * sizeof(colli_block) + head.box_count * sizeof(colli_aabb)));
    colli_block *blocks = g->data;
    colli_aabb *boxes = (void *)(blocks + types);
    for (uint32_t type = 0; type < types; type++) {
        blocks[type] = (colli_block){.boxes = boxes + used};
        colli_code_count(c, &blocks[type].box_count, 0, head.box_count - used, "boxes");
        used += blocks[type].box_count;
    }
    colli_code_words(c, boxes, head.box_count * sizeof *boxes);
    TRY(payload_status(c));
    head.options.blocks = blocks;
    return colli_voxels_create(&head.source, &head.options, &r->allocator, &g->geometry);
}

static colli_status read_recorded_terrain(const colli_replay *r, codec *c, replay_geometry *g)
{
    stored_terrain head = {.has_materials = 0};
    colli_code_terrain_head(c, &head);
    uint64_t samples = (uint64_t)head.grid.size[0] * head.grid.size[1];
    if (c->stopped || head.has_materials > 1 || samples > c->words >> head.has_materials)
        return COLLI_ERROR_CORRUPT;
    TRY(reserve_data(r, g, ((size_t)samples << head.has_materials) * sizeof(uint32_t)));
    uint32_t *words = g->data;
    head.options.materials = head.has_materials ? words + samples : NULL;
    head.options.material_stride[1] = head.grid.size[0] * (uint32_t)sizeof *words;
    head.grid.samples = words;
    /* Create the terrain flat, then fill it: edits may leave samples that creation rejects. */
    memset(words, 0, g->data_size);
    TRY(colli_heightfield_create(&head.grid, &head.options, &r->allocator, &g->geometry));
    colli_code_words(c, words, g->data_size);
    return COLLI_OK;
}

colli_status colli_replay_geometry(colli_replay *r, codec *c)
{
    table_entry *entry =
        colli_table_put(&r->geometries, number_key(++r->geometry_count), &r->allocator);
    replay_geometry *g = entry ? colli_allocate(&r->allocator, 1, sizeof *g) : NULL;
    if (!g) return COLLI_ERROR_MEMORY;
    *g = (replay_geometry){.geometry = NULL};
    entry->value.pointer = g;

    int32_t kind = 0;
    colli_code_signed(c, &kind, "kind");
    if (kind > COLLI_GEOMETRY_HEIGHTFIELD) return COLLI_ERROR_VERSION;
    colli_status status = kind == COLLI_GEOMETRY_VOXELS        ? read_recorded_voxels(r, c, g)
                          : kind == COLLI_GEOMETRY_HEIGHTFIELD ? read_recorded_terrain(r, c, g)
                                                               : read_recorded_bake(r, c, g);
    bool keeps_error = status == COLLI_ERROR_MEMORY || status == COLLI_ERROR_VERSION;
    return status >= 0 || keeps_error ? status : COLLI_ERROR_CORRUPT;
}

static colli_status edit_terrain(const replay_geometry *g, const cell_change *change)
{
    const terrain *t = (const terrain *)g->geometry;
    uint32_t x = (uint32_t)change->cell[0], layer = (uint32_t)change->cell[1],
             z = (uint32_t)change->cell[2];
    if (x >= t->grid.size[0] || z >= t->grid.size[1] || layer > (t->options.materials != NULL))
        return COLLI_ERROR_CORRUPT;
    ((uint32_t *)g->data)[((size_t)layer * t->grid.size[1] + z) * t->grid.size[0] + x] =
        change->value;
    return COLLI_OK;
}

colli_status colli_replay_cell(colli_replay *r, codec *c)
{
    cell_change change = {.value = 0};
    colli_code_cell(c, &change);
    replay_geometry *g = colli_table_get(&r->geometries, number_key(change.geometry)).pointer;
    if (c->stopped || !g || !g->geometry->type->editable) return COLLI_ERROR_CORRUPT;
    if (g->geometry->type->kind == COLLI_GEOMETRY_HEIGHTFIELD) return edit_terrain(g, &change);
    table_entry *entry = colli_table_put(&g->blocks, cell_key(change.cell), &r->allocator);
    if (!entry) return COLLI_ERROR_MEMORY;
    entry->value.word = change.value;
    return COLLI_OK;
}

void colli_replay_free_geometry(colli_replay *r)
{
    for (uint32_t i = 0; i < r->geometries.capacity; i++) {
        replay_geometry *g = r->geometries.entries[i].value.pointer;
        if (!g) continue;
        colli_geometry_destroy(g->geometry);
        colli_table_free(&g->blocks, &r->allocator);
        colli_release(&r->allocator, g->data, g->data_size, 1);
        colli_release(&r->allocator, g, 1, sizeof *g);
    }
    colli_table_free(&r->geometries, &r->allocator);
}

colli_status colli_replay_draw(const colli_replay *replay, const colli_geometry *geometry,
                               const colli_transform *placement, const colli_pen *pen)
{
    if (!replay || !geometry) return COLLI_ERROR_NULL;
    const voxel_world *voxels = (const void *)geometry;
    if (geometry->type->kind != COLLI_GEOMETRY_VOXELS ||
        voxels->source.block_at != recorded_block_at)
        return colli_debug_geometry(geometry, placement, pen);
    canvas c;
    TRY(colli_canvas_start(&c, pen, placement, COLLI_COLOUR_GEOMETRY));
    const word_table *blocks = &((const replay_geometry *)voxels->source.user)->blocks;
    for (uint32_t i = 0; i < blocks->capacity; i++) {
        const table_entry *entry = &blocks->entries[i];
        const colli_aabb *boxes = NULL;
        int32_t cell[3];
        memcpy(cell, entry->key.words, sizeof cell);
        uint32_t count =
            entry->value.word ? colli_voxels_boxes(voxels, entry->value.word, &boxes) : 0;
        for (uint32_t part = 0; part < count; part++) {
            colli_aabb box = voxel_box(&boxes[part], cell);
            const convex solid = box_between(box.min, box.max);
            colli_canvas_solid(&c, &solid);
        }
    }
    return COLLI_OK;
}
