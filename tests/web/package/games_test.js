// The calls for projectiles, blocks, side-scrollers and networked games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Geometry, Motion, Shape, Voxels, World } from "colli";

import { at, BODY, DOWN, FLOOR, near, refuses, stage, STILL } from "./stage.js";

test("a ray lists all its hits, and the closest point is found", () => {
  const { world, floor } = stage();
  const slabs = Array.from({ length: 40 }, (_, i) =>
    world.add(Shape.box(1, 0.1, 1), { position: at(5, 9 - i / 5, 0) }));
  assert.deepEqual(world.rayAll(at(5, 9.5, 0), DOWN).map(({ collider }) => collider), [...slabs, floor]);
  near(world.closest(null, at(-3, 2, 1), 5).distance, 2);
  near(world.closest(Shape.sphere(0.5), at(-3, 2, 1), 5).distance, 1.5);
  assert.equal(world.closest(null, at(-3, 2, 1), 1), null);
});

test("a shape slides, bounces and meets a moving collider", () => {
  const { world, floor } = stage(), ball = Shape.sphere(0.5);
  const slid = world.slide(ball, at(3, 1, 0), at(2, -2, 0));
  near(slid.position.x, 5);
  near(slid.position.y, 0.5);
  assert.equal(slid.contacts[0].collider, floor);
  near(world.slide(ball, at(3, 1, 0), at(2, -2, 0), { stop: true }).position.x, 3.5);
  near(world.slide(ball, at(3, 1, 0), at(0, -1, 0), { velocity: DOWN, restitution: 0.5 }).velocity.y, 5);
  near(world.slide(ball, at(3, 0.3, 0), STILL).push.y, 0.2);
  const bat = world.add(Shape.box(0.1, 1, 1), { position: at(0, 5, 0) }), since = world.moment;
  bat.move(at(3, 5, 0));
  near(world.slide(ball, at(1, 5, 0), STILL, { since, dt: 0.1 }).position.x, 3.55);
  for (const y of [20, 60.5]) world.add(Shape.box(99, 40, 99), { position: at(0, y, 0) });
  assert.equal(world.slide(ball, at(0, 40.25, 0), STILL), null);
});

test("a teleport pushes nobody, and a continuous move pushes from any distance", () => {
  const cases = [["move", 2, 2.35], ["teleport", 2, 0], ["move", 20, 0], ["moveContinuously", 20, 2.35]];
  for (const [call, far, end] of cases) {
    const { world, player, walk } = stage();
    const wall = world.add(Shape.box(0.1, 2, 2), { position: at(-far, 1.1, 0) });
    walk(STILL, 5);
    wall[call](at(2, 1.1, 0));
    walk(STILL, 1);
    near(player.position.x, end);
  }
});

test("a character lists its contacts, turns, and keeps to a plane", () => {
  const { world, floor, player, walk } = stage({ planeNormal: at(0, 0, 1) });
  const wall = world.add(Shape.box(1, 9, 9), { position: at(2, 0, 0), material: 4 });
  walk(at(3, 0, 3), 60);
  assert.equal(player.position.z, 0);
  assert.deepEqual(new Set(player.contacts.map(({ collider }) => collider)), new Set([floor, wall]));
  near(player.contacts.find(({ material }) => material === 4).speed, 3);

  const horse = world.addCharacter(Shape.box(3, 1, 0.5), at(-5, 0.51, 0));
  assert.ok(horse.turn(0.5) && horse.turn(-0.5));
  for (const z of [-1, 1]) world.add(Shape.box(6, 3, 1), { position: at(-5, 0, z) });
  assert.ok(!horse.turn(1));
  assert.ok(horse.yaw > 0.05 && horse.yaw < 0.2);
});

test("voxels are edited in place, also after the memory has grown", () => {
  const slab = [{ min: STILL, max: at(1, 0.5, 1) }], world = new World();
  const voxels = new Voxels(4, 3, 2, { cells: [1, 2, 3, 300], blocks: { 2: slab, 3: [] } });
  world.add(voxels, { position: at(10, 0, 0) });
  const top = (x) => world.ray(at(10.5 + x, 5, 0.5), DOWN);
  assert.deepEqual([0, 1, 2, 3].map((x) => top(x)?.point.y), [1, 0.5, undefined, 1]);
  new Voxels(400, 100, 400).dispose();
  voxels.set(3, 2, 0, 700);
  assert.deepEqual([top(3).cell, top(3).material], [at(3, 2, 0), 700]);
  assert.deepEqual([voxels.get(3, 0, 0), voxels.get(4, 0, 0)], [300, 0]);
  refuses(() => voxels.set(0.5, 0, 0, 1), /no cell/);
  refuses(() => voxels.set(0, 0, 0, 70000), /block type/);
  refuses(() => new Voxels(1, 1, 0), /sizes/);
  refuses(() => new Voxels(1, 1, 1, { blocks: { 1: [{ min: STILL, max: at(2, 1, 1) }] } }), /^new Voxels/);
  voxels.dispose();
  refuses(() => voxels.get(0, 0, 0), /disposed of/);
});

test("a snapshot brings colliders back, and takes later ones away", () => {
  const world = new World(), geometry = Geometry.mesh(...FLOOR), floor = world.add(geometry, { key: 7 });
  const gone = world.addCharacter(BODY, at(0, 1, 0), { layers: 2, key: 8 }), body = gone.body;
  const [snapshot, state] = [world.save(), gone.save()];
  geometry.dispose();
  floor.remove();
  gone.remove();
  Geometry.mesh(new Float32Array(90).fill(7)).dispose();
  const late = [0, 1, 2].map(() => world.add(Shape.sphere(1)));
  const again = world.addCharacter(BODY, at(5, 9, 5), { layers: 2, key: 8, data: "again" });
  world.restore(snapshot);
  again.restore(state);
  assert.deepEqual([world.ray(at(3, 1, 0), DOWN).collider, world.find(7), world.find(9)],
    [floor, floor, null]);
  assert.deepEqual([again.body, body.data, world.find(8)], [body, "again", body]);
  world.add(Shape.sphere(1)); // It has the id that a late one had.
  for (const collider of late) refuses(() => collider.move(STILL), /^Collider.move/);
  refuses(() => world.add(BODY, { key: 7 }), /^World.add/);
  refuses(() => world.add(BODY, { key: "ferry" }), /whole number/);
  refuses(() => new World().restore(snapshot), /^World.restore/);
  assert.equal(world.save(snapshot), snapshot);
  snapshot.dispose();
  refuses(() => world.restore(snapshot), /snapshot was/);
});

test("a motion launches a character, and takes another along the same way", () => {
  const [server, client] = [stage(), stage()];
  server.walk(at(2, 0, 0), 30);
  const motion = server.player.getMotion();
  assert.ok(motion.onGround);
  near(motion.position.x, 1);
  Object.assign(motion.velocity, at(0, 6, 2));
  server.player.setMotion(motion);
  server.walk(STILL, 10);
  const received = new Motion();
  received.bytes.set(server.player.getMotion(motion).bytes);
  client.player.setMotion(received);
  for (const { player, walk } of [server, client]) {
    walk(STILL, 20);
    near(player.position.y, 0.905 + 3 - 9.81 / 8);
    near(player.position.z, 1);
  }
});

test("a wrong object is refused, and does not stand for another", () => {
  const [world, other] = [new World(), new World()];
  const [floor, stranger] = [world, other].map((each) => each.add(Shape.box(9, 1, 9)));
  const player = world.addCharacter(Shape.sphere(0.3), at(0, 5, 0));
  assert.equal(world.ray(at(0, 1, 0), DOWN, { ignore: stranger }).collider, floor);
  assert.throws(() => world.ray(at(0, 1, 0), DOWN, { ignore: player }), /a Collider to ignore/);
  assert.throws(() => player.setMotion(JSON.parse(JSON.stringify(player.getMotion()))), /fill its bytes/);
  assert.throws(() => (player.getMotion().velocity = at(0, 8, 0)), TypeError);
  assert.throws(() => player.save(new ArrayBuffer(512)), /Uint8Array/);
  assert.throws(() => world.restore(player.save()), /a Snapshot/);
  assert.throws(() => new Voxels(1, 1, 1, { cells: new ArrayBuffer(2) }), /array of cells/);
  assert.throws(() => world.add(Shape.capsule(0.5, 0.6)), /two radii/);
});
