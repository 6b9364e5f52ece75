// The one instance of the C library, its memory, and its errors.
import { binary } from "./binary.js";
import { COLLI } from "./layout.js";

/** A place in the library's memory. Zero is null. */
export type Address = number;
type Status = number;

/** ./dev web links the functions that are listed here, and no others. */
interface Native {
  memory: WebAssembly.Memory;
  malloc(size: number): Address;
  free(block: Address): void;
  colli_status_text(status: Status): Address;
  colli_mesh_create(triangles: Address, options: Address, allocator: 0, mesh: Address): Status;
  colli_bake_load(bytes: Address, size: number, storage: Address, geometry: Address): Status;
  colli_voxels_create(voxels: Address, options: Address, allocator: 0, geometry: Address): Status;
  colli_geometry_destroy(geometry: Address): void;
  colli_world_create(options: 0, allocator: 0, world: Address): Status;
  colli_world_destroy(world: Address): void;
  colli_world_add(world: Address, collider: Address, id: Address): Status;
  colli_world_remove(world: Address, id: bigint): Status;
  colli_world_get(world: Address, id: bigint, collider: Address): Status;
  colli_world_place(world: Address, id: bigint, placement: Address, flags: number): Status;
  colli_world_find_key(world: Address, key: number, index: number, id: Address): Status;
  colli_world_moment(world: Address): number;
  colli_world_save(world: Address, buffer: Address, capacity: number, size: Address): Status;
  colli_world_restore(world: Address, buffer: Address, size: number): Status;
  colli_world_ray_all(
    world: Address, from: Address, move: Address, filter: Address, hits: Address, capacity: number): Status;
  colli_world_closest(
    world: Address, shape: Address, at: Address, reach: number, filter: Address, hit: Address): Status;
  colli_world_slide(
    world: Address, shape: Address, from: Address, move: Address, options: Address, to: Address,
    result: Address): Status;
  colli_world_ray(world: Address, from: Address, move: Address, filter: Address, hit: Address): Status;
  colli_world_sweep(
    world: Address, shape: Address, from: Address, move: Address, filter: Address, hit: Address): Status;
  colli_world_overlap(
    world: Address, shape: Address, at: Address, filter: Address, hits: Address, capacity: number): Status;
  colli_character_create(
    world: Address, shape: Address, at: Address, options: Address, allocator: 0, character: Address): Status;
  colli_character_destroy(character: Address): void;
  colli_character_move(character: Address, move: Address, dt: number, flags: number, to: 0): Status;
  colli_character_walk(
    character: Address, velocity: Address, jump: number, gravity: number, dt: number, flags: number,
    to: 0): Status;
  colli_character_slide(character: Address, velocity: Address, dt: number, flags: number, to: 0): Status;
  colli_character_get_report(character: Address): Address;
  colli_character_teleport(character: Address, position: Address): Status;
  colli_character_set_shape(character: Address, shape: Address): Status;
  colli_character_turn(character: Address, radians: number): Status;
  colli_character_get_motion(character: Address, motion: Address): Status;
  colli_character_set_motion(character: Address, motion: Address): Status;
  colli_character_save(character: Address, state: Address): Status;
  colli_character_restore(character: Address, state: Address): Status;
  colli_scene_load(bytes: Address, size: number, allocator: 0, scene: Address): Status;
  colli_scene_destroy(scene: Address): void;
  colli_scene_add(scene: Address, world: Address, options: Address, ids: 0, capacity: 0): Status;
  colli_scene_get(scene: Address, index: number, object: Address): Status;
  colli_scene_move(scene: Address, index: number, placement: Address): Status;
  colli_scene_key(scene: Address, index: number, nth: number): Address;
  colli_scene_text(scene: Address, index: number, key: Address): Address;
  colli_scene_material(scene: Address, hit: Address): Address;
}

const packed = new Blob([Uint8Array.from(atob(binary), (c) => c.charCodeAt(0))]);
const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
const { instance } = await WebAssembly.instantiate(await unpacked.arrayBuffer());
export const native = instance.exports as unknown as Native;

/** Views of the memory. Growth replaces them, so none is kept across a call that allocates. */
export let bytes = new Uint8Array(native.memory.buffer);
export let words = new Int32Array(native.memory.buffer);
export let floats = new Float32Array(native.memory.buffer);

function followGrowth(): void {
  if (words.length) return;
  bytes = new Uint8Array(native.memory.buffer);
  words = new Int32Array(native.memory.buffer);
  floats = new Float32Array(native.memory.buffer);
}

/** What every call throws for bad input. Nothing has changed. */
export class ColliError extends Error {
  override readonly name = "ColliError";

  /** @param status the `COLLI_ERROR_` value of colli/base.h */
  constructor(message: string, readonly status: number) {
    super(message);
  }
}

export function check(status: Status, call: string): number {
  followGrowth();
  if (status < 0) throw new ColliError(`${call}: ${readText(native.colli_status_text(status))}`, status);
  return status;
}

/** For callers that have no type checks. */
export function expect(isRight: boolean, what: string): void {
  if (!isRight) throw new ColliError(`expected ${what}`, COLLI.ERROR_KIND);
}

/** The address of an object, which is zero once that is gone. */
export function alive(address: Address, what: string): Address {
  if (!address) throw new ColliError(`the ${what} was removed or disposed of`, COLLI.ERROR_STALE_ID);
  return address;
}

/** Zeroed memory. */
export function allocate(size: number, call = "colli"): Address {
  const block = size < 2 ** 31 ? native.malloc(size) : 0;
  check(block ? 0 : COLLI.ERROR_MEMORY, call);
  clear(block, size);
  return block;
}

export function clear(at: Address, size: number): void {
  bytes.fill(0, at, at + size);
}

const decoder = new TextDecoder();

export function readText(at: Address): string {
  return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
}

/** Bytes as a file gives them: from `fetch`, a dropped file or `fs.readFile`. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function viewOf(source: Bytes, call: string): Uint8Array {
  if (source instanceof Uint8Array) return source;
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw new ColliError(`${call}: expected an ArrayBuffer or a typed array`, COLLI.ERROR_KIND);
}

/** A key that a game gives, or zero. */
export function checkKey(key: number | undefined, name = "key"): number {
  if (key !== undefined && key >>> 0 !== key)
    throw new ColliError(`${name} must be a whole number from 0 to 2 ** 32 - 1`, COLLI.ERROR_LIMIT);
  return key ?? 0;
}

/** Where a call that makes something puts its address or id. */
export const result = allocate(8);
