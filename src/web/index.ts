export type { Character, CharacterOptions } from "./character.js";
export type { Collider, Placement } from "./collider.js";
export { Geometry, type MeshOptions } from "./geometry.js";
export { type Bytes, ColliError } from "./native.js";
export type { Filter, Hit } from "./query.js";
export type { Role, Scene, SceneObject, SceneOptions } from "./scene.js";
export { Shape } from "./shape.js";
export type { Quat, Vec3 } from "./vector.js";
export { type ColliderOptions, World } from "./world.js";
