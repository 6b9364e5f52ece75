/* exported Camera */
"use strict";

/** Orbits a target. All drawing is relative to its eye, which keeps floats fine far out. */
class Camera {
  /** One over the tangent of half the field of view. */
  static FOCAL = 2.6;

  target = [0, 0, 0];
  distance = 1;
  yaw = 0.7;
  pitch = 0.5;
  width = 1;
  height = 1;
  eye = [0, 0, 1];
  /** Right, up and backward. */
  axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

  /** @param {Vector} up @param {Extent} extent */
  constructor(up, extent) {
    this.up = up;
    this.extent = extent;
    this.north = Vec.unit(Vec.cross(Math.abs(up[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0], up));
    this.showAll();
  }

  showAll() {
    this.target = this.extent.centre;
    this.distance = (this.extent.radius || 1) * Camera.FOCAL;
  }

  /** Where it stands, as six numbers. */
  get placement() {
    return [this.yaw, this.pitch, this.distance, ...this.target];
  }

  set placement([yaw, pitch, distance, ...target]) {
    Object.assign(this, { yaw, pitch, distance, target });
    this.orbit(0, 0);
    this.zoom(1);
  }

  get near() {
    return this.distance / 50;
  }

  /** Call before drawing. @param {number} width @param {number} height in CSS pixels */
  update(width, height) {
    const east = Vec.cross(this.up, this.north);
    const level = Vec.along(Vec.scale(this.north, Math.cos(this.yaw)), east, Math.sin(this.yaw));
    const back = Vec.along(Vec.scale(level, Math.cos(this.pitch)), this.up, Math.sin(this.pitch));
    const right = Vec.unit(Vec.cross(this.up, back));
    this.axes = [right, Vec.cross(back, right), back];
    this.eye = Vec.along(this.target, back, this.distance);
    this.width = width;
    this.height = height;
  }

  /** From a place relative to the eye to clip space, with no far plane. @returns {Matrix} */
  get projection() {
    const [right, up, back] = this.axes;
    const across = (Camera.FOCAL * this.height) / this.width;
    const column = (/** @type {number} */ i) =>
      [right[i] * across, up[i] * Camera.FOCAL, -back[i], -back[i]];
    return [...column(0), ...column(1), ...column(2), 0, 0, -2 * this.near, 0];
  }

  /** The length that one pixel covers at the target. */
  get pixel() {
    return (2 * this.distance) / (Camera.FOCAL * this.height);
  }

  /** @param {Vector} point */
  depth(point) {
    return Vec.dot(Vec.sub(this.eye, point), this.axes[2]);
  }

  /** The pixel of a point in front of the eye. @param {Vector} point */
  project(point) {
    const offset = Vec.sub(point, this.eye);
    const scale = this.distance / (this.pixel * this.depth(point));
    return {
      x: this.width / 2 + Vec.dot(offset, this.axes[0]) * scale,
      y: this.height / 2 - Vec.dot(offset, this.axes[1]) * scale,
    };
  }

  /** The direction through a pixel, scaled to a depth of one. @param {number} x @param {number} y */
  rayAt(x, y) {
    const [[right, up, back], scale] = [this.axes, this.pixel / this.distance];
    const across = Vec.along(Vec.scale(back, -1), right, (x - this.width / 2) * scale);
    return Vec.along(across, up, (this.height / 2 - y) * scale);
  }

  /** Moves the target along the line of sight, which leaves the picture as it is.
   * @param {number} depth */
  focus(depth) {
    this.target = Vec.along(this.target, this.axes[2], this.distance - depth);
    this.distance = depth;
  }

  /** @param {number} x @param {number} y in pixels */
  orbit(x, y) {
    this.yaw -= x / 160;
    this.pitch = Math.max(-1.55, Math.min(1.55, this.pitch + y / 160));
  }

  /** @param {number} x @param {number} y in pixels */
  pan(x, y) {
    this.target = Vec.along(this.target, this.axes[0], -x * this.pixel);
    this.target = Vec.along(this.target, this.axes[1], y * this.pixel);
  }

  /** @param {number} factor */
  zoom(factor) {
    const radius = this.extent.radius || 1;
    this.distance = Math.max(radius * 1e-6, Math.min(radius * 100, this.distance * factor));
  }

  /** Zooms, and keeps what is at a pixel in its place.
   * @param {number} factor @param {number} x @param {number} y */
  zoomAt(factor, x, y) {
    const [right, down] = [x - this.width / 2, y - this.height / 2];
    this.pan(-right, -down);
    this.zoom(factor);
    this.pan(right, down);
  }

  /** One pointer orbits or pans. Two zoom, and pan too unless the target is taken.
   * @param {HTMLElement} surface @param {() => boolean} isTargetTaken
   * @param {(panned: boolean) => void} changed */
  listen(surface, isTargetTaken, changed) {
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

    surface.addEventListener("contextmenu", (event) => event.preventDefault());
    surface.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
    });
    surface.addEventListener("pointermove", (event) => {
      const last = held.get(event.pointerId);
      if (!last) return;
      held.set(event.pointerId, event);
      const other = [...held.values()].find((pointer) => pointer !== event);
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      const pans = other ? !isTargetTaken() : event.shiftKey || event.buttons > 1;
      if (other) this.zoom(apart(last, other) / apart(event, other));
      if (pans) this.pan(x / held.size, y / held.size);
      else if (!other) this.orbit(x, y);
      changed(pans);
    });
  }
}
