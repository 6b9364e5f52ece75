// Opens pages from the colli command in headless Chromium, as a user would.
// COLLI names the command, CHROMIUM the browser, and LEVEL a level for the long walk.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL, URL } from "node:url";
import { chromium } from "playwright-core";

import { readMoves, readRecords, seal } from "./recording.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const work = fs.mkdtempSync(path.join(os.tmpdir(), "colli-viewer-"));
const inWork = (name) => path.join(work, name);
const colli = (...words) =>
  execFileSync(process.env.COLLI ?? path.join(root, "build/bin/colli"), words, { cwd: work, stdio: "pipe" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--enable-unsafe-swiftshader"],
});
after(async () => {
  await browser.close();
  fs.rmSync(work, { recursive: true });
});

/** Runs `use` on a page, which must log no error and ask for nothing but itself.
 * It also gets a function that tells the CPU time of the page's thread so far. */
async function withPage(name, use) {
  const page = await browser.newPage({ viewport: { width: 860, height: 480 } });
  const address = pathToFileURL(inWork(name)).href;
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  page.on("console", (message) => {
    if (message.type() === "error" || /GL_INVALID|WebGL: /.test(message.text())) faults.push(message.text());
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(address);
  await use(page, async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === "TaskDuration").value;
  });
  assert.deepEqual(faults, []);
  assert.ok(await page.isHidden("#problem"));
  await page.close();
}

/** The scene alone, without the controls that lie over it. */
async function picture(page) {
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  return page.screenshot({ clip: { x, y: y + 70, width, height: height - 110 } });
}

async function assertRedraws(page, act) {
  const before = await picture(page);
  await act();
  assert.ok(!before.equals(await picture(page)), `nothing changed after ${act}`);
}

const tickOf = async (page) => Number(await page.inputValue("#tick"));

/** The floats in a row of the inspector. What is printed must be what is behind it, rounded. */
async function shown(page, section, label) {
  const cells = await page.locator(`${section} dd[data-label="${label}"] span`)
    .evaluateAll((spans) => spans.map((span) => [span.title, span.textContent].map(Number)));
  for (const [exact, printed] of cells) assert.ok(Math.abs(exact - printed) <= 0.005);
  return cells.map(([exact]) => Math.fround(exact) + 0);
}

async function assertShowsMove(page, move) {
  assert.deepEqual(await shown(page, ".answer", "to"), move.position);
  if (!move.ground) return;
  assert.deepEqual(await shown(page, ".contact[open]", "point"), move.ground.point);
  assert.deepEqual(await shown(page, ".contact[open]", "normal"), move.ground.normal);
  assert.equal(await page.textContent('.contact[open] [data-label="part"]'), String(move.ground.part));
}

colli("walk", "@demo", "--walkers", "2", "--steps", "600", "--record", "walk.colrec");
colli("view", "walk.colrec", "-o", "walk.html");
const walk = fs.readFileSync(inWork("walk.colrec"));
const moves = readMoves(walk);

test("the numbers shown are those in the recording", () => withPage("walk.html", async (page) => {
  const track = await page.locator("#scrub").boundingBox();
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
  await page.selectOption("#follow", { label: "character 2" });
  await page.fill("#tick", String(tick));
  await assertShowsMove(page, moves[tick][2]);
  assert.deepEqual(await shown(page, ".answer", "from"), moves[tick - 1][2].position);
}));

test("a sweep that hits opens with its contact", () => withPage("walk.html", async (page) => {
  const landing = moves.findIndex((each, i) => i > 0 && each[1].ground && !moves[i - 1][1].ground);
  await page.fill("#tick", String(landing));
  await assertRedraws(page, () => page.locator(".sweep summary", { hasText: "hits part" }).first().click());
  const [fraction] = await shown(page, ".sweep[open]", "fraction");
  assert.ok(fraction >= 0 && fraction < 1);
  assert.ok(Math.abs(Math.hypot(...await shown(page, ".sweep[open]", "normal")) - 1) < 1e-5);
  assert.deepEqual(await shown(page, ".sweep[open]", "from"), moves[landing - 1][1].position);
}));

test("it steps, plays, orbits, pans, zooms and hides layers", () => withPage("walk.html", async (page) => {
  await page.keyboard.press("Shift+ArrowRight");
  await page.click("#forward");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await tickOf(page), 10);
  await page.click("#play");
  await page.waitForFunction(() => globalThis.document.getElementById("tick").value > 30);
  await page.click("#play");
  await page.fill("#tick", "400");

  const drag = async (button) => {
    await page.mouse.move(300, 300);
    await page.mouse.down({ button });
    await page.mouse.move(330, 320);
    await page.mouse.up({ button });
  };
  await assertRedraws(page, () => drag("left"));
  await assertRedraws(page, () => page.mouse.wheel(0, 200).then(() => page.waitForTimeout(100)));
  await assertRedraws(page, () => drag("right"));
  assert.equal(await page.inputValue("#follow"), "-1");
  await assertRedraws(page, () => page.click("#fit"));
  for (const name of ["edges", "characters", "level"])
    await assertRedraws(page, () => page.getByRole("button", { name, exact: true }).click());
}));

test("a recording that differs and is cut opens at the difference", () => {
  const changed = Buffer.from(walk.subarray(0, moves[300][1].record.offset + 6));
  const { record } = readMoves(changed)[200][2];
  record.payload.writeFloatLE(777, 4);
  seal(record);
  fs.writeFileSync(inWork("changed.colrec"), changed);
  colli("view", "changed.colrec", "-o", "changed.html");
  return withPage("changed.html", async (page) => {
    assert.equal(await tickOf(page), 200);
    assert.match(await page.textContent(".difference"), /^position\.x was 777, and is now/);
    assert.match(await page.textContent("#facts"), /cut short/);
    await page.keyboard.press("End");
    assert.equal(await page.locator(".call .verdict").first().textContent(), "no answer");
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
    assert.equal(await page.textContent("h1"), name);
    await page.fill("#tick", "0");
    assert.equal(await page.textContent(".note"), text);
    assert.equal(await page.locator("img").count(), 0);
    // These ticks hold every kind of call.
    for (let tick = 1; tick < 6; tick++) await assertRedraws(page, () => page.click("#forward"));
  });
});

test("boxes show over their model, and a level alone", async () => {
  const lines = ["v 0 0 0", "v 2 0 0", "v 0 2 0", "v 0 0 2", "f 1 3 2", "f 1 2 4", "f 1 4 3", "f 2 3 4"];
  fs.writeFileSync(inWork("tent.obj"), lines.join("\n"));
  colli("fit", "tent.obj", "--boxes", "3", "--effort", "1", "--view", "fit.html");
  await withPage("fit.html", async (page) => {
    assert.equal(await page.textContent('#facts [data-label="boxes"]'), "3");
    assert.ok(await page.isHidden("#transport"));
    for (const name of ["boxes", "model"])
      await assertRedraws(page, () => page.getByRole("button", { name }).click());
  });
  colli("view", "tent.obj", "-o", "tent.html");
  await withPage("tent.html", (page) => assertRedraws(page, () => page.fill("#cut", "0.5")));
});

test("ten thousand ticks scrub and play", (context) => {
  const level = process.env.LEVEL ?? "@demo";
  colli("walk", level, "--walkers", "4", "--steps", "10000", "--record", "long.colrec");
  colli("view", "long.colrec", "-o", "long.html");
  const long = readMoves(fs.readFileSync(inWork("long.colrec")));
  return withPage("long.html", async (page, busySeconds) => {
    await page.fill("#tick", "9999");
    await assertShowsMove(page, long[9999][1]);

    // Times are reported, not judged.
    const [opened, jumps] = [await busySeconds(), 40];
    const elapsed = await page.locator("#scrub").evaluate(async (scrub, count) => {
      const start = Date.now();
      for (let i = 0; i < count; i++) {
        scrub.value = (i * 3571) % 10000;
        scrub.dispatchEvent(new globalThis.Event("input"));
        await new Promise((done) => globalThis.requestAnimationFrame(done));
      }
      return Date.now() - start;
    }, jumps);
    const each = (1000 * (await busySeconds() - opened)) / jumps;
    const megabytes = fs.statSync(inWork("long.html")).size / 1e6;
    context.diagnostic(`${megabytes.toFixed(1)} MB open in ${opened.toFixed(2)} s of the page's thread`);
    context.diagnostic(`a jump takes ${each.toFixed(1)} ms of it, and ${elapsed / jumps} ms to the frame`);
    await assertShowsMove(page, long[await tickOf(page)][1]);
  });
});
