/* A part of checks.h, written by cmake/dev/checked_calls.sh. Do not edit it. */
/** @cond */
/* clang-format off */

#define colli_aabb_closest(...) COLLI_CHECKED(colli_aabb_closest, (const colli_aabb *, colli_three_floats, colli_three_floats), __VA_ARGS__)
#define colli_aabb_closest_vectors(box, point, closest, next, ...) next, (COLLI_VECTOR(point) + COLLI_VECTOR(closest))

#define colli_aabb_contains(...) COLLI_CHECKED(colli_aabb_contains, (const colli_aabb *, colli_three_floats), __VA_ARGS__)
#define colli_aabb_contains_vectors(box, point, next, ...) next, (COLLI_VECTOR(point))

#define colli_aabb_ray(...) COLLI_CHECKED(colli_aabb_ray, (const colli_aabb *, colli_three_floats, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_aabb_ray_vectors(box, from, move, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_boxset_contains(...) COLLI_CHECKED(colli_boxset_contains, (const colli_geometry *, const colli_transform *, colli_three_floats, uint32_t *, uint32_t), __VA_ARGS__)
#define colli_boxset_contains_vectors(set, placement, point, boxes, capacity, next, ...) next, (COLLI_VECTOR(point))

#define colli_brush_contents(...) COLLI_CHECKED(colli_brush_contents, (const colli_geometry *, const colli_transform *, colli_three_floats, uint32_t *), __VA_ARGS__)
#define colli_brush_contents_vectors(geometry, placement, point, contents, next, ...) next, (COLLI_VECTOR(point))

#define colli_character_create(...) COLLI_CHECKED(colli_character_create, (colli_world *, const colli_shape *, colli_three_floats, const colli_character_options *, const colli_allocator *, colli_character **), __VA_ARGS__)
#define colli_character_create_vectors(world, shape, position, options, allocator, character, next, ...) next, (COLLI_VECTOR(position))

#define colli_character_move(...) COLLI_CHECKED(colli_character_move, (colli_character *, colli_three_floats, float, uint32_t, colli_three_floats), __VA_ARGS__)
#define colli_character_move_vectors(character, move, dt, flags, to, next, ...) next, (COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_character_set_up(...) COLLI_CHECKED(colli_character_set_up, (colli_character *, colli_three_floats), __VA_ARGS__)
#define colli_character_set_up_vectors(character, up, next, ...) next, (COLLI_VECTOR(up))

#define colli_character_shift(...) COLLI_CHECKED(colli_character_shift, (colli_character *, colli_three_floats), __VA_ARGS__)
#define colli_character_shift_vectors(character, offset, next, ...) next, (COLLI_VECTOR(offset))

#define colli_character_slide(...) COLLI_CHECKED(colli_character_slide, (colli_character *, colli_three_floats, float, uint32_t, colli_three_floats), __VA_ARGS__)
#define colli_character_slide_vectors(character, velocity, dt, flags, to, next, ...) next, (COLLI_VECTOR(velocity) + COLLI_VECTOR(to))

#define colli_character_teleport(...) COLLI_CHECKED(colli_character_teleport, (colli_character *, colli_three_floats), __VA_ARGS__)
#define colli_character_teleport_vectors(character, position, next, ...) next, (COLLI_VECTOR(position))

#define colli_character_try_move(...) COLLI_CHECKED(colli_character_try_move, (colli_character *, colli_three_floats, float, uint32_t, colli_three_floats), __VA_ARGS__)
#define colli_character_try_move_vectors(character, move, dt, flags, to, next, ...) next, (COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_character_walk(...) COLLI_CHECKED(colli_character_walk, (colli_character *, colli_three_floats, float, float, float, uint32_t, colli_three_floats), __VA_ARGS__)
#define colli_character_walk_vectors(character, velocity, jump_speed, gravity, dt, flags, to, next, ...) next, (COLLI_VECTOR(velocity) + COLLI_VECTOR(to))

#define colli_debug_shape(...) COLLI_CHECKED(colli_debug_shape, (const colli_shape *, colli_three_floats, const colli_pen *), __VA_ARGS__)
#define colli_debug_shape_vectors(shape, position, pen, next, ...) next, (COLLI_VECTOR(position))

#define colli_debug_slide(...) COLLI_CHECKED(colli_debug_slide, (const colli_world *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_slide_options *, const colli_pen *), __VA_ARGS__)
#define colli_debug_slide_vectors(world, shape, from, move, options, pen, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_geometry_closest(...) COLLI_CHECKED(colli_geometry_closest, (const colli_geometry *, const colli_transform *, const colli_shape *, colli_three_floats, float, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_geometry_closest_vectors(geometry, placement, shape, position, reach, filter, hit, next, ...) next, (COLLI_VECTOR(position))

#define colli_geometry_overlap(...) COLLI_CHECKED(colli_geometry_overlap, (const colli_geometry *, const colli_transform *, const colli_shape *, colli_three_floats, const colli_filter *, colli_hit *, uint32_t), __VA_ARGS__)
#define colli_geometry_overlap_vectors(geometry, placement, shape, position, filter, hits, capacity, next, ...) next, (COLLI_VECTOR(position))

#define colli_geometry_ray(...) COLLI_CHECKED(colli_geometry_ray, (const colli_geometry *, const colli_transform *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_geometry_ray_vectors(geometry, placement, from, move, filter, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_geometry_sweep(...) COLLI_CHECKED(colli_geometry_sweep, (const colli_geometry *, const colli_transform *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_geometry_sweep_vectors(geometry, placement, shape, from, move, filter, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_grid_along(...) COLLI_CHECKED(colli_grid_along, (const colli_grid *, const colli_aabb *, colli_three_floats, uint32_t, uint32_t *, uint32_t), __VA_ARGS__)
#define colli_grid_along_vectors(grid, box, move, layers, keys, capacity, next, ...) next, (COLLI_VECTOR(move))

#define colli_grid_contains(...) COLLI_CHECKED(colli_grid_contains, (const colli_grid *, colli_three_floats, uint32_t, uint32_t *, uint32_t), __VA_ARGS__)
#define colli_grid_contains_vectors(grid, point, layers, keys, capacity, next, ...) next, (COLLI_VECTOR(point))

#define colli_grid_ray(...) COLLI_CHECKED(colli_grid_ray, (const colli_grid *, colli_three_floats, colli_three_floats, uint32_t, colli_hit *), __VA_ARGS__)
#define colli_grid_ray_vectors(grid, from, move, layers, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_grid_sweep(...) COLLI_CHECKED(colli_grid_sweep, (const colli_grid *, const colli_aabb *, colli_three_floats, uint32_t, colli_hit *), __VA_ARGS__)
#define colli_grid_sweep_vectors(grid, box, move, layers, hit, next, ...) next, (COLLI_VECTOR(move))

#define colli_obb_closest(...) COLLI_CHECKED(colli_obb_closest, (const colli_obb *, colli_three_floats, colli_three_floats), __VA_ARGS__)
#define colli_obb_closest_vectors(box, point, closest, next, ...) next, (COLLI_VECTOR(point) + COLLI_VECTOR(closest))

#define colli_obb_contains(...) COLLI_CHECKED(colli_obb_contains, (const colli_obb *, colli_three_floats), __VA_ARGS__)
#define colli_obb_contains_vectors(box, point, next, ...) next, (COLLI_VECTOR(point))

#define colli_obb_ray(...) COLLI_CHECKED(colli_obb_ray, (const colli_obb *, colli_three_floats, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_obb_ray_vectors(box, from, move, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_plane_from_points(...) COLLI_CHECKED(colli_plane_from_points, (colli_three_floats, colli_three_floats, colli_three_floats, colli_plane *), __VA_ARGS__)
#define colli_plane_from_points_vectors(a, b, c, plane, next, ...) next, (COLLI_VECTOR(a) + COLLI_VECTOR(b) + COLLI_VECTOR(c))

#define colli_quat_from_axis_angle(...) COLLI_CHECKED(colli_quat_from_axis_angle, (colli_three_floats, float, colli_quat *), __VA_ARGS__)
#define colli_quat_from_axis_angle_vectors(axis, radians, rotation, next, ...) next, (COLLI_VECTOR(axis))

#define colli_shape_bounds(...) COLLI_CHECKED(colli_shape_bounds, (const colli_shape *, colli_three_floats, colli_aabb *), __VA_ARGS__)
#define colli_shape_bounds_vectors(shape, position, bounds, next, ...) next, (COLLI_VECTOR(position))

#define colli_shape_closest(...) COLLI_CHECKED(colli_shape_closest, (const colli_shape *, colli_three_floats, const colli_shape *, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_shape_closest_vectors(shape, position, other, other_position, hit, next, ...) next, (COLLI_VECTOR(position) + COLLI_VECTOR(other_position))

#define colli_shape_overlap(...) COLLI_CHECKED(colli_shape_overlap, (const colli_shape *, colli_three_floats, const colli_shape *, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_shape_overlap_vectors(shape, position, other, other_position, hit, next, ...) next, (COLLI_VECTOR(position) + COLLI_VECTOR(other_position))

#define colli_shape_ray(...) COLLI_CHECKED(colli_shape_ray, (const colli_shape *, colli_three_floats, colli_three_floats, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_shape_ray_vectors(shape, position, from, move, hit, next, ...) next, (COLLI_VECTOR(position) + COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_shape_sweep(...) COLLI_CHECKED(colli_shape_sweep, (const colli_shape *, colli_three_floats, colli_three_floats, const colli_shape *, colli_three_floats, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_shape_sweep_vectors(shape, from, move, other, other_from, other_move, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move) + COLLI_VECTOR(other_from) + COLLI_VECTOR(other_move))

#define colli_slide_boxes(...) COLLI_CHECKED(colli_slide_boxes, (const colli_aabb *, uint32_t, colli_three_floats, colli_three_floats, colli_three_floats, const colli_slide_options *, colli_three_floats, colli_slide_result *), __VA_ARGS__)
#define colli_slide_boxes_vectors(boxes, count, half, from, move, options, to, result, next, ...) next, (COLLI_VECTOR(half) + COLLI_VECTOR(from) + COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_slide_geometry(...) COLLI_CHECKED(colli_slide_geometry, (const colli_geometry *, const colli_transform *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_slide_options *, colli_three_floats, colli_slide_result *), __VA_ARGS__)
#define colli_slide_geometry_vectors(geometry, placement, shape, from, move, options, to, result, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_slide_grid(...) COLLI_CHECKED(colli_slide_grid, (const colli_grid *, colli_three_floats, colli_three_floats, colli_three_floats, const colli_slide_options *, colli_three_floats, colli_slide_result *), __VA_ARGS__)
#define colli_slide_grid_vectors(grid, half, from, move, options, to, result, next, ...) next, (COLLI_VECTOR(half) + COLLI_VECTOR(from) + COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_slide_sweep_boxes(...) COLLI_CHECKED(colli_slide_sweep_boxes, (const colli_aabb *, uint32_t, colli_three_floats, colli_three_floats, colli_three_floats, colli_hit *), __VA_ARGS__)
#define colli_slide_sweep_boxes_vectors(boxes, count, half, from, move, hit, next, ...) next, (COLLI_VECTOR(half) + COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_transform_to_local(...) COLLI_CHECKED(colli_transform_to_local, (const colli_transform *, colli_three_floats, colli_three_floats), __VA_ARGS__)
#define colli_transform_to_local_vectors(transform, point, result, next, ...) next, (COLLI_VECTOR(point) + COLLI_VECTOR(result))

#define colli_transform_to_world(...) COLLI_CHECKED(colli_transform_to_world, (const colli_transform *, colli_three_floats, colli_three_floats), __VA_ARGS__)
#define colli_transform_to_world_vectors(transform, point, result, next, ...) next, (COLLI_VECTOR(point) + COLLI_VECTOR(result))

#define colli_voxels_would_overlap(...) COLLI_CHECKED(colli_voxels_would_overlap, (const colli_geometry *, const colli_transform *, const int32_t *, uint32_t, const colli_shape *, colli_three_floats), __VA_ARGS__)
#define colli_voxels_would_overlap_vectors(geometry, placement, cell, type, shape, position, next, ...) next, (COLLI_VECTOR(position))

#define colli_world_closest(...) COLLI_CHECKED(colli_world_closest, (const colli_world *, const colli_shape *, colli_three_floats, float, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_world_closest_vectors(world, shape, position, reach, filter, hit, next, ...) next, (COLLI_VECTOR(position))

#define colli_world_overlap(...) COLLI_CHECKED(colli_world_overlap, (const colli_world *, const colli_shape *, colli_three_floats, const colli_filter *, colli_hit *, uint32_t), __VA_ARGS__)
#define colli_world_overlap_vectors(world, shape, position, filter, hits, capacity, next, ...) next, (COLLI_VECTOR(position))

#define colli_world_ray(...) COLLI_CHECKED(colli_world_ray, (const colli_world *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_world_ray_vectors(world, from, move, filter, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_world_ray_all(...) COLLI_CHECKED(colli_world_ray_all, (const colli_world *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *, uint32_t), __VA_ARGS__)
#define colli_world_ray_all_vectors(world, from, move, filter, hits, capacity, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_world_shift(...) COLLI_CHECKED(colli_world_shift, (colli_world *, colli_three_floats), __VA_ARGS__)
#define colli_world_shift_vectors(world, offset, next, ...) next, (COLLI_VECTOR(offset))

#define colli_world_slide(...) COLLI_CHECKED(colli_world_slide, (const colli_world *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_slide_options *, colli_three_floats, colli_slide_result *), __VA_ARGS__)
#define colli_world_slide_vectors(world, shape, from, move, options, to, result, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move) + COLLI_VECTOR(to))

#define colli_world_sweep(...) COLLI_CHECKED(colli_world_sweep, (const colli_world *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_world_sweep_vectors(world, shape, from, move, filter, hit, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_world_sweep_all(...) COLLI_CHECKED(colli_world_sweep_all, (const colli_world *, const colli_shape *, colli_three_floats, colli_three_floats, const colli_filter *, colli_hit *, uint32_t), __VA_ARGS__)
#define colli_world_sweep_all_vectors(world, shape, from, move, filter, hits, capacity, next, ...) next, (COLLI_VECTOR(from) + COLLI_VECTOR(move))

#define colli_world_sweep_turning(...) COLLI_CHECKED(colli_world_sweep_turning, (const colli_world *, const colli_shape *, colli_three_floats, const colli_motion *, const colli_filter *, colli_hit *), __VA_ARGS__)
#define colli_world_sweep_turning_vectors(world, shape, from, motion, filter, hit, next, ...) next, (COLLI_VECTOR(from))

#define colli_world_velocity(...) COLLI_CHECKED(colli_world_velocity, (const colli_world *, colli_id, colli_three_floats, uint32_t, float, colli_three_floats), __VA_ARGS__)
#define colli_world_velocity_vectors(world, id, point, since, dt, velocity, next, ...) next, (COLLI_VECTOR(point) + COLLI_VECTOR(velocity))
/** @endcond */
