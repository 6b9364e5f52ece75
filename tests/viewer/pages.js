// Makes pages with the colli command, which COLLI may name, and reads what they show.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL, URL } from "node:url";

import { boxOf, frames, isVisible, textOf, valueOf, visit } from "./browser.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const work = fs.mkdtempSync(path.join(os.tmpdir(), "colli-viewer-"));
after(() => fs.rmSync(work, { recursive: true }));

export const inWork = (name) => path.join(work, name);
export const colli = (...words) => execFileSync(process.env.COLLI ?? path.join(root, "build/bin/colli"),
  words, { cwd: work, stdio: "pipe", encoding: "utf8" });

/** `name` may end in a link. */
export function withPage(name, use, viewport = {}) {
  const [file, link = ""] = name.split(/(?=#)/);
  const home = pathToFileURL(inWork(file)).href;
  return visit(home + link, { home, ...viewport }, async (page) => {
    await use(page);
    assert.ok(!await isVisible(page, "#problem"), await textOf(page, "#problem"));
  });
}

/** The scene alone, without the controls that lie over it. */
export async function picture(page) {
  await frames(page);
  const { x, y, width, height } = await boxOf(page, "#stage");
  const clip = { x, y: y + 70, width, height: height - 110 };
  return Buffer.from(await page.screenshot({ clip, captureBeyondViewport: false }));
}

export async function assertRedraws(page, act) {
  const before = await picture(page);
  await act();
  assert.ok(!before.equals(await picture(page)), `nothing changed after ${act}`);
}

export const tickOf = async (page) => Number(await valueOf(page, "#tick"));

/** The floats in a row of the inspector. What is printed must be what is behind it, rounded. */
export async function shown(page, section, label) {
  const cells = await page.$$eval(`${section} dd[data-label="${label}"] span`,
    (spans) => spans.map((span) => [span.title, span.textContent].map(Number)));
  for (const [exact, printed] of cells) assert.ok(Math.abs(exact - printed) <= 0.005);
  return cells.map(([exact]) => Math.fround(exact) + 0);
}

export async function assertShowsMove(page, move) {
  assert.deepEqual(await shown(page, ".answer", "to"), move.position);
  if (!move.ground) return;
  assert.deepEqual(await shown(page, ".contact[open]", "point"), move.ground.point);
  assert.deepEqual(await shown(page, ".contact[open]", "normal"), move.ground.normal);
  assert.equal(await textOf(page, '.contact[open] [data-label="part"]'), String(move.ground.part));
}
