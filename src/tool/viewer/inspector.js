/* exported Inspector, element, button, fillList */
// The numbers beside the picture. All text goes in as text nodes, never as markup.
"use strict";

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name @param {string} className @param {(Node | string)[]} children
 */
function element(name, className, ...children) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} label @param {(event: MouseEvent) => void} act */
function button(label, act) {
  const made = element("button", "", label);
  made.addEventListener("click", act);
  return made;
}

/** Rounded to fit; pointing at it shows all nine digits of the float. @param {number} value */
function figure(value) {
  const size = Math.abs(value);
  const tiny = size > 0 && size < 1e-4;
  const text = tiny ? value.toExponential(2) : value.toFixed(size < 1000 ? 5 : size < 1e6 ? 2 : 0);
  const shown = element("span", "", text);
  shown.title = value.toPrecision(9);
  return shown;
}

/** @typedef {string | number | Vector} Value */

/** @param {HTMLElement} list @param {Value[][]} rows a label and a value each */
function fillList(list, rows) {
  for (const [label, value] of rows) {
    const cell = Array.isArray(value)
      ? element("dd", "vector", ...value.map(figure))
      : element("dd", "", typeof value === "number" ? figure(value) : value);
    cell.dataset.label = String(label);
    list.append(element("dt", "", String(label)), cell);
  }
  return list;
}

/** @param {Hit} hit */
function hitRows(hit) {
  return [
    ["fraction", hit.fraction],
    ["gap", hit.distance],
    ["point", hit.point],
    ["normal", hit.normal],
    ["surface normal", hit.surfaceNormal],
    ["collider", `0x${hit.collider.toString(16)}`],
    ["part", String(hit.part)],
    ["material", String(hit.material)],
  ];
}

/** Lists the notes and calls of a tick, the followed character's first. One call is open at a time, and
 * at most one of its sweeps. */
class Inspector {
  /** Calls listed at a time. */
  static PAGE = 100;

  #listed = Inspector.PAGE;
  /** A click is lost if its target is replaced or moves under it, so the list waits for it. */
  #pressed = false;
  #stale = false;

  /** @param {HTMLElement} root @param {Scene} scene @param {View} view */
  constructor(root, scene, view) {
    this.root = root;
    this.scene = scene;
    this.view = view;
    root.addEventListener("pointerdown", (event) => (this.#pressed = event.button === 0));
    root.addEventListener("click", () => (this.#pressed = false), { capture: true });
    // A press may end in no click. One that does, on a touch screen, clicks a little after it ends.
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(ending, () => this.#pressed && setTimeout(() => {
        this.#pressed = false;
        if (this.#stale) this.show();
      }, 100));
    }
  }

  show() {
    this.#stale = this.#pressed;
    if (this.#stale) return;
    const { root, scene, view } = this;
    const { calls, call: open } = view;
    const focused = root.querySelector(":focus")?.id;
    root.replaceChildren(...(scene.ticks[view.tick]?.notes ?? []).map((note) => this.#note(note)));
    const isFollowed = (/** @type {Call} */ call) => call.character > 0 && call.character === view.followed;
    [...calls.entries()].sort(([, a], [, b]) => Number(isFollowed(b)) - Number(isFollowed(a)))
      .forEach(([index, call], place) => {
        if (place < this.#listed || call === open) root.append(this.#call(call, index, call === open));
      });
    const emptiness = view.tick < scene.firstTick
      ? `The calls before tick ${scene.firstTick} are left out of this page.`
      : "No query or move in this tick.";
    if (!calls.length) root.append(element("p", "empty", emptiness));
    if (calls.length > this.#listed) {
      root.append(element("p", "empty", button(`Show more of ${calls.length} calls`, () => {
        this.#listed *= 2;
        this.show();
      })));
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  revealOpenCall() {
    for (const selector of [".call[open]", ".contact[open]"])
      this.root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  #note(text) {
    const subject = this.scene.subjectOf(text);
    const note = element("p", "note", text);
    if (subject && subject !== this.view.followed)
      note.append(button("Follow", () => this.view.follow(subject)));
    return note;
  }

  /**
   * A heading that opens. Its content is made only when it is open.
   * @param {{kind: string, index: number, open: boolean, toggle: () => void,
   *   heading: (Node | string)[], verdict: string, content: () => Node[]}} section
   */
  #section({ kind, index, open, toggle, heading, verdict, content }) {
    const summary = element("summary", "", ...heading, element("span", "verdict", verdict));
    summary.id = `${kind}-${index}`;
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      toggle();
    });
    const section = element("details", kind, summary, ...(open ? content() : []));
    section.open = open;
    return section;
  }

  /** @param {Call} call @param {number} index @param {boolean} open */
  #call(call, index, open) {
    const key = this.view.keyOf(call);
    const section = this.#section({
      kind: "call",
      index,
      open,
      toggle: () => this.view.change({ open: open ? undefined : key }),
      heading: [call.character ? `Character ${call.character}: ${call.name}` : call.name],
      verdict: call.verdict,
      content: () => [
        ...(call.difference ? [element("p", "difference", call.difference)] : []),
        fillList(element("dl", "answer"), [["from", call.from], ["move", call.move], ["to", call.to]]),
        ...call.sweeps.map((sweep, i) => this.#sweep(sweep, i)),
        ...call.hits.map((hit, i) =>
          this.#detail("contact", i, [hit.role], `part ${hit.part}`, hitRows(hit))),
      ],
    });
    section.classList.toggle("differs", Boolean(call.difference));
    return section;
  }

  /** @param {Sweep} sweep @param {number} index */
  #sweep({ from, move, hit }, index) {
    const heading = [element("span", "badge", String(index + 1)), "sweep"];
    const verdict = hit ? `hits part ${hit.part} at ${hit.fraction.toFixed(3)}` : "clear";
    const rows = [["from", from], ["move", move], ...(hit ? hitRows(hit) : [])];
    return this.#detail("sweep", index, heading, verdict, rows);
  }

  /** @param {"sweep" | "contact"} kind @param {number} index
   * @param {(Node | string)[]} heading @param {string} verdict @param {Value[][]} rows */
  #detail(kind, index, heading, verdict, rows) {
    const open = this.view[kind] === index;
    const toggle = () => this.view.change({ [kind]: open ? -1 : index });
    const content = () => [fillList(element("dl", ""), rows)];
    return this.#section({ kind, index, open, toggle, heading, verdict, content });
  }
}
