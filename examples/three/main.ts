// Walks the built-in level or a dropped one, with a camera that keeps out of the walls.
import { Shape } from "colli";
import {
  DirectionalLight, HemisphereLight, LoadingManager, Mesh, type Object3D, PerspectiveCamera, Scene, Vector3,
  WebGLRenderer,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { Controls } from "./controls.ts";
import { makeIsland } from "./island.ts";
import { Layer, Level } from "./level.ts";
import { Person, Wanderer } from "./person.ts";

const [LONGEST_TICK, LONGEST_FRAME] = [1 / 60, 0.25];
const LENS = Shape.sphere(0.25);
const LENS_FILTER = { layers: Layer.LEVEL };
const SUN_OFFSET = new Vector3(-16, 32, 24);

function find<Found extends HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

class Game {
  readonly level: Level;
  readonly player: Person;
  readonly others: Wanderer[] = [];

  constructor(root: Object3D) {
    const level = (this.level = new Level(root));
    this.player = new Person(level, level.start, 0x2fd0bd, 1);
    [0xff7a6b, 0xffb347, 0xb48cff, 0xff8fc7, 0x6fb4ff].forEach((color, i) => {
      const home = level.findRoom(level.start, 14 + 17 * i);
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
const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
const camera = new PerspectiveCamera(48, 1, 0.1, 1000);
const sun = new DirectionalLight(0xfff1dc, 2.3);
renderer.shadowMap.enabled = sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -26, right: 26, top: 26, bottom: -26, far: 90 });
Object.assign(sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.setScalar(2048);

let game = new Game(makeIsland());
const scene = new Scene().add(new HemisphereLight(0xd4e8ff, 0xb9a688, 1.5), sun, sun.target);
scene.add(game.level.drawn);

/** A dropped file comes alone, and may not send the browser elsewhere. */
const loader = new GLTFLoader(new LoadingManager().setURLModifier((url) => {
  if (/^(data|blob):/.test(url)) return url;
  throw new Error(`it needs ${url}; export it as one .glb`);
})).setMeshoptDecoder(MeshoptDecoder);

function causeOf(error: unknown): string {
  if (error instanceof SyntaxError) return "it is not a glTF file";
  if (error instanceof RangeError) return "it is cut short";
  return error instanceof Error ? error.message : String(error);
}

async function open(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    const next = new Game((await loader.parseAsync(await file.arrayBuffer(), "")).scene);
    game.dispose();
    scene.add((game = next).level.drawn);
    problem.hidden = true;
  } catch (error) {
    problem.textContent = `Cannot walk ${file.name}: ${causeOf(error)}`;
    problem.hidden = false;
  }
}

picker.addEventListener("change", () => {
  void open(picker.files?.[0]);
  picker.value = "";
  picker.blur();
});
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
