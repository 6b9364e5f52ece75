// A tick makes no garbage, once the engine has compiled it.
import assert from "node:assert/strict";
import { test } from "node:test";
import v8 from "node:v8";
import { Geometry, Shape, Voxels, World } from "colli";

const world = new World();
world.add(Geometry.mesh([-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], [0, 1, 2, 0, 2, 3]));
world.add(Shape.box(1, 3, 18), { position: { x: 1.5, y: 1.5, z: 0 } });
world.add(Shape.sphere(0.2), { position: { x: -0.5, y: 1, z: 0 }, trigger: true });
const lift = world.add(Shape.box(2, 0.2, 2));
const body = Shape.capsule(0.3, 1.8);
const player = world.addCharacter(body, { x: 0, y: 1.1, z: 0 }, { layers: 2 });
const [velocity, place, down] = [4.5, 0.5, 0.5].map((x) => ({ x, y: -2.5, z: 0.01 }));
const turn = { x: 0.001, y: 0.1, z: 0.001, w: 0.9 };
const filter = { ignore: player.body };
const state = player.save();
const [motion, voxels, ball] = [player.getMotion(), new Voxels(2, 2, 2), Shape.sphere(0.1)];
const bounce = { filter, velocity: down, restitution: 0.5, friction: 0.25, since: 0, dt: 1 / 60 };
const crate = world.add(voxels, { position: { x: 5, y: 0, z: 5 } });
const snapshot = world.save();
const seen = new Float64Array(7);

function tick(number) {
  velocity.x = number % 100 < 50 ? 4.5 : -4.5;
  place.y = (number % 200) / 2000;
  lift.move(place, turn);
  player.walk(velocity, 1 / 60, number % 300 ? 0 : 3);
  if (number % 7 === 0) player.slide(player.velocity, 1 / 60);
  seen[0] += player.entered.length + player.left.length + player.position.x * player.stepped;
  if (player.wall && player.ground) seen[1] += player.ground.normal.y;
  if (world.ray(player.position, down, filter) && world.sweep(body, player.position, down, filter)) seen[2]++;
  seen[3] += world.overlap(body, player.position).length;
  seen[4] += world.rayAll(player.position, down).length + (world.closest(null, place, 9)?.part ?? 0);
  seen[5] += world.slide(ball, player.position, down, bounce).contacts.length;
  seen[6] += player.contacts.length + voxels.get(1, 1, 1) + (player.turn(0.01) ? 1 : 0);
  bounce.since = world.moment;
  voxels.set(1, 1, 1, number % 2);
  crate.teleport(down);
  player.setMotion(player.getMotion(motion));
  world.restore(world.save(snapshot));
  if (number % 1000) player.save(state);
  else player.restore(state);
}

function bytesInTicks(count) {
  const profiler = new v8.GCProfiler();
  profiler.start();
  const before = v8.getHeapStatistics().used_heap_size;
  for (let number = 0; number < count; number++) tick(number);
  const after = v8.getHeapStatistics().used_heap_size;
  const collected = profiler.stop().statistics.reduce((sum, { beforeGC, afterGC }) =>
    sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize, 0);
  return after - before + collected;
}

test("a tick makes no garbage", (context) => {
  const TICKS = 10000;
  let each = Infinity;
  for (let round = 0; round < 12 && each >= 1; round++) each = bytesInTicks(TICKS) / TICKS;
  context.diagnostic(`${each} bytes a tick, the measurement's own included`);
  assert.ok(each < 1);
  assert.ok(seen.every((sum) => sum > 0));
});
