/* exported Inspector, element, fillList */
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

/** Rounded to fit; pointing at it shows all nine digits of the float. @param {number} value */
function figure(value) {
  const size = Math.abs(value);
  const tiny = size > 0 && size < 1e-4;
  const text = tiny || size >= 1e6 ? value.toExponential(2) : value.toFixed(size < 1000 ? 5 : 2);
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

/** Lists the calls of a tick. One call is open at a time, and at most one of its sweeps. */
class Inspector {
  /** Calls listed at a time. */
  static PAGE = 100;

  /** @type {Call[]} */ calls = [];
  /** @type {string[]} */ notes = [];
  openCall = -1;
  openSweep = -1;
  openHit = 0;
  #listed = Inspector.PAGE;

  /** @param {HTMLElement} root @param {() => void} changed */
  constructor(root, changed) {
    this.root = root;
    this.changed = changed;
  }

  /** @returns {Call | undefined} */
  get call() {
    return this.calls[this.openCall];
  }

  /** Opens the first call that differs, or else the character's.
   * @param {Call[]} calls @param {string[]} notes @param {number | undefined} character */
  show(calls, notes, character) {
    this.calls = calls;
    this.notes = notes;
    const differing = calls.findIndex((call) => call.difference);
    const own = calls.findIndex((call) => call.character === character);
    const before = this.openCall;
    this.openCall = differing >= 0 ? differing : Math.max(own, 0);
    this.#listed = Inspector.PAGE;
    this.#render();
    if (this.openCall !== before) this.root.querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }

  #render() {
    const { calls, root } = this;
    const focused = root.querySelector(":focus")?.id;
    root.replaceChildren(...this.notes.map((note) => element("p", "note", note)));
    calls.forEach((call, index) => {
      if (index < this.#listed || index === this.openCall) root.append(this.#call(call, index));
    });
    if (!calls.length) root.append(element("p", "empty", "No query or move in this tick."));
    if (calls.length > this.#listed) {
      const more = element("button", "", `Show more of ${calls.length} calls`);
      more.addEventListener("click", () => {
        this.#listed *= 2;
        this.#render();
      });
      root.append(element("p", "empty", more));
    }
    if (focused) document.getElementById(focused)?.focus();
  }

  /**
   * A heading that opens. Its content is made only when it is open.
   * @param {string} className
   * @param {"openCall" | "openSweep" | "openHit"} choice @param {number} index
   * @param {(Node | string)[]} heading @param {string} verdict @param {() => Node[]} content
   */
  #section(className, choice, index, heading, verdict, content) {
    const open = this[choice] === index;
    const summary = element("summary", "", ...heading, element("span", "verdict", verdict));
    summary.id = `${choice}-${index}`;
    summary.addEventListener("click", (event) => {
      event.preventDefault();
      this[choice] = open ? -1 : index;
      this.#render();
      this.changed();
    });
    const section = element("details", className, summary, ...(open ? content() : []));
    section.open = open;
    return section;
  }

  /** @param {Call} call @param {number} index */
  #call(call, index) {
    const heading = call.character ? `Character ${call.character}: ${call.name}` : call.name;
    const className = call.difference ? "call differs" : "call";
    return this.#section(className, "openCall", index, [heading], call.verdict, () => [
      ...(call.difference ? [element("p", "difference", call.difference)] : []),
      fillList(element("dl", "answer"), [["from", call.from], ["move", call.move], ["to", call.to]]),
      ...call.sweeps.map((sweep, i) => this.#sweep(sweep, i)),
      ...call.hits.map((hit, i) => this.#section("contact", "openHit", i, [hit.role],
        `part ${hit.part}`, () => [fillList(element("dl", ""), hitRows(hit))])),
    ]);
  }

  /** @param {Sweep} sweep @param {number} index */
  #sweep({ from, move, hit }, index) {
    const heading = [element("span", "badge", String(index + 1)), "sweep"];
    const verdict = hit ? `hits part ${hit.part} at ${hit.fraction.toFixed(3)}` : "clear";
    const rows = [["from", from], ["move", move], ...(hit ? hitRows(hit) : [])];
    return this.#section("sweep", "openSweep", index, heading, verdict,
      () => [fillList(element("dl", ""), rows)]);
  }
}
