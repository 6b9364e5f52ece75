import { COLLI } from "./layout.js";
import { type Address, ColliError, floats } from "./native.js";

/** Any object with these three numbers, such as a `THREE.Vector3`. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rotation, such as a `THREE.Quaternion`. */
export interface Quat extends Vec3 {
  readonly w: number;
}

/** @internal A vector that the library fills again and again. Its fields start as doubles, so that
 * an engine stores new values in place. */
export class Vector implements Vec3 {
  x = NaN;
  y = NaN;
  z = NaN;

  read(at: Address): this {
    this.x = floats[at >> 2];
    this.y = floats[(at >> 2) + 1];
    this.z = floats[(at >> 2) + 2];
    return this;
  }
}

function refuse(name: string, fields: string): never {
  throw new ColliError(`${name} must be ${fields} with finite numbers`, COLLI.ERROR_NOT_FINITE);
}

/** @internal */
export function writeVector(at: Address, vector: Vec3 | undefined, name: string): Address {
  if (!vector || !Number.isFinite(vector.x + vector.y + vector.z)) refuse(name, "{x, y, z}");
  floats[at >> 2] = vector.x;
  floats[(at >> 2) + 1] = vector.y;
  floats[(at >> 2) + 2] = vector.z;
  return at;
}

/** @internal */
export function writeRotation(at: Address, rotation: Quat): void {
  if (!Number.isFinite(rotation.w)) refuse("rotation", "a quaternion {x, y, z, w}");
  writeVector(at, rotation, "rotation");
  floats[(at >> 2) + 3] = rotation.w;
}
