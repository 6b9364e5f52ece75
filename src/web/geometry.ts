import { COLLI, layout } from "./layout.js";
import {
  type Address, alive, allocate, type Bytes, bytes, check, ColliError, floats, native, result, viewOf, words,
} from "./native.js";
import { countTriples } from "./shape.js";

export interface MeshOptions {
  /** A whole number for each triangle, which comes back in `Hit.material`. */
  materials?: ArrayLike<number>;
  /** Triangles block only from the side where their corners run counter-clockwise. */
  oneWay?: boolean;
}

/** Whether the array has one record for each vertex that is used, with a unit normal in each. */
function isInterleaved(numbers: Float32Array, indices: ArrayLike<number> | null | undefined): boolean {
  let used = 0;
  for (let i = 0; indices && i < indices.length; i++) used = Math.max(used, indices[i] + 1);
  const stride = numbers.length / used;
  const isUnit = (at: number): boolean =>
    Math.abs(Math.hypot(numbers[at], numbers[at + 1], numbers[at + 2]) - 1) < 1e-3;
  if (!Number.isInteger(stride) || stride < 6 || stride > 32) return false;
  for (let column = 0; column + 3 <= stride; column++) {
    let vertex = 0;
    while (vertex < used && isUnit(vertex * stride + column)) vertex++;
    if (vertex === used) return true;
  }
  return false;
}

/** The array behind a quantised or an interleaved attribute would make a mesh of nonsense. */
function refusePacked(vertices: ArrayLike<number>, indices: ArrayLike<number> | null | undefined,
  call: string): void {
  const isQuantised = (vertices as Int16Array | undefined)?.BYTES_PER_ELEMENT as number <= 2;
  if (isQuantised || (vertices instanceof Float32Array && isInterleaved(vertices, indices)))
    throw new ColliError(`${call}: the vertices are ${isQuantised ? "quantised" : "interleaved"}, and not ` +
      "plain positions; give three floats for each, or use addObject from colli/three", COLLI.ERROR_KIND);
}

/** A level or a prop, which any number of colliders and worlds may share. */
export class Geometry {
  /** The colliders that use it, and the caller until it disposes of it. */
  #holders = 1;
  #disposed = false;

  protected constructor(private readonly address: Address, private readonly block: Address) {}

  /** Copies triangles: three numbers for each vertex, and three indices for each triangle. Without
   * indices, each three vertices are a triangle. For a three.js mesh, use `colli/three`. */
  static mesh(vertices: ArrayLike<number>, indices?: ArrayLike<number> | null, options: MeshOptions = {}):
    Geometry {
    const call = "Geometry.mesh";
    refusePacked(vertices, indices, call);
    const vertexCount = countTriples(vertices, `${call}: vertices`);
    const count = indices ? countTriples(indices, `${call}: indices`) : vertexCount / 3;
    const { materials } = options;
    if (!Number.isInteger(count))
      throw new ColliError(`${call}: without indices, vertices come in threes`, COLLI.ERROR_INDEX);
    if (materials && materials.length !== count)
      throw new ColliError(`${call}: ${materials.length} materials for ${count} triangles`,
        COLLI.ERROR_INDEX);

    const { triangles: t, mesh_options: o } = layout;
    const triangles = allocate(t.sizeof + o.sizeof + 12 * vertexCount + 16 * count, call);
    const settings = triangles + t.sizeof;
    const vertexList = settings + o.sizeof;
    const indexList = vertexList + 12 * vertexCount;
    const materialList = indexList + 12 * count;
    try {
      floats.set(vertices, vertexList >> 2);
      words.set(indices ?? [], indexList >> 2);
      words.set(materials ?? [], materialList >> 2);
      words[(triangles + t.vertices) >> 2] = vertexList;
      words[(triangles + t.indices) >> 2] = indices ? indexList : 0;
      words[(triangles + t.vertex_count) >> 2] = vertexCount;
      words[(triangles + t.triangle_count) >> 2] = count;
      words[(settings + o.materials) >> 2] = materials ? materialList : 0;
      words[(settings + o.flags) >> 2] = options.oneWay ? COLLI.MESH_ONE_WAY : 0;
      check(native.colli_mesh_create(triangles, settings, 0, result), call);
      return new Geometry(words[result >> 2], 0);
    } finally {
      native.free(triangles);
    }
  }

  /** Copies a mesh, brushes or a box set from `colli bake` or `colli fit`. Nothing is built. */
  static baked(file: Bytes): Geometry {
    const call = "Geometry.baked";
    const source = viewOf(file, call);
    const storage = allocate(layout.bake_storage.sizeof + source.length, call);
    const copy = storage + layout.bake_storage.sizeof;
    bytes.set(source, copy);
    const status = native.colli_bake_load(copy, source.length, storage, result);
    if (status < 0) native.free(storage);
    check(status, call);
    return new Geometry(words[result >> 2], storage);
  }

  /** Frees it, as soon as no collider uses it. */
  dispose(): void {
    if (!this.#disposed) this.release();
    this.#disposed = true;
  }

  /** @internal */
  get handle(): Address {
    return alive(this.#disposed ? 0 : this.address, "geometry");
  }

  /** @internal */
  hold(): void {
    this.#holders++;
  }

  /** @internal */
  release(): void {
    if (--this.#holders) return;
    native.colli_geometry_destroy(this.address);
    native.free(this.block);
  }
}
