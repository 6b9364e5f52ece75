/* exported Timeline, find */
"use strict";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}`);
  return found;
}

/** Plays, steps and scrubs. Its track plots a character's height, and marks notes and differences. */
class Timeline {
  tick = 0;
  #scrub = find("scrub", HTMLInputElement);
  #number = find("tick", HTMLInputElement);
  #play = find("play", HTMLButtonElement);
  #speed = find("speed", HTMLSelectElement);
  #profile = find("profile", HTMLCanvasElement);
  #frame = 0;

  /** @param {Scene} scene @param {() => void} changed */
  constructor(scene, changed) {
    this.scene = scene;
    this.changed = changed;
    this.last = Math.max(scene.ticks.length - 1, 0);
    this.marks = scene.ticks.flatMap(({ differs, notes }, i) => (differs || notes.length ? [i] : []));

    find("transport", HTMLElement).hidden = !scene.ticks.length;
    find("last-tick", HTMLElement).textContent = `of ${this.last}`;
    find("next-mark", HTMLElement).hidden = !this.marks.length;
    for (const input of [this.#scrub, this.#number]) {
      input.max = String(this.last);
      input.addEventListener("input", () => input.value && this.jump(Number(input.value)));
    }
    this.#play.addEventListener("click", () => this.toggle());
    find("back", HTMLElement).addEventListener("click", () => this.jump(this.tick - 1));
    find("forward", HTMLElement).addEventListener("click", () => this.jump(this.tick + 1));
    find("next-mark", HTMLElement).addEventListener("click", () => this.nextMark());
  }

  /** @param {number} tick */
  #show(tick) {
    this.tick = Math.max(0, Math.min(this.last, Math.floor(tick)));
    this.#scrub.value = this.#number.value = String(this.tick);
    this.changed();
  }

  /** @param {number} tick */
  jump(tick) {
    this.#pause();
    this.#show(tick);
  }

  nextMark() {
    this.jump(this.marks.find((mark) => mark > this.tick) ?? this.marks[0] ?? this.tick);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = "Play";
  }

  toggle() {
    if (this.#frame) return this.#pause();
    let position = this.tick === this.last ? 0 : this.tick;
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      position += (Math.max(now - before, 0) / 1000) * Number(this.#speed.value);
      before = now;
      this.#frame = requestAnimationFrame(advance);
      if (position >= this.last) this.#pause();
      this.#show(position);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#play.textContent = "Pause";
  }

  /** @param {Thing | undefined} character */
  plot(character) {
    const canvas = this.#profile;
    const pen = canvas.getContext("2d");
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    if (!pen) return;
    const across = (/** @type {number} */ tick) => (tick / (this.last || 1)) * (width - 2);

    if (character) {
      const heights = this.scene.track(character).map((point) => Vec.dot(point, this.scene.up));
      const low = heights.reduce((a, b) => Math.min(a, b));
      const span = heights.reduce((a, b) => Math.max(a, b)) - low || 1;
      pen.moveTo(across(character.ticks[0]), height);
      heights.forEach((value, i) =>
        pen.lineTo(across(character.ticks[i]), height * (0.8 - (0.65 * (value - low)) / span)));
      pen.lineTo(across(character.ticks[heights.length - 1]), height);
      pen.fillStyle = `${Colour.characters}66`;
      pen.fill();
    }
    for (const mark of this.marks) {
      pen.fillStyle = this.scene.ticks[mark].differs ? Colour.contacts : Colour.sweeps;
      pen.fillRect(across(mark), 0, 2, height);
    }
  }
}
