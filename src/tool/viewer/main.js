// Ties the controls, the keys and the address to the view, and shows each change of it.
"use strict";

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_INTERVAL_MS = 330;

class Viewer {
  #follow = find("follow", HTMLSelectElement);
  #cut = find("cut", HTMLInputElement);
  /** Each brings one control in line with the view. @type {(() => void)[]} */ #updates = [];
  #addressTimer = 0;
  #plotted = -1;
  /** @type {CallKey | undefined} */ #revealed;

  /** @param {Scene} scene */
  constructor(scene) {
    const view = new View(scene);
    this.scene = scene;
    this.view = view;
    this.inspector = new Inspector(find("calls", HTMLElement), scene, view);
    this.timeline = new Timeline(scene, view);
    this.stage = new Stage(scene, view);
    this.finder = new Finder(scene, view);

    document.title = `${scene.title} · colli`;
    document.body.classList.toggle("still", !scene.ticks.length);
    find("title", HTMLElement).textContent = scene.title;
    fillList(find("facts", HTMLElement), scene.facts);
    this.#addLayerButtons();
    this.#addEncounterButtons();
    this.#listen();
    this.#start();
  }

  /** At the link, or else the first tick that differs, or else the first with a call. Without a link
   * nothing is scrolled to, so that the summary shows. */
  #start() {
    const { scene, view } = this;
    const first = scene.ticks.find((tick) => tick.differs) ?? scene.ticks.find((tick) => tick.calls.length);
    view.change({ tick: first ? scene.ticks.indexOf(first) : 0 });
    const present = scene.characters.find((each) => scene.pose(each, view.tick)) ??
      scene.characters.find(({ ticks }) => ticks[0] >= view.tick);
    view.follow(view.calls.find((call) => call.difference)?.character || (present?.number ?? 0));
    view.link = location.hash;
    this.#revealed = location.hash ? undefined : view.open;
    view.addEventListener("change", () => {
      this.#show();
      if (this.#addressTimer) return;
      this.#addressTimer = setTimeout(() => {
        this.#addressTimer = 0;
        history.replaceState(null, "", view.link);
      }, ADDRESS_INTERVAL_MS);
    });
    this.#show();
  }

  #addLayerButtons() {
    const { scene, view } = this;
    const present = new Set([...scene.things.values(), ...scene.labels].map(({ layer }) => layer));
    const names = LAYER_LOOKS.filter((_, layer) => present.has(layer)).map(({ name }) => name);
    names.push("edges");
    if (scene.labels.length) names.push("names");
    if (scene.ticks.length) names.push("paths", "queries", "sweeps", "contacts");
    for (const name of names) {
      const toggle = button(name, () => {
        if (!view.hidden.delete(name)) view.hidden.add(name);
        view.change();
      });
      toggle.style.setProperty("--swatch", Colour[name]);
      this.#updates.push(() => toggle.setAttribute("aria-pressed", String(!view.hidden.has(name))));
      find("layers", HTMLElement).append(toggle);
    }
  }

  #addEncounterButtons() {
    const { scene, view } = this;
    const [row, label] = [find("encounters", HTMLElement), element("span", "")];
    row.append(label);
    this.#updates.push(() => {
      row.hidden = !scene.character(view.subject);
      label.textContent = `Character ${view.subject}'s next`;
    });
    for (const [name, kind] of Object.entries(Encounter)) {
      const next = button(name, (event) => this.timeline.nextEncounter(kind, event.shiftKey));
      next.title = `${name[0].toUpperCase()}; with Shift, the one before`;
      this.#updates.push(() => (next.disabled = !scene.onsets(view.subject, kind).length));
      row.append(next);
    }
  }

  #listen() {
    const { scene, view } = this;
    find("follow-label", HTMLElement).hidden = !scene.characters.length;
    this.#follow.append(new Option("nobody", "0"));
    for (const { number } of scene.characters)
      this.#follow.append(new Option(`character ${number}`, `${number}`));
    this.#follow.addEventListener("change", () => view.follow(Number(this.#follow.value)));
    this.#cut.addEventListener("input", () => view.change({ cut: Number(this.#cut.value) }));
    find("fit", HTMLElement).addEventListener("click", () => view.showAll());
    addEventListener("keydown", (event) => this.#press(event));
    // A control that was used with a pointer gives the keys back. One reached by Tab keeps them.
    addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      const keepsKeys = focused?.matches("select, #tick, #search");
      if (detail && focused instanceof HTMLElement && !keepsKeys) focused.blur();
    }, { capture: true });
    addEventListener("hashchange", () => {
      this.timeline.pause();
      view.link = location.hash;
    });
    new ResizeObserver(() => {
      this.#plotted = -1;
      this.#show();
    }).observe(find("stage", HTMLElement));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { timeline, view } = this;
    const { shiftKey, target } = event;
    const stride = shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => timeline.toggle(),
      arrowleft: () => timeline.jump(view.tick - stride),
      arrowright: () => timeline.jump(view.tick + stride),
      home: () => timeline.jump(0),
      end: () => timeline.jump(view.lastTick),
      n: () => timeline.nextMark(shiftKey),
      f: () => view.showAll(),
    };
    for (const [name, kind] of Object.entries(Encounter))
      actions[name[0]] = () => timeline.nextEncounter(kind, shiftKey);
    const action = actions[event.key.toLowerCase()];
    const keepers = event.key === " " ? "#search, button, summary" : "#search, #tick, #cut";
    const kept = target instanceof Element && target.matches(keepers);
    if (!action || kept || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // Firefox moves a list's choice on an arrow key even when that is prevented.
    if (target instanceof HTMLSelectElement) target.blur();
    action();
  }

  #show() {
    const { scene, view, timeline, inspector } = this;
    this.#follow.value = String(view.followed);
    this.#cut.value = String(view.cut);
    for (const update of this.#updates) update();
    this.#showAbsence();
    timeline.show();
    this.finder.show();
    if (this.#plotted !== view.subject) timeline.plot(scene.character((this.#plotted = view.subject)));
    if (scene.ticks.length) inspector.show();
    if (this.#revealed !== view.open) inspector.revealOpenCall();
    this.#revealed = view.open;
    this.stage.redraw();
  }

  #showAbsence() {
    const { view } = this;
    const ticks = view.pose ? undefined : this.scene.character(view.followed)?.ticks;
    const message = find("absent", HTMLElement);
    message.hidden = !ticks;
    if (!ticks) return;
    const when = view.tick < ticks[0]
      ? `appears in tick ${ticks[0]}`
      : `was destroyed in tick ${ticks.at(-1)}`;
    message.textContent = `Character ${view.followed} is not here: it ${when}.`;
  }
}

try {
  new Viewer(new Scene(find("scene", HTMLScriptElement).text));
} catch (error) {
  complain(`This page cannot be shown. ${error}`);
  throw error;
}
