// A seeded game, which ../twin.c plays too. It runs in Node.js and in a browser.
import { Geometry, Shape, World } from "colli";

const [SIDE, WALKERS, TICKS] = [16, 6, 600];

/** Returns the checksum, how far the walkers went, and the numbers that went in. */
export function play() {
  let [seed, checksum, travel] = [7, 2166136261, 0];
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const input = [];
  const given = (x, y, z) => (input.push(x, y, z), { x, y, z });
  const addVector = ({ x, y, z }) => {
    for (const word of new Int32Array(Float32Array.of(x, y, z).buffer))
      checksum = Math.imul(checksum ^ word, 16777619) >>> 0;
  };
  const addHit = (hit) => hit && [hit.point, hit.normal].forEach(addVector);

  // Rough ground inside a high rim.
  const heights = Array.from({ length: SIDE + 1 }, (_, x) =>
    Array.from({ length: SIDE + 1 }, (_, z) => (x % SIDE && z % SIDE ? 0.7 * random() : 9)));
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    for (const corner of [0, 2, 3, 0, 3, 1]) {
      const [x, z] = [(cell % SIDE) + (corner & 1), Math.floor(cell / SIDE) + (corner >> 1)];
      given(x - SIDE / 2, heights[x][z], z - SIDE / 2);
    }
  }
  const world = new World();
  world.add(Geometry.mesh(input));
  const raft = world.add(Shape.box(4, 1, 4));
  const bodies = [Shape.capsule(0.25, 1.75), Shape.box(0.5, 2, 0.5), Shape.cylinder(0.5, 1)];
  const walkers = Array.from({ length: WALKERS }, (_, i) =>
    world.addCharacter(bodies[i % 3], given(2 * i - 5, 3, 0), { gravity: 20, layers: 2 }));

  const ways = [];
  for (let tick = 0; tick < TICKS; tick++) {
    raft.move(given(tick / 200, tick / 500, 0));
    walkers.forEach((walker, i) => {
      if (tick % 50 === 0) ways[i] = [10 * random() - 5, -1, 10 * random() - 5];
      const [velocity, { x, z }] = [given(...ways[i]), walker.position];
      walker.walk(velocity, 1 / 64, tick % 90 ? 0 : 5);
      travel += Math.hypot(walker.position.x - x, walker.position.z - z);
      addVector(walker.position);
      addHit(world.ray(walker.position, velocity, { layers: 1 }));
      addHit(world.sweep(bodies[0], walker.position, velocity, { layers: 1 }));
    });
  }
  world.dispose();
  return { checksum, travel, input };
}
