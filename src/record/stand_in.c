/* Voxels and terrain that answer as the game's own do, and record the edits that a call can see. */
#include "record/recorder.h"

/* Relative to a query's coordinates: how far past it a recorder looks for edits to terrain. It is
 * far more than the query's own margin, since too much costs only time. */
#define RECORDED_TERRAIN_MARGIN 1e-4f

static void record_cell(const held_geometry *held, int32_t x, int32_t y, int32_t z, uint32_t value)
{
    cell_change change = {held->number, {x, y, z}, value};
    colli_sink_record(&held->recorder->sink, RECORD_CELL, colli_code_cell, &change);
}

static bool is_listening(const held_geometry *held)
{
    return held->recorder->in_call && !held->recorder->sink.status;
}

static uint32_t read_and_record_block(void *user, int32_t x, int32_t y, int32_t z)
{
    held_geometry *held = user;
    const int32_t cell[3] = {x, y, z};
    uint32_t type = voxel_type_at((const voxel_world *)held->source, cell);
    if (!is_listening(held) || type == colli_table_word(&held->blocks, cell_key(cell))) return type;
    table_entry *entry = colli_table_put(&held->blocks, cell_key(cell), &held->recorder->allocator);
    if (entry) entry->value.word = type;
    else recorder_starve(held->recorder);
    record_cell(held, x, y, z, type);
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
    /* Written so that an overflow to NaN takes all. */
    return (sample_span){low > 0 ? (uint32_t)f_min(low, (float)last - 1) : 0,
                         high < (float)last ? (uint32_t)f_max(high, 1) : last};
}

static uint32_t *recorded_word(const held_geometry *held, uint32_t x, uint32_t layer, uint32_t z)
{
    return &held->cells[2 * ((size_t)z * held->stand_in.ground.grid.size[0] + x) + layer];
}

static void record_terrain_edits(const held_geometry *held, vec3 from, vec3 move, vec3 half)
{
    const terrain *t = &held->stand_in.ground;
    if (!is_listening(held)) return;
    sample_span across = samples_under(t, 0, from, move, half);
    sample_span along = samples_under(t, 1, from, move, half);
    for (uint32_t z = along.first; z <= along.last; z++)
        for (uint32_t x = across.first; x <= across.last; x++)
            for (uint32_t layer = 0; layer < 2; layer++) {
                uint32_t word = terrain_word(t, x, layer, z),
                         *known = recorded_word(held, x, layer, z);
                if (word != *known) record_cell(held, (int32_t)x, (int32_t)layer, (int32_t)z, word);
                *known = word;
            }
}

static void visit_recorded_terrain(const colli_geometry *self, visitor *v)
{
    record_terrain_edits((const held_geometry *)self, v->from, v_scale(v->move, v->limit), v->half);
    colli_terrain_visit(self, v);
}

static colli_status cast_at_recorded_terrain(const colli_geometry *self, const local_ray *ray,
                                             colli_hit *hit)
{
    record_terrain_edits((const held_geometry *)self, ray->from, v_scale(ray->move, ray->limit),
                         v_splat(0));
    return colli_terrain_ray(self, ray, hit);
}

static size_t sample_count(const terrain *t) { return (size_t)t->grid.size[0] * t->grid.size[1]; }

static bool stand_in_for_terrain(held_geometry *held)
{
    static const geometry_class type = {.kind = COLLI_GEOMETRY_HEIGHTFIELD,
                                        .visit = visit_recorded_terrain,
                                        .ray = cast_at_recorded_terrain,
                                        .editable = true};
    terrain *t = &held->stand_in.ground;
    *t = *(const terrain *)held->source;
    t->geometry.type = &type;
    held->cells = colli_allocate(&held->recorder->allocator, sample_count(t), 2 * sizeof(uint32_t));
    if (!held->cells) return false;
    for (uint32_t z = 0; z < t->grid.size[1]; z++)
        for (uint32_t x = 0; x < t->grid.size[0]; x++)
            for (uint32_t layer = 0; layer < 2; layer++)
                *recorded_word(held, x, layer, z) = terrain_word(t, x, layer, z);
    return true;
}

bool colli_stand_in_make(held_geometry *held)
{
    if (held->source->type->kind == COLLI_GEOMETRY_HEIGHTFIELD) return stand_in_for_terrain(held);
    voxel_world *voxels = &held->stand_in.voxels;
    *voxels = *(const voxel_world *)held->source;
    voxels->source.cells = NULL;
    voxels->source.block_at = read_and_record_block;
    voxels->source.user = held;
    return true;
}

void colli_stand_in_free(held_geometry *held)
{
    const colli_allocator *allocator = &held->recorder->allocator;
    colli_table_free(&held->blocks, allocator);
    if (held->cells)
        colli_release(allocator, held->cells, sample_count(&held->stand_in.ground),
                      2 * sizeof(uint32_t));
}
