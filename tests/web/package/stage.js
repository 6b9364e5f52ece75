// What the tests of the calls share.
import assert from "node:assert/strict";
import { ColliError, Geometry, Shape, World } from "colli";

export const at = (x, y, z) => ({ x, y, z });
export const FLOOR = [[-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], [0, 1, 2, 0, 2, 3]];
export const [BODY, DOWN, STILL] = [Shape.capsule(0.3, 1.8), at(0, -10, 0), at(0, 0, 0)];
export const QUARTER_TURN = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };

export const near = (value, expected, tolerance = 0.02) =>
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not ${expected}`);
export const refuses = (act, pattern) => assert.throws(act, (error) =>
  error instanceof ColliError && error.status < 0 && pattern.test(error.message));

export function stage(options) {
  const world = new World();
  const floor = world.add(Geometry.mesh(...FLOOR, { materials: [5, 2 ** 31] }));
  const player = world.addCharacter(BODY, at(0, 0.91, 0), options);
  const walk = (velocity, ticks, each) => {
    for (let tick = 0; tick < ticks; tick++) {
      player.walk(velocity, 1 / 60);
      each?.(tick);
    }
  };
  return { world, floor, player, walk };
}
