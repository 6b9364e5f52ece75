import { COLLI, layout } from "./layout.js";

const fields = layout.character_motion;

/** A vector whose numbers lie in a `Motion`, and may be changed. */
export class MotionVector {
  readonly #floats: Float32Array;

  /** @internal */
  constructor(buffer: ArrayBuffer, offset: number) {
    this.#floats = new Float32Array(buffer, offset, 3);
  }

  get x(): number { return this.#floats[0]; }
  set x(value: number) { this.#floats[0] = value; }
  get y(): number { return this.#floats[1]; }
  set y(value: number) { this.#floats[1] = value; }
  get z(): number { return this.#floats[2]; }
  set z(value: number) { this.#floats[2] = value; }
}

/** How a character is moving: what a server sends each tick, and what a correction changes. */
export class Motion {
  readonly #buffer = new ArrayBuffer(fields.sizeof);
  readonly #floats = new Float32Array(this.#buffer);
  /** All of it, to send. Fill these to receive one. They are those of C's `colli_character_motion`. */
  readonly bytes = new Uint8Array(this.#buffer);
  readonly position = new MotionVector(this.#buffer, fields.position);
  /** For `walk`, its fall or launch. For `slide`, what the contacts have left of its velocity. */
  readonly velocity = new MotionVector(this.#buffer, fields.velocity);
  /** The velocity of what carries it. */
  readonly platformVelocity = new MotionVector(this.#buffer, fields.platform_velocity);

  /** A vector that was assigned would not be in `bytes`, so that is made an error. */
  constructor() {
    Object.freeze(this);
  }

  get yaw(): number { return this.#floats[fields.yaw >> 2]; }
  set yaw(radians: number) { this.#floats[fields.yaw >> 2] = radians; }

  get onGround(): boolean {
    return (this.bytes[fields.flags] & COLLI.ON_GROUND) !== 0;
  }
}
