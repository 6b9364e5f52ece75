// Walks the same capsules through the same levels with colli and with Rapier, and compares the time
// of a step and the size of the download. Run it by ./dev web bench [LEVEL.obj...].
import console from "node:console";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import RAPIER from "@dimforge/rapier3d-compat";
import { Geometry, Shape, World } from "colli";
import { Box3, BoxGeometry, PlaneGeometry } from "three";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";

const [RADIUS, HEIGHT, STEP, SKIN, GRAVITY, DT] = [0.3, 1.8, 0.36, 0.01, 20, 1 / 60];
const [WALKERS, TICKS, ROUNDS] = [16, 300, 5];
const [SPEED_TARGET, SIZE_TARGET] = [5, 10];

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const cornersOf = (parts) => Float32Array.from(parts.flatMap((part) => [...part.attributes.position.array]));

/** Hills with blocks on them, some low enough to step on. */
function builtInLevel() {
  const hills = new PlaneGeometry(80, 80, 64, 64).rotateX(-Math.PI / 2);
  const { position } = hills.attributes;
  const heightAt = (x, z) => Math.sin(x / 4) * Math.cos(z / 5);
  for (let i = 0; i < position.count; i++) position.setY(i, heightAt(position.getX(i), position.getZ(i)));
  const blocks = Array.from({ length: 200 }, () => {
    const [x, z] = [70 * random() - 35, 70 * random() - 35];
    return new BoxGeometry(2, 0.3 + 3 * random(), 2).rotateY(6 * random()).translate(x, heightAt(x, z), z);
  });
  return cornersOf([hills, ...blocks].map((part) => part.toNonIndexed()));
}

function readLevel(file) {
  const { children } = new OBJLoader().parse(fs.readFileSync(file, "utf8"));
  return cornersOf(children.filter((child) => child.isMesh).map((child) => child.geometry));
}

/** Each walker's start, on level ground with room, and its velocity in each second. */
function planWalks(corners) {
  const world = new World();
  world.add(Geometry.mesh(corners));
  const { min, max } = new Box3().setFromArray(corners);
  const walks = [];
  for (let attempt = 0; walks.length < WALKERS; attempt++) {
    if (attempt > 1e5) throw new Error("found no level ground with room for a capsule");
    const [x, y, z] = ["x", "y", "z"].map((axis) => min[axis] + random() * (max[axis] + 1 - min[axis]));
    const ground = world.ray({ x, y, z }, { x: 0, y: min.y - y - 1, z: 0 });
    if (!ground || ground.normal.y < 0.9) continue;
    const start = { x, y: ground.point.y + HEIGHT / 2 + 0.1, z };
    if (world.overlap(Shape.capsule(RADIUS, HEIGHT), start).length) continue;
    const velocities = Array.from({ length: TICKS / 60 }, () => {
      const [angle, speed] = [2 * Math.PI * random(), 2 + 4 * random()];
      return { x: speed * Math.cos(angle), y: 0, z: speed * Math.sin(angle) };
    });
    walks.push({ start, velocities });
  }
  return { walks, floor: min.y - HEIGHT };
}

function colliLevel(corners) {
  const world = new World();
  world.add(Geometry.mesh(corners));
  return (start) => {
    const character = world.addCharacter(Shape.capsule(RADIUS, HEIGHT), start,
      { gravity: GRAVITY, stepHeight: STEP, skin: SKIN });
    return {
      position: character.position,
      step: (velocity) => character.walk(velocity, DT),
      isGrounded: () => character.onGround,
      remove: () => character.remove(),
    };
  };
}

/** Only the controller is timed: a game would also pay for world.step(). */
function rapierLevel(corners) {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, i) => i);
  world.createCollider(RAPIER.ColliderDesc.trimesh(corners, indices));
  world.step();
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(STEP, 0.1, false);
  controller.enableSnapToGround(STEP);
  return (start) => {
    const [position, wish, made] = [{ ...start }, { ...start }, { ...start }];
    const body = world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS));
    let fall = 0;
    return {
      position,
      step(velocity) {
        fall += GRAVITY * DT;
        wish.x = velocity.x * DT;
        wish.y = -fall * DT;
        wish.z = velocity.z * DT;
        body.setTranslation(position);
        controller.computeColliderMovement(body, wish);
        controller.computedMovement(made);
        position.x += made.x;
        position.y += made.y;
        position.z += made.z;
        if (controller.computedGrounded()) fall = 0;
      },
      isGrounded: () => fall === 0,
      remove: () => world.removeCollider(body, false),
    };
  };
}

/** A walk ends where it falls off the level. Travel and ground show that both did the same job. */
function run(spawn, { walks, floor }) {
  let [steps, grounded, travel] = [0, 0, 0];
  const before = process.cpuUsage();
  for (const { start, velocities } of walks) {
    const walker = spawn(start);
    for (let tick = 0; tick < TICKS && walker.position.y > floor; tick++, steps++) {
      const { x, z } = walker.position;
      walker.step(velocities[Math.floor(tick / 60)]);
      travel += Math.sqrt((walker.position.x - x) ** 2 + (walker.position.z - z) ** 2);
      if (walker.isGrounded()) grounded++;
    }
    walker.remove();
  }
  const { user, system } = process.cpuUsage(before);
  return { microseconds: (user + system) / steps, grounded: grounded / steps, travel };
}

function download(name, wanted) {
  const folder = path.dirname(fileURLToPath(import.meta.resolve(name)));
  const files = fs.readdirSync(folder).filter(wanted).map((file) => fs.readFileSync(path.join(folder, file)));
  const kilobytes = (sizeOf) => files.reduce((sum, file) => sum + sizeOf(file), 0) / 1000;
  return [kilobytes((file) => file.length), kilobytes((file) => gzipSync(file).length)];
}

await RAPIER.init();
const files = process.argv.slice(2);
const levels = files.length
  ? files.map((file) => [path.basename(file), readLevel(file)])
  : [["hills", builtInLevel()]];
const rows = {};
let product = 1;
for (const [name, corners] of levels) {
  const plan = planWalks(corners);
  const spawners = [colliLevel(corners), rapierLevel(corners)];
  const rounds = Array.from({ length: ROUNDS }, () => spawners.map((spawn) => run(spawn, plan)));
  const [ours, theirs] = spawners.map((_, i) =>
    rounds.map((round) => round[i]).sort((a, b) => a.microseconds - b.microseconds)[ROUNDS >> 1]);
  const both = (key, digits) => `${ours[key].toFixed(digits)} / ${theirs[key].toFixed(digits)}`;
  const ratio = theirs.microseconds / ours.microseconds;
  product *= ratio;
  rows[name] = {
    "µs a step": both("microseconds", 2),
    ratio: Number(ratio.toFixed(1)),
    "m walked": both("travel", 0),
    "on ground": both("grounded", 2),
  };
}
console.log("colli / Rapier");
console.table(rows);

function report(what, ratio, target) {
  console.log(`${what}: ${ratio.toFixed(1)} times, target ${target}: ${ratio >= target ? "met" : "NOT MET"}`);
  if (!(ratio >= target)) process.exitCode = 1;
}

report("a step", product ** (1 / levels.length), SPEED_TARGET);
const ours = download("colli", (file) => file.endsWith(".js"));
const theirs = download("@dimforge/rapier3d-compat", (file) => file === "rapier.mjs");
["plain", "gzipped"].forEach((form, i) =>
  report(`${form}, ${ours[i].toFixed(0)} / ${theirs[i].toFixed(0)} kB`, theirs[i] / ours[i], SIZE_TARGET));
