/* exported Timeline, find */
"use strict";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}`);
  return found;
}

/** The first of some ticks after `now`, or the last before it; from the other end if there is none.
 * @param {number[]} ticks in order @param {number} now @param {boolean} backward */
function nextOf(ticks, now, backward) {
  const ordered = backward ? [...ticks].reverse() : ticks;
  return ordered.find((tick) => (backward ? tick < now : tick > now)) ?? ordered[0] ?? now;
}

/** Plays, steps and scrubs. Its track plots a character's height, and marks notes and differences. */
class Timeline {
  #scrub = find("scrub", HTMLInputElement);
  #number = find("tick", HTMLInputElement);
  #play = find("play", HTMLButtonElement);
  #speed = find("speed", HTMLSelectElement);
  #profile = find("profile", HTMLCanvasElement);
  #frame = 0;

  /** @param {Scene} scene @param {View} view */
  constructor(scene, view) {
    this.scene = scene;
    this.view = view;
    this.last = view.lastTick;
    this.marks = scene.ticks.flatMap(({ differs, notes }, i) => (differs || notes.length ? [i] : []));

    find("transport", HTMLElement).hidden = !scene.ticks.length;
    find("last-tick", HTMLElement).textContent = `of ${this.last}`;
    find("next-mark", HTMLElement).hidden = !this.marks.length;
    for (const input of [this.#scrub, this.#number]) {
      input.max = String(this.last);
      input.addEventListener("input", () => input.value && this.jump(Number(input.value)));
    }
    this.#play.addEventListener("click", () => this.toggle());
    find("back", HTMLElement).addEventListener("click", () => this.jump(view.tick - 1));
    find("forward", HTMLElement).addEventListener("click", () => this.jump(view.tick + 1));
    find("next-mark", HTMLElement).addEventListener("click", (event) => this.nextMark(event.shiftKey));
  }

  show() {
    this.#scrub.value = this.#number.value = String(this.view.tick);
  }

  /** @param {number} tick */
  jump(tick) {
    this.pause();
    this.view.change({ tick });
  }

  /** Goes to a note or a difference, and to whom it is about. @param {boolean} backward */
  nextMark(backward) {
    const { scene, view } = this;
    this.jump(nextOf(this.marks, view.tick, backward));
    const subjects = scene.ticks[view.tick]?.notes.map((note) => scene.subjectOf(note)) ?? [];
    if (!subjects.includes(view.followed) && subjects.some(Boolean)) view.follow(subjects.find(Boolean) ?? 0);
    if (subjects.includes(view.followed)) view.showFall();
    document.querySelector(".note")?.scrollIntoView({ block: "nearest" });
    view.openDifference();
  }

  /** Goes to an encounter, and opens the contact that is new in it.
   * @param {number} kind an Encounter @param {boolean} backward */
  nextEncounter(kind, backward) {
    const { scene, view, view: { subject } } = this;
    const onsets = scene.onsets(subject, kind);
    this.jump(nextOf(onsets.map(({ tick }) => tick), view.tick, backward));
    const bits = kind & (onsets.find(({ tick }) => tick === view.tick)?.bits ?? 0);
    const call = view.calls.find(({ character, encounters }) => character === subject && encounters & bits);
    if (!call) return;
    const role = bits & (Met.WALL | Met.NEW_WALL) ? "wall" : bits & Met.CEILING ? "ceiling" : "ground";
    const contact = call.hits.findLastIndex((hit) => hit.role.endsWith(role));
    view.change({ open: view.keyOf(call), contact, sweep: -1 });
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.textContent = "Play";
  }

  toggle() {
    if (this.#frame) return this.pause();
    let position = this.view.tick === this.last ? this.scene.firstTick : this.view.tick;
    let before = performance.now();
    const advance = (/** @type {number} */ now) => {
      position += (Math.max(now - before, 0) / 1000) * Number(this.#speed.value);
      before = now;
      this.#frame = requestAnimationFrame(advance);
      if (position >= this.last) this.pause();
      this.view.change({ tick: position });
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
    pen.fillStyle = `${Colour.ink}cc`;
    pen.fillRect(0, 0, across(this.scene.firstTick), height);
    for (const mark of this.marks) {
      pen.fillStyle = this.scene.ticks[mark].differs ? Colour.contacts : Colour.sweeps;
      pen.fillRect(across(mark), 0, 2, height);
    }
  }
}
