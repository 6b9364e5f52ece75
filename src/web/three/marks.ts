// What a designer says of an object by its name, as `colli bake` reads it.
import type { Object3D } from "three";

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

/** GLTFLoader drops the dots from a node's name, and keeps the whole of it in `userData`. */
export const isGltfNode = (object: Object3D): boolean => typeof object.userData.name === "string";

export function marksOf(object: Object3D): Marks {
  let name: string = isGltfNode(object) ? object.userData.name : object.name;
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
