// What the viewer's pages show. LEVEL names a level for the long walk.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { test } from "node:test";

import { count, drag, fill, frames, isVisible, press, textOf, valueOf } from "./browser.js";
import { assertRedraws, assertShowsMove, colli, inWork, root, shown, tickOf, withPage } from "./pages.js";
import { readMoves, readRecords, seal } from "./recording.js";

colli("walk", "@demo", "--walkers", "2", "--steps", "600", "--record", "walk.colrec");
colli("view", "walk.colrec", "-o", "walk.html");
const walk = fs.readFileSync(inWork("walk.colrec"));
const moves = readMoves(walk);

test("the numbers shown are those in the recording", () => withPage("walk.html", async (page) => {
  const track = await (await page.$("#scrub")).boundingBox();
  await page.mouse.move(track.x + 5, track.y + 10);
  await page.mouse.down();
  for (const part of [0.2, 0.9, 0.5]) {
    await page.mouse.move(track.x + part * track.width, track.y + 10, { steps: 3 });
    const tick = await tickOf(page);
    assert.ok(Math.abs(tick - 600 * part) < 10);
    await assertShowsMove(page, moves[tick][1]);
  }
  await page.mouse.up();

  const tick = moves.findIndex((each, i) => i > 100 && each[2].ground);
  await page.select("#follow", "2");
  await fill(page, "#tick", String(tick));
  await assertShowsMove(page, moves[tick][2]);
  assert.deepEqual(await shown(page, ".answer", "from"), moves[tick - 1][2].position);
}));

test("a sweep that hits opens with its contact", () => withPage("walk.html", async (page) => {
  const landing = moves.findIndex((each, i) => i > 0 && each[1].ground && !moves[i - 1][1].ground);
  await fill(page, "#tick", String(landing));
  await assertRedraws(page, () => page.click(".sweep ::-p-text(hits part)"));
  const [fraction] = await shown(page, ".sweep[open]", "fraction");
  assert.ok(fraction >= 0 && fraction < 1);
  assert.ok(Math.abs(Math.hypot(...await shown(page, ".sweep[open]", "normal")) - 1) < 1e-5);
  assert.deepEqual(await shown(page, ".sweep[open]", "from"), moves[landing - 1][1].position);
}));

test("it steps, plays, orbits, pans, zooms and hides layers", () => withPage("walk.html", async (page) => {
  await press(page, "Shift", "ArrowRight");
  await page.click("#forward");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await tickOf(page), 10);
  await page.click("#play");
  await page.waitForFunction(() => globalThis.document.getElementById("tick").value > 30);
  await page.click("#play");
  await fill(page, "#tick", "400");

  await assertRedraws(page, () => drag(page, "left"));
  await assertRedraws(page, () => page.mouse.wheel({ deltaY: 200 }).then(() => frames(page)));
  await assertRedraws(page, () => drag(page, "right"));
  assert.equal(await valueOf(page, "#follow"), "0");
  await assertRedraws(page, () => page.click("#fit"));
  for (const name of ["edges", "characters", "level"])
    await assertRedraws(page, () => page.click(`#layers ::-p-text(${name})`));
}));

test("a recording that differs and is cut opens at the difference, and a part says so", async () => {
  const changed = Buffer.from(walk.subarray(0, moves[300][1].record.offset + 6));
  const { record } = readMoves(changed)[200][2];
  record.payload.writeFloatLE(777, 4);
  seal(record);
  fs.writeFileSync(inWork("changed.colrec"), changed);
  colli("view", "changed.colrec", "-o", "changed.html");
  await withPage("changed.html", async (page) => {
    assert.equal(await tickOf(page), 200);
    assert.match(await textOf(page, ".difference"), /^position\.x was 777, and is now/);
    assert.match(await textOf(page, "#facts"), /cut short/);
    await page.keyboard.press("End");
    assert.equal(await textOf(page, ".call .verdict"), "no answer");
  });

  colli("view", "changed.colrec", "--from", "50", "--to", "100", "-o", "part.html");
  await withPage("part.html", async (page) => {
    assert.equal(await tickOf(page), 50);
    assert.equal(await textOf(page, '[data-label="this page"]'), "a part: ticks 50 to 100");
    assert.match(await textOf(page, '[data-label="replay"]'), /first at tick 200, which is left out/);
    await fill(page, "#tick", "20");
    assert.match(await textOf(page, "#calls"), /before tick 50 are left out/);
  });
});

test("names and notes stay text", () => {
  const name = "<img src=x onerror=alert(1)> &amp; \"é\".colrec";
  const game = fs.readFileSync(path.join(root, "tests/record/game.colrec"));
  const note = readRecords(game).find(({ tag }) => tag === 3);
  const text = "</script><script>alert(2)</script>".padEnd(note.payload.readUInt32LE(0), "!");
  note.payload.write(text, 4);
  seal(note);
  fs.writeFileSync(inWork(name), game);
  colli("view", name, "-o", "game.html");
  return withPage("game.html", async (page) => {
    assert.equal(await textOf(page, "h1"), name);
    await fill(page, "#tick", "0");
    assert.equal(await textOf(page, ".note"), text);
    assert.equal(await count(page, "img"), 0);
    // These ticks hold every kind of call.
    for (let tick = 1; tick < 6; tick++) await assertRedraws(page, () => page.click("#forward"));
  });
});

test("boxes show over their model, and a level alone", async () => {
  const lines = ["v 0 0 0", "v 2 0 0", "v 0 2 0", "v 0 0 2", "f 1 3 2", "f 1 2 4", "f 1 4 3", "f 2 3 4"];
  fs.writeFileSync(inWork("tent.obj"), lines.join("\n"));
  colli("fit", "tent.obj", "--boxes", "3", "--effort", "1", "--view", "fit.html");
  await withPage("fit.html", async (page) => {
    assert.equal(await textOf(page, '#facts [data-label="boxes"]'), "3");
    assert.ok(!await isVisible(page, "#transport"));
    for (const name of ["boxes", "model"])
      await assertRedraws(page, () => page.click(`#layers ::-p-text(${name})`));
  });
  colli("view", "tent.obj", "-o", "tent.html");
  await withPage("tent.html", (page) => assertRedraws(page, () => fill(page, "#cut", "0.5")));
});

test("sizes are plain numbers", () => {
  fs.writeFileSync(inWork("vast.obj"), "v 0 0 0\nv 6592 0 0\nv 0 0.00002 2500000\nf 1 2 3\n");
  colli("view", "vast.obj", "-o", "vast.html");
  return withPage("vast.html", async (page) =>
    assert.equal(await textOf(page, '[data-label="size"]'), "6592, 0.0000200, 2500000"));
});

test("ten thousand ticks scrub and play", (context) => {
  const level = process.env.LEVEL ?? "@demo";
  colli("walk", level, "--walkers", "4", "--steps", "10000", "--record", "long.colrec");
  colli("view", "long.colrec", "-o", "long.html");
  const long = readMoves(fs.readFileSync(inWork("long.colrec")));
  return withPage("long.html", async (page) => {
    await fill(page, "#tick", "9999");
    await assertShowsMove(page, long[9999][1]);

    // Times are reported, not judged.
    const jumps = 10;
    const elapsed = await page.$eval("#scrub", async (scrub, times) => {
      const start = Date.now();
      for (let i = 0; i < times; i++) {
        scrub.value = (i * 3571) % 10000;
        scrub.dispatchEvent(new globalThis.Event("input"));
        await new Promise((done) => globalThis.requestAnimationFrame(done));
      }
      return Date.now() - start;
    }, jumps);
    const megabytes = fs.statSync(inWork("long.html")).size / 1e6;
    context.diagnostic(`in ${megabytes.toFixed(1)} MB, a jump takes ${elapsed / jumps} ms to the frame`);
    await assertShowsMove(page, long[await tickOf(page)][1]);
  });
});

test("a scene is drawn by role, with its names", () => {
  colli("view", `${root}/examples/scenes/vault.map`, "-o", "vault.html");
  return withPage("vault.html", async (page) => {
    await page.evaluate(() => {
      const pen = globalThis.document.getElementById("overlay").getContext("2d");
      globalThis.written = [];
      pen.fillText = (text) => globalThis.written.push(text);
    });
    for (const layer of ["level", "liquids", "triggers", "points"])
      await assertRedraws(page, () => page.click(`#layers ::-p-text(${layer})`));
    const written = await page.evaluate(() => globalThis.written);
    assert.ok(written.includes("info_teleport_destination pool"));
    assert.match(written.at(-1), /^func_(door gate|plat)$/);
    await assertRedraws(page, () => page.click("#layers ::-p-text(movers)"));
  });
});
