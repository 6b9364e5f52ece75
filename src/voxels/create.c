/* Checks the description of a world of blocks, and copies its table. */
#include "voxels/voxels.h"

#define VOXEL_CALLBACK_READS (1u << 24)

static colli_status voxel_read_extent(colli_voxels *source)
{
    for (int axis = 0; axis < 3; axis++) {
        if (source->block_at && !source->size[axis]) {
            source->first[axis] = -COLLI_MAX_CELL;
            source->size[axis] = 2 * COLLI_MAX_CELL;
        }
        if (!source->size[axis]) return COLLI_ERROR_DEGENERATE;
        if (source->first[axis] < -COLLI_MAX_CELL ||
            (int64_t)source->first[axis] + source->size[axis] > COLLI_MAX_CELL)
            return COLLI_ERROR_LIMIT;
    }
    return COLLI_OK;
}

static colli_status voxel_read_strides(voxel_world *world)
{
    colli_voxels *source = &world->source;
    if (!source->type_size) source->type_size = 1;
    if (source->type_size == 3 || source->type_size > 4) return COLLI_ERROR_OPTION;
    bool packed = !(source->stride[0] | source->stride[1] | source->stride[2]);
    size_t span = source->type_size;
    for (int axis = 0; axis < 3; axis++) {
        size_t stride = packed ? span : source->stride[axis], steps = source->size[axis] - 1;
        if (stride < source->type_size) return COLLI_ERROR_OPTION;
        if (steps > (SIZE_MAX / 2 - span) / stride) return COLLI_ERROR_LIMIT;
        world->strides[axis] = stride;
        span += steps * stride;
    }
    return COLLI_OK;
}

static colli_status voxel_check_block(const colli_block *block)
{
    TRY(CHECK_RESERVED(block));
    if (block->box_count > COLLI_MAX_BLOCK_BOXES) return COLLI_ERROR_LIMIT;
    if (block->box_count && !block->boxes) return COLLI_ERROR_NULL;
    for (uint32_t i = 0; i < block->box_count; i++) {
        colli_aabb box = block->boxes[i];
        TRY(check_vec(box.min));
        TRY(check_vec(box.max));
        TRY(check_size(v_smallest(v_sub(box.max, box.min))));
        if (v_smallest(box.min) < 0 || v_largest(box.max) > 1) return COLLI_ERROR_LIMIT;
    }
    return COLLI_OK;
}

/* Checks the table of block types, and returns its total number of boxes. */
static colli_status voxel_check_table(const colli_voxels_options *options)
{
    TRY(CHECK_RESERVED(options));
    if (options->block_count > COLLI_MAX_BLOCK_TYPES) return COLLI_ERROR_LIMIT;
    if (options->block_count && !options->blocks) return COLLI_ERROR_NULL;
    uint32_t boxes = 0;
    for (uint32_t type = 1; type < options->block_count; type++) {
        TRY(voxel_check_block(&options->blocks[type]));
        boxes += options->blocks[type].box_count;
    }
    return (colli_status)boxes;
}

/* Copies the table into the world's own allocation, just after the struct. */
static void voxel_copy_table(voxel_world *world, const colli_block *blocks)
{
    uint32_t *first_box = (void *)(world + 1), used = 0;
    colli_aabb *boxes = (void *)(first_box + world->block_count + 1);
    for (uint32_t type = 1; type < world->block_count; type++) {
        first_box[type] = used;
        for (uint32_t i = 0; i < blocks[type].box_count; i++) boxes[used++] = blocks[type].boxes[i];
    }
    first_box[world->block_count] = used;
    world->first_box = first_box;
    world->boxes = boxes;
}

static void voxel_destroy(colli_geometry *self)
{
    voxel_world *world = (voxel_world *)self;
    colli_allocator allocator = world->allocator;
    colli_release(&allocator, world, world->bytes, 1);
}

static colli_status voxel_ray(const colli_geometry *self, const local_ray *ray, colli_hit *hit)
{
    return colli_flush_ray(self, colli_voxels_visit, ray, hit);
}

static const geometry_class voxel_class = {.kind = COLLI_GEOMETRY_VOXELS,
                                           .visit = colli_voxels_visit,
                                           .ray = RAY_METHOD(voxel_ray),
                                           .destroy = voxel_destroy,
                                           .editable = true};

static colli_status voxel_read_source(voxel_world *world)
{
    colli_voxels *source = &world->source;
    TRY(CHECK_RESERVED(source));
    if (!source->cells && !source->block_at) return COLLI_ERROR_NULL;
    if (source->cells && source->block_at) return COLLI_ERROR_OPTION;
    TRY(voxel_read_extent(source));
    vec3 first = voxel_corner(source->first);
    vec3 size = v_make((float)source->size[0], (float)source->size[1], (float)source->size[2]);
    world->base = (colli_geometry){&voxel_class, {first, v_add(first, size)}};
    world->max_reads = source->cells ? UINT64_MAX : VOXEL_CALLBACK_READS;
    return source->cells ? voxel_read_strides(world) : COLLI_OK;
}

colli_status colli_voxels_create(const colli_voxels *voxels, const colli_voxels_options *options,
                                 const colli_allocator *allocator, colli_geometry **geometry)
{
    static const colli_voxels_options defaults = {0};
    if (!voxels || !geometry) return COLLI_ERROR_NULL;
    if (!options) options = &defaults;
    voxel_world made = {.source = *voxels, .block_count = options->block_count};
    TRY(voxel_read_source(&made));
    if (options->max_reads) made.max_reads = options->max_reads;
    colli_status box_count = voxel_check_table(options);
    TRY(box_count);
    TRY(colli_allocator_choose(allocator, &made.allocator));

    made.bytes = sizeof made + (made.block_count + 1) * sizeof(uint32_t) +
                 (size_t)box_count * sizeof(colli_aabb);
    voxel_world *world = colli_allocate(&made.allocator, made.bytes, 1);
    if (!world) return COLLI_ERROR_MEMORY;
    *world = made;
    voxel_copy_table(world, options->blocks);
    *geometry = &world->base;
    return COLLI_OK;
}
