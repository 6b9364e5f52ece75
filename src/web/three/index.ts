// The entry colli/three, which makes a three.js scene solid.
import { BoxGeometry, type LOD, Matrix4, Mesh, type Object3D, Quaternion, Vector3 } from "three";

import { type Collider, ColliError, Geometry, type Hit, type World } from "../index.js";
import { COLLI } from "../layout.js";
import { isGltfNode, isGltfPrimitive, type Marks, marksOf } from "./marks.js";
import { copiesOf, type Copy, cornersOf, isRigid, worldMatrixOf } from "./triangles.js";

export interface ObjectOptions {
  /** Of the colliders that block; default 1. */
  layers?: number;
  /** Of triggers and liquids; default 1. */
  triggerLayers?: number;
  /** Triangles block only from their fronts. */
  oneWay?: boolean;
}

/** What an object hands down to those below it. */
type Role = Pick<Marks, "isHollow" | "isTrigger" | "isMoving"> & { owner: Object3D };

interface Part extends Copy {
  collider: Collider;
  owner: Object3D;
  /** From the collider's own space to the mesh's. */
  offset: Matrix4;
}

/** Of a matrix's largest factor: a shear that is less than this is rounding. */
const MAX_SHEAR = 1e-6;

const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const matrix = new Matrix4();
const isMesh = (object: Object3D): object is Mesh => (object as Mesh).isMesh === true;
const parts = new WeakMap<Collider, Part>();

/** Splits a matrix into `position`, `rotation` and `scale`. False if it shears or flattens. */
function split(placed: Matrix4): boolean {
  placed.decompose(position, rotation, scale);
  const [again, tolerance] = [matrix.compose(position, rotation, scale).elements, MAX_SHEAR * scale.length()];
  return placed.determinant() !== 0 &&
    placed.elements.every((value, i) => Math.abs(value - again[i]) <= tolerance);
}

/** An empty is a box that reaches 1 each way, as Blender draws it. The box follows the empty, but is
 * not among its children. */
function boxFor(empty: Object3D): Mesh {
  const box = Object.assign(new Mesh(new BoxGeometry(2, 2, 2)), { parent: empty });
  box.updateMatrixWorld();
  return box;
}

/** Hangs each stand-in from the object with its name, and returns those objects. Of several, it takes
 * its parent, or else a sibling, or else the first. */
function attachStandIns(marks: Map<Object3D, Marks>): Set<Object3D> {
  const [named, replaced] = [new Map<string, Object3D[]>(), new Set<Object3D>()];
  for (const [object, { name, isStandIn }] of marks)
    if (name && !isStandIn) named.set(name, named.get(name) ?? []).get(name)?.push(object);
  for (const [standIn, { name, isStandIn }] of marks) {
    const alike = (isStandIn && named.get(name)) || [];
    const original = alike.find((object) => object === standIn.parent) ??
      alike.find((object) => object.parent === standIn.parent) ?? alike[0];
    if (original && !standIn.getObjectById(original.id)) replaced.add(original.attach(standIn));
  }
  return replaced;
}

function roleOf(object: Object3D, own: Marks, above: Role, replaced: Set<Object3D>): Role {
  const standsIn = own.isStandIn && replaced.has(object.parent as Object3D);
  const isPart = isGltfPrimitive(object) || standsIn || above.isTrigger || above.isMoving;
  const isOwnObject = own.isStandIn || (isGltfNode(object) && !/LOD\d+$/.test(own.name));
  return {
    isHollow: own.isHollow || replaced.has(object) || (above.isHollow && !isOwnObject),
    isTrigger: own.isTrigger || (above.isTrigger && !own.isMoving),
    isMoving: own.isMoving || above.isMoving,
    owner: isPart && !own.isTrigger && !own.isMoving ? above.owner : object,
  };
}

/** The colliders of an `Object3D` and of all below it: one for each mesh or instance. */
export class ObjectColliders {
  readonly colliders: Collider[] = [];
  readonly #moving: Part[] = [];

  /** @internal */
  constructor(world: World, root: Object3D, options: ObjectOptions) {
    const marks = new Map<Object3D, Marks>();
    root.traverse((object) => marks.set(object, marksOf(object)));
    const replaced = attachStandIns(marks);
    root.updateWorldMatrix(true, false);
    root.updateMatrixWorld(true);
    const geometries = new Map<unknown, Geometry>();

    const visit = (object: Object3D, above: Role): void => {
      const own = marks.get(object) as Marks;
      if (own.isLeftOut) return;
      const role = roleOf(object, own, above, replaced);
      const isEmpty = (own.isTrigger || own.isStandIn) && !object.getObjectByProperty("isMesh", true);
      const mesh = isEmpty ? boxFor(object) : object;
      if (isMesh(mesh) && !role.isHollow)
        for (const copy of copiesOf(mesh)) this.#add(world, copy, role, options, geometries);
      const coarser = (object as LOD).levels?.slice(1).map((level) => level.object);
      for (const child of object.children) if (!coarser?.includes(child)) visit(child, role);
    };
    try {
      visit(root, { isHollow: false, isTrigger: false, isMoving: false, owner: root });
    } catch (error) {
      this.remove();
      throw error;
    } finally {
      for (const geometry of geometries.values()) geometry.dispose();
    }
    for (const [object, own] of marks)
      if (own.isStandIn || (own.isTrigger && !own.isLiquid)) object.visible = false;
  }

  /** Moves the colliders of `-moving` objects to where those are now. Call it before the characters
   * move. A change of scale or shape is not followed. */
  update(): void {
    for (let i = 0; i < this.#moving.length; i++) {
      const part = this.#moving[i];
      if (!part.collider.exists) continue;
      part.mesh.updateWorldMatrix(true, false);
      worldMatrixOf(part, matrix).multiply(part.offset).decompose(position, rotation, scale);
      part.collider.move(position, rotation);
    }
  }

  /** Takes them out of their world. */
  remove(): void {
    for (const collider of this.colliders.splice(0)) if (collider.exists) collider.remove();
    this.#moving.length = 0;
  }

  #add(world: World, copy: Copy, role: Role, options: ObjectOptions,
    geometries: Map<unknown, Geometry>): void {
    const placed = worldMatrixOf(copy);
    if (copy.count < 3 || placed.elements.slice(0, 12).every((value) => value === 0)) return;
    const isShared = split(placed) && isRigid(copy.mesh);
    const offset = new Matrix4();
    if (!isShared) {
      // What a placement cannot do is done to the vertices.
      if (placed.determinant()) offset.copy(placed).invert().multiply(matrix.makeTranslation(position));
      placed.setPosition(0, 0, 0);
      rotation.identity();
      scale.setScalar(1);
    }
    const key = isShared ? `${copy.mesh.geometry.id} ${copy.start} ${copy.count}` : copy;
    try {
      const geometry = geometries.get(key) ??
        Geometry.mesh(cornersOf(copy, isShared ? undefined : placed), null, { oneWay: options.oneWay });
      geometries.set(key, geometry);
      const collider = world.add(geometry, { position, rotation, scale, trigger: role.isTrigger,
        layers: role.isTrigger ? options.triggerLayers : options.layers });
      const part = { ...copy, collider, owner: role.owner, offset };
      this.colliders.push(collider);
      parts.set(collider, part);
      if (role.isMoving) this.#moving.push(part);
    } catch (error) {
      if (!(error instanceof ColliError)) throw error;
      const { name, type } = role.owner;
      throw new ColliError(`addObject: '${name || type}': ${error.message}`, error.status);
    }
  }
}

/** Adds an object and all below it to a world, as they stand now. */
export function addObject(world: World, root: Object3D, options: ObjectOptions = {}): ObjectColliders {
  if (!root?.isObject3D)
    throw new ColliError("addObject: expected an Object3D, such as gltf.scene", COLLI.ERROR_KIND);
  return new ObjectColliders(world, root, options);
}

const partOf = (met: Hit | Collider | null | undefined): Part | undefined => {
  const collider = met && "collider" in met ? met.collider : met;
  return collider ? parts.get(collider) : undefined;
};

/** The object that a hit or a collider belongs to. For a part of a trigger or of a moving object, that
 * is the object with the mark. For a stand-in, it is the object that is drawn. */
export function objectOf(met: Hit | Collider | null | undefined): Object3D | undefined {
  return partOf(met)?.owner;
}

/** Its instance in an `InstancedMesh` or a `BatchedMesh`. */
export function instanceOf(met: Hit | Collider | null | undefined): number | undefined {
  return partOf(met)?.instance;
}
