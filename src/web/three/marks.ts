// What a designer says of an object by its name, as `colli bake` reads it.
import { type Mesh, type Object3D, PropertyBinding } from "three";

export interface Marks {
  /** Without its marks. */
  name: string;
  /** `-nocol`: its meshes do not collide. */
  isHollow: boolean;
  /** `-noimp`: nothing at or below it collides. */
  isLeftOut: boolean;
  /** `-colonly`: it collides in place of the object with its name. */
  isStandIn: boolean;
  /** `-trigger`, or a liquid. */
  isTrigger: boolean;
  isLiquid: boolean;
  isMoving: boolean;
}

const GODOT_MARKS = "col|convcol|colonly|convcolonly|noimp|rigid|navmesh|occonly";
const OWN_MARKS = "still|moving|trigger|water|slime|lava|nocol|boxes";
const LAST_MARK = new RegExp(`(?:[-_$](${GODOT_MARKS})|-(${OWN_MARKS}))(?=[\\d_ .]*$)`, "i");
const UNREAL_MARK = /^U(?:CX|BX|SP|CP)_(.*?)(?:_\d+)?$/i;

export const isGltfNode = (object: Object3D): boolean => typeof object.userData.name === "string";

/** GLTFLoader turns a node with several materials into a group, with a mesh for each. */
export function isGltfPrimitive(object: Object3D): boolean {
  const { parent, position } = object;
  return (object as Mesh).isMesh && !isGltfNode(object) && parent?.type === "Group" && isGltfNode(parent) &&
    position.lengthSq() === 0;
}

/** GLTFLoader drops the dots from a node's name, may add a number, and keeps the original in
 * `userData`. That is the name, unless the game has renamed the node. */
function nameOf(object: Object3D): string {
  if (!isGltfNode(object)) return isGltfPrimitive(object) ? "" : object.name;
  const loaded = PropertyBinding.sanitizeNodeName(object.userData.name);
  const isRenamed = object.name !== loaded && object.name.replace(/_\d+$/, "") !== loaded;
  return isRenamed ? object.name : object.userData.name;
}

export function marksOf(object: Object3D): Marks {
  let name = nameOf(object);
  const words = [String(object.userData.colli_role).toLowerCase()];
  for (let found; (found = LAST_MARK.exec(name)); name = name.replace(LAST_MARK, ""))
    words.push((found[1] ?? found[2]).toLowerCase());
  const has = (...wanted: string[]): boolean => wanted.some((word) => words.includes(word));
  const isLiquid = has("water", "slime", "lava");
  return {
    name: name.replace(UNREAL_MARK, "$1"),
    isHollow: has("nocol", "navmesh", "occonly"),
    isLeftOut: has("noimp"),
    isStandIn: has("colonly", "convcolonly") || UNREAL_MARK.test(name),
    isTrigger: has("trigger") || isLiquid,
    isLiquid,
    isMoving: has("moving", "rigid"),
  };
}
