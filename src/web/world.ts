import { Character, type CharacterOptions } from "./character.js";
import { Collider, Colliders, type Placement, writePlacement } from "./collider.js";
import { Geometry } from "./geometry.js";
import { COLLI, layout } from "./layout.js";
import { type Address, alive, allocate, type Bytes, check, clear, native, result, words } from "./native.js";
import { type Filter, type Hit, ReusedHit, ReusedLists, writeFilter } from "./query.js";
import { Scene, type SceneOptions } from "./scene.js";
import { Shape } from "./shape.js";
import { type Vec3, writeVector } from "./vector.js";

export interface ColliderOptions extends Placement {
  /** It is reported, and blocks nothing. */
  trigger?: boolean;
  /** It blocks only what comes from its own +Y side. */
  oneWay?: boolean;
  /** A bit for each layer that it is on; default 1. */
  layers?: number;
  /** For a shape; geometry has its own. */
  material?: number;
  /** Becomes `Collider.data`. */
  data?: unknown;
}

const description = allocate(layout.collider.sizeof);
const [start, displacement] = [allocate(12), allocate(12)];
const sight = allocate(layout.filter.sizeof);
let capacity = 16;
let hits = allocate(capacity * layout.hit.sizeof);

/** Colliders and characters. Nothing is stepped: a change shows in the next query. */
export class World {
  /** @internal */ readonly colliders = new Colliders();
  /** @internal What must go before the world does. */
  readonly members = new Set<{ remove(): void }>();
  #address: Address;
  readonly #hit = new ReusedHit();
  readonly #overlaps: ReusedHit[] = [];
  readonly #lists = new ReusedLists<Hit>();

  constructor() {
    check(native.colli_world_create(0, 0, result), "new World");
    this.#address = words[result >> 2];
  }

  /** @internal */
  get handle(): Address {
    return alive(this.#address, "world");
  }

  add(body: Shape | Geometry, options: ColliderOptions = {}): Collider {
    const fields = layout.collider;
    clear(description, fields.sizeof);
    if (body instanceof Geometry) words[(description + fields.geometry) >> 2] = body.handle;
    else Shape.write(body, description + fields.shape);
    writePlacement(description + fields.placement, options);
    words[(description + fields.layers) >> 2] = options.layers ?? 0;
    words[(description + fields.material) >> 2] = options.material ?? 0;
    words[(description + fields.flags) >> 2] =
      (options.trigger ? COLLI.COLLIDER_TRIGGER : 0) | (options.oneWay ? COLLI.COLLIDER_ONE_WAY : 0);
    check(native.colli_world_add(this.handle, description, result), "World.add");

    const collider = new Collider(this, result, options.data);
    if (body instanceof Geometry) (collider.geometry = body).hold();
    return collider;
  }

  /** `position` is the centre of the shape. */
  addCharacter(shape: Shape, position: Vec3, options: CharacterOptions = {}): Character {
    return new Character(this, shape, position, options);
  }

  /** Adds a whole level, from the bytes that `colli bake --scene` writes. */
  addScene(file: Bytes, options: SceneOptions = {}): Scene {
    return new Scene(this, file, options);
  }

  /** The first thing between `from` and `from + move`. */
  ray(from: Vec3, move: Vec3, filter?: Filter): Hit | null {
    const status = native.colli_world_ray(this.handle, writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeFilter(sight, filter), hits);
    return check(status, "World.ray") ? this.#hit.read(hits, this.colliders) : null;
  }

  /** The first thing that a moving shape meets. */
  sweep(shape: Shape, from: Vec3, move: Vec3, filter?: Filter): Hit | null {
    const status = native.colli_world_sweep(this.handle, Shape.write(shape), writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeFilter(sight, filter), hits);
    return check(status, "World.sweep") ? this.#hit.read(hits, this.colliders) : null;
  }

  /** All that a shape touches, triggers too, the deepest first. The next call reuses the list. */
  overlap(shape: Shape, position: Vec3, filter?: Filter): readonly Hit[] {
    const count = check(native.colli_world_overlap(this.handle, Shape.write(shape),
      writeVector(start, position, "position"), writeFilter(sight, filter), hits, capacity), "World.overlap");
    if (count > capacity) {
      const larger = allocate(2 * count * layout.hit.sizeof, "World.overlap");
      native.free(hits);
      [hits, capacity] = [larger, 2 * count];
      return this.overlap(shape, position, filter);
    }
    const list = this.#lists.of(count);
    for (let i = 0; i < count; i++)
      list[i] = (this.#overlaps[i] ??= new ReusedHit()).read(hits + i * layout.hit.sizeof, this.colliders);
    return list;
  }

  /** Frees it with all that is in it. Geometry stays until it is disposed of too. */
  dispose(): void {
    for (const member of this.members) member.remove();
    native.colli_world_destroy(this.#address);
    this.#address = 0;
    this.colliders.clear();
  }
}
