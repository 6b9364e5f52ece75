// Each call of the package, against answers that are plain from the scene.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { Geometry, Shape, World } from "colli";

import { native } from "./node_modules/colli/native.js";
import { at, BODY, DOWN, FLOOR, near, QUARTER_TURN, refuses, stage, STILL } from "./stage.js";

test("casts name what they hit, and obey filters", () => {
  const { world, floor } = stage();
  const crate = world.add(Shape.box(2, 4, 2), { position: at(5, 0, 0), layers: 4, material: 8 });
  const zone = world.add(Shape.sphere(1), { position: at(5, 4, 0), trigger: true });
  const from = at(5, 8, 0);
  const hit = world.ray(from, DOWN);
  assert.deepEqual([hit.collider, hit.material, hit.inside, hit.normal.y], [crate, 8, false, 1]);
  near(hit.fraction, 0.6);
  near(hit.point.y, 2);
  for (const filter of [{ ignore: crate }, { layers: 1 }, { skipMaterials: 8 }])
    assert.equal(world.ray(from, DOWN, filter).collider, floor);
  assert.deepEqual([hit.part, hit.material], [1, 2 ** 31]);
  assert.equal(world.ray(from, DOWN, { triggers: true }).collider, zone);
  assert.equal(world.ray(from, at(0, 1, 0)), null);
  assert.ok(world.ray(at(5, 1, 0), DOWN).inside);
  const touched = world.overlap(Shape.sphere(1), at(5, 2.2, 0));
  assert.deepEqual(touched.map(({ collider }) => collider), [crate, zone]);

  const depths = [[Shape.sphere(1), 1], [BODY, 0.9], [BODY.rotated(QUARTER_TURN), 0.3],
    [Shape.box(1, 3, 1), 1.5], [Shape.cylinder(1, 4), 2], [Shape.ellipsoid(1, 0.5, 2), 0.5],
    [Shape.hull([0, -2.5, 0, 1, 0, 0, 0, 0, 1, -1, 0, -1]), 2.5]];
  for (const [shape, depth] of depths)
    near(world.sweep(shape, at(-4, 5, 0), DOWN).fraction, (5 - depth) / 10);
});

test("a collider keeps its scale and rotation when it moves", () => {
  const world = new World();
  const beam = world.add(Shape.box(2, 1, 1), { rotation: QUARTER_TURN, scale: at(3, 3, 3) });
  beam.move(at(0, 1, 0));
  near(world.ray(at(0, 8, 0), DOWN).point.y, 4);
  beam.move(STILL, { x: 0, y: 0, z: 0, w: 1 });
  near(world.ray(at(0, 8, 0), DOWN).point.y, 1.5);
});

test("one-way surfaces block from one side", () => {
  const { world, player, walk } = stage();
  world.add(Geometry.mesh(...FLOOR, { oneWay: true }), { position: at(0, 9, 0) });
  world.add(Shape.box(4, 0.1, 4), { position: at(0, 3, 0), oneWay: true });
  assert.equal(world.ray(at(0, 1, 0), at(0, 20, 0)), null);
  player.move(at(0, 4, 0));
  walk(STILL, 60);
  near(player.position.y, 3.95);
  player.dropThrough = true;
  walk(STILL, 90);
  near(player.position.y, 0.9);
});

test("a character steps, meets a wall, crouches and jumps", () => {
  for (const [stepHeight, end] of [[undefined, 4.7], [0, 1.7]]) {
    const { world, player, walk } = stage({ stepHeight });
    world.add(Shape.box(4, 0.3, 4), { position: at(4, 0.15, 0) });
    world.add(Shape.box(2, 9, 9), { position: at(6, 0, 0) });
    let stepped = 0;
    walk(at(4, 0, 0), 120, () => (stepped += player.stepped));
    near(player.position.x, end);
    assert.equal(stepped > 0, stepHeight !== 0);
    assert.ok(player.onGround && player.wall.normal.x < -0.9 && !player.ceiling);
  }
  const { world, player, walk } = stage({ gravity: 10 });
  assert.ok(player.setShape(Shape.capsule(0.3, 1)));
  const roof = world.add(Shape.box(4, 1, 4), { position: at(0, 2, 0) });
  assert.ok(!player.setShape(BODY));
  walk(STILL, 5);
  player.walk(STILL, 0.01, 6);
  near(player.riseSpeed, 5.9);
  assert.equal(player.ground, null);
  player.move(at(0, 1, 0));
  assert.equal(player.ceiling.collider, roof);
});

test("a character rides, is told of triggers, guards edges and is crushed", () => {
  const { world, floor, player, walk } = stage();
  const zone = world.add(Shape.box(1, 9, 9), { position: at(2, 0, 0), trigger: true, data: "zone" });
  const events = [];
  walk(STILL, 5);
  for (let tick = 1; tick <= 60; tick++) {
    floor.move(at(tick / 15, 0, 0));
    walk(STILL, 1);
    events.push(...player.entered.map(({ data }) => `into ${data}`), ...player.left);
  }
  assert.deepEqual(events, ["into zone", zone]);
  near(player.groundVelocity.x, 4);
  player.guardEdges = true;
  walk(at(0, 0, 9), 120);
  assert.ok(player.onGround && player.position.z > 8.5);

  assert.ok(player.teleport(at(4, 1, 0)));
  const press = world.add(Shape.box(90, 1, 90), { position: at(0, 3, 0) });
  walk(STILL, 30, (tick) => press.move(at(0, 3 - tick / 30, 0)));
  assert.ok([press, floor].includes(player.crusher));
});

test("solid characters block, and a restored one repeats itself", () => {
  const { world, player, walk } = stage({ layers: 2 });
  const other = world.addCharacter(Shape.box(1, 2, 4), at(3, 1.01, 0), { layers: 2, data: "other" });
  const saved = player.save();
  walk(at(4, 0, 0), 60);
  const first = { ...player.position };
  assert.deepEqual([player.wall.collider, other.body.data], [other.body, "other"]);
  player.restore(saved.buffer);
  walk(at(4, 0, 0), 60);
  assert.deepEqual({ ...player.position }, first);
  other.remove();
  walk(at(4, 0, 0), 60);
  assert.ok(player.position.x > 6);
});

test("a slide gives back what is left of a velocity, and the stronger pushes", () => {
  const { world, player, walk } = stage({ layers: 2, strength: 1 });
  const crate = world.addCharacter(Shape.box(1, 2, 4), at(2, 1.01, 0), { layers: 2 });
  walk(at(2, 0, 0), 120);
  near(crate.position.x - player.position.x, 0.8);
  assert.ok(crate.position.x > 4);

  world.add(Shape.box(99, 99, 2), { position: at(0, 0, -4) });
  player.slide(at(-1, -1, -9), 0.5);
  [-1, 0, 0].forEach((speed, i) => near(player.velocity["xyz"[i]], speed));
  assert.ok(player.onGround);
  player.fly = true;
  player.slide(at(-1, -1, 0), 0.1);
  assert.ok(!player.onGround);
});

test("a baked level loads, and a damaged one says so", () => {
  fs.writeFileSync("floor.obj", "v -9 2 -9\nv -9 2 9\nv 9 2 9\nf 1 2 3\n");
  execFileSync(`${process.env.SOURCE}/build/bin/colli`, ["bake", "floor.obj", "-o", "floor.colli"]);
  const file = fs.readFileSync("floor.colli");
  const world = new World();
  world.add(Geometry.baked(file));
  near(world.ray(at(-1, 5, 1), DOWN).point.y, 2);
  refuses(() => Geometry.baked(file.subarray(0, -8)), /^Geometry.baked: .*(early|short)/);
  refuses(() => Geometry.baked(fs.readFileSync("floor.obj")), /damaged/);
  refuses(() => Geometry.baked("floor.colli"), /expected an ArrayBuffer/);
});

test("a baked scene has objects to find, read and move", () => {
  const { SOURCE } = process.env;
  execFileSync(`${SOURCE}/build/bin/colli`,
    ["bake", "--scene", `${SOURCE}/examples/scenes/vault.map`, "-o", "vault.colli"]);
  const [file, world] = [fs.readFileSync("vault.colli"), new World()];
  refuses(() => world.addScene(file.subarray(0, 200)), /^World.addScene: .*(early|short)/);
  refuses(() => world.addScene(file, { scale: at(1, 2, 3) }), /^World.addScene/);
  const scene = world.addScene(file, { position: at(0, 1000, 0) });
  const start = scene.objects.find(({ className }) => className === "info_player_start");
  const gate = scene.objects.find(({ name }) => name === "gate");
  assert.deepEqual([start.role, { ...start.position }], ["point", at(0, 1000, 32)]);
  assert.deepEqual([gate.role, gate.keys.get("speed")], ["moving", "120"]);

  const player = world.addCharacter(Shape.capsule(16, 56), start.position, { up: at(0, 0, 1), gravity: 800 });
  const entered = [];
  for (let tick = 0; tick < 90; tick++) {
    player.walk(at(200, 0, 0), 1 / 60);
    entered.push(...player.entered.map(({ data }) => data.keys.get("target")));
  }
  assert.deepEqual([entered, player.wall.collider.data], [["gate"], gate]);
  assert.equal(scene.materialOf(player.ground), "flagstone");
  gate.move({ ...gate.position, z: gate.position.z + 500 });
  player.walk(at(200, 0, 0), 1 / 60);
  assert.equal(player.wall, null);

  scene.remove();
  assert.equal(world.ray(player.position, at(0, 0, -99)), null);
  refuses(() => gate.move(STILL), /scene was/);
  world.addScene(file);
  world.dispose();
});

test("bad input names its cause, and changes nothing", () => {
  const { world, floor, player } = stage({ layers: 2 });
  const before = player.save();
  refuses(() => player.walk([1, 0, 0], 0.1), /velocity must be \{x, y, z\}/);
  refuses(() => player.walk(STILL), /^Character.walk: .*NaN/);
  refuses(() => player.move(at(0, NaN, 0)), /displacement/);
  refuses(() => player.restore(new Uint8Array(9)), /^Character.restore/);
  refuses(() => player.save(new Uint8Array(9)), /too small/);
  refuses(() => floor.move(STILL, at(0, 1, 0)), /quaternion/);
  refuses(() => world.ray(STILL), /move must be/);
  refuses(() => world.add({ radius: 1 }), /expected a Shape/);
  refuses(() => world.add(Shape.sphere(-1)), /^World.add: .*negative/);
  refuses(() => world.add(Shape.capsule(1)), /the shape's size/);
  refuses(() => Shape.hull(new Float32Array(3 * 5000)), /more than 4096/);
  refuses(() => Geometry.mesh([0, 0]), /vertices .* multiple of 3/);
  refuses(() => Geometry.mesh(FLOOR[0]), /without indices/);
  refuses(() => Geometry.mesh(FLOOR[0], [0, 1, 4]), /index/);
  refuses(() => Geometry.mesh(...FLOOR, { materials: [1] }), /1 materials for 2 triangles/);
  refuses(() => Geometry.mesh({ length: 9e9 }), /memory/);
  assert.deepEqual(player.save(), before);
});

test("what is gone is refused, and geometry lasts while it is used", () => {
  const { world, floor, player } = stage();
  const geometry = Geometry.mesh(...FLOOR);
  world.add(geometry, { position: at(0, 4, 0) });
  geometry.dispose();
  geometry.dispose();
  Geometry.mesh(new Float32Array(90).fill(7)).dispose();
  near(world.ray(at(1, 5, 0), DOWN).point.y, 4);
  refuses(() => world.add(geometry), /geometry was removed or disposed of/);
  floor.remove();
  refuses(() => floor.move(STILL), /^Collider.move/);
  world.dispose();
  world.dispose();
  refuses(() => world.ray(STILL, DOWN), /world was/);
  refuses(() => player.onGround, /character was/);
});

test("memory grows under live objects, and is given back", () => {
  const { world, player, walk } = stage();
  const soup = Float32Array.from({ length: 9 * 20000 }, (_, i) => 50 + ((i * i) % 1009) / 10);
  const sizes = [1, 2, 3, 4].map(() => {
    const [other, geometry] = [new World(), Geometry.mesh(soup)];
    other.add(geometry);
    for (let i = 0; i < 20; i++) other.addCharacter(BODY, at(i, 0, 0));
    geometry.dispose();
    other.dispose();
    return native.memory.buffer.byteLength;
  });
  assert.equal(sizes[3], sizes[1]);
  walk(at(1, 0, 0), 60);
  near(player.position.x, 1);
  for (let i = 0; i < 100; i++) world.add(Shape.sphere(1), { position: at(0, 50, i / 100) });
  assert.equal(new Set(world.overlap(BODY, at(0, 50, 0)).map(({ collider }) => collider)).size, 100);
});
