import { Collider, type Placement, writePlacement } from "./collider.js";
import { COLLI, layout } from "./layout.js";
import {
  type Address, alive, allocate, type Bytes, bytes, check, checkKey, clear, floats, native, readText, result,
  viewOf, words,
} from "./native.js";
import type { Hit } from "./query.js";
import { type Quat, type Vec3, Vector, writeRotation, writeVector } from "./vector.js";
import type { World } from "./world.js";

/** Places the whole scene. Its scale is the same on all axes. */
export interface SceneOptions extends Placement {
  /** Of the colliders that block; default 1. */
  layers?: number;
  /** Of triggers and liquids; default 1. */
  triggerLayers?: number;
  /** Its colliders get this key, each with an index from 0 up. See `ColliderOptions.key`. */
  key?: number;
}

const ROLES = {
  [COLLI.ROLE_POINT]: "point",
  [COLLI.ROLE_STILL]: "still",
  [COLLI.ROLE_MOVING]: "moving",
  [COLLI.ROLE_TRIGGER]: "trigger",
  [COLLI.ROLE_LIQUID]: "liquid",
} as const;

export type Role = "point" | "still" | "moving" | "trigger" | "liquid";

const fields = layout.scene_object;
const object = allocate(fields.sizeof);
const placement = object + fields.placement;
const settings = allocate(layout.scene_options.sizeof);
const contact = allocate(layout.hit.sizeof);

/** A node of a model, or an entity of a map. It is the `data` of each of its colliders. */
export class SceneObject {
  /** A node's name, or an entity's `targetname`; may be empty. */
  readonly name: string;
  /** Its `classname`; may be empty. */
  readonly className: string;
  readonly role: Role;
  /** An entity's keys, or a node's extras. */
  readonly keys: ReadonlyMap<string, string>;
  /** Where the designer put it. */
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly colliders: readonly Collider[];
  readonly #scene: Scene;
  readonly #index: number;

  /** @internal */
  constructor(world: World, scene: Scene, index: number) {
    const word = (offset: number): number => words[(object + offset) >> 2];
    this.#scene = scene;
    this.#index = index;
    check(native.colli_scene_get(scene.handle, index, object), "World.addScene");
    this.name = readText(word(fields.name));
    this.className = readText(word(fields.class_name));
    this.role = ROLES[word(fields.role) as keyof typeof ROLES];
    this.position = new Vector().read(placement + layout.transform.position);
    const [x, y, z, w] = floats.subarray((placement + layout.transform.rotation) >> 2);
    this.rotation = { x, y, z, w: x || y || z ? w : 1 };
    this.colliders = Array.from({ length: word(fields.id_count) },
      (_, i) => new Collider(world, word(fields.ids) + 8 * i, this));

    const keys = new Map<string, string>();
    for (let nth = 0, key; (key = native.colli_scene_key(scene.handle, index, nth)); nth++)
      keys.set(readText(key), readText(native.colli_scene_text(scene.handle, index, key)));
    this.keys = keys;
  }

  /** As `Collider.move`, for all its colliders. Without a rotation it has the designer's. */
  move(position: Vec3, rotation?: Quat): void {
    check(native.colli_scene_get(this.#scene.handle, this.#index, object), "SceneObject.move");
    writeVector(placement + layout.transform.position, position, "position");
    if (rotation) writeRotation(placement + layout.transform.rotation, rotation);
    check(native.colli_scene_move(this.#scene.handle, this.#index, placement), "SceneObject.move");
  }
}

/** A baked level in a world. */
export class Scene {
  /** The first is the level itself. */
  readonly objects: readonly SceneObject[];
  readonly #world: World;
  readonly #copy: Address;
  readonly #materials = new Map<Address, string>();
  #address: Address = 0;

  /** @internal */
  constructor(world: World, file: Bytes, options: SceneOptions) {
    const call = "World.addScene";
    const source = viewOf(file, call);
    clear(settings, layout.scene_options.sizeof);
    writePlacement(settings + layout.scene_options.placement, options);
    words[(settings + layout.scene_options.layers) >> 2] = options.layers ?? 0;
    words[(settings + layout.scene_options.trigger_layers) >> 2] = options.triggerLayers ?? 0;
    words[(settings + layout.scene_options.key) >> 2] = checkKey(options.key);

    this.#world = world;
    this.#copy = allocate(source.length, call);
    bytes.set(source, this.#copy);
    try {
      check(native.colli_scene_load(this.#copy, source.length, 0, result), call);
      this.#address = words[result >> 2];
      const length = check(native.colli_scene_add(this.#address, world.handle, settings, 0, 0), call);
      this.objects = Array.from({ length }, (_, index) => new SceneObject(world, this, index));
    } catch (error) {
      this.#free();
      throw error;
    }
    world.members.add(this);
  }

  /** @internal */
  get handle(): Address {
    return alive(this.#address, "scene");
  }

  /** The name of the material or texture that was hit. Null if that is not of this scene. */
  materialOf({ collider, part, material, surfaceNormal }: Hit): string | null {
    words[(contact + layout.hit.collider) >> 2] = collider?.low ?? 0;
    words[((contact + layout.hit.collider) >> 2) + 1] = collider?.high ?? 0;
    words[(contact + layout.hit.part) >> 2] = part;
    words[(contact + layout.hit.material) >> 2] = material;
    writeVector(contact + layout.hit.surface_normal, surfaceNormal, "surfaceNormal");
    const name = native.colli_scene_material(this.handle, contact);
    if (name && !this.#materials.has(name)) this.#materials.set(name, readText(name));
    return this.#materials.get(name) ?? null;
  }

  /** Takes it out of its world, and frees it. */
  remove(): void {
    alive(this.#address, "scene");
    this.#free();
    for (const { colliders } of this.objects)
      for (const collider of colliders) this.#world.colliders.delete(collider);
    this.#world.members.delete(this);
  }

  #free(): void {
    native.colli_scene_destroy(this.#address);
    native.free(this.#copy);
    this.#address = 0;
  }
}
