/* Checks the caller's terrain, and finds its bounds. */
#include "heightfield/heightfield.h"

/* Fills in the default strides and checks them. The data may be row-major or column-major. */
static colli_status read_terrain_strides(uint32_t stride[2], uint32_t item_size, uint32_t columns)
{
    if (!stride[0]) stride[0] = item_size;
    if (!stride[1] && stride[0] > UINT32_MAX / columns) return COLLI_ERROR_LIMIT;
    if (!stride[1]) stride[1] = stride[0] * columns;
    return stride[0] < item_size || stride[1] < item_size ? COLLI_ERROR_OPTION : COLLI_OK;
}

static colli_status read_terrain_axis(terrain *t, int axis)
{
    float *spacing = &t->grid.spacing[axis];
    TRY(check_size(*spacing));
    if (*spacing <= 0) *spacing = 1;
    if (t->grid.size[axis] < 2 || *spacing < 1 / COLLI_MAX_COORDINATE)
        return COLLI_ERROR_DEGENERATE;
    if (t->grid.size[axis] > COLLI_MAX_HEIGHTFIELD_SIZE) return COLLI_ERROR_LIMIT;
    t->cells_per_unit[axis] = 1 / *spacing;
    return check_float((float)(t->grid.size[axis] - 1) * *spacing);
}

static colli_status read_terrain_grid(terrain *t)
{
    colli_heightfield *grid = &t->grid;
    TRY(CHECK_RESERVED(grid));
    if (!grid->samples) return COLLI_ERROR_NULL;
    if (grid->sample_type > COLLI_SAMPLE_INT16) return COLLI_ERROR_OPTION;
    TRY(read_terrain_axis(t, 0));
    TRY(read_terrain_axis(t, 1));
    TRY(check_size(grid->height_scale));
    if (grid->height_scale <= 0) grid->height_scale = 1;
    return read_terrain_strides(grid->stride, grid->sample_type == COLLI_SAMPLE_FLOAT ? 4 : 2,
                                grid->size[0]);
}

static colli_status read_terrain_options(terrain *t)
{
    colli_heightfield_options *o = &t->options;
    TRY(CHECK_RESERVED(o));
    if (o->flags >= 2 * COLLI_HEIGHTFIELD_EDITABLE) return COLLI_ERROR_OPTION;
    TRY(check_float(o->min_height));
    TRY(check_float(o->max_height));
    if (o->max_height < o->min_height) return COLLI_ERROR_NEGATIVE;
    TRY(read_material_layout(&o->material_size, &o->material_stride[0]));
    return read_terrain_strides(o->material_stride, o->material_size, t->grid.size[0] - 1);
}

static colli_status find_terrain_bounds(terrain *t)
{
    const colli_heightfield *grid = &t->grid;
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t z = 0; z < grid->size[1]; z++)
        for (uint32_t x = 0; x < grid->size[0]; x++) {
            float height = terrain_sample(grid, x, z) * grid->height_scale;
            TRY(check_float(height));
            low = f_min(low, height);
            high = f_max(high, height);
        }
    const float width = (float)(grid->size[0] - 1) * grid->spacing[0],
                depth = (float)(grid->size[1] - 1) * grid->spacing[1];
    if (float_key(t->options.min_height) || float_key(t->options.max_height)) {
        low = t->options.min_height;
        high = t->options.max_height;
    } else if (t->options.flags & COLLI_HEIGHTFIELD_EDITABLE) {
        /* Edits are clamped to the bounds, so leave room for any likely pit or hill. */
        low = f_max(low - f_max(width, depth), -COLLI_MAX_COORDINATE);
        high = f_min(high + f_max(width, depth), COLLI_MAX_COORDINATE);
    }
    t->geometry.bounds = (colli_aabb){{0, low, 0}, {width, high, depth}};
    return COLLI_OK;
}

static void destroy_terrain(colli_geometry *self)
{
    colli_allocator allocator = ((terrain *)self)->allocator;
    colli_release(&allocator, self, 1, sizeof(terrain));
}

colli_status colli_heightfield_create(const colli_heightfield *heightfield,
                                      const colli_heightfield_options *options,
                                      const colli_allocator *allocator, colli_geometry **geometry)
{
#define TERRAIN_CLASS                                                                              \
    .kind = COLLI_GEOMETRY_HEIGHTFIELD, .visit = colli_terrain_visit,                              \
    .ray = RAY_METHOD(colli_terrain_ray), .destroy = destroy_terrain
    static const geometry_class types[2] = {{TERRAIN_CLASS}, {TERRAIN_CLASS, .editable = true}};
    if (!heightfield || !geometry) return COLLI_ERROR_NULL;
    terrain t = {.grid = *heightfield};
    if (options) t.options = *options;
    TRY(read_terrain_grid(&t));
    TRY(read_terrain_options(&t));
    TRY(colli_allocator_choose(allocator, &t.allocator));
    TRY(find_terrain_bounds(&t));
    t.geometry.type = &types[(t.options.flags & COLLI_HEIGHTFIELD_EDITABLE) != 0];

    terrain *made = colli_allocate(&t.allocator, 1, sizeof t);
    if (!made) return COLLI_ERROR_MEMORY;
    *made = t;
    *geometry = &made->geometry;
    return COLLI_OK;
}
