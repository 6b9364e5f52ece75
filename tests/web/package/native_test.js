// The package agrees with the C library, and with its own README. SOURCE names the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { play } from "./game.js";
import { COLLI, layout } from "./node_modules/colli/layout.js";

test("a game has the same checksum as in native code", () => {
  const { checksum, travel, input } = play();
  assert.ok(travel > 100);
  assert.equal(checksum, Number(execFileSync("./twin", { input: Float32Array.from(input) })));
});

test("the C compiler confirms every offset and constant", () => {
  const facts = [
    ...Object.entries(COLLI).map(([name, value]) => `COLLI_${name} == ${value}`),
    ...Object.entries(layout).flatMap(([type, fields]) => Object.entries(fields).map(([field, value]) =>
      `${field === "sizeof" ? `sizeof(colli_${type})` : `offsetof(colli_${type}, ${field})`} == ${value}`)),
  ];
  const input = ["#include <colli/colli.h>",
    ...facts.map((fact) => `typedef char holds[${fact} ? 1 : -1];`)];
  execFileSync("clang",
    ["--target=wasm32-wasi", `-I${process.env.SOURCE}/include`, "-fsyntax-only", "-w", "-xc", "-"],
    { input: input.join("\n") });
});

test("the download stays within a tenth of Rapier's 1,646 kB", () => {
  const scripts = fs.readdirSync("node_modules/colli").filter((name) => name.endsWith(".js"));
  const size = scripts.reduce((sum, name) =>
    sum + gzipSync(fs.readFileSync(`node_modules/colli/${name}`)).length, 0);
  assert.ok(size > 0 && size <= 164600, `${size} bytes, gzipped`);
});

test("the README's program runs, and its types check", () => {
  const [, program] = /```js\n(.*?)```/s.exec(fs.readFileSync("node_modules/colli/README.md", "utf8"));
  fs.writeFileSync("readme.js", program);
  assert.equal(execFileSync("node", ["readme.js"]).toString(), "stopped at x = 4.7 by a wall\n");
  execFileSync(`${process.env.SOURCE}/tests/viewer/node_modules/.bin/tsc`,
    ["--noEmit", "--checkJs", "--strict", "--module", "nodenext", "readme.js"], { stdio: "inherit" });
});
