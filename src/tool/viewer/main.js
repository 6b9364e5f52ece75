// Ties the scene, the camera and the controls together, and decides what is drawn.
"use strict";

/** @typedef {keyof typeof Colour} LayerName */

/** In the order of Layer. @type {{name: LayerName, style: Partial<Style>}[]} */
const LAYER_LOOKS = [
  { name: "level", style: { fill: 1, cut: true } },
  { name: "shapes", style: { fill: 1, cut: true } },
  { name: "triggers", style: { fill: 0.1, stroke: 1.2 } },
  { name: "characters", style: { fill: 0.45, stroke: 1.5 } },
  { name: "model", style: { fill: 1, cut: true } },
  { name: "boxes", style: { fill: 0.08, stroke: 1.6, cut: true } },
];

/** How many ticks of its path trail behind a character. */
const PATH_TICKS = 300;

/** More numbered sweeps than this would hide the scene. */
const MOST_BADGES = 12;

class Viewer {
  /** @type {Set<LayerName>} */ hidden = new Set();
  /** @type {Thing | undefined} */ followed;
  #stage = find("stage", HTMLElement);
  #solid = find("solid", HTMLCanvasElement);
  #flat = find("overlay", HTMLCanvasElement);
  #follow = find("follow", HTMLSelectElement);
  #cut = find("cut", HTMLInputElement);
  #pending = false;

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.camera = new Camera(scene.up, scene.extent());
    this.inspector = new Inspector(find("calls", HTMLElement), () => this.redraw());
    this.timeline = new Timeline(scene, () => this.#showTick());
    const pen = /** @type {CanvasRenderingContext2D} */ (this.#flat.getContext("2d"));
    this.overlay = new Overlay(pen, this.camera);
    this.renderer = this.#makeRenderer();

    document.title = `${scene.title} · colli`;
    document.body.classList.toggle("still", !scene.ticks.length);
    find("title", HTMLElement).textContent = scene.title;
    fillList(find("facts", HTMLElement), scene.facts);
    this.#addLayerButtons();
    this.#listen();
    this.#startFollowing(scene.characters[0]);
    this.#goToLink();
  }

  #makeRenderer() {
    const gl = this.#solid.getContext("webgl2");
    if (!gl) complain("This browser has no WebGL 2, so only arrows and numbers are shown.");
    return gl && new Renderer(gl);
  }

  #addLayerButtons() {
    const { things, ticks } = this.scene;
    const present = new Set([...things.values()].map(({ layer }) => layer));
    const names = LAYER_LOOKS.filter((_, layer) => present.has(layer)).map(({ name }) => name);
    names.push("edges");
    if (ticks.length) names.push("paths", "queries", "sweeps", "contacts");
    for (const name of names) {
      const button = element("button", "", name);
      button.style.setProperty("--swatch", Colour[name]);
      button.setAttribute("aria-pressed", "true");
      button.addEventListener("click", () => {
        if (!this.hidden.delete(name)) this.hidden.add(name);
        button.setAttribute("aria-pressed", String(!this.hidden.has(name)));
        this.redraw();
      });
      find("layers", HTMLElement).append(button);
    }
  }

  #listen() {
    const { characters } = this.scene;
    find("follow-label", HTMLElement).hidden = !characters.length;
    this.#follow.append(new Option("nobody", "-1"));
    for (const [i, { number }] of characters.entries())
      this.#follow.append(new Option(`character ${number}`, String(i)));
    this.#follow.addEventListener("change", () =>
      this.#startFollowing(characters[Number(this.#follow.value)]));
    this.#cut.addEventListener("input", () => this.redraw());
    find("fit", HTMLElement).addEventListener("click", () => this.#showAll());
    this.camera.listen(this.#flat, (panned) => {
      if (panned) this.#stopFollowing();
      this.redraw();
    });
    this.#solid.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.#solid.addEventListener("webglcontextrestored", () => {
      this.renderer = this.#makeRenderer();
      this.redraw();
    });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => this.#goToLink());
    new ResizeObserver(() => {
      this.timeline.plot(this.followed ?? characters[0]);
      this.redraw();
    }).observe(this.#stage);
  }

  /** The tick that the address names, or the first that differs, or the first with a call. */
  #goToLink() {
    const linked = /^#tick=(\d+)$/.exec(location.hash);
    const { ticks } = this.scene;
    const first = ticks.find((tick) => tick.differs) ?? ticks.find((tick) => tick.calls.length);
    this.timeline.jump(linked ? Number(linked[1]) : ticks.findIndex((tick) => tick === first));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { timeline } = this;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => timeline.toggle(),
      ArrowLeft: () => timeline.jump(timeline.tick - stride),
      ArrowRight: () => timeline.jump(timeline.tick + stride),
      Home: () => timeline.jump(0),
      End: () => timeline.jump(timeline.last),
      n: () => timeline.nextMark(),
      f: () => this.#showAll(),
    };
    const action = actions[event.key];
    const keepers = event.key === " " ? "button, summary, select" : "select, #tick, #cut";
    const kept = event.target instanceof Element && event.target.matches(keepers);
    if (!action || kept || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** @param {Thing | undefined} character */
  #startFollowing(character) {
    const pose = character && this.scene.pose(character, character.ticks[0]);
    this.#stopFollowing();
    if (pose) {
      this.followed = character;
      this.#follow.value = String(this.scene.characters.indexOf(character));
      this.camera.distance = 11 * pose.mesh.extent.radius || 1;
      this.#cut.value = "0.5";
      this.timeline.plot(character);
    }
    this.#showTick();
  }

  /** The cut stays where it is, though its slider changes meaning. */
  #stopFollowing() {
    const height = this.#cutHeight();
    this.followed = undefined;
    this.#follow.value = "-1";
    const [low, high] = this.#cutRange();
    this.#cut.value = String(Math.min((height - low) / (high - low || 1), 1));
  }

  #showAll() {
    this.#stopFollowing();
    this.#cut.value = "1";
    this.camera.showAll();
    this.redraw();
  }

  /** The heights at the ends of the slider: from the followed character up, or the whole scene. */
  #cutRange() {
    const { scene, camera, followed } = this;
    const pose = followed && scene.pose(followed, this.timeline.tick);
    if (pose) {
      const middle = Vec.dot(pose.position, scene.up);
      return [middle, middle + 4 * pose.mesh.extent.radius];
    }
    const heights = camera.extent.corners.map((corner) => Vec.dot(corner, scene.up));
    return [Math.min(...heights), Math.max(...heights)];
  }

  #cutHeight() {
    const [low, high] = this.#cutRange();
    const part = Number(this.#cut.value);
    return part < 1 ? low + part * (high - low) : Infinity;
  }

  #showTick() {
    const { scene, followed } = this;
    const { tick } = this.timeline;
    if (scene.ticks.length)
      this.inspector.show(scene.calls(tick), scene.ticks[tick].notes, followed?.number);
    this.redraw();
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
    const { camera, followed } = this;
    const { clientWidth: width, clientHeight: height } = this.#stage;
    for (const canvas of [this.#solid, this.#flat]) {
      const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
      if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    }
    const pose = followed && this.scene.pose(followed, this.timeline.tick);
    if (pose) camera.target = pose.position;
    camera.update(width, height);
    this.overlay.clear();
    this.#drawPaths();
    this.renderer?.draw(camera, this.#cutHeight(), [...this.#things(), ...this.#calls()]);
  }

  /** @returns {Generator<Drawing>} */
  *#things() {
    for (const thing of this.scene.things.values()) {
      const pose = this.scene.pose(thing, this.timeline.tick);
      const look = pose && LAYER_LOOKS[pose.layer];
      if (!look || this.hidden.has(look.name)) continue;
      const colour = Colour[look.name];
      const edged = look.style.fill === 1 && !this.hidden.has("edges");
      const edges = pose.mesh.lines.length ? { stroke: 1, ink: Colour.edges } : { edges: 0.2 };
      yield { ...pose, style: { ...look.style, colour, ...(edged && edges) } };
      if (pose.layer === Layer.CHARACTERS) yield { ...pose, style: { colour, stroke: 1, behind: true } };
    }
  }

  #drawPaths() {
    if (this.hidden.has("paths")) return;
    const { tick } = this.timeline;
    for (const character of this.scene.characters)
      this.overlay.trail(this.scene.track(character, tick - PATH_TICKS, tick), Colour.paths);
  }

  /** Marks each call on the overlay, and yields the solids that go with the open one.
   * @returns {Generator<Drawing>} */
  *#calls() {
    const { overlay, hidden, inspector } = this;
    for (const call of inspector.calls) {
      const open = call === inspector.call;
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
    const part = this.scene.partHit(hit, this.timeline.tick);
    return part ? [{ ...part, style: { colour, fill: 0.2, stroke: 1.5, cut: true } }] : [];
  }

  /** @param {Call} call @returns {Generator<Drawing>} */
  *#sweeps(call) {
    const { overlay, inspector } = this;
    const only = call.sweeps[inspector.openSweep];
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

try {
  new Viewer(new Scene(find("scene", HTMLScriptElement).text));
} catch (error) {
  complain(`This page cannot be shown. ${error}`);
  throw error;
}
