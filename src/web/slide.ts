// What goes into `World.slide`, and what comes out of it.
import type { Colliders } from "./collider.js";
import { COLLI, layout } from "./layout.js";
import { type Address, allocate, clear, floats, words } from "./native.js";
import { type Filter, type Hit, ReusedHits, writeFilter } from "./query.js";
import { type Vec3, Vector, writeVector } from "./vector.js";
import type { World } from "./world.js";

export interface SlideOptions {
  filter?: Filter;
  /** It comes back clipped, or bounced, in the result. */
  velocity?: Vec3;
  /** The gap that the shape keeps; default a 60th of its smallest half size. */
  skin?: number;
  /** Stop at the first contact. */
  stop?: boolean;
  /** The share of its speed into a surface that the shape gets back, up to 1. */
  restitution?: number;
  friction?: number;
  /** A slower `velocity` into a surface does not bounce; the default depends on the shape's size. */
  restSpeed?: number;
  /** To meet moving colliders, give `world.moment` as it was after the shape's last slide. */
  since?: number;
  /** The seconds since then. */
  dt?: number;
}

/** The next slide fills this object again: copy what you keep. */
export interface Slide {
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** How far the shape was first moved, to get out of something that it started in. */
  readonly push: Vec3;
  /** What it pushed against, in the order met. */
  readonly contacts: readonly Hit[];
}

const [given, found] = [layout.slide_options, layout.slide_result];
const settings = allocate(given.sizeof);
/** @internal */
export const [slideEnd, slideResult] = [allocate(12), allocate(found.sizeof)];

/** @internal */
export function writeSlideOptions(world: World, options: SlideOptions | undefined): Address {
  if (!options) return 0;
  clear(settings, given.sizeof);
  writeFilter(settings + given.filter, world, options.filter);
  if (options.velocity) writeVector(settings + given.velocity, options.velocity, "velocity");
  if (options.stop) words[(settings + given.flags) >> 2] = COLLI.SLIDE_STOP;
  // `?? 0` would put each fraction on the heap.
  if (options.since) words[(settings + given.since) >> 2] = options.since;
  if (options.skin !== undefined) floats[(settings + given.skin) >> 2] = options.skin;
  if (options.dt !== undefined) floats[(settings + given.dt) >> 2] = options.dt;
  if (options.restitution !== undefined) floats[(settings + given.restitution) >> 2] = options.restitution;
  if (options.friction !== undefined) floats[(settings + given.friction) >> 2] = options.friction;
  if (options.restSpeed !== undefined) floats[(settings + given.rest_speed) >> 2] = options.restSpeed;
  return settings;
}

/** @internal */
export class ReusedSlide implements Slide {
  readonly position = new Vector();
  readonly velocity = new Vector();
  readonly push = new Vector();
  contacts: readonly Hit[] = [];
  readonly #hits = new ReusedHits();

  read(colliders: Colliders): this {
    this.position.read(slideEnd);
    this.velocity.read(slideResult + found.velocity);
    this.push.read(slideResult + found.push);
    const count = words[(slideResult + found.contact_count) >> 2];
    this.contacts = this.#hits.read(slideResult + found.contacts, count, colliders);
    return this;
  }
}
