// Finding an object, a wall or a fall in the viewer, on a desktop and on a phone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { URLSearchParams } from "node:url";

import { boxOf, count, frames, isVisible, textOf, valueOf } from "./browser.js";
import { colli, inWork, shown, tickOf, withPage } from "./pages.js";

/** A Quake brush between two corners. */
function brush([x, y, z], [X, Y, Z]) {
  const faces = [[x, 0, 0, x, 1, 0, x, 0, 1], [X, 0, 0, X, 0, 1, X, 1, 0], [0, y, 0, 0, y, 1, 1, y, 0],
    [0, Y, 0, 1, Y, 0, 0, Y, 1], [0, 0, z, 1, 0, z, 0, 1, z], [0, 0, Z, 0, 1, Z, 1, 0, Z]];
  const points = (face) => [0, 3, 6].map((i) => `( ${face.slice(i, i + 3).join(" ")} )`).join(" ");
  return `{\n${faces.map((face) => `${points(face)} wall 0 0 0 1 1\n`).join("")}}\n`;
}

const doors = Array.from({ length: 27 }, (_, i) => `{\n"classname" "func_door"\n"targetname" "<i>d${i}."
${brush([200 * i, 0, 0], [200 * i + 64, 16, 96])}}\n`);
const [floor, roof] = [-16, 128].map((z) => brush([-500, -500, z], [6000, 500, z + 16]));
fs.writeFileSync(inWork("doors.map"), `{\n"classname" "worldspawn"\n${floor}${roof}}\n${doors.join("")}`);
colli("view", "doors.map", "-o", "doors.html");

// A room with a roof, and a raft.
const corners = [...Array(8).keys()].map((i) => `v ${i & 1 ? 3 : -3} ${i & 2 ? 4 : 0} ${i & 4 ? 3 : -3}\n`);
const sides = ["1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4", "1 2 4 3", "5 7 8 6"].map((face) => `f ${face}\n`);
fs.writeFileSync(inWork("room.obj"), [...corners, ...sides].join(""));
fs.writeFileSync(inWork("raft.obj"), [...corners, sides[0]].join(""));
colli("walk", "room.obj", "--walkers", "16", "--steps", "600", "--record", "room.colrec");
colli("view", "room.colrec", "-o", "room.html");
const said = colli("walk", "raft.obj", "--walkers", "2", "--steps", "200", "--body", "box,capsule",
  "--record", "raft.colrec");
colli("view", "raft.colrec", "--from", "200", "-o", "raft.html");

async function linkOf(page, field, old) {
  for (;; await frames(page)) {
    const value = new URLSearchParams(await page.evaluate("location.hash.slice(1)")).get(field);
    if (value && value !== old) return value;
  }
}

async function clickStage(page, across = 0.5, down = 0.5) {
  await frames(page);
  const { x, y, width, height } = await boxOf(page, "#stage");
  await page.mouse.move(Math.round(x + across * width), Math.round(y + down * height));
  await page.mouse.down();
  await page.mouse.up();
  return await isVisible(page, "#chosen") && textOf(page, "#chosen");
}

const placeIn = (text) => text.split(" at ")[1].split(" ").map(Number);

test("colli info says where a door is that has no origin of its own", () => {
  colli("bake", "doors.map", "--scene", "-o", "doors.colli");
  assert.match(colli("info", "doors.colli"), /<i>d20\. +0 0 0, centred on 4032 8 48\n/);
});

for (const [size, viewport] of [["desktop", {}], ["phone", { width: 360, height: 640 }]]) {
  const pageTest = (title, name, use) =>
    test(`${title}, on a ${size}`, { timeout: 30000 }, () => withPage(name, use, viewport));

  pageTest("a search leads to a door under a roof, and a click names it", "doors.html", async (page) => {
    assert.equal(await count(page, "#objects button"), 27);
    await page.type("#search", "FUNC d20.");
    assert.equal(await count(page, "#objects button"), 1);
    await page.click("#objects button");
    const name = "func_door <i>d20., object 21, at 4032 8 48";
    assert.equal(await textOf(page, "#chosen"), name);
    assert.match(await clickStage(page, 0.05, 0.85), /^the level, at \S+ \S+ (0|\S+e-\d+)$/);
    assert.equal(await clickStage(page), name);
    assert.equal(await linkOf(page, "object"), "21");
  });

  pageTest("the wheel zooms toward what is under the pointer", "doors.html", async (page) => {
    const before = placeIn(await clickStage(page, 0.55, 0.52));
    const camera = await linkOf(page, "camera");
    for (let i = 0; i < 4; i++) await page.mouse.wheel({ deltaY: -400 });
    assert.ok((await linkOf(page, "camera", camera)).split(",")[2] < 0.9 * camera.split(",")[2]);
    const after = placeIn(await clickStage(page, 0.55, 0.52));
    assert.ok(before.every((value, i) => Math.abs(value - after[i]) < 10), `from ${before} to ${after}`);
  });

  pageTest("a hit stops in a corner, and shows the new wall", "room.html#follow=16", async (page) => {
    const side = await boxOf(page, "aside");
    let corners = 0;
    for (let last = -1; await tickOf(page) > last;) {
      last = await tickOf(page);
      await page.keyboard.press("h");
      if (!/wall/.test(await textOf(page, ".contact[open] summary"))) continue;
      const { top, bottom } = await boxOf(page, '.contact[open] [data-label="normal"]');
      assert.ok(top >= side.top && bottom <= side.bottom + 1);
      const normal = await shown(page, ".contact[open]", "normal");
      const [x, , z] = await shown(page, ".answer", "from");
      assert.ok(Math.abs(normal[1]) < 0.01);
      corners += Math.abs(normal[0] ? z : x) > 2.68;
    }
    assert.ok(corners > 1, `${corners} corners`);
  });

  pageTest("a part opens on one who is there, and a fall shows its level", "raft.html", async (page) => {
    assert.equal(await valueOf(page, "#follow"), "3");
    const [, character, tick] = /character (\d+) fell out at tick (\d+)/.exec(said.split("capsule")[1]);
    await page.keyboard.press("n");
    assert.deepEqual([await valueOf(page, "#tick"), await valueOf(page, "#follow")], [tick, character]);
    let seen = false;
    for (let i = 0; i < 32 && !seen; i++)
      seen = /^collider/.test(await clickStage(page, 0.9 - (i % 8) / 9, 0.3 + Math.floor(i / 8) / 8));
    assert.ok(seen);
  });

  pageTest("the address keeps up during play", "room.html", async (page) => {
    await page.select("#speed", "6");
    await page.click("#play");
    await linkOf(page, "tick", await linkOf(page, "tick"));
    assert.equal(await textOf(page, "#play"), "Pause");
  });
}
