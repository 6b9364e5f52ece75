/* exported View */
"use strict";

/** Names a call so that it is found again in another tick: the nth of a character, or with
 * character zero the nth query. @typedef {{character: number, nth: number}} CallKey */

/** @typedef {keyof typeof Colour} LayerName */

/** All that the user has chosen. Controls change it, the page shows it, and a link holds it. */
class View extends EventTarget {
  tick = 0;
  /** The character that the camera keeps in the middle, or zero. */
  followed = 0;
  /** @type {CallKey | undefined} */ open = { character: 0, nth: 0 };
  /** Which of the open call's is open, or -1. */
  sweep = -1;
  contact = 0;
  /** From 0 to 1, within cutRange. */
  cut = 1;
  /** @type {Set<string>} */ hidden = new Set();
  /** The object that was found or clicked. @type {Label | undefined} */ chosen;
  /** Those of the tick. @type {Call[]} */ calls = [];

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    this.scene = scene;
    this.camera = new Camera(scene.up, scene.extent());
    this.lastTick = Math.max(scene.ticks.length - 1, 0);
  }

  /** @typedef {"tick" | "followed" | "open" | "sweep" | "contact" | "cut" | "chosen"} Choice */

  /** @param {Partial<Pick<View, Choice>>} choices */
  change(choices = {}) {
    Object.assign(this, choices);
    this.tick = Math.max(0, Math.min(this.lastTick, Math.floor(this.tick)));
    this.calls = this.scene.calls(this.tick);
    if (this.pose) this.camera.target = this.pose.position;
    this.dispatchEvent(new Event("change"));
  }

  /** Of the followed character, if it exists in this tick. */
  get pose() {
    const character = this.scene.character(this.followed);
    return character && this.scene.pose(character, this.tick);
  }

  /** The character that the user is looking into, or zero. */
  get subject() {
    return this.followed || (this.open?.character ?? 0);
  }

  /** The open call. */
  get call() {
    const { open } = this;
    const own = this.calls.filter(({ character }) => character === open?.character);
    return open && own.at(Math.min(open.nth, own.length - 1));
  }

  /** @param {Call} call @returns {CallKey} */
  keyOf(call) {
    const { character } = call;
    return { character, nth: this.calls.filter((other) => other.character === character).indexOf(call) };
  }

  openDifference() {
    const differing = this.calls.find((call) => call.difference);
    if (differing) this.change({ open: this.keyOf(differing) });
  }

  /** @param {number} number a character, or zero */
  follow(number) {
    const character = this.scene.character(number);
    const pose = character && this.scene.pose(character, character.ticks[0]);
    if (!pose) return this.letGo();
    this.camera.distance = 11 * pose.mesh.extent.radius || 1;
    this.change({ followed: number, open: { character: number, nth: 0 }, cut: 0.5 });
  }

  /** Looks at an object from nearby, with all that is above it cut away. @param {Label} label */
  goTo(label) {
    const { camera, scene } = this;
    const radius = label.things.length ? scene.extent(label.things).radius : 0;
    const reach = radius || camera.extent.radius / 50 || 1;
    Object.assign(camera, { target: label.position, distance: 2 * Camera.FOCAL * reach, pitch: 0.9 });
    this.chosen = label;
    this.hidden.delete(LAYER_LOOKS[label.layer].name);
    this.letGo(Vec.dot(label.position, scene.up) + reach / 4);
  }

  /** Backs away until the followed character shows with the place that it fell from. */
  showFall() {
    const { camera, pose } = this;
    const takeoff = this.scene.takeoff(this.followed, this.tick);
    if (!pose || !takeoff) return;
    const fall = Vec.size(Vec.sub(takeoff, pose.position));
    camera.distance = Math.max(camera.distance, 2 * Camera.FOCAL * fall);
    this.change();
  }

  /** Frees the camera, and puts the cut at a height. Its slider then spans the whole scene. */
  letGo(height = this.cutHeight) {
    this.followed = 0;
    const [low, high] = this.cutRange;
    this.change({ cut: Math.max(0, Math.min((height - low) / (high - low || 1), 1)) });
  }

  showAll() {
    this.camera.showAll();
    this.change({ followed: 0, cut: 1 });
  }

  /** The heights at the ends of the slider: from the followed character up, or the whole scene. The
   * cut does not sink with a character that falls, or the level would vanish. */
  get cutRange() {
    const { pose, scene } = this;
    if (pose) {
      const takeoff = scene.takeoff(this.followed, this.tick) ?? pose.position;
      const middle = Math.max(Vec.dot(pose.position, scene.up), Vec.dot(takeoff, scene.up));
      return [middle, middle + 4 * pose.mesh.extent.radius];
    }
    const heights = this.camera.extent.corners.map((corner) => Vec.dot(corner, scene.up));
    return [Math.min(...heights), Math.max(...heights)];
  }

  get cutHeight() {
    const [low, high] = this.cutRange;
    return this.cut < 1 ? low + this.cut * (high - low) : Infinity;
  }

  /** The part of an address from the "#" on. */
  get link() {
    const { tick, followed, open, sweep, contact, cut } = this;
    const fields = {
      tick,
      follow: followed,
      open: open ? [open.character, open.nth, sweep, contact] : "",
      camera: this.camera.placement.map((value) => Number(value.toPrecision(8))),
      cut: Number(cut.toFixed(3)),
      hide: [...this.hidden],
      object: this.chosen?.index ?? "",
    };
    return `#${Object.entries(fields).map((field) => field.join("=")).join("&")}`;
  }

  /** What a link lacks, or garbles, stays as it is. */
  set link(link) {
    const fields = new URLSearchParams(link.slice(1));
    /** @param {string} name @param {number} count @param {(values: number[]) => void} use */
    const read = (name, count, use) => {
      const values = fields.get(name)?.split(",").map(parseFloat);
      if (values?.length === count && values.every(Number.isFinite)) use(values);
    };
    read("tick", 1, ([tick]) => this.change({ tick }));
    read("follow", 1, ([number]) => this.follow(number));
    this.openDifference();
    if (fields.get("open") === "") this.open = undefined;
    read("open", 4, ([character, nth, sweep, contact]) =>
      this.change({ open: { character, nth }, sweep, contact }));
    read("camera", 6, (placement) => (this.camera.placement = placement));
    read("object", 1, ([number]) => (this.chosen = this.scene.labels.find(({ index }) => index === number)));
    read("cut", 1, ([cut]) => (this.cut = cut));
    if (fields.has("hide"))
      this.hidden = new Set(fields.get("hide")?.split(",").filter((name) => name in Colour));
    this.change();
  }
}
