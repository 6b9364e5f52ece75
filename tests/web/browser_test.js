// The installed package, the manual's program and the three.js page, in a browser. EMPTY, MANUAL and
// PAGE name their folders.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { pathToFileURL, URL } from "node:url";

import { boxOf, isVisible, textOf, visit } from "../viewer/browser.js";
import { box, floor, frontWall, glb, lathe, ROOM } from "./levels.js";

const { EMPTY, MANUAL, PAGE, BROWSER = "" } = process.env;

async function serve(folder) {
  const server = http.createServer((request, response) => {
    const file = path.join(folder, new URL(request.url, "http://localhost").pathname);
    response.setHeader("content-type", file.endsWith(".js") ? "text/javascript" : "text/html");
    fs.readFile(file, (error, content) => response.writeHead(error ? 404 : 200).end(content));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

const [empty, manual, home] = [await serve(EMPTY), await serve(MANUAL), await serve(PAGE)];

/** The test makes the frames, and draws none. The other characters all walk one way. three.js logs
 * each texture that it lacks. */
const prelude = `{
  const { random } = Math, { error } = console;
  Math.random = () => random() / 1e4;
  console.error = (text, ...rest) => /load texture/.test(text) || error(text, ...rest);
  for (const draw of ["drawArrays", "drawElements", "clear"])
    WebGL2RenderingContext.prototype[draw] = () => {};
  let next, now = 0;
  globalThis.requestAnimationFrame = (frame) => (next = frame, 1);
  globalThis.advance = (frames) => { while (next && frames--) next(now += 50); return Boolean(next); };
}`;
const waitFor = (page, condition) => page.waitForFunction(condition, { polling: 20 });

/** Plays for a time with a key held, and returns where the player's feet are. */
async function play(page, seconds, key) {
  if (key) await page.keyboard.down(key);
  await page.evaluate(`advance(${Math.round(20 * seconds)})`);
  if (key) await page.keyboard.up(key);
  const [state, place] = (await textOf(page, "#status")).split(" at ");
  const [x, y, z] = place.split(",").map(Number);
  return { x, y: y - 0.85, z, grounded: state === "on the ground" };
}

const withGame = (viewport, use) =>
  visit(`${home}index.html`, { home, prelude, ...viewport }, async (page) => {
    await waitFor(page, "advance(1)");
    await use(page);
  });

const drop = (page, name, content) => page.evaluate((name, bytes) => {
  const dataTransfer = new globalThis.DataTransfer();
  dataTransfer.items.add(new globalThis.File([Uint8Array.from(bytes)], name));
  globalThis.dispatchEvent(Object.assign(new globalThis.Event("drop"), { dataTransfer }));
}, name, [...content]);

/** Opens a level, and returns where the player comes to stand. */
async function open(page, name, content) {
  await drop(page, name, content);
  await waitFor(page, `document.title.startsWith("${name}") || !document.getElementById("problem").hidden`);
  assert.ok(!(await isVisible(page, "#problem")), await textOf(page, "#problem"));
  return play(page, 0.3);
}

const HEAD = '<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,">';

function standsAt({ y, grounded }, heights, name) {
  assert.ok(grounded && heights.some((height) => Math.abs(y - height) < 0.15), `${name}: at y = ${y}`);
}

const STARTS = {
  "thick slab": [[0], { corners: box([-10, -3, -10], [10, 0, 10]) }],
  "floating island": [[0], { corners: lathe([0, 0], [10, 0], [7, -4], [0, -12]) }],
  "island over a sea": [[0], { corners: lathe([0, 0], [10, 0], [0, -5]) },
    { corners: floor(99), translation: [0, -9, 0] }],
  "mesa": [[0, 6], { corners: floor(30) }, { corners: lathe([0, 6], [8, 6], [10, 0]) }],
  "mirrored floor": [[0], { corners: floor(10), scale: [-1, 1, 1] }],
  "upturned floor": [[0], { corners: floor(10).reverse() }],
  "roofed room": [[0], ...ROOM, { corners: box([-2.2, 2.6, -2.2], [2.2, 2.8, 2.2]) }],
  "hill with a block": [[2, 6], { corners: lathe([0, 2], [6, 2], [20, 0]) },
    { corners: box([-2, 1.5, -2], [2, 6, 2]) }],
  "start platform": [[0, 4], { corners: floor(12) },
    { name: "Start_Platform", corners: box([-3, -2, -3], [3, 2, 3]), translation: [0, 2, 0] }],
  "statue": [[1], { corners: box([-0.5, 1, -0.5], [0.5, 3, 0.5]) }],
  "start over the void": [[0], { corners: floor(5) }, { name: "start", translation: [9, 0, 0] }],
  "cloud": [[0], { corners: floor(20) }, { corners: box([-5, 40, -5], [5, 42, 5]) }],
  "cellar": [[0], { corners: box([-9, -0.2, -9], [9, 0, 9]) },
    { corners: floor(9), translation: [0, -3, 0] }],
  "sky": [[0], { corners: floor(20) }, { corners: box([-99, -99, -99], [99, 99, 99]) }],
  "start under a tent": [[0], { corners: floor(20) }, { corners: lathe([0, 5], [7, 3]) }, { name: "start" }],
  "far object": [[0], { corners: floor(20) }, { corners: box([1000, 9, 0], [1001, 10, 1]) }],
  "pads": [[0], ...[0, 1, 2, 3, 4].map((i) => ({ corners: box([5 * i, i - 1, -2], [5 * i + 4, i, 2]) }))],
  "pool": [[0], { corners: floor(9) }, { name: "Pool-water", corners: box([-4, 0, -4], [4, 3, 4]) }],
};

for (const [size, viewport] of [["desktop", {}], ["phone", { width: 360, height: 640 }]]) {
  const gameTest = (title, use) => test(`${title}, on a ${size}`, () => withGame(viewport, use));

  gameTest("the keys walk through the door, up the lift and onto the keep", async (page) => {
    assert.equal((await play(page, 0.5)).z, 9);
    await play(page, 3.2, "w");
    await play(page, 3);
    const end = await play(page, 1, "w");
    standsAt(end, [4], "the keep");
    assert.ok(end.z < -7);
  });

  gameTest("each level has a start that one can walk away from", async (page) => {
    for (const [name, [heights, ...nodes]] of Object.entries(STARTS)) {
      const start = await open(page, name, glb(nodes));
      standsAt(start, heights, name);
      const [right, left] = [await play(page, 0.4, "d"), await play(page, 0.4, "a")];
      assert.ok(right.x - Math.min(start.x, left.x) > 0.8, name);
    }
  });

  gameTest("doors open away from the player, and lifts trap nobody", async (page) => {
    standsAt(await open(page, "small room", glb(ROOM)), [0], "small room");
    assert.ok((await play(page, 1, "s")).z > 2.5);
    const outside = { name: "start", translation: [0, 0, 7] };
    await open(page, "from outside", glb([...ROOM, { corners: floor(9) }, outside]));
    assert.ok((await play(page, 2.5, "w")).z < 0);
    await open(page, "frame", glb([{ corners: floor(12) }, { name: "Door_Frame", corners: frontWall(3) },
      { name: "start", translation: [0, 0, -8] }]));
    const through = await play(page, 3, "s");
    assert.ok(through.z > 4 && through.x === 0);

    const corners = box([-1.5, 0, -1.5], [1.5, 2.4, 1.5]);
    const lift = (rise) => ({ name: "lift", corners, extras: { rise } });
    const start = { name: "start", translation: [0, 2.4, 0] };
    await open(page, "lift", glb([{ corners: floor(12) }, lift(8), start]));
    standsAt(await play(page, 3), [10.4], "the raised lift");
    await play(page, 0.5, "d");
    await play(page, 0.5);
    await play(page, 0.5, "a");
    const under = await play(page, 5);
    assert.ok(Math.abs(under.x) < 1 && under.y < 0.1, "it stands under the lift");
    assert.ok((await play(page, 3, "w")).z < -5);
    await open(page, "shaft", glb([lift(-40), start]));
    standsAt(await play(page, 6), [-37.6], "the sunk lift");
  });

  gameTest("packed files load, and a bad one is named", async (page) => {
    for (const name of ["draco_extras.glb", "meshopt.glb"]) {
      const content = fs.readFileSync(new URL(`../tool/files/${name}`, import.meta.url));
      standsAt(await open(page, name, content), [0], name);
    }
    await open(page, "textures", glb([{ corners: floor(9) }], (file) => {
      file.meshes[0].primitives[0].material = 0;
      Object.assign(file, { images: [{ uri: "far.png" }], extensionsRequired: ["KHR_texture_basisu"],
        textures: [{ source: 0 }, { extensions: { KHR_texture_basisu: { source: 0 } } }],
        materials: [{ emissiveTexture: { index: 0 }, normalTexture: { index: 1 } }] });
    }));
    const split = glb(ROOM, (file) => (file.buffers[0].uri = "two.bin"));
    const faults = [
      [`<b>${"x".repeat(90)}.glb`, Buffer.from("v 0 0 0"), "it is not a glTF file; export it as .glb"],
      ["cut.glb", glb(ROOM).subarray(0, 99), "it is damaged or cut short; export it again"],
      ["two.gltf", split, "it needs two.bin; export it as one .glb"],
      ["bare.glb", glb([{ name: "nothing" }]), "there is nothing in it to walk on"]];
    for (const [name, content, cause] of faults) {
      await drop(page, name, content);
      await waitFor(page, '!document.getElementById("problem").hidden');
      assert.equal(await textOf(page, "#problem p"), `Cannot walk ${name}: ${cause}`);
      assert.ok((await boxOf(page, "#problem")).right <= page.viewport().width);
      await page.click("#problem button");
      assert.ok(!(await isVisible(page, "#problem")));
    }
  });
}

test("the file picker keeps no focus, so Space cannot open it again", () => withGame({}, async (page) => {
  await page.evaluate('document.getElementById("file").onclick = (event) => event.preventDefault()');
  await page.click("label");
  assert.equal(await page.evaluate("document.activeElement.tagName"), "BODY");
}));

test("without WebGL there is a message", () =>
  visit(`${home}index.html`, { home, prelude: "HTMLCanvasElement.prototype.getContext = () => null" },
    (page) => waitFor(page, '/WebGL/.test(document.querySelector("#problem:not([hidden])")?.textContent)')));

// Firefox's driver cannot act as a touch screen.
test("thumbs walk, look and jump, also with a second finger", { skip: BROWSER.includes("firefox") },
  () => withGame({ width: 360, height: 640, hasTouch: true, isMobile: true }, async (page) => {
    await play(page, 0.5);
    await page.tap("#jump");
    assert.ok((await play(page, 0.3)).y > 0.7);
    const right = await page.touchscreen.touchStart(190, 200);
    await right.move(240, 200);
    await right.end();
    const left = await page.touchscreen.touchStart(60, 350);
    await left.move(60, 290);
    await (await page.touchscreen.touchStart(100, 450)).end();
    const { x, z } = await play(page, 1);
    assert.ok(x > 0.5 && z < 7, `at ${x}, ${z}`);
  }));

test("with no bundler, the package plays the same game as in Node.js", async () => {
  fs.writeFileSync(path.join(EMPTY, "index.html"), `${HEAD}
    <script type="importmap">{"imports": {"colli": "./node_modules/colli/index.js"}}</script>`);
  const { play } = await import(pathToFileURL(path.join(EMPTY, "game.js")));
  await visit(`${empty}index.html`, { home: empty }, async (page) => {
    const checksum = await page.evaluate("import('./game.js').then(({ play }) => play().checksum)");
    assert.equal(checksum, play().checksum);
  });
});

test("the manual's program walks a .glb, and draws it", async () => {
  assert.ok(fs.readFileSync(path.join(MANUAL, "program.js"), "utf8").trimEnd().split("\n").length < 20);
  fs.writeFileSync(path.join(MANUAL, "level.glb"), glb(ROOM));
  fs.writeFileSync(path.join(MANUAL, "index.html"), `${HEAD}
    <script type="module" src="bundle.js"></script>`);
  await visit(`${manual}index.html`, { home: manual }, (page) =>
    page.waitForFunction("globalThis.player?.wall && player.onGround && player.position.z < -1.6"));
});
