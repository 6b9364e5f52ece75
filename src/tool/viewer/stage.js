/* exported Stage, LAYER_LOOKS, complain */
"use strict";

/** In the order of Layer. @type {{name: LayerName, style: Partial<Style>}[]} */
const LAYER_LOOKS = [
  { name: "level", style: { fill: 1, cut: true } },
  { name: "shapes", style: { fill: 1, cut: true } },
  { name: "triggers", style: { fill: 0.1, stroke: 1.2 } },
  { name: "characters", style: { fill: 0.45, stroke: 1.5 } },
  { name: "model", style: { fill: 1, cut: true } },
  { name: "boxes", style: { fill: 0.08, stroke: 1.6, cut: true } },
  { name: "movers", style: { fill: 1, cut: true } },
  { name: "liquids", style: { fill: 0.3, stroke: 1, cut: true } },
  { name: "points", style: {} },
];

/** How many ticks of its path trail behind a character. */
const PATH_TICKS = 300;

/** More numbered sweeps than this would hide the scene. */
const MOST_BADGES = 12;

/** In pixels: how far a click may slip, or miss a point. */
const CLICK_REACH = 5;
const WHEEL_PAUSE_MS = 300;

/** Decides what the picture shows. */
class Stage {
  #root = find("stage", HTMLElement);
  #solid = find("solid", HTMLCanvasElement);
  #flat = find("overlay", HTMLCanvasElement);
  #pending = false;
  #lastWheel = -Infinity;
  /** @type {PointerEvent | undefined} */ #press;

  /** @param {Scene} scene @param {View} view */
  constructor(scene, view) {
    this.scene = scene;
    this.view = view;
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#flat.getContext("2d"));
    this.overlay = new Overlay(pen, view.camera);
    this.renderer = this.#makeRenderer();
    this.#solid.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#solid.addEventListener("webglcontextrestored", () => {
      this.renderer = this.#makeRenderer();
      this.redraw();
    });
    view.camera.listen(this.#flat, () => view.followed > 0,
      (panned) => (panned ? view.letGo() : view.change()));
    this.#flat.addEventListener("wheel", (event) => this.#zoom(event), { passive: false });
    this.#flat.addEventListener("pointerdown", (event) => (this.#press = event));
    this.#flat.addEventListener("click", (event) => {
      const { x = NaN, y = NaN } = this.#press ?? {};
      if (Math.hypot(event.x - x, event.y - y) < CLICK_REACH) this.#choose(event.offsetX, event.offsetY);
    });
  }

  /** Toward the surface under the pointer, or toward the followed character. @param {WheelEvent} event */
  #zoom(event) {
    const { view, view: { camera } } = this;
    const { offsetX: x, offsetY: y } = event;
    const factor = Math.exp(event.deltaY * (event.deltaMode ? 0.04 : 0.0015));
    event.preventDefault();
    if (view.followed) camera.zoom(factor);
    else {
      // The surface stays at its depth through one turn of the wheel, so it is looked for once.
      const isNewTurn = event.timeStamp - this.#lastWheel > WHEEL_PAUSE_MS;
      if (isNewTurn) camera.focus(pick(view, x, y)?.depth ?? camera.distance);
      camera.zoomAt(factor, x, y);
    }
    this.#lastWheel = event.timeStamp;
    view.change();
  }

  /** A point near the pixel wins, since points are drawn over all else.
   * @param {number} x @param {number} y */
  #choose(x, y) {
    const { scene, view } = this;
    const point = this.#shownLabels().find(({ layer, position }) => {
      const dot = view.camera.project(position);
      return layer === Layer.POINTS && Math.hypot(dot.x - x, dot.y - y) < CLICK_REACH;
    });
    const surface = pick(view, x, y);
    view.change({ chosen: point ?? (surface && scene.labelOf(surface.thing, surface.point)) });
  }

  #makeRenderer() {
    const gl = this.#solid.getContext("webgl2");
    if (!gl) complain("This browser has no WebGL 2, so only arrows and numbers are shown.");
    return gl && new Renderer(gl);
  }

  redraw() {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame(() => {
      this.#pending = false;
      this.#draw();
    });
  }

  #draw() {
    const { camera, cutHeight } = this.view;
    const { clientWidth: width, clientHeight: height } = this.#root;
    for (const canvas of [this.#solid, this.#flat]) {
      const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
      if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    }
    camera.update(width, height);
    this.overlay.clear();
    this.#drawPaths();
    this.#drawLabels();
    this.renderer?.draw(camera, cutHeight, [...this.#things(), ...this.#calls()]);
  }

  /** @returns {Generator<Drawing>} */
  *#things() {
    for (const thing of this.scene.things.values()) {
      const pose = this.scene.pose(thing, this.view.tick);
      const look = pose && LAYER_LOOKS[pose.layer];
      if (!look || this.view.hidden.has(look.name)) continue;
      const colour = Colour[look.name];
      const edged = look.style.fill === 1 && !this.view.hidden.has("edges");
      const edges = pose.mesh.lines.length ? { stroke: 1, ink: Colour.edges } : { edges: 0.2 };
      yield { ...pose, style: { ...look.style, colour, ...(edged && edges) } };
      if (pose.layer === Layer.CHARACTERS) yield { ...pose, style: { colour, stroke: 1, behind: true } };
    }
    for (const thing of this.view.chosen?.things ?? []) {
      const pose = this.scene.pose(thing, this.view.tick);
      if (pose) yield { ...pose, style: { colour: Colour.contacts, fill: 0.25, stroke: 2, behind: true } };
    }
  }

  /** Solids before points, and the nearer before the farther. */
  #shownLabels() {
    const { camera, cutHeight, hidden } = this.view;
    return this.scene.labels
      .map((label) => ({ label, isPoint: label.layer === Layer.POINTS, depth: camera.depth(label.position) }))
      .filter(({ label: { layer, position }, depth }) => !hidden.has(LAYER_LOOKS[layer].name) &&
        depth > camera.near && Vec.dot(position, this.scene.up) <= cutHeight)
      .sort((a, b) => Number(a.isPoint) - Number(b.isPoint) || a.depth - b.depth)
      .map(({ label }) => label);
  }

  /** Where names would overlap, the first one wins. */
  #drawLabels() {
    const { overlay, view: { chosen, hidden } } = this;
    const shown = this.#shownLabels();
    for (const { layer, position } of shown) if (layer === Layer.POINTS) overlay.dot(position, Colour.points);
    if (chosen && shown.includes(chosen)) overlay.label(chosen.position, chosen.text, Colour.contacts);
    if (hidden.has("names")) return;
    for (const { layer, position, text } of shown)
      overlay.label(position, text, layer === Layer.LEVEL ? Colour.names : Colour[LAYER_LOOKS[layer].name]);
  }

  #drawPaths() {
    if (this.view.hidden.has("paths")) return;
    const { tick } = this.view;
    for (const character of this.scene.characters)
      this.overlay.trail(this.scene.track(character, tick - PATH_TICKS, tick), Colour.paths);
  }

  /** Marks each call on the overlay, and yields the solids that go with the open one.
   * @returns {Generator<Drawing>} */
  *#calls() {
    const { overlay } = this;
    const { calls, call: openCall, hidden } = this.view;
    for (const call of calls) {
      const open = call === openCall;
      if (!call.character) {
        if (hidden.has("queries")) continue;
        overlay.arrow(call.from, call.to, Colour.queries);
        if (open) yield* ghost(call.body, call.to, Colour.queries);
      }
      if (!hidden.has("contacts")) {
        for (const hit of call.hits) {
          overlay.contact(hit, Colour.contacts);
          if (open) yield* this.#highlight(hit, Colour.contacts);
        }
      }
      if (open && !hidden.has("sweeps")) yield* this.#sweeps(call);
    }
  }

  /** @param {Hit} hit @param {string} colour */
  #highlight(hit, colour) {
    const part = this.scene.partHit(hit, this.view.tick);
    return part ? [{ ...part, style: { colour, fill: 0.2, stroke: 1.5, cut: true } }] : [];
  }

  /** @param {Call} call @returns {Generator<Drawing>} */
  *#sweeps(call) {
    const { overlay } = this;
    const only = call.sweeps[this.view.sweep];
    for (const [index, sweep] of call.sweeps.entries()) {
      if (only && sweep !== only) continue;
      const { from, move, hit } = sweep;
      const end = Vec.along(from, move, hit?.fraction ?? 1);
      overlay.arrow(from, Vec.along(from, move, 1), Colour.sweeps);
      if (only || index < MOST_BADGES) overlay.badge(end, call.to, index + 1);
      if (only) yield* ghost(call.body, end, Colour.sweeps);
      if (!hit) continue;
      overlay.contact(hit, Colour.sweeps);
      yield* this.#highlight(hit, Colour.sweeps);
    }
  }
}

/** @param {Mesh | undefined} mesh @param {Vector} position @param {string} colour */
function ghost(mesh, position, colour) {
  return mesh ? [{ mesh, matrix: Mat.shift(position), style: { colour, stroke: 1.5 } }] : [];
}

/** @param {string} message */
function complain(message) {
  const problem = find("problem", HTMLElement);
  problem.textContent = message;
  problem.hidden = false;
}
