// Walks the built-in level or a dropped one, with a camera that keeps out of the walls.
import { ColliError, Shape } from "colli";
import {
  DirectionalLight, HemisphereLight, Mesh, type Object3D, PerspectiveCamera, Scene, Vector3, WebGLRenderer,
} from "three";

import { Controls } from "./controls.ts";
import { Layer } from "./ground.ts";
import { makeIsland } from "./island.ts";
import { Level } from "./level.ts";
import { loadLevel } from "./load.ts";
import { Person, Wanderer } from "./person.ts";

const [LONGEST_TICK, LONGEST_FRAME] = [1 / 60, 0.25];
const [LENS, LENS_FILTER] = [Shape.sphere(0.25), { layers: Layer.LEVEL }];
const SUN_OFFSET = new Vector3(-16, 32, 24);

const find = <Found extends HTMLElement>(selector: string) => document.querySelector(selector) as Found;

class Game {
  readonly level: Level;
  readonly player: Person;
  readonly others: Wanderer[] = [];

  constructor(root: Object3D) {
    const level = (this.level = new Level(root));
    this.player = new Person(level, level.start, 0x2fd0bd, 1);
    [0xff7a6b, 0xffb347, 0xb48cff, 0xff8fc7, 0x6fb4ff].forEach((color, i) => {
      const home = level.ground.findPlace(level.start, 60 + 70 * i);
      if (home) this.others.push(new Wanderer(level, home, color));
    });
    level.drawn.add(this.player.figure, ...this.others.map(({ figure }) => figure));
  }

  /** Colliders move first, and then the characters that they carry and push. */
  tick(wish: Vector3, jumps: boolean, dt: number): void {
    this.level.update(dt);
    this.player.update(wish, jumps, dt);
    for (const other of this.others) other.wander(dt);
  }

  dispose(): void {
    this.level.world.dispose();
    this.level.drawn.traverse((node) => node instanceof Mesh && node.geometry.dispose());
    this.level.drawn.removeFromParent();
  }
}

const canvas = find<HTMLCanvasElement>("canvas");
const [status, problem, picker] = [find("#status"), find("#problem"), find<HTMLInputElement>("#file")];
const controls = new Controls(canvas, find("#jump"));

function complain(text: string): void {
  find("#problem p").textContent = text;
  problem.hidden = false;
}

find("#problem button").addEventListener("click", () => (problem.hidden = true));
if (!document.createElement("canvas").getContext("webgl2"))
  await new Promise(() => complain("This page needs WebGL 2, which is missing or turned off here."));

const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new PerspectiveCamera(48, 1, 0.1, 1000);
const sun = new DirectionalLight(0xfff1dc, 2.3);
renderer.shadowMap.enabled = sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26, far: 90 });
Object.assign(sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.setScalar(2048);

let game = new Game(makeIsland());
const scene = new Scene().add(new HemisphereLight(0xd4e8ff, 0xb9a688, 1.5), sun, sun.target);
scene.add(game.level.drawn);

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    const next = new Game(await loadLevel(file));
    game.dispose();
    scene.add((game = next).level.drawn);
    problem.hidden = true;
    document.title = `${file.name} · colli`;
  } catch (error) {
    const cause = error instanceof ColliError ? "some of its shapes are broken" : (error as Error).message;
    complain(`Cannot walk ${file.name}: ${cause}`);
  }
}

picker.addEventListener("change", () => {
  void open(picker.files?.[0]);
  picker.value = "";
});
picker.addEventListener("click", () => picker.blur()); // Otherwise Space would open it again.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files[0]);
});
new ResizeObserver(() => {
  renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}).observe(canvas);

const [wish, head, boom] = [new Vector3(), new Vector3(), new Vector3()];

function placeCamera(): void {
  head.copy(game.player.figure.position).y += 0.5;
  boom.setFromSphericalCoords(controls.distance, Math.PI / 2 - controls.pitch, controls.yaw);
  const obstacle = game.level.world.sweep(LENS, head, boom, LENS_FILTER);
  camera.position.copy(head).addScaledVector(boom, obstacle?.fraction ?? 1);
  game.player.figure.visible = camera.position.distanceTo(head) > 1.2; // Nearer, it would fill the view.
  camera.rotation.set(0.14 - controls.pitch, controls.yaw, 0, "YXZ");
  sun.position.copy(sun.target.position.copy(head).round()).add(SUN_OFFSET);
}

let before: number | undefined;
renderer.setAnimationLoop((now) => {
  const elapsed = Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME);
  const ticks = Math.ceil(elapsed / LONGEST_TICK);
  before = now;
  for (let i = 0; i < ticks; i++) game.tick(controls.readWish(wish), controls.takeJump(), elapsed / ticks);
  placeCamera();
  renderer.render(scene, camera);

  const { position: { x, y, z }, onGround } = game.player.character;
  const place = [x, y, z].map((coordinate) => coordinate.toFixed(1)).join(", ");
  status.textContent = `${onGround ? "on the ground" : "in the air"} at ${place}`;
});
