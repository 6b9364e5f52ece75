/* exported Scene, Layer, Met, Encounter */
// Reads what the colli command puts in the page: records of 32-bit words, as page.h lists them.
"use strict";

const Tag = {
  TEXT: 1, MESH: 2, TITLE: 3, FACT: 4, UP: 5, PLACE: 6, TICK: 7, CALL: 8, NOTE: 9, FIRST: 10, LABEL: 11,
};
const Layer = {
  LEVEL: 0, SHAPES: 1, TRIGGERS: 2, CHARACTERS: 3, MODEL: 4, BOXES: 5, MOVERS: 6, LIQUIDS: 7, POINTS: 8,
};

/** What a character met in a call, as the bits of view_recording.c. */
const Met = { GROUND: 1, WALL: 2, CEILING: 4, STEP: 8, CRUSH: 16, ENTERS: 32, LEAVES: 64, NEW_WALL: 128 };

/** What the user can go to. */
const Encounter = {
  hit: Met.GROUND | Met.WALL | Met.NEW_WALL | Met.CEILING,
  step: Met.STEP,
  crush: Met.CRUSH,
  trigger: Met.ENTERS | Met.LEAVES,
};

/**
 * @typedef {{triangles: Float32Array, lines: Float32Array, extent: Extent}} Mesh
 * @typedef {{layer: number, mesh: Mesh, matrix: Matrix, position: Vector}} Pose
 * @typedef {{id: bigint, number: number, layer: number, ticks: number[], offsets: number[]}} Thing
 * @typedef {{role: string, collider: bigint, fraction: number, distance: number, point: Vector,
 *   normal: Vector, surfaceNormal: Vector, part: number, material: number,
 *   piece: Mesh | undefined}} Hit
 * @typedef {{from: Vector, move: Vector, hit: Hit | undefined}} Sweep
 * @typedef {{name: string, verdict: string, difference: string, character: number,
 *   encounters: number, body: Mesh | undefined, from: Vector, move: Vector, to: Vector,
 *   hits: Hit[], sweeps: Sweep[]}} Call
 * @typedef {{calls: number[], notes: string[], differs: boolean}} Tick
 * @typedef {{last: number, onsets: {tick: number, bits: number}[], takeoffs: number[]}} Encounters
 * @typedef {{text: string, layer: number, position: Vector, index?: number, things: Thing[]}} Label
 */

class Cursor {
  /** @param {ArrayBuffer} buffer @param {number} at in bytes */
  constructor(buffer, at) {
    this.view = new DataView(buffer);
    this.at = at;
  }

  word() {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  id() {
    return this.view.getBigUint64((this.at += 8) - 8, true);
  }

  float() {
    return this.view.getFloat32((this.at += 4) - 4, true);
  }

  vector() {
    return [this.float(), this.float(), this.float()];
  }

  /** A count, and then that many of something. @template T @param {() => T} read */
  list(read) {
    return Array.from({ length: this.word() }, read);
  }

  /** @param {number} count */
  floats(count) {
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = this.float();
    return values;
  }
}

/** @param {string} base64 @returns {Uint8Array<ArrayBuffer>} */
function decodeBase64(base64) {
  if ("fromBase64" in Uint8Array && Uint8Array.fromBase64 instanceof Function)
    return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** How often a thing has been placed by the end of a tick. @param {Thing} thing @param {number} tick */
function placings({ ticks }, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Calls and poses stay as bytes until a tick is shown, so a long recording opens at once. */
class Scene {
  title = "";
  up = [0, 1, 0];
  /** The calls before this tick were left out. */
  firstTick = 0;
  /** @type {string[][]} */ facts = [];
  /** The names of objects. @type {Label[]} */ labels = [];
  /** @type {Tick[]} */ ticks = [];
  /** @type {Map<string, Thing>} */ things = new Map();
  /** Number zero stands for none. @type {string[]} */ texts = [""];
  /** Likewise. @type {(Mesh | undefined)[]} */ meshes = [undefined];
  /** By character. @type {Map<number, Encounters>} */ #encounters = new Map();
  #tick = 0;

  /** @param {string} base64 */
  constructor(base64) {
    const bytes = decodeBase64(base64);
    this.buffer = bytes.buffer;

    const cursor = new Cursor(this.buffer, 0);
    while (cursor.at < bytes.length) {
      const tag = cursor.word();
      const size = cursor.word();
      const end = cursor.at + size;
      this.#read(tag, cursor, size);
      cursor.at = Math.ceil(end / 4) * 4;
    }
    this.characters = [...this.things.values()].filter(({ layer }) => layer === Layer.CHARACTERS);
  }

  /** @param {number} tag @param {Cursor} cursor @param {number} size */
  #read(tag, cursor, size) {
    const text = () => this.texts[cursor.word()];
    switch (tag) {
      case Tag.TEXT:
        this.texts.push(new TextDecoder().decode(new Uint8Array(this.buffer, cursor.at, size)));
        break;
      case Tag.MESH: this.#readMesh(cursor); break;
      case Tag.TITLE: this.title = text(); break;
      case Tag.FACT: this.facts.push([text(), text()]); break;
      case Tag.UP: this.up = Vec.unit(cursor.vector()); break;
      case Tag.PLACE: this.#notePlace(cursor); break;
      case Tag.NOTE: this.#openTick().notes.push(text()); break;
      case Tag.TICK:
        this.#openTick();
        this.#tick++;
        break;
      case Tag.CALL: this.#noteCall(cursor); break;
      case Tag.LABEL: this.#readLabel(cursor); break;
      case Tag.FIRST: this.firstTick = cursor.word(); break;
    }
  }

  /** @param {Cursor} cursor */
  #readLabel(cursor) {
    this.labels.push({
      text: this.texts[cursor.word()],
      layer: cursor.word(),
      position: cursor.vector(),
      index: cursor.word(),
      things: cursor.list(() => cursor.id()).flatMap((id) => this.things.get(`collider ${id}`) ?? []),
    });
  }

  /** The object that a thing belongs to. Any other thing is named by its number, at a given point.
   * @param {Thing} thing @param {Vector} position @returns {Label} */
  labelOf(thing, position) {
    const { layer, number } = thing;
    const text = layer === Layer.CHARACTERS ? `character ${number}` : `collider 0x${thing.id.toString(16)}`;
    const layerName = `the ${Object.keys(Layer)[layer].toLowerCase()}`;
    return this.labels.find(({ things }) => things.includes(thing)) ??
      { text: this.ticks.length ? text : layerName, layer, position, things: [] };
  }

  /** @param {Cursor} cursor */
  #noteCall(cursor) {
    this.#openTick().calls.push(cursor.at);
    const [difference, character, met] = [cursor.word(), cursor.word(), cursor.word()];
    if (difference) this.#openTick().differs = true;
    const known = this.#encounters.get(character) ?? { last: 0, onsets: [], takeoffs: [] };
    if (met & ~known.last) known.onsets.push({ tick: this.#tick, bits: met & ~known.last });
    if (known.last & ~met & Met.GROUND) known.takeoffs.push(this.#tick);
    known.last = met & ~Met.NEW_WALL;
    this.#encounters.set(character, known);
  }

  /** When a character begins to meet something, and what that is.
   * @param {number} character @param {number} kind bits of Met */
  onsets(character, kind) {
    return (this.#encounters.get(character)?.onsets ?? []).filter(({ bits }) => bits & kind);
  }

  /** Where a character left the ground, if it is in the air.
   * @param {number} number @param {number} tick */
  takeoff(number, tick) {
    const character = this.character(number);
    const start = this.#encounters.get(number)?.takeoffs.findLast((each) => each <= tick);
    if (!character || start === undefined) return undefined;
    const hasLanded = this.onsets(number, Met.GROUND).some((each) => each.tick >= start && each.tick <= tick);
    return hasLanded ? undefined : this.pose(character, start)?.position;
  }

  /** @param {number} number */
  character(number) {
    return this.things.get(`character ${number}`);
  }

  /** The character that a note names, as in "character 2 fell out"; or zero. @param {string} note */
  subjectOf(note) {
    return this.character(Number(/\bcharacter (\d+)/i.exec(note)?.[1]))?.number ?? 0;
  }

  #openTick() {
    return (this.ticks[this.#tick] ??= { calls: [], notes: [], differs: false });
  }

  /** @param {Cursor} cursor */
  #readMesh(cursor) {
    const number = cursor.word();
    const [triangleCount, lineCount] = [cursor.word(), cursor.word()];
    const triangles = cursor.floats(9 * triangleCount);
    const lines = cursor.floats(6 * lineCount);
    this.meshes[number] = { triangles, lines, extent: new Extent().add(triangles).add(lines) };
  }

  /** @param {Cursor} cursor */
  #notePlace(cursor) {
    const id = cursor.id();
    const offset = cursor.at;
    const layer = cursor.word();
    const key = `${layer === Layer.CHARACTERS ? "character" : "collider"} ${id}`;
    const thing = this.things.get(key) ?? { id, number: Number(id), layer, ticks: [], offsets: [] };
    this.things.set(key, thing);
    thing.ticks.push(this.#tick);
    thing.offsets.push(offset);
  }

  /** Where a thing is at the end of a tick, if it exists.
   * @param {Thing} thing @param {number} tick @returns {Pose | undefined} */
  pose(thing, tick) {
    const count = placings(thing, tick);
    if (!count) return undefined;
    const cursor = new Cursor(this.buffer, thing.offsets[count - 1]);
    const layer = cursor.word();
    const mesh = this.meshes[cursor.word()];
    const position = cursor.vector();
    const matrix = Mat.place(position, [...cursor.floats(4)], cursor.vector());
    return mesh && { layer, mesh, position, matrix };
  }

  /** The part that was hit. A shape has no parts, and stands for itself.
   * @param {Hit} hit @param {number} tick */
  partHit({ piece, collider }, tick) {
    if (piece) return { mesh: piece, matrix: Mat.shift([0, 0, 0]) };
    const thing = this.things.get(`collider ${collider}`);
    const pose = thing && this.pose(thing, tick);
    return pose?.layer === Layer.SHAPES ? pose : undefined;
  }

  /** The places of a thing in a range of ticks. @param {Thing} thing */
  track(thing, first = 0, last = Infinity) {
    const cursor = new Cursor(this.buffer, 0);
    return thing.offsets.slice(placings(thing, first - 1), placings(thing, last)).map((offset) => {
      cursor.at = offset + 8;
      return cursor.vector();
    });
  }

  /** A box around things, each where it first appears. @param {Iterable<Thing>} things */
  extent(things = this.things.values()) {
    const all = new Extent();
    for (const thing of things) {
      const pose = this.pose(thing, thing.ticks[0]);
      if (pose) all.add(pose.mesh.extent.corners.flatMap((p) => Mat.apply(pose.matrix, p)));
    }
    return all.empty ? all.add([-1, -1, -1, 1, 1, 1]) : all;
  }

  /** @param {number} tick @returns {Call[]} */
  calls(tick) {
    return (this.ticks[tick]?.calls ?? []).map((offset) => {
      const cursor = new Cursor(this.buffer, offset);
      return {
        difference: this.texts[cursor.word()],
        character: cursor.word(),
        encounters: cursor.word(),
        name: this.texts[cursor.word()],
        verdict: this.texts[cursor.word()],
        body: this.meshes[cursor.word()],
        from: cursor.vector(),
        move: cursor.vector(),
        to: cursor.vector(),
        hits: cursor.list(() => this.#readHit(cursor)),
        sweeps: cursor.list(() => ({
          from: cursor.vector(),
          move: cursor.vector(),
          hit: cursor.word() ? this.#readHit(cursor) : undefined,
        })),
      };
    });
  }

  /** @param {Cursor} cursor @returns {Hit} */
  #readHit(cursor) {
    return {
      role: this.texts[cursor.word()],
      collider: cursor.id(),
      fraction: cursor.float(),
      distance: cursor.float(),
      point: cursor.vector(),
      normal: cursor.vector(),
      surfaceNormal: cursor.vector(),
      part: cursor.word(),
      material: cursor.word(),
      piece: this.meshes[cursor.word()],
    };
  }
}
