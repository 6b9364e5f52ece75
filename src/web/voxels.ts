import { Geometry } from "./geometry.js";
import { COLLI, layout } from "./layout.js";
import { type Address, allocate, bytes, check, ColliError, expect, native, result, words } from "./native.js";
import { type Vec3, writeVector } from "./vector.js";

/** A solid part of a block, within the cube from (0, 0, 0) to (1, 1, 1). A `THREE.Box3` is one. */
export interface BlockBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

export interface VoxelOptions {
  /** The first block types, with x changing fastest, then y, then z. The rest are empty. */
  cells?: ArrayLike<number>;
  /** The boxes of block types that are not whole cubes, by type. Water has none. */
  blocks?: Readonly<Record<number, readonly BlockBox[]>>;
}

const MAX_TYPE = 65535;
const WHOLE_BLOCK = [{ min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 1, z: 1 } }];
const { voxels: cellFields, voxels_options: optionFields, block: blockFields, aabb } = layout;

function refuseType(type: number): void {
  if ((type & MAX_TYPE) !== type)
    throw new ColliError(`Voxels: a block type is a whole number up to ${MAX_TYPE}`, COLLI.ERROR_LIMIT);
}

/** Returns C's options, in one block of memory with the table that they point to. */
function writeBlocks(blocks: NonNullable<VoxelOptions["blocks"]>): Address {
  const types = Object.keys(blocks).map(Number);
  types.forEach(refuseType);
  const table = Array.from({ length: Math.max(0, ...types) + 1 }, (_, type) => blocks[type] ?? WHOLE_BLOCK);
  const start = optionFields.sizeof + table.length * blockFields.sizeof;
  const options = allocate(start + table.flat().length * aabb.sizeof, "new Voxels");
  words[(options + optionFields.blocks) >> 2] = options + optionFields.sizeof;
  words[(options + optionFields.block_count) >> 2] = table.length;
  let next = options + start;
  try {
    table.forEach((boxes, type) => {
      const entry = options + optionFields.sizeof + type * blockFields.sizeof;
      words[(entry + blockFields.boxes) >> 2] = next;
      words[(entry + blockFields.box_count) >> 2] = boxes.length;
      for (const { min, max } of boxes) {
        writeVector(next + aabb.min, min, "a box's min");
        writeVector(next + aabb.max, max, "a box's max");
        next += aabb.sizeof;
      }
    });
  } catch (error) {
    native.free(options);
    throw error;
  }
  return options;
}

/** A world of blocks, which may be edited at any time. Cell (x, y, z) is the unit cube from that
 * point, and type 0 is empty. A hit gives the `cell`, and its type as the `material`. */
export class Voxels extends Geometry {
  readonly #cells: Address;

  /** The sizes count cells. To place or scale them, give `World.add` a position or a scale. */
  constructor(readonly sizeX: number, readonly sizeY: number, readonly sizeZ: number,
    { cells = [], blocks = {} }: VoxelOptions = {}) {
    const [call, sizes, count] = ["new Voxels", [sizeX, sizeY, sizeZ], sizeX * sizeY * sizeZ];
    if (!sizes.every((size) => Number.isInteger(size) && size > 0) || cells.length > count)
      throw new ColliError(`${call}: the sizes must be whole numbers that hold all cells`, COLLI.ERROR_INDEX);
    expect(cells.length >= 0, "an array or a typed array of cells");
    Array.prototype.forEach.call(cells, refuseType);
    const description = allocate(cellFields.sizeof + 2 * count, call);
    const first = description + cellFields.sizeof;
    new Uint16Array(bytes.buffer, first, count).set(cells);
    words[(description + cellFields.cells) >> 2] = first;
    words.set(sizes, (description + cellFields.size) >> 2);
    words[(description + cellFields.type_size) >> 2] = 2;
    let options = 0;
    try {
      options = writeBlocks(blocks);
      check(native.colli_voxels_create(description, options, 0, result), call);
    } catch (error) {
      native.free(description);
      throw error;
    } finally {
      native.free(options);
    }
    super(words[result >> 2], description);
    this.#cells = first;
  }

  /** A cell outside is empty. */
  get(x: number, y: number, z: number): number {
    const at = this.#addressOf(x, y, z);
    return at && bytes[at] | (bytes[at + 1] << 8);
  }

  /** The next query sees the change. */
  set(x: number, y: number, z: number, type: number): void {
    const at = this.#addressOf(x, y, z);
    if (!at) throw new ColliError(`Voxels.set: there is no cell (${x}, ${y}, ${z})`, COLLI.ERROR_INDEX);
    refuseType(type);
    bytes[at] = type;
    bytes[at + 1] = type >> 8;
  }

  #addressOf(x: number, y: number, z: number): Address {
    void this.handle; // It throws once the cells are disposed of.
    const isCell = x >>> 0 === x && y >>> 0 === y && z >>> 0 === z;
    if (!isCell || x >= this.sizeX || y >= this.sizeY || z >= this.sizeZ) return 0;
    return this.#cells + 2 * (x + this.sizeX * (y + this.sizeY * z));
  }
}
