#include "record/proxy.h"

/* How far past a query to look for terrain edits, as a fraction of its coordinates. This is far
 * more than the query's own margin, since looking too far costs only time. */
#define RECORDED_TERRAIN_MARGIN 1e-4f

static void record_cell(const geometry_proxy *proxy, int32_t x, int32_t y, int32_t z,
                        uint32_t value)
{
    cell_change change = {.geometry = proxy->number, .cell = {x, y, z}, .value = value};
    colli_sink_record(proxy->sink, RECORD_CELL, colli_code_cell, &change);
}

static uint32_t read_and_record_block(void *user, int32_t x, int32_t y, int32_t z)
{
    geometry_proxy *proxy = user;
    const int32_t cell[3] = {x, y, z};
    uint32_t type = voxel_type_at((const voxel_world *)proxy->source, cell);
    if (type == colli_table_get(&proxy->blocks, cell_key(cell)).word) return type;
    table_entry *entry = colli_table_put(&proxy->blocks, cell_key(cell), proxy->allocator);
    if (entry) entry->value.word = type;
    else sink_out_of_memory(proxy->sink);
    record_cell(proxy, x, y, z, type);
    return type;
}

typedef struct sample_span {
    uint32_t first, last;
} sample_span;

/* The samples under a moving box along x or z, with room to spare for rounding. */
static sample_span samples_under(const terrain *t, int side, vec3 from, vec3 move, vec3 half)
{
    float start = v_at(from, 2 * side), way = v_at(move, 2 * side), reach = v_at(half, 2 * side);
    reach += RECORDED_TERRAIN_MARGIN * (f_abs(start) + f_abs(way) + reach);
    float low = (start + f_min(way, 0) - reach) * t->cells_per_unit[side] - 2;
    float high = (start + f_max(way, 0) + reach) * t->cells_per_unit[side] + 3;
    uint32_t last = t->grid.size[side] - 1;
    /* The comparisons are written so that NaN, from an overflow, selects every sample. */
    return (sample_span){low > 0 ? (uint32_t)f_min(low, (float)last - 1) : 0,
                         high < (float)last ? (uint32_t)f_max(high, 1) : last};
}

static uint32_t *recorded_word(const geometry_proxy *proxy, uint32_t x, uint32_t layer, uint32_t z)
{
    return &proxy->cells[2 * ((size_t)z * proxy->as.ground.grid.size[0] + x) + layer];
}

static void record_terrain_edits(const geometry_proxy *proxy, vec3 from, vec3 move, vec3 half)
{
    const terrain *t = &proxy->as.ground;
    sample_span across = samples_under(t, 0, from, move, half);
    sample_span along = samples_under(t, 1, from, move, half);
    for (uint32_t z = along.first; z <= along.last; z++)
        for (uint32_t x = across.first; x <= across.last; x++)
            for (uint32_t layer = 0; layer < 2; layer++) {
                uint32_t word = terrain_word(t, x, layer, z),
                         *known = recorded_word(proxy, x, layer, z);
                if (word != *known)
                    record_cell(proxy, (int32_t)x, (int32_t)layer, (int32_t)z, word);
                *known = word;
            }
}

static void visit_recorded_terrain(const colli_geometry *self, visitor *v)
{
    record_terrain_edits((const geometry_proxy *)self, v->from, v_scale(v->move, v->limit),
                         v->half);
    colli_terrain_visit(self, v);
}

static colli_status cast_at_recorded_terrain(const colli_geometry *self, const local_ray *ray,
                                             colli_hit *hit)
{
    record_terrain_edits((const geometry_proxy *)self, ray->from, v_scale(ray->move, ray->limit),
                         v_splat(0));
    return colli_terrain_ray(self, ray, hit);
}

static size_t sample_count(const terrain *t) { return (size_t)t->grid.size[0] * t->grid.size[1]; }

static bool start_terrain_proxy(geometry_proxy *proxy)
{
    static const geometry_class type = {.kind = COLLI_GEOMETRY_HEIGHTFIELD,
                                        .visit = visit_recorded_terrain,
                                        .ray = cast_at_recorded_terrain,
                                        .editable = true};
    terrain *t = &proxy->as.ground;
    *t = *(const terrain *)proxy->source;
    t->geometry.type = &type;
    proxy->cells = colli_allocate(proxy->allocator, sample_count(t), 2 * sizeof(uint32_t));
    if (!proxy->cells) return false;
    for (uint32_t z = 0; z < t->grid.size[1]; z++)
        for (uint32_t x = 0; x < t->grid.size[0]; x++)
            for (uint32_t layer = 0; layer < 2; layer++)
                *recorded_word(proxy, x, layer, z) = terrain_word(t, x, layer, z);
    return true;
}

bool colli_proxy_start(geometry_proxy *proxy)
{
    if (proxy->source->type->kind == COLLI_GEOMETRY_HEIGHTFIELD) return start_terrain_proxy(proxy);
    voxel_world *voxels = &proxy->as.voxels;
    *voxels = *(const voxel_world *)proxy->source;
    voxels->source.cells = NULL;
    voxels->source.block_at = read_and_record_block;
    voxels->source.user = proxy;
    return true;
}

void colli_proxy_free(geometry_proxy *proxy)
{
    const colli_allocator *allocator = proxy->allocator;
    colli_table_free(&proxy->blocks, allocator);
    if (proxy->cells)
        colli_release(allocator, proxy->cells, sample_count(&proxy->as.ground),
                      2 * sizeof(uint32_t));
}
