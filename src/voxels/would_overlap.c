/* Whether a block may be put where a body stands. */
#include "voxels/voxels.h"

colli_status colli_voxels_would_overlap(const colli_geometry *geometry,
                                        const colli_transform *placement, const int32_t cell[3],
                                        uint32_t type, const colli_shape *shape,
                                        colli_vec3_in position)
{
    if (!geometry || !cell) return COLLI_ERROR_NULL;
    if (geometry->type->kind != COLLI_GEOMETRY_VOXELS) return COLLI_ERROR_KIND;
    frame place;
    convex body;
    vec3 at;
    TRY(colli_read_frame(placement, &place));
    TRY(colli_read_shape(shape, &body));
    TRY(read_vec(position, &at));
    for (int axis = 0; axis < 3; axis++)
        if (cell[axis] < -COLLI_MAX_CELL || cell[axis] >= COLLI_MAX_CELL) return COLLI_ERROR_INDEX;

    const colli_aabb *boxes = NULL;
    uint32_t count = type ? colli_voxels_boxes((const voxel_world *)geometry, type, &boxes) : 0;
    for (uint32_t i = 0; i < count; i++) {
        colli_aabb box = voxel_box(&boxes[i], cell);
        convex block = box_between(box.min, box.max);
        colli_convex_turn(&block, &place);
        float rounding = SWEPT_BOX_SLACK * (v_max_norm(at) + v_max_norm(block.centre));
        block.centre = v_add(block.centre, v_sub(place.origin, at));
        if (colli_convex_separate(&body, v_splat(0), &block, 0).gap < -rounding) return COLLI_HIT;
    }
    return COLLI_MISS;
}
