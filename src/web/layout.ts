// Where fields lie in colli's structs on wasm32, in bytes, and the values of its constants. The ABI
// fixes them, and a test has the C compiler confirm each.

export const layout = {
  transform: { sizeof: 40, position: 0, rotation: 12, scale: 28 },
  triangles: { sizeof: 40, vertices: 0, indices: 4, vertex_count: 8, triangle_count: 16 },
  mesh_options: { sizeof: 36, materials: 0, flags: 12 },
  bake_storage: { sizeof: 192 },
  shape: { sizeof: 60, points: 0, point_count: 4, kind: 12, half: 16, rotation: 28 },
  filter: { sizeof: 40, ignore: 0, layers: 16, skip_materials: 20, flags: 24 },
  hit: {
    sizeof: 96, collider: 0, fraction: 8, distance: 12, point: 16, normal: 28, surface_normal: 40,
    part: 52, material: 56, cell: 60, flags: 72,
  },
  collider: {
    sizeof: 156, geometry: 0, shape: 8, placement: 68, layers: 120, material: 124, flags: 128, key: 132,
    key_index: 136,
  },
  slide_options: {
    sizeof: 80, filter: 0, velocity: 40, skin: 52, flags: 56, since: 60, dt: 64, restitution: 68,
    friction: 72, rest_speed: 76,
  },
  slide_result: { sizeof: 832, contacts: 0, contact_count: 768, velocity: 772, push: 784 },
  aabb: { sizeof: 24, min: 0, max: 12 },
  voxels: { sizeof: 76, cells: 0, size: 24, type_size: 36 },
  block: { sizeof: 20, boxes: 0, box_count: 4 },
  voxels_options: { sizeof: 36, blocks: 0, block_count: 4 },
  character_options: {
    sizeof: 104, filter: 0, up: 40, max_slope: 52, step_height: 56, snap_distance: 60, skin: 64, layers: 68,
    key: 72, plane_normal: 76, flags: 88, strength: 92,
  },
  character_report: {
    position: 0, flags: 12, stepped: 16, rise_speed: 20, ground_velocity: 24, ground_turn: 36,
    entered_count: 40, left_count: 44, body: 48, crusher: 56, ground: 64, wall: 160, ceiling: 256,
    entered: 352, left: 480, contacts: 608, contact_count: 1120, velocity: 1124, yaw: 1136,
  },
  contact: { sizeof: 32, collider: 0, part: 8, material: 12, normal: 16, speed: 28 },
  character_motion: { sizeof: 64, position: 0, velocity: 12, platform_velocity: 24, yaw: 36, flags: 40 },
  character_state: { sizeof: 512 },
  scene_options: { sizeof: 80, placement: 0, layers: 40, trigger_layers: 44, key: 48 },
  scene_object: { sizeof: 108, name: 0, class_name: 4, ids: 8, id_count: 12, role: 20, placement: 24 },
} as const;

export const COLLI = {
  OFF: -1,
  ERROR_NOT_FINITE: -2, ERROR_NEGATIVE: -3,
  ERROR_INDEX: -4, ERROR_STALE_ID: -5, ERROR_LIMIT: -6,
  ERROR_MEMORY: -7, ERROR_KIND: -8, ERROR_NO_ROOM: -11, ERROR_CAPACITY: -13, ERROR_TRUNCATED: -14,
  ERROR_OTHER_WORLD: -21,
  SHAPE_SPHERE: 1, SHAPE_CAPSULE: 2, SHAPE_BOX: 3, SHAPE_CYLINDER: 4, SHAPE_ELLIPSOID: 5, SHAPE_HULL: 7,
  MAX_HULL_POINTS: 4096,
  MESH_ONE_WAY: 1,
  FILTER_ANY: 1, FILTER_TRIGGERS: 2,
  HIT_INSIDE: 1,
  COLLIDER_TRIGGER: 1, COLLIDER_ONE_WAY: 2,
  PLACE_CONTINUOUS: 1, PLACE_TELEPORT: 2,
  SLIDE_STOP: 1,
  CHARACTER_KEEP_VELOCITY: 2, CHARACTER_TURN_WITH_GROUND: 8,
  MOVE_NO_SNAP: 1, MOVE_GUARD_EDGES: 2, MOVE_DROP_THROUGH: 4, MOVE_FLY: 8,
  ON_GROUND: 1, ON_STEEP: 2, ON_WALL: 4, ON_CEILING: 8, CRUSHED: 16,
  ROLE_POINT: 0, ROLE_STILL: 1, ROLE_MOVING: 2, ROLE_TRIGGER: 3, ROLE_LIQUID: 4,
} as const;
