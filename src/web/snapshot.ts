import type { Collider } from "./collider.js";
import { COLLI } from "./layout.js";
import { type Address, alive, allocate, check, native, result, words } from "./native.js";
import type { World } from "./world.js";

/** A world's colliders at one moment, for a rollback. It keeps their geometry alive. */
export class Snapshot {
  readonly #world: World;
  #colliders: readonly Collider[] = [];
  #block: Address = allocate(1, "World.save");
  #capacity = 1;

  /** @internal */
  constructor(world: World) {
    this.#world = world;
    world.members.add(this);
  }

  /** @internal */
  take(world: World): this {
    check(world === this.#world ? 0 : COLLI.ERROR_OTHER_WORLD, "World.save");
    const block = alive(this.#block, "snapshot");
    const status = native.colli_world_save(world.handle, block, this.#capacity, result);
    if (status === COLLI.ERROR_CAPACITY) {
      const capacity = words[result >> 2] + (words[result >> 2] >> 2);
      const larger = allocate(capacity, "World.save");
      native.free(this.#block);
      [this.#block, this.#capacity] = [larger, capacity];
      return this.take(world);
    }
    check(status, "World.save");
    this.#keep(world.colliders.list());
    return this;
  }

  /** @internal */
  giveBack(world: World): void {
    check(native.colli_world_restore(world.handle, alive(this.#block, "snapshot"), this.#capacity),
      "World.restore");
    world.colliders.replaceBy(this.#colliders);
  }

  /** Frees it. Disposing of its world does so too. */
  dispose(): void {
    this.remove();
  }

  /** @internal */
  remove(): void {
    native.free(this.#block);
    this.#block = 0;
    this.#keep([]);
    this.#world.members.delete(this);
  }

  #keep(colliders: readonly Collider[]): void {
    if (colliders === this.#colliders) return;
    for (const collider of colliders) collider.geometry?.hold();
    for (const collider of this.#colliders) collider.geometry?.release();
    this.#colliders = colliders;
  }
}
