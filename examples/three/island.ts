// The built-in level. It is only a three.js scene, as a dropped file is.
import {
  BoxGeometry, type BufferGeometry, ConeGeometry, CylinderGeometry, DodecahedronGeometry, Group, Mesh,
  MeshLambertMaterial, Object3D,
} from "three";

const [GRASS, EARTH, STONE, TRIM, ROOF] = [0x8cc66a, 0xa9805b, 0xf0e2c8, 0xd6bf9a, 0xe0654f];
const [WOOD, LEAF, ROCK, LIFT, DOOR] = [0xb9834e, 0x3f9a68, 0xa3acb8, 0xffc53d, 0x3f7fd0];

export function makeIsland(): Group {
  const island = new Group();

  function put(geometry: BufferGeometry, color: number, x: number, y: number, z: number): Mesh {
    const mesh = new Mesh(geometry, new MeshLambertMaterial({ color, flatShading: true }));
    mesh.position.set(x, y, z);
    island.add(mesh);
    return mesh;
  }

  /** A box that stands on (x, y, z). */
  function block(size: [number, number, number], color: number, x: number, y: number, z: number): Mesh {
    return put(new BoxGeometry(...size).translate(0, size[1] / 2, 0), color, x, y, z);
  }

  function tower(radius: number, height: number, x: number, z: number): void {
    put(new CylinderGeometry(radius, 1.08 * radius, height, 10), STONE, x, height / 2, z);
    put(new ConeGeometry(1.35 * radius, 1.9 * radius, 10), ROOF, x, height + 0.95 * radius, z);
  }

  function tree(size: number, x: number, z: number): void {
    put(new CylinderGeometry(0.12 * size, 0.17 * size, 2 * size, 6), WOOD, x, size, z);
    for (const tier of [0, 1, 2])
      put(new ConeGeometry((1.1 - 0.25 * tier) * size, 1.4 * size, 7), LEAF, x, (2.3 + 0.7 * tier) * size, z);
  }

  put(new CylinderGeometry(19, 19, 0.5, 14), GRASS, 0, -0.25, -2);
  put(new CylinderGeometry(18.7, 9, 7, 14), EARTH, 0, -4, -2);
  for (let i = 0; i < 12; i++)
    block([1.7, 0.05, 0.9], TRIM, 0.12 * Math.sin(5 * i), 0, 10.5 - 1.15 * i).rotateY(0.08 * Math.sin(3 * i));

  // A gate, whose door has its origin at the hinge.
  for (const side of [-1, 1]) {
    block([0.7, 3, 0.9], STONE, 1.45 * side, 0, 2);
    block([3.2, 1.1, 0.5], STONE, 3.4 * side, 0, 2);
    block([3.3, 0.14, 0.7], TRIM, 3.4 * side, 1.1, 2);
  }
  block([4.1, 0.4, 1.2], ROOF, 0, 3, 2);
  put(new BoxGeometry(2.1, 2.6, 0.14).translate(1.05, 1.4, 0), DOOR, -1.05, 0, 2).name = "door";

  // A keep, reached by the lift or by the stairs, and a bridge from it to a ramp.
  block([9, 3.8, 6], STONE, 0, 0, -9);
  block([9.2, 0.2, 6], TRIM, 0, 3.8, -9);
  for (let x = -3; x <= 3; x += 1.5) block([0.8, 0.8, 0.4], STONE, x, 4, -11.8);
  tower(1.3, 6.5, -4.6, -12);
  tower(1.3, 5.5, 4.6, -12);
  Object.assign(block([2.6, 4.3, 2.6], LIFT, 0, -4.15, -4.68), { name: "lift", userData: { rise: 3.85 } });
  for (let step = 1; step <= 16; step++)
    block([2.4, step / 4, step < 16 ? 0.5 : 2.6], step % 2 ? TRIM : STONE, -5.7, 0,
      step < 16 ? 0.5 - step / 2 : -8.55);
  for (let x = 4.9; x < 9; x += 0.55) block([0.48, 0.12, 2], WOOD, x, 3.88, -8);
  block([3, 4, 3], STONE, 10.5, 0, -8);
  put(new BoxGeometry(2.4, 0.25, 10.3), WOOD, 10.5, 1.88, -1.8).rotateX(0.4);

  for (const [x, y, z] of [[4.6, 0, 6], [5.75, 0, 5.7], [5.15, 1, 5.85], [-8.6, 0, 1.5]])
    block([1, 1, 1], WOOD, x, y, z).rotateY(x + y);
  for (const [size, x, z] of [[0.9, -5.5, 7], [0.5, -4.3, 7.9], [1.3, 13, 4], [0.7, 7, -2], [1.1, -13, -1]])
    put(new DodecahedronGeometry(size), ROCK, x, 0.3 * size, z).rotateY(x);
  for (const [size, x, z] of [[1.5, -11, -9], [1.1, -13.5, -5], [1.2, -11, 4.5], [0.9, -8.5, 9],
    [1.4, -8.5, -14.5], [1.2, 9.5, -14], [1.3, 15, -3], [1, 11, 9], [1, 14.3, -9.5]]) tree(size, x, z);

  const start = Object.assign(new Object3D(), { name: "start" });
  start.position.set(0, 0, 9);
  return island.add(start);
}
