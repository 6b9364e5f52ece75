// The viewer's controls keep one state: the tick, the followed character and the open call.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";

import { boxOf, drag, fill, frames, isVisible, press, textOf, valueOf } from "./browser.js";
import {
  assertRedraws, assertShowsMove, colli, inWork, picture, root, shown, tickOf, withPage,
} from "./pages.js";
import { readMoves } from "./recording.js";

colli("walk", "@demo", "--walkers", "3", "--steps", "1200", "--record", "three.colrec");
colli("view", "three.colrec", "-o", "three.html");
const moves = readMoves(fs.readFileSync(inWork("three.colrec")));

/** The link in the address, once it has caught up. */
async function linkOf(page, expected) {
  await page.waitForFunction((text) => globalThis.location.hash.includes(text), {}, expected);
  return new URL(await page.evaluate("location.href")).hash;
}

test("the address is a link to this tick, character and view", async () => {
  let link, seen;
  await withPage("three.html#tick=155", async (page) => {
    await page.select("#follow", "2");
    await page.click("#forward");
    await page.click("#forward");
    await drag(page, "left");
    await page.click("#layers ::-p-text(edges)");
    link = await linkOf(page, "hide=edges");
    seen = await picture(page);
  });
  await withPage(`three.html${link}`, async (page) => {
    assert.equal(await valueOf(page, "#follow"), "2");
    await assertShowsMove(page, moves[157][2]);
    assert.ok(seen.equals(await picture(page)));
  });
  await withPage("three.html#tick=1e9&follow=77&open=x&camera=1,2&cut=&hide=<b>", async (page) =>
    assert.equal(await tickOf(page), 1200));
});

test("the open call stays open", () => withPage("three.html#tick=155&follow=2", async (page) => {
  await drag(page, "right");
  await page.keyboard.press("ArrowRight");
  await assertShowsMove(page, moves[156][2]);
  await page.click("#call-0");
  await page.keyboard.press("ArrowRight");
  await assertShowsMove(page, moves[157][1]);
}));

test("keys work after a control was used", () => withPage("three.html#tick=10", async (page) => {
  await page.focus("#follow");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await tickOf(page), await valueOf(page, "#follow")], [11, "2"]);
  await page.click("#forward");
  await page.keyboard.press(" ");
  assert.equal(await textOf(page, "#play"), "Pause");
}));

test("a click on a call during play counts", () => withPage("three.html#tick=10", async (page) => {
  await page.select("#follow", "3");
  const { x, y } = await boxOf(page, "#call-0");
  await page.click("#play");
  await page.mouse.move(x + 60, y + 8);
  await page.mouse.down();
  const pressed = await tickOf(page);
  await page.waitForFunction(`document.getElementById("tick").value > ${pressed + 5}`);
  await page.mouse.up();
  await page.click("#play");
  await assertShowsMove(page, moves[await tickOf(page)][1]);
}, { width: 780, height: 900 }));

test("a character that fell out has one name, and is shown falling", () => {
  fs.writeFileSync(inWork("raft.obj"), "v -3 0 -3\nv -3 0 3\nv 3 0 3\nv 3 0 -3\nf 1 2 3 4\n");
  const said = colli("walk", "raft.obj", "--walkers", "3", "--steps", "200", "--body", "box,capsule",
    "--record", "raft.colrec");
  colli("view", "raft.colrec", "-o", "raft.html");
  const falls = said.split("capsule")[0].matchAll(/character (\d+) fell out at tick (\d+)/g);
  return withPage("raft.html", async (page) => {
    assert.match(said.split("capsule")[1], /character [456] fell out/);
    assert.equal(await textOf(page, '[data-label="characters"]'), "6");
    for (const [, character, step] of [...falls].slice(0, 3)) {
      await page.keyboard.press("n");
      assert.deepEqual([await valueOf(page, "#tick"), await valueOf(page, "#follow")], [step, character]);
      assert.ok((await shown(page, ".answer", "to"))[1] < -0.9);
    }
    assert.ok(!await isVisible(page, "#absent"));
    await page.select("#follow", "5");
    assert.equal(await textOf(page, "#absent"), "Character 5 is not here: it appears in tick 200.");
    assert.ok(await isVisible(page, "#absent"));
  });
});

test("it goes to the next hit, step and trigger", async () => {
  const begins = (key) => moves.flatMap((each, tick) =>
    (tick > 20 && key(each[2]) & ~key(moves[tick - 1][2]) ? [tick] : []));
  await withPage("three.html#tick=20&follow=2", async (page) => {
    const hits = begins(({ flags }) => (flags & 12) | (flags & 3 ? 1 : 0));
    const stops = [];
    while (stops.at(-1) !== hits[2]) {
      await page.keyboard.press("h");
      stops.push(await tickOf(page));
      assert.ok(stops.at(-1) <= hits[2]);
    }
    // The other stops are at a second wall.
    assert.deepEqual(stops.filter((tick) => hits.includes(tick) || !(moves[tick][2].flags & 4)),
      hits.slice(0, 3));
    await press(page, "Shift", "H");
    assert.equal(await tickOf(page), stops.at(-2));
    await fill(page, "#tick", 20);
    await page.click("#encounters ::-p-text(step)");
    assert.equal(await tickOf(page), begins(({ stepped }) => (stepped ? 1 : 0))[0]);
    assert.ok(await page.$eval("#encounters ::-p-text(crush)", (button) => button.disabled));
  });
  colli("view", `${root}/tests/record/game.colrec`, "-o", "game.html");
  await withPage("game.html", async (page) => {
    await page.select("#follow", "5");
    assert.doesNotMatch(await textOf(page, "#calls"), /trigger/);
    await page.keyboard.press("t");
    assert.match(await textOf(page, "#calls"), /Character 5: [a-z, ]* enters trigger/);
  });
});

test("a recording opens on its summary", () => {
  colli("walk", "@demo", "--walkers", "40", "--steps", "2", "--record", "forty.colrec");
  colli("view", "forty.colrec", "-o", "forty.html");
  return withPage("forty.html", async (page) => {
    await frames(page);
    assert.ok((await boxOf(page, "#facts")).top >= (await boxOf(page, "aside")).top);
  }, { width: 390, height: 660 });
});

test("a phone on its side shows the scene, and a pinch zooms", () => withPage("three.html", async (page) => {
  const [stage, panel] = [await boxOf(page, "#stage"), await boxOf(page, "#camera")];
  assert.ok(stage.bottom - panel.bottom > 220 && stage.width > 400 && panel.right < stage.right);
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"));
  await assertRedraws(page, async () => {
    const { touchscreen } = page;
    const fingers = [await touchscreen.touchStart(180, 180), await touchscreen.touchStart(220, 180)];
    await fingers[0].move(150, 180);
    await fingers[1].move(280, 190);
    for (const finger of fingers) await finger.end();
  });
  assert.equal(await valueOf(page, "#follow"), "1");
}, { width: 667, height: 340, hasTouch: true }));
