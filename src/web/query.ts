// What goes into a query and what comes out of it.
import type { Collider, Colliders } from "./collider.js";
import { COLLI, layout } from "./layout.js";
import { type Address, clear, expect, floats, words } from "./native.js";
import { type Vec3, Vector } from "./vector.js";
import type { World } from "./world.js";

/** What a query or a character sees. By default, all that blocks. */
export interface Filter {
  /** A collider to pass through. */
  ignore?: Collider | null;
  /** Only colliders on one of these layers, a bit each. Zero is all. */
  layers?: number;
  /** Passes through parts whose material has one of these bits. */
  skipMaterials?: number;
  /** A ray or a sweep stops at triggers too. */
  triggers?: boolean;
  /** Any hit will do, not only the nearest: for lines of sight. */
  any?: boolean;
}

/** @internal */
export function writeFilter(at: Address, world: World, filter: Filter | undefined): Address {
  if (!filter) return 0;
  const fields = layout.filter;
  clear(at, fields.sizeof);
  expect(!filter.ignore || "low" in filter.ignore, "a Collider to ignore, such as a character's body");
  // A collider that is not in this world may share its id with one that is.
  if (filter.ignore && world.colliders.has(filter.ignore)) {
    words[(at + fields.ignore) >> 2] = filter.ignore.low;
    words[((at + fields.ignore) >> 2) + 1] = filter.ignore.high;
  }
  words[(at + fields.layers) >> 2] = filter.layers ?? 0;
  words[(at + fields.skip_materials) >> 2] = filter.skipMaterials ?? 0;
  words[(at + fields.flags) >> 2] =
    (filter.triggers ? COLLI.FILTER_TRIGGERS : 0) | (filter.any ? COLLI.FILTER_ANY : 0);
  return at;
}

/** A contact. The object is filled again by the next call that gives one: copy what you keep. */
export interface Hit {
  /** Null only if it has been removed since. */
  readonly collider: Collider | null;
  /** The part of the displacement that was made before contact. */
  readonly fraction: number;
  /** The gap that is left; minus the depth when inside. */
  readonly distance: number;
  /** The query started inside. It leaves by moving `-distance` along `normal`. */
  readonly inside: boolean;
  readonly point: Vec3;
  /** Of the contact: slide on this. */
  readonly normal: Vec3;
  /** Of the face that was hit, also at its edges. */
  readonly surfaceNormal: Vec3;
  /** The triangle, box or brush. */
  readonly part: number;
  readonly material: number;
  /** In `Voxels`. */
  readonly cell: Vec3;
}

/** @internal */
export class ReusedHit implements Hit {
  collider: Collider | null = null;
  fraction = NaN;
  distance = NaN;
  inside = false;
  readonly point = new Vector();
  readonly normal = new Vector();
  readonly surfaceNormal = new Vector();
  part = 0;
  material = 0;
  readonly cell = { x: 0, y: 0, z: 0 };

  read(at: Address, colliders: Colliders): this {
    const fields = layout.hit;
    this.collider = colliders.at(at + fields.collider);
    this.fraction = floats[(at + fields.fraction) >> 2];
    this.distance = floats[(at + fields.distance) >> 2];
    this.inside = (words[(at + fields.flags) >> 2] & COLLI.HIT_INSIDE) !== 0;
    this.point.read(at + fields.point);
    this.normal.read(at + fields.normal);
    this.surfaceNormal.read(at + fields.surface_normal);
    this.part = words[(at + fields.part) >> 2];
    this.material = words[(at + fields.material) >> 2] >>> 0;
    this.cell.x = words[(at + fields.cell) >> 2];
    this.cell.y = words[((at + fields.cell) >> 2) + 1];
    this.cell.z = words[((at + fields.cell) >> 2) + 2];
    return this;
  }
}

/** @internal An array for each short length, since one that shrinks and grows makes garbage. */
export class ReusedLists<Item> {
  static readonly LONGEST = 64;
  readonly #lists: Item[][] = [];

  of(length: number): Item[] {
    if (length > ReusedLists.LONGEST) return new Array<Item>(length);
    return (this.#lists[length] ??= new Array<Item>(length));
  }
}

/** @internal */
export class ReusedHits {
  readonly #hits: ReusedHit[] = [];
  readonly #lists = new ReusedLists<Hit>();

  read(first: Address, count: number, colliders: Colliders): Hit[] {
    const list = this.#lists.of(count);
    for (let i = 0; i < count; i++)
      list[i] = (this.#hits[i] ??= new ReusedHit()).read(first + i * layout.hit.sizeof, colliders);
    return list;
  }
}
