/* exported Overlay, Colour */
// Arrows, points and numbers, drawn flat over the scene so that nothing hides them.
"use strict";

const Colour = {
  level: "#71809c",
  shapes: "#8b82b5",
  triggers: "#8fdc6e",
  characters: "#4fd1c5",
  model: "#e9e4da",
  boxes: "#ffa94d",
  movers: "#f0b060",
  liquids: "#5fb0ff",
  points: "#e3a8f5",
  names: "#e9edf5",
  edges: "#39445a",
  paths: "#9fd0ff",
  queries: "#f2f5fa",
  sweeps: "#ffc857",
  contacts: "#ff6b81",
  ink: "#161b24",
};

class Overlay {
  /** The length of a normal, in pixels. */
  static NORMAL = 56;

  /** More names than this would hide the scene. */
  static MOST_LABELS = 60;

  /** Where names have been written. @type {{x: number, y: number, reach: number}[]} */
  #labels = [];

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  constructor(pen, camera) {
    this.pen = pen;
    this.camera = camera;
  }

  clear() {
    const { pen, camera } = this;
    const ratio = pen.canvas.width / camera.width;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.lineCap = pen.lineJoin = "round";
    pen.font = "bold 11px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    this.#labels = [];
  }

  /** @param {Vector} point @param {string} colour */
  dot(point, colour) {
    const { x, y } = this.camera.project(point);
    this.pen.fillStyle = colour;
    this.pen.fillRect(x - 1.5, y - 1.5, 3, 3);
  }

  /** Writes a name above a point, unless another is in the way.
   * @param {Vector} point @param {string} text @param {string} colour */
  label(point, text, colour) {
    const { pen, camera } = this;
    const { x, y } = camera.project(point);
    if (this.#labels.length === Overlay.MOST_LABELS) return;
    if (x < 0 || y < 0 || x > camera.width || y > camera.height) return;
    const reach = pen.measureText(text).width / 2 + 4;
    const inRow = this.#labels.filter((other) => Math.abs(other.y - y) < 16);
    if (inRow.some((other) => Math.abs(other.x - x) < other.reach + reach)) return;
    this.#labels.push({ x, y, reach });
    pen.strokeStyle = Colour.ink;
    pen.lineWidth = 3;
    pen.strokeText(text, x, y - 9);
    pen.fillStyle = colour;
    pen.fillText(text, x, y - 9);
  }

  /** The part of a line that is in front of the eye, in pixels.
   * @param {Vector} from @param {Vector} to */
  #visible(from, to) {
    const { camera } = this;
    const [a, b] = [from, to].map((end) => camera.depth(end) - camera.near);
    if (!(a > 0 || b > 0)) return [];
    const crossing = Vec.along(from, Vec.sub(to, from), a / (a - b));
    return [a > 0 ? from : crossing, b > 0 ? to : crossing].map((end) => camera.project(end));
  }

  /** Strokes the current path over a dark rim. @param {string} colour */
  #stroke(colour) {
    const { pen } = this;
    pen.strokeStyle = `${Colour.ink}99`;
    pen.lineWidth = 4;
    pen.stroke();
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    pen.stroke();
  }

  /** @param {Vector} from @param {Vector} to @param {string} colour */
  arrow(from, to, colour) {
    const [a, b] = this.#visible(from, to);
    if (!a) return;
    const { pen } = this;
    const angle = Math.atan2(a.y - b.y, a.x - b.x);
    const head = Math.min(8, Math.hypot(a.x - b.x, a.y - b.y) / 2);
    pen.beginPath();
    pen.moveTo(a.x, a.y);
    pen.lineTo(b.x, b.y);
    for (const turn of [-0.45, 0.45]) {
      pen.moveTo(b.x, b.y);
      pen.lineTo(b.x + head * Math.cos(angle + turn), b.y + head * Math.sin(angle + turn));
    }
    this.#stroke(colour);
  }

  /** A line through points, which fades toward its start.
   * @param {Vector[]} points @param {string} colour */
  trail(points, colour) {
    const { pen, camera } = this;
    const stretch = 20;
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    for (let start = 0; start < points.length; start += stretch) {
      pen.globalAlpha = Math.min(1, (start + stretch) / points.length);
      pen.beginPath();
      for (const point of points.slice(start, start + stretch + 1)) {
        if (!(camera.depth(point) > camera.near)) break;
        const { x, y } = camera.project(point);
        pen.lineTo(x, y);
      }
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /** @param {Hit} hit @param {string} colour */
  contact(hit, colour) {
    const { pen, camera } = this;
    const depth = camera.depth(hit.point);
    if (!(depth > camera.near)) return;
    const length = (Overlay.NORMAL * camera.pixel * depth) / camera.distance;
    this.arrow(hit.point, Vec.along(hit.point, hit.normal, length), colour);
    const { x, y } = camera.project(hit.point);
    pen.beginPath();
    pen.arc(x, y, 2.5, 0, 2 * Math.PI);
    this.#stroke(colour);
  }

  /** A number on a stalk to a point. Sweeps often end together, so the numbers ring a hub.
   * @param {Vector} point @param {Vector} hub @param {number} number */
  badge(point, hub, number) {
    const { pen, camera } = this;
    if (!(Math.min(camera.depth(point), camera.depth(hub)) > camera.near)) return;
    const [at, centre] = [camera.project(point), camera.project(hub)];
    const [angle, radius] = [-2.7 + 0.38 * number, 84];
    const [x, y] = [centre.x + radius * Math.cos(angle), centre.y + radius * Math.sin(angle)];
    pen.strokeStyle = pen.fillStyle = Colour.sweeps;
    pen.lineWidth = 1;
    pen.beginPath();
    pen.moveTo(at.x, at.y);
    pen.lineTo(x, y);
    pen.stroke();
    pen.beginPath();
    pen.arc(x, y, 9, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = Colour.ink;
    pen.fillText(String(number), x, y + 0.5);
  }
}
