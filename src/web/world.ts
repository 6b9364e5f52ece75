import { Character, type CharacterOptions } from "./character.js";
import { Collider, Colliders, type Placement, writePlacement } from "./collider.js";
import { Geometry } from "./geometry.js";
import { COLLI, layout } from "./layout.js";
import {
  type Address, alive, allocate, type Bytes, check, checkKey, clear, expect, native, result, words,
} from "./native.js";
import { type Filter, type Hit, ReusedHit, ReusedHits, writeFilter } from "./query.js";
import { Scene, type SceneOptions } from "./scene.js";
import { Shape } from "./shape.js";
import {
  ReusedSlide, type Slide, slideEnd, type SlideOptions, slideResult, writeSlideOptions,
} from "./slide.js";
import { Snapshot } from "./snapshot.js";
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
  /** Your own whole number for it, which means the same in another process. States and motions name
   * colliders by key. */
  key?: number;
  /** Tells apart colliders that share a key. */
  keyIndex?: number;
  /** Becomes `Collider.data`. */
  data?: unknown;
}

const description = allocate(layout.collider.sizeof);
const [start, displacement] = [allocate(12), allocate(12)];
const sight = allocate(layout.filter.sizeof);
let capacity = 16;
let hits = allocate(capacity * layout.hit.sizeof);

/** Returns whether it had to make room for this many hits. */
function growHits(count: number, call: string): boolean {
  if (check(count, call) <= capacity) return false;
  const larger = allocate(2 * count * layout.hit.sizeof, call);
  native.free(hits);
  [hits, capacity] = [larger, 2 * count];
  return true;
}

/** Colliders and characters. Nothing is stepped: a change shows in the next query. */
export class World {
  /** @internal */ readonly colliders = new Colliders();
  /** @internal What must go before the world does. */
  readonly members = new Set<{ remove(): void }>();
  #address: Address;
  readonly #hit = new ReusedHit();
  readonly #overlaps = new ReusedHits();
  readonly #rayHits = new ReusedHits();
  readonly #slide = new ReusedSlide();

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
    words[(description + fields.key) >> 2] = checkKey(options.key);
    words[(description + fields.key_index) >> 2] = checkKey(options.keyIndex, "keyIndex");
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

  /** The collider with a key, be it a solid character's or a scene's. */
  find(key: number, keyIndex = 0): Collider | null {
    check(native.colli_world_find_key(this.handle, checkKey(key), checkKey(keyIndex, "keyIndex"), result),
      "World.find");
    return this.colliders.at(result);
  }

  /** The first thing between `from` and `from + move`. */
  ray(from: Vec3, move: Vec3, filter?: Filter): Hit | null {
    const status = native.colli_world_ray(this.handle, writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeFilter(sight, this, filter), hits);
    return check(status, "World.ray") ? this.#hit.read(hits, this.colliders) : null;
  }

  /** The first thing that a moving shape meets. */
  sweep(shape: Shape, from: Vec3, move: Vec3, filter?: Filter): Hit | null {
    const status = native.colli_world_sweep(this.handle, Shape.write(shape), writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeFilter(sight, this, filter), hits);
    return check(status, "World.sweep") ? this.#hit.read(hits, this.colliders) : null;
  }

  /** The first hit of a ray on each collider, triggers too, the nearest first. The next call reuses the
   * list. */
  rayAll(from: Vec3, move: Vec3, filter?: Filter): readonly Hit[] {
    const count = native.colli_world_ray_all(this.handle, writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeFilter(sight, this, filter), hits, capacity);
    if (growHits(count, "World.rayAll")) return this.rayAll(from, move, filter);
    return this.#rayHits.read(hits, count, this.colliders);
  }

  /** All that a shape touches, triggers too, the deepest first. The next call reuses the list. */
  overlap(shape: Shape, position: Vec3, filter?: Filter): readonly Hit[] {
    const count = native.colli_world_overlap(this.handle, Shape.write(shape),
      writeVector(start, position, "position"), writeFilter(sight, this, filter), hits, capacity);
    if (growHits(count, "World.overlap")) return this.overlap(shape, position, filter);
    return this.#overlaps.read(hits, count, this.colliders);
  }

  /** What is closest to a shape, or with null to a point, if that is within `reach`. */
  closest(shape: Shape | null, position: Vec3, reach: number, filter?: Filter): Hit | null {
    const status = native.colli_world_closest(this.handle, shape === null ? 0 : Shape.write(shape),
      writeVector(start, position, "position"), reach, writeFilter(sight, this, filter), hits);
    return check(status, "World.closest") ? this.#hit.read(hits, this.colliders) : null;
  }

  /** Moves a shape that is no character, and slides or bounces it along what it meets. Null if the shape
   * is inside something, with no way out. */
  slide(shape: Shape, from: Vec3, move: Vec3, options?: SlideOptions): Slide | null {
    const status = native.colli_world_slide(this.handle, Shape.write(shape), writeVector(start, from, "from"),
      writeVector(displacement, move, "move"), writeSlideOptions(this, options), slideEnd, slideResult);
    if (status === COLLI.ERROR_NO_ROOM) return null;
    check(status, "World.slide");
    return this.#slide.read(this.colliders);
  }

  /** Names the present, for `SlideOptions.since`. */
  get moment(): number {
    return native.colli_world_moment(this.handle);
  }

  /** Saves all colliders, for a rollback. Pass an earlier snapshot to use its memory again. */
  save(into?: Snapshot): Snapshot {
    void this.handle; // It throws once the world is disposed of.
    expect(!into || into instanceof Snapshot, "a Snapshot to save into");
    return (into ?? new Snapshot(this)).take(this);
  }

  /** Returns to a snapshot. Removed colliders come back, and later ones go. First remove the characters
   * that were added since, and afterwards restore the others. No scene that it holds may have been
   * removed. */
  restore(snapshot: Snapshot): void {
    expect(snapshot instanceof Snapshot, "a Snapshot from World.save");
    snapshot.giveBack(this);
  }

  /** Frees it with all that is in it. Geometry stays until it is disposed of too. */
  dispose(): void {
    for (const member of this.members) member.remove();
    native.colli_world_destroy(this.#address);
    this.#address = 0;
    this.colliders.replaceBy([]);
  }
}
