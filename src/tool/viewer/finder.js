/* exported Finder */
"use strict";

/** Lists a scene's objects by a search, and names the one that is chosen or clicked. */
class Finder {
  /** A longer list would take too long to build. */
  static MAX_LISTED = 300;

  #search = find("search", HTMLInputElement);
  #list = find("objects", HTMLElement);
  #chosen = find("chosen", HTMLElement);
  /** @type {Label | undefined} */ #shown;

  /** @param {Scene} scene @param {View} view */
  constructor(scene, view) {
    this.scene = scene;
    this.view = view;
    find("finder", HTMLElement).hidden = !scene.labels.length;
    this.#search.addEventListener("input", () => this.#fill());
    this.#search.addEventListener("keydown", ({ key }) =>
      key === "Enter" && this.#list.querySelector("button")?.click());
    this.#fill();
  }

  /** An object is listed if its name or its layer has every word of the search. */
  #fill() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    const found = this.scene.labels.filter(({ text, layer }) =>
      words.every((word) => `${text} ${LAYER_LOOKS[layer].name}`.toLowerCase().includes(word)));
    this.#list.replaceChildren(...found.slice(0, Finder.MAX_LISTED).map((label) => {
      const entry = button(label.text, () => this.view.goTo(label));
      entry.style.setProperty("--swatch", Colour[LAYER_LOOKS[label.layer].name]);
      return entry;
    }));
    const unlisted = found.length - Finder.MAX_LISTED;
    if (!found.length) this.#list.append(element("p", "empty", "Nothing has that name."));
    if (unlisted > 0) this.#list.append(element("p", "empty", `Search to see the other ${unlisted}.`));
  }

  show() {
    const { chosen } = this.view;
    if (chosen === this.#shown) return;
    this.#shown = chosen;
    this.#chosen.hidden = !chosen;
    if (!chosen) return;
    const number = chosen.index ? `, object ${chosen.index}` : "";
    const place = chosen.position.map((value) => Number(value.toPrecision(6))).join(" ");
    this.#chosen.replaceChildren(element("b", "", chosen.text), `${number}, at ${place}`);
  }
}
