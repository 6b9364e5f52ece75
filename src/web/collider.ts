import type { Geometry } from "./geometry.js";
import { layout } from "./layout.js";
import { type Address, allocate, check, floats, native, words } from "./native.js";
import { type Quat, type Vec3, writeRotation, writeVector } from "./vector.js";
import type { World } from "./world.js";

export interface Placement {
  position?: Vec3;
  rotation?: Quat;
  scale?: Vec3;
}

/** @internal Leaves what is not given as it is. */
export function writePlacement(at: Address, { position, rotation, scale }: Placement): void {
  if (position) writeVector(at + layout.transform.position, position, "position");
  if (rotation) writeRotation(at + layout.transform.rotation, rotation);
  if (scale) writeVector(at + layout.transform.scale, scale, "scale");
}

const scratch = allocate(layout.collider.sizeof);

/** A shape or geometry in a world. */
export class Collider {
  /** The caller's own, such as the object that is drawn for it. */
  data: unknown;
  /** @internal */ readonly id: bigint;
  /** @internal The id's halves, which can be read and compared without making a bigint. */
  readonly low: number;
  /** @internal */ readonly high: number;
  /** @internal */ geometry: Geometry | undefined;
  readonly #world: World;

  /** @internal */
  constructor(world: World, idAt: Address, data: unknown) {
    this.#world = world;
    this.data = data;
    this.low = words[idAt >> 2];
    this.high = words[(idAt >> 2) + 1];
    this.id = new BigUint64Array(floats.buffer, idAt, 1)[0];
    world.colliders.add(this);
  }

  /** Places it anew, and without a rotation keeps the one that it has. Characters on it are carried,
   * and those in its way are pushed, at their next move. */
  move(position: Vec3, rotation?: Quat): void {
    const placement = scratch + layout.collider.placement;
    check(native.colli_world_get(this.#world.handle, this.id, scratch), "Collider.move");
    writeVector(placement + layout.transform.position, position, "position");
    if (rotation) writeRotation(placement + layout.transform.rotation, rotation);
    check(native.colli_world_move(this.#world.handle, this.id, placement), "Collider.move");
  }

  remove(): void {
    check(native.colli_world_remove(this.#world.handle, this.id), "Collider.remove");
    this.#world.colliders.delete(this);
  }
}

/** @internal The colliders of a world, by their ids. */
export class Colliders {
  readonly #byHigh = new Map<number, Map<number, Collider>>();

  add(collider: Collider): void {
    const byLow = this.#byHigh.get(collider.high) ?? new Map<number, Collider>();
    this.#byHigh.set(collider.high, byLow.set(collider.low, collider));
  }

  delete(collider: Collider): void {
    const byLow = this.#byHigh.get(collider.high);
    if (byLow?.delete(collider.low)) collider.geometry?.release();
    if (!byLow?.size) this.#byHigh.delete(collider.high);
  }

  clear(): void {
    for (const byLow of this.#byHigh.values()) for (const collider of byLow.values()) this.delete(collider);
  }

  /** The one whose id lies at an address. */
  at(idAt: Address): Collider | null {
    return this.#byHigh.get(words[(idAt >> 2) + 1])?.get(words[idAt >> 2]) ?? null;
  }
}
