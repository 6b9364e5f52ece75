/* exported Vec, Mat, Extent */
"use strict";

/** @typedef {number[]} Vector three numbers */
/** @typedef {number[]} Matrix sixteen numbers, column by column */

const Vec = {
  /** @type {(a: Vector, b: Vector, t: number) => Vector} */
  along: (a, b, t) => [a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t],
  /** @type {(a: Vector, b: Vector) => Vector} */
  sub: (a, b) => Vec.along(a, b, -1),
  /** @type {(a: Vector, t: number) => Vector} */
  scale: (a, t) => [a[0] * t, a[1] * t, a[2] * t],
  /** @type {(a: Vector, b: Vector) => number} */
  dot: (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2],
  /** @type {(a: Vector, b: Vector) => Vector} */
  cross: (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]],
  /** @type {(a: Vector) => number} */
  size: (a) => Math.hypot(a[0], a[1], a[2]),
  /** @type {(a: Vector) => Vector} */
  unit: (a) => Vec.scale(a, 1 / (Vec.size(a) || 1)),
};

const Mat = {
  /** @type {(position: Vector) => Matrix} */
  shift: (position) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...position, 1],

  /**
   * As colli_transform: zeros mean no rotation and no scale.
   * @type {(position: Vector, rotation: number[], scale: Vector) => Matrix}
   */
  place(position, rotation, scale) {
    const size = Math.hypot(...rotation) || 1;
    const [x, y, z, w] = rotation.map((part) => part / size);
    const [a, b, c] = Vec.size(scale) ? scale : [1, 1, 1];
    return [
      ...Vec.scale([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)], a), 0,
      ...Vec.scale([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], b), 0,
      ...Vec.scale([2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)], c), 0,
      ...position, 1,
    ];
  },

  /** @type {(m: Matrix, p: Vector) => Vector} */
  apply: (m, p) => [0, 1, 2].map((i) => m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i]),
};

/** An axis-aligned box that grows around points. */
class Extent {
  min = [Infinity, Infinity, Infinity];
  max = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} coordinates three for each point */
  add(coordinates) {
    for (let i = 0; i < coordinates.length; i++) {
      if (coordinates[i] < this.min[i % 3]) this.min[i % 3] = coordinates[i];
      if (coordinates[i] > this.max[i % 3]) this.max[i % 3] = coordinates[i];
    }
    return this;
  }

  get empty() {
    return !(this.radius < Infinity);
  }

  get centre() {
    return Vec.scale(Vec.along(this.min, this.max, 1), 0.5);
  }

  get radius() {
    return Vec.size(Vec.sub(this.max, this.min)) / 2;
  }

  get corners() {
    if (this.empty) return [];
    return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? this.max : this.min)[axis]));
  }
}
