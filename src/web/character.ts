import { Collider, type Colliders } from "./collider.js";
import { COLLI, layout } from "./layout.js";
import { Motion } from "./motion.js";
import {
  type Address, alive, allocate, type Bytes, bytes, check, checkKey, clear, expect, floats, native,
  result, viewOf, words,
} from "./native.js";
import { type Filter, type Hit, ReusedHit, ReusedLists, writeFilter } from "./query.js";
import { Shape } from "./shape.js";
import { type Vec3, Vector, writeVector } from "./vector.js";
import type { World } from "./world.js";

/** The default lengths scale with the shape, so any unit works. */
export interface CharacterOptions {
  /** For `walk`; default 9.81. */
  gravity?: number;
  /** Default +Y. */
  up?: Vec3;
  /** The steepest ground, in radians above 0 and up to 1.5; default 45 degrees. */
  maxSlope?: number;
  /** The highest step; default a fifth of its height. */
  stepHeight?: number;
  /** The farthest drop that it follows; default the step. */
  snapDistance?: number;
  /** The gap that it keeps; default a 60th of its smallest half size. */
  skin?: number;
  /** With any of these bits it is solid: its `body` blocks others on those layers. */
  layers?: number;
  /** If it is solid, it pushes solid characters that have less; a whole number. */
  strength?: number;
  /** If it is solid, the key of its `body`. See `ColliderOptions.key`. */
  key?: number;
  /** Nothing moves it along this direction, which is at right angles to `up`: for a side-scroller. */
  planeNormal?: Vec3;
  /** It keeps its platform's velocity until it lands. */
  keepVelocity?: boolean;
  /** Its body turns as its platform does. */
  turnWithGround?: boolean;
  /** What blocks it, and which triggers it notices. */
  filter?: Filter;
  /** Becomes the `data` of its `body`. */
  data?: unknown;
}

/** Something that a character pushed against, stood on or was pushed by. */
export interface Contact extends Pick<Hit, "collider" | "part" | "material" | "normal"> {
  /** At which the two closed along the normal: for footsteps and damage. */
  readonly speed: number;
}

class ReusedContact implements Contact {
  collider: Collider | null = null;
  part = 0;
  material = 0;
  readonly normal = new Vector();
  speed = NaN;

  read(at: Address, colliders: Colliders): this {
    this.collider = colliders.at(at + layout.contact.collider);
    this.part = words[(at + layout.contact.part) >> 2];
    this.material = words[(at + layout.contact.material) >> 2] >>> 0;
    this.normal.read(at + layout.contact.normal);
    this.speed = floats[(at + layout.contact.speed) >> 2];
    return this;
  }
}

const report = layout.character_report;
const STATE_SIZE = layout.character_state.sizeof;
const settings = allocate(layout.character_options.sizeof);
const vector = allocate(12);
const state = allocate(STATE_SIZE);

/** To the library, zero is the default. */
const lengthOrOff = (length: number | undefined): number => (length === 0 ? COLLI.OFF : (length ?? 0));

function writeOptions(world: World, options: CharacterOptions): Address {
  const fields = layout.character_options;
  clear(settings, fields.sizeof);
  writeFilter(settings + fields.filter, world, options.filter);
  if (options.up) writeVector(settings + fields.up, options.up, "up");
  floats[(settings + fields.max_slope) >> 2] = options.maxSlope ?? 0;
  floats[(settings + fields.step_height) >> 2] = lengthOrOff(options.stepHeight);
  floats[(settings + fields.snap_distance) >> 2] = lengthOrOff(options.snapDistance);
  floats[(settings + fields.skin) >> 2] = options.skin ?? 0;
  words[(settings + fields.layers) >> 2] = options.layers ?? 0;
  words[(settings + fields.strength) >> 2] = options.strength ?? 0;
  words[(settings + fields.key) >> 2] = checkKey(options.key);
  if (options.planeNormal) writeVector(settings + fields.plane_normal, options.planeNormal, "planeNormal");
  words[(settings + fields.flags) >> 2] = (options.keepVelocity ? COLLI.CHARACTER_KEEP_VELOCITY : 0) |
    (options.turnWithGround ? COLLI.CHARACTER_TURN_WITH_GROUND : 0);
  return settings;
}

/** A body that walks, climbs steps and rides platforms. Its getters tell of its last move, in
 * objects that it reuses. */
export class Character {
  /** For `walk`. */
  gravity: number;
  /** It follows the ground down slopes and steps. */
  snap = true;
  /** It does not walk off a drop. */
  guardEdges = false;
  /** It passes through one-way surfaces. */
  dropThrough = false;
  /** It flies or swims: there is no ground, slope limit or step. Move it with `slide` or `move`. */
  fly = false;

  #address: Address;
  #body: Collider | null;
  readonly #world: World;
  readonly #report: Address;
  readonly #position = new Vector();
  readonly #velocity = new Vector();
  readonly #groundVelocity = new Vector();
  readonly #ground = new ReusedHit();
  readonly #wall = new ReusedHit();
  readonly #ceiling = new ReusedHit();
  readonly #entered = new ReusedLists<Collider>();
  readonly #left = new ReusedLists<Collider>();
  readonly #contacts: ReusedContact[] = [];
  readonly #contactLists = new ReusedLists<Contact>();

  /** @internal */
  constructor(world: World, shape: Shape, position: Vec3, options: CharacterOptions) {
    check(native.colli_character_create(world.handle, Shape.write(shape),
      writeVector(vector, position, "position"), writeOptions(world, options), 0, result),
    "World.addCharacter");
    this.#address = words[result >> 2];
    this.#world = world;
    this.#report = native.colli_character_get_report(this.#address);
    this.gravity = options.gravity ?? 9.81;
    this.#body = options.layers ? new Collider(world, this.#report + report.body, options.data) : null;
    world.members.add(this);
  }

  /** Walks at the level part of `velocity` for `dt`, and falls. On the ground, it takes off at
   * `jumpSpeed`. */
  walk(velocity: Vec3, dt: number, jumpSpeed = 0): void {
    this.#finish(native.colli_character_walk(this.#handle, writeVector(vector, velocity, "velocity"),
      jumpSpeed, this.gravity, dt, this.#moveFlags, 0), "Character.walk");
  }

  /** Moves at a velocity that includes the game's own gravity and jumps. What the contacts leave of
   * it is then in `velocity`. */
  slide(velocity: Vec3, dt: number): void {
    this.#finish(native.colli_character_slide(this.#handle, writeVector(vector, velocity, "velocity"),
      dt, this.#moveFlags, 0), "Character.slide");
  }

  /** Moves by a displacement that includes the game's own gravity and jumps. `dt` only gives
   * `groundVelocity`. */
  move(displacement: Vec3, dt = 0): void {
    this.#finish(native.colli_character_move(this.#handle, writeVector(vector, displacement, "displacement"),
      dt, this.#moveFlags, 0), "Character.move");
  }

  /** Puts it at a position, or the nearest free one. False if there is no room. */
  teleport(position: Vec3): boolean {
    const status = native.colli_character_teleport(this.#handle, writeVector(vector, position, "position"));
    return status !== COLLI.ERROR_NO_ROOM && this.#finish(status, "Character.teleport");
  }

  /** Crouches or stands, with its feet in place. False if there is no room. */
  setShape(shape: Shape): boolean {
    const status = native.colli_character_set_shape(this.#handle, Shape.write(shape));
    return status !== COLLI.ERROR_NO_ROOM && this.#finish(status, "Character.setShape");
  }

  /** Turns its body counter-clockwise about up, by a full turn at most. False if there was room for only
   * a part of the turn. */
  turn(radians: number): boolean {
    const status = native.colli_character_turn(this.#handle, radians);
    return this.#finish(status, "Character.turn") && status === 0;
  }

  /** Its motion as of its last move: to send to a client, or to change and set. */
  getMotion(into: Motion = new Motion()): Motion {
    check(native.colli_character_get_motion(this.#handle, state), "Character.getMotion");
    for (let i = 0; i < into.bytes.length; i++) into.bytes[i] = bytes[state + i];
    return into;
  }

  /** Corrects or launches it. Unlike a teleport, this does not end a jump or a ride. */
  setMotion(motion: Motion): void {
    expect(motion instanceof Motion, "a Motion; to receive one, make a new Motion and fill its bytes");
    bytes.set(motion.bytes, state);
    this.#finish(native.colli_character_set_motion(this.#handle, state), "Character.setMotion");
  }

  /** All that it remembers, as 512 bytes, for rollback or a saved game. */
  save(into: Uint8Array = new Uint8Array(STATE_SIZE)): Uint8Array {
    expect(into instanceof Uint8Array, "a Uint8Array to save into");
    check(into.length < STATE_SIZE ? COLLI.ERROR_CAPACITY : native.colli_character_save(this.#handle, state),
      "Character.save");
    // A subarray to copy from would be garbage.
    for (let i = 0; i < STATE_SIZE; i++) into[i] = bytes[state + i];
    return into;
  }

  restore(saved: Bytes): void {
    const source = viewOf(saved, "Character.restore");
    check(source.length < STATE_SIZE ? COLLI.ERROR_TRUNCATED : 0, "Character.restore");
    for (let i = 0; i < STATE_SIZE; i++) bytes[state + i] = source[i];
    this.#finish(native.colli_character_restore(this.#handle, state), "Character.restore");
    // A character that was made anew takes over the collider that a snapshot has brought back.
    const body = this.#world.colliders.at(this.#report + report.body);
    if (!body || !this.#body || body === this.#body) return;
    body.data = this.#body.data;
    this.#world.colliders.delete(this.#body);
    this.#body = body;
  }

  /** Takes it out of its world, and frees it. */
  remove(): void {
    native.colli_character_destroy(this.#handle);
    this.#address = 0;
    if (this.#body) this.#world.colliders.delete(this.#body);
    this.#world.members.delete(this);
  }

  /** Its own collider, if it is solid. */
  get body(): Collider | null {
    return this.#body;
  }

  /** The radians that its body has turned, counter-clockwise about up. */
  get yaw(): number {
    return floats[this.#field(report.yaw) >> 2];
  }

  /** What it pushed against, stood on or was pushed by, in the order met. */
  get contacts(): readonly Contact[] {
    const list = this.#contactLists.of(words[this.#field(report.contact_count) >> 2]);
    for (let i = 0; i < list.length; i++)
      list[i] = (this.#contacts[i] ??= new ReusedContact())
        .read(this.#report + report.contacts + i * layout.contact.sizeof, this.#world.colliders);
    return list;
  }

  /** The centre of its shape. Read it anew after each move, another character's too. */
  get position(): Vec3 {
    return this.#position.read(this.#field(report.position));
  }

  /** What is left of the one given to `slide`. */
  get velocity(): Vec3 {
    return this.#velocity.read(this.#field(report.velocity));
  }

  /** It is supported, and may jump. */
  get onGround(): boolean {
    return this.#has(COLLI.ON_GROUND);
  }

  /** What it stands on, or the steep slope that it slides down. */
  get ground(): Hit | null {
    return this.#contact(COLLI.ON_GROUND | COLLI.ON_STEEP, this.#ground, report.ground);
  }

  get wall(): Hit | null {
    return this.#contact(COLLI.ON_WALL, this.#wall, report.wall);
  }

  get ceiling(): Hit | null {
    return this.#contact(COLLI.ON_CEILING, this.#ceiling, report.ceiling);
  }

  /** What is inside it, if there is no way out. */
  get crusher(): Collider | null {
    return this.#has(COLLI.CRUSHED) ? this.#world.colliders.at(this.#field(report.crusher)) : null;
  }

  /** The height that it gained or lost at steps: smooth the camera by this. */
  get stepped(): number {
    return floats[this.#field(report.stepped) >> 2];
  }

  /** The upward speed that `walk` keeps. */
  get riseSpeed(): number {
    return floats[this.#field(report.rise_speed) >> 2];
  }

  /** How fast the ground carried it. */
  get groundVelocity(): Vec3 {
    return this.#groundVelocity.read(this.#field(report.ground_velocity));
  }

  /** The radians that the ground turned it, counter-clockwise about up. */
  get groundTurn(): number {
    return floats[this.#field(report.ground_turn) >> 2];
  }

  /** The triggers that it entered. One that it crossed is in `left` too. */
  get entered(): readonly Collider[] {
    return this.#triggers(this.#entered, report.entered_count, report.entered);
  }

  /** The triggers that it left, but for any that have been removed. */
  get left(): readonly Collider[] {
    return this.#triggers(this.#left, report.left_count, report.left);
  }

  get #handle(): Address {
    return alive(this.#address, "character");
  }

  get #moveFlags(): number {
    return (this.snap ? 0 : COLLI.MOVE_NO_SNAP) | (this.guardEdges ? COLLI.MOVE_GUARD_EDGES : 0) |
      (this.dropThrough ? COLLI.MOVE_DROP_THROUGH : 0) | (this.fly ? COLLI.MOVE_FLY : 0);
  }

  #finish(status: number, call: string): true {
    check(status, call);
    this.#position.read(this.#report + report.position);
    return true;
  }

  #field(offset: number): Address {
    alive(this.#address, "character");
    return this.#report + offset;
  }

  #has(flags: number): boolean {
    return (words[this.#field(report.flags) >> 2] & flags) !== 0;
  }

  #contact(flags: number, hit: ReusedHit, offset: number): Hit | null {
    return this.#has(flags) ? hit.read(this.#field(offset), this.#world.colliders) : null;
  }

  #triggers(lists: ReusedLists<Collider>, countOffset: number, offset: number): Collider[] {
    const list = lists.of(words[this.#field(countOffset) >> 2]);
    let known = 0;
    for (let i = 0; i < list.length; i++) {
      const trigger = this.#world.colliders.at(this.#report + offset + 8 * i);
      if (trigger) list[known++] = trigger;
    }
    return known < list.length ? list.slice(0, known) : list;
  }
}
