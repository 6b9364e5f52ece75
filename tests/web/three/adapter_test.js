// colli/three, against three.js's own raycaster and answers that are plain from the scene.
import assert from "node:assert/strict";
import fs from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { Geometry, Shape, World } from "colli";
import { addObject, instanceOf, objectOf } from "colli/three";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const load = async (path) =>
  (await new GLTFLoader().parseAsync(new Uint8Array(fs.readFileSync(path)).buffer, "")).scene;
const box = (name = "", size = 2) =>
  Object.assign(new THREE.Mesh(new THREE.BoxGeometry(size, size, size)), { name });
const group = (name, ...children) => Object.assign(new THREE.Group().add(...children), { name });
const down = (world, x, z, filter) => world.ray({ x, y: 50, z }, { x: 0, y: -100, z: 0 }, filter);
const height = (world, x, z) => Math.round(100 * down(world, x, z)?.point.y) / 100 + 0;

function worldOf(root, options) {
  const world = new World();
  return Object.assign(world, { added: addObject(world, root, options) });
}

for (const name of ["floor", "floor_interleaved", "floor_quantised"]) {
  test(`all of 100 rays meet ${name}.glb`, async () => {
    const floor = (await load(`${name}.glb`)).getObjectByName("Floor"), world = worldOf(floor);
    for (let i = 0; i < 100; i++)
      assert.equal(height(world, (i % 10) * 2 - 9.1, Math.floor(i / 10) * 2 - 9.2), 0);
    const { attributes, index } = floor.geometry;
    const plainly = () => Geometry.mesh(attributes.position.array, index.array);
    if (name === "floor") plainly();
    else assert.throws(plainly, new RegExp(`are ${name.slice(6)}.*colli/three`));
  });
}

test("rays meet what three.js's raycaster meets, through any parents", () => {
  let [seed, hits] = [3, 0];
  const random = (size) => size * ((seed = (seed * 48271) % 2147483647) / 1073741824 - 1);
  const vector = (size) => new THREE.Vector3(random(size), random(size), random(size));
  const scatter = (object, mirrors = true) => {
    object.position.copy(vector(2));
    object.rotation.setFromVector3(vector(3));
    object.scale.copy(vector(0.4).addScalar(1)).x *= mirrors && random(1) < 0 ? -1 : 1;
    object.updateMatrix();
    return object;
  };
  for (let round = 0; round < 30; round++) {
    const shape = new THREE.TorusGeometry(1, 0.4, 5, 7), material = new THREE.MeshBasicMaterial();
    const [cut, morphed, batch] = [box(), box(), new THREE.BatchedMesh(4, 300, 900, material)];
    const instanced = new THREE.InstancedMesh(shape, material, 3);
    cut.geometry.setDrawRange(6, 18);
    morphed.geometry.morphAttributes.position = [box("", 3).geometry.attributes.position];
    morphed.morphTargetInfluences = [0.5];
    const ids = [shape, new THREE.BoxGeometry()].map((geometry) => batch.addGeometry(geometry));
    for (let i = 0; i < 3; i++) {
      instanced.setMatrixAt(i, scatter(new THREE.Object3D(), false).matrix);
      batch.setMatrixAt(batch.addInstance(ids[i % 2]), scatter(new THREE.Object3D(), false).matrix);
    }
    batch.deleteInstance(0);
    // Under a shear, three.js's bounding spheres are too small, and its rays would miss.
    batch.getBoundingSphereAt = (_, sphere) => sphere.set(new THREE.Vector3(), 99);
    for (const bounded of [cut.geometry, morphed.geometry, shape, instanced])
      bounded.boundingSphere = batch.getBoundingSphereAt(0, new THREE.Sphere());
    const inner = group("", ...[cut, morphed, batch, instanced].map((mesh) => scatter(mesh)));
    const root = group("", round % 2 ? scatter(inner) : inner);
    const world = worldOf(inner, { oneWay: true });
    for (let ray = 0; ray < 40; ray++) {
      const from = vector(1).setLength(20), way = vector(3).sub(from).normalize();
      const [expected] = new THREE.Raycaster(from, way).intersectObject(root);
      const hit = world.ray(from, way.multiplyScalar(40));
      assert.equal(objectOf(hit), expected?.object);
      assert.equal(instanceOf(hit), expected?.instanceId ?? expected?.batchId);
      if (hit) assert.ok(hits++ >= 0 && Math.abs(40 * hit.fraction - expected.distance) < 1e-3);
    }
    world.dispose();
  }
  assert.ok(hits > 200);
});

test("what draws no triangles has no collider", () => {
  const [none, tiny] = [box(), box()];
  const detail = new THREE.LOD().addLevel(box("", 1), 0).addLevel(box("", 9), 50);
  none.geometry.setDrawRange(0, 0);
  tiny.scale.setScalar(0);
  const world = worldOf(group("", none, tiny, detail, new THREE.Points(none.geometry), new THREE.Mesh()));
  assert.deepEqual([world.added.colliders.length, height(world, 0.1, 0.2)], [1, 0.5]);
});

test("marks say what collides, and how", () => {
  const [crate, standIn, zone] = [box("Crate", 4), box("Crate-colonly"), group("Zone-trigger", box())];
  const goal = Object.assign(new THREE.Object3D(), { name: "Goal-Trigger.001" }).translateX(30);
  const grass = group("Grass-nocol", box("Tuft")).translateX(10);
  const world = worldOf(group("", crate, standIn, zone.translateX(20), goal, grass));
  assert.deepEqual([height(world, 0.1, 0.2), objectOf(down(world, 0.1, 0.2))], [1, crate]);
  assert.equal(standIn.visible, false);
  assert.deepEqual([10, 20, 30].map((x) => down(world, x + 0.1, 0.2)), [null, null, null]);
  assert.deepEqual([20, 30].map((x) => objectOf(down(world, x, 0.2, { triggers: true }))), [zone, goal]);
});

test("a glTF's marks mean what they do to colli bake", async () => {
  const files = `${process.env.SOURCE}/tests/tool/files`;
  const volumes = worldOf(await load(`${files}/mesh_volumes.glb`));
  assert.equal(height(volumes, 0.1, 0.3), 0);
  assert.match(objectOf(volumes.overlap(Shape.sphere(0.3), { x: 0, y: 2, z: 0 })[0]).name, /^Pool/);
  assert.equal(height(worldOf(await load(`${files}/colonly_steals_floor.glb`)), 0.1, 0.3), 0);
  assert.equal(height(worldOf(await load(`${files}/lods.glb`)), 0.1, 0.3), 0.5);
});

test("a moving object carries its rider, also when it is sheared", () => {
  for (const slant of [0, 0.3]) {
    const lift = group("Lift-moving", box().rotateY(slant));
    lift.scale.x = 2;
    const world = worldOf(lift);
    const rider = world.addCharacter(Shape.capsule(0.3, 1.8), { x: 0.8, y: 1.91, z: 0 });
    for (let tick = 0; tick <= 100; tick++) {
      lift.position.y = tick / 50;
      lift.rotation.y = (tick * Math.PI) / 200;
      world.added.update();
      rider.walk({ x: 0, y: 0, z: 0 }, 1 / 60);
    }
    assert.ok(new THREE.Vector3(0, 3.9, -0.8).distanceTo(rider.position) < 0.03);
    assert.equal(objectOf(rider.ground), lift);
    world.added.remove();
    assert.equal(down(world, 0, 0), null);
  }
});

test("a loaded node can be renamed, and the names of its primitives are no marks", async () => {
  const floor = (await load("floor.glb")).getObjectByName("Floor");
  floor.name = "Floor-nocol";
  assert.equal(worldOf(floor).added.colliders.length, 0);
  const [wall, own] = [group("Wall", box("Wall-trigger")), box("Own").translateX(9)];
  wall.add(own).userData.name = "Wall";
  const world = worldOf(wall);
  assert.deepEqual([0, 9].map((x) => objectOf(down(world, x, 0.2))), [wall, own]);
});

test("movers go on after one was removed", () => {
  const lift = box("Lift-moving"), world = worldOf(group("", box("Coin-moving").translateX(9), lift));
  world.added.colliders[0].remove();
  lift.position.y = 2;
  world.added.update();
  assert.equal(height(world, 0.1, 0.2), 3);
});

test("a broken mesh is named, and nothing is added", () => {
  const [world, broken] = [new World(), box("Broken")];
  broken.geometry.attributes.position.setX(0, NaN);
  assert.throws(() => addObject(world, group("", box(), broken)), /addObject: 'Broken': .*NaN/);
  assert.equal(down(world, 0.1, 0.2), null);
});
