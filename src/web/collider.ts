import type { Geometry } from "./geometry.js";
import { COLLI, layout } from "./layout.js";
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

  /** False once it has been removed, or a snapshot from before it has been restored. */
  get exists(): boolean {
    return this.#world.colliders.has(this);
  }

  /** Places it anew, and without a rotation keeps the one that it has. Characters on it are carried,
   * and those in its way are pushed, at their next move. A leap of over four times its size pushes
   * nobody. */
  move(position: Vec3, rotation?: Quat): void {
    this.#place(position, rotation, 0, "Collider.move");
  }

  /** As `move`, but it meets all characters on its way, however far it goes. */
  moveContinuously(position: Vec3, rotation?: Quat): void {
    this.#place(position, rotation, COLLI.PLACE_CONTINUOUS, "Collider.moveContinuously");
  }

  /** As `move`, but it carries and pushes nobody. */
  teleport(position: Vec3, rotation?: Quat): void {
    this.#place(position, rotation, COLLI.PLACE_TELEPORT, "Collider.teleport");
  }

  remove(): void {
    const world = this.#world.handle;
    check(this.exists ? native.colli_world_remove(world, this.id) : COLLI.ERROR_STALE_ID, "Collider.remove");
    this.#world.colliders.delete(this);
  }

  #place(position: Vec3, rotation: Quat | undefined, flags: number, call: string): void {
    const world = this.#world.handle, placement = scratch + layout.collider.placement;
    // After a rollback, another collider may have been given the same id.
    check(this.exists ? native.colli_world_get(world, this.id, scratch) : COLLI.ERROR_STALE_ID, call);
    writeVector(placement + layout.transform.position, position, "position");
    if (rotation) writeRotation(placement + layout.transform.rotation, rotation);
    check(native.colli_world_place(world, this.id, placement, flags), call);
  }
}

/** @internal The colliders of a world, by their ids. */
export class Colliders {
  readonly #byHigh = new Map<number, Map<number, Collider>>();
  #list: readonly Collider[] | undefined;

  add(collider: Collider): void {
    const byLow = this.#byHigh.get(collider.high) ?? new Map<number, Collider>();
    this.#byHigh.set(collider.high, byLow.set(collider.low, collider));
    this.#list = undefined;
  }

  has(collider: Collider): boolean {
    return this.#byHigh.get(collider.high)?.get(collider.low) === collider;
  }

  delete(collider: Collider): void {
    if (!this.has(collider)) return;
    const byLow = this.#byHigh.get(collider.high);
    byLow?.delete(collider.low);
    if (!byLow?.size) this.#byHigh.delete(collider.high);
    collider.geometry?.release();
    this.#list = undefined;
  }

  /** It is the very same array until a collider comes or goes. */
  list(): readonly Collider[] {
    return this.#list ?? this.#makeList();
  }

  /** Somebody else must hold the geometry of the new ones meanwhile. */
  replaceBy(list: readonly Collider[]): void {
    if (list === this.#list) return;
    for (const collider of this.list()) this.delete(collider);
    for (const collider of list) {
      this.add(collider);
      collider.geometry?.hold();
    }
    this.#list = list;
  }

  #makeList(): readonly Collider[] {
    return (this.#list = [...this.#byHigh.values()].flatMap((byLow) => [...byLow.values()]));
  }

  /** The one whose id lies at an address. */
  at(idAt: Address): Collider | null {
    return this.#byHigh.get(words[(idAt >> 2) + 1])?.get(words[idAt >> 2]) ?? null;
  }
}
