// Drives the browser that BROWSER names, by default chromium, as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import process from "node:process";
import { after } from "node:test";
import puppeteer from "puppeteer-core";

const executablePath = execFileSync("which", [process.env.BROWSER ?? "chromium"]).toString().trim();

// Firefox has WebGL only with a display, for which there is xvfb-run.
const browser = await puppeteer.launch(executablePath.includes("firefox")
  ? {
    browser: "firefox",
    executablePath,
    headless: !process.env.DISPLAY,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  }
  : {
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-component-update", "--disable-quic",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  });
after(() => browser.close());

/** Runs `use` on a page, which must log no error, and ask only for what begins with `home`. */
export async function visit(address, { home, prelude, ...viewport }, use) {
  const page = await browser.newPage();
  await page.setViewport({ width: 860, height: 480, ...viewport });
  page.setDefaultTimeout(20000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("request", (request) => {
    if (![home, "data:", "blob:"].some((start) => request.url().startsWith(start)))
      faults.push(request.url());
  });
  page.on("console", (message) => {
    if (message.type() === "error" || /GL_INVALID|WebGL: /.test(message.text())) faults.push(message.text());
  });
  try {
    if (prelude) await page.evaluateOnNewDocument(prelude);
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

export const textOf = (page, selector) => page.$eval(selector, (found) => found.textContent);
export const valueOf = (page, selector) => page.$eval(selector, (found) => found.value);
export const count = async (page, selector) => (await page.$$(selector)).length;
export const isVisible = (page, selector) => page.$eval(selector, (found) => found.checkVisibility());
export const boxOf = (page, selector) =>
  page.$eval(selector, (found) => found.getBoundingClientRect().toJSON());

export const frames = (page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");

export const fill = (page, selector, value) => page.$eval(selector, (input, text) => {
  input.value = text;
  input.dispatchEvent(new globalThis.Event("input"));
}, String(value));

export async function press(page, modifier, key) {
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

export async function drag(page, button) {
  await page.mouse.move(300, 300);
  await page.mouse.down({ button });
  await page.mouse.move(330, 320);
  await page.mouse.up({ button });
}
