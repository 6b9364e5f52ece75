// Small levels as .glb files, in metres. A node is its glTF fields, with `corners` for a mesh.
import { Buffer } from "node:buffer";

const quad = (a, b, c, d) => [a, b, c, a, c, d];
export const floor = (half) => quad([-half, 0, -half], [-half, 0, half], [half, 0, half], [half, 0, -half]);

export function box(low, high) {
  const corner = (i) => low.map((_, axis) => ((i >> axis) & 1 ? high : low)[axis]);
  return [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
    .flatMap((face) => quad(...face.map(corner)));
}

/** Turns pairs of a radius and a height about Y. They run from the top's middle outward and down. */
export function lathe(...profile) {
  const step = Math.PI / 4;
  const at = ([radius, y], side) => [radius * Math.sin(side * step), y, radius * Math.cos(side * step)];
  return profile.slice(1).flatMap((outer, i) => [0, 1, 2, 3, 4, 5, 6, 7].flatMap((side) =>
    quad(at(profile[i], side), at(outer, side), at(outer, (side + 1) % 8), at(profile[i], (side + 1) % 8))));
}

/** At z = 2, with a doorway 1.2 m wide. */
export const frontWall = (half) => [...box([-half, 0, 2], [-0.6, 2.6, 2.2]),
  ...box([0.6, 0, 2], [half, 2.6, 2.2]), ...box([-0.6, 2.2, 2], [0.6, 2.6, 2.2])];

export const ROOM = [{ corners: floor(2) },
  { corners: [...frontWall(2.2), ...box([-2.2, 0, -2.2], [2.2, 2.6, -2]),
    ...box([-2.2, 0, -2], [-2, 2.6, 2]), ...box([2, 0, -2], [2.2, 2.6, 2])] },
  { name: "door", corners: box([0, 0, -0.04], [1.2, 2.2, 0.04]), translation: [-0.6, 0, 2.1] }];

/** `change` may alter the JSON. */
export function glb(nodes, change = () => undefined) {
  const file = { asset: { version: "2.0" }, scenes: [{ nodes: nodes.map((_, i) => i) }], nodes: [],
    meshes: [], accessors: [], bufferViews: [] };
  let data = Buffer.alloc(0);
  for (const { corners, ...fields } of nodes) {
    const index = corners && file.meshes.length;
    file.nodes.push({ ...fields, mesh: index });
    if (!corners) continue;
    const [min, max] = [Math.min, Math.max]
      .map((pick) => [0, 1, 2].map((i) => pick(...corners.map((c) => c[i]))));
    file.meshes.push({ primitives: [{ attributes: { POSITION: index } }] });
    const count = corners.length;
    file.accessors.push({ bufferView: index, componentType: 5126, type: "VEC3", count, min, max });
    file.bufferViews.push({ buffer: 0, byteOffset: data.length, byteLength: 12 * corners.length });
    data = Buffer.concat([data, Buffer.from(Float32Array.from(corners.flat()).buffer)]);
  }
  file.buffers = [{ byteLength: data.length }];
  change(file);
  const json = JSON.stringify(file), text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([Buffer.from("glTF"), words(2, 28 + text.length + data.length, text.length),
    Buffer.from("JSON"), text, words(data.length), Buffer.from("BIN\0"), data]);
}
