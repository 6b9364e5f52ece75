// The installed package, and the three.js page, in a browser. EMPTY and PAGE name their folders.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { pathToFileURL, URL } from "node:url";

import { textOf, visit } from "../viewer/browser.js";

const { EMPTY, PAGE } = process.env;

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

const [empty, home] = [await serve(EMPTY), await serve(PAGE)];

/** The other characters all walk one way, and so keep out of the player's. */
const prelude = "{ const { random } = Math; Math.random = () => random() / 1e4; }";
const withGame = (viewport, use) =>
  visit(`${home}index.html`, { home, prelude, width: 320, height: 240, ...viewport }, use);

/** Waits until an expression of the player's x, y, z and `grounded` holds. */
const until = (page, condition) => page.waitForFunction(`(() => {
  const [state, place = "NaN"] = document.getElementById("status").textContent.split(" at ");
  const [x, y, z] = place.split(",").map(Number), grounded = state === "on the ground";
  return ${condition}; })()`, { timeout: 60000 });

const corners = Buffer.from(
  Float32Array.of(-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1).buffer);

/** A scene of square floors, each a node with its own fields. */
const gltf = (nodes) => ({
  asset: { version: "2.0" },
  scenes: [{ nodes: nodes.map((_, i) => i) }],
  nodes,
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] },
  ],
  bufferViews: [{ buffer: 0, byteLength: corners.length }],
  buffers: [{ byteLength: corners.length }],
});

function glb(nodes) {
  const json = JSON.stringify(gltf(nodes));
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([Buffer.from("glTF"), words(2, 28 + text.length + corners.length, text.length),
    Buffer.from("JSON"), text, words(corners.length), Buffer.from("BIN\0"), corners]);
}

const drop = (page, name, content) => page.evaluate((name, bytes) => {
  const dataTransfer = new globalThis.DataTransfer();
  dataTransfer.items.add(new globalThis.File([Uint8Array.from(bytes)], name));
  globalThis.dispatchEvent(new globalThis.DragEvent("drop", { dataTransfer }));
}, name, [...content]);

test("with no bundler, the package plays the same game as in Node.js", async () => {
  fs.writeFileSync(path.join(EMPTY, "index.html"), `<link rel="icon" href="data:,">
    <script type="importmap">{"imports": {"colli": "./node_modules/colli/index.js"}}</script>`);
  const { play } = await import(pathToFileURL(path.join(EMPTY, "game.js")));
  await visit(`${empty}index.html`, { home: empty }, async (page) => {
    const checksum = await page.evaluate("import('./game.js').then(({ play }) => play().checksum)");
    assert.equal(checksum, play().checksum);
  });
});

test("the keys walk through the door, up the lift and onto the keep", () => withGame({}, async (page) => {
  await until(page, "grounded && z === 9");
  await page.keyboard.down("w");
  await until(page, "grounded && y > 4.8 && z < -7");
}));

test("thumbs walk, look and jump", () => withGame({ hasTouch: true, isMobile: true }, async (page) => {
  await until(page, "grounded");
  await Promise.all([until(page, "y > 1.5"), page.tap("#jump")]);
  const right = await page.touchscreen.touchStart(170, 100);
  await right.move(300, 100);
  await right.end();
  const left = await page.touchscreen.touchStart(60, 150);
  await left.move(60, 90);
  await until(page, "x > 1 && z < 8");
}));

test("a dropped level is walked, and a bad file is named", () => withGame({}, async (page) => {
  await until(page, "grounded");
  const faults = [["<b>.glb", Buffer.from("v 0 0 0 and so on"), "it is not a glTF file"],
    ["cut.glb", glb([{ mesh: 0 }]).subarray(0, 99), "it is cut short"],
    ["two.gltf", Buffer.from(JSON.stringify({ ...gltf([{ mesh: 0 }]), buffers: [{ uri: "two.bin" }] })),
      "it needs two.bin; export it as one .glb"],
    ["bare.glb", glb([{ name: "nothing" }]), "it has no triangles"]];
  for (const [name, content, cause] of faults) {
    await drop(page, name, content);
    await page.waitForSelector(`#problem::-p-text(${cause})`);
    assert.equal(await textOf(page, "#problem"), `Cannot walk ${name}: ${cause}`);
  }
  await drop(page, "floor.glb",
    glb([{ name: "doorstep", mesh: 0, translation: [70, 20, 0], scale: [9, 1, 9] },
      ...[24, 40].map((y) => ({ name: "roof", mesh: 0, translation: [70, y, 0], rotation: [1, 0, 0, 0] }))]));
  await until(page, "grounded && x === 70 && y > 20.8 && y < 21");
  await drop(page, "lift.glb", glb([
    { name: "Lift.001", mesh: 0, extras: { rise: 2 }, translation: [30, 0, 0] },
    { name: "start", translation: [30.5, 0, 0] },
  ]));
  await until(page, "grounded && x === 30.5 && y > 2.8 && y < 3");
}));
