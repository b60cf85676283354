// The page round the game: loading, size, focus, failures and storage.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { Game, RANGE, dist, open, tank, write } from "./harness.js";

write("range.tmx", RANGE);

async function failure(game) {
  await game.page.waitForSelector("[data-screen=failed] #message");
  return game.page.locator("#message").innerText();
}

test("the site is at most 1 MB gzipped", () => {
  const sizes = fs.readdirSync(dist).map((name) => gzipSync(fs.readFileSync(path.join(dist, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 1_000_000, `${total} bytes`);
});

test("a progress bar shows until the whole game has arrived", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const before = (page) => page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  const game = await open(t, "", { before });
  const bar = game.page.locator("progress");
  assert.ok(await bar.isVisible());
  assert.equal(await game.page.title(), "Hull Down");
  release();
  await game.on("title");
  assert.deepEqual([await bar.isVisible(), await bar.evaluate((bar) => bar.position)], [false, 1]);
});

for (const file of ["hulldown.wasm", "files.js", "gl.js"]) {
  test(`a failed download of ${file} is explained`, async (t) => {
    const before = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
    assert.match(await failure(await open(t, "", { before, expected: /503/ })), /could not be downloaded/);
  });
}

test("a browser without WebGL is told so", async (t) => {
  const before = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await failure(await open(t, "", { before })), /needs WebGL 2/);
});

test("the canvas has a pixel for each of the screen's, through resizing and rotation", async (t) => {
  const game = await open(t, "?level=range.tmx", { deviceScaleFactor: 1.5 });
  await game.on("playing");
  for (const [width, height] of [[360, 640], [801, 403], [640, 360]]) {
    await game.page.setViewportSize({ width, height });
    const size = [width, height].map((side) => Math.round(side * 1.5));
    const { buttons } = await game.until((_, [width, height]) => canvas.width === width && canvas.height === height, size).then(() => game.frames(3));
    assert.ok(buttons.Pause[0] > size[0] * 0.9 && buttons.Pause[0] < size[0], "the HUD follows the edge");
  }
});

test("the fullscreen button fills the screen", async (t) => {
  const game = await open(t);
  await game.on("title");
  await game.page.click("#fullscreen");
  await game.until(() => document.fullscreenElement === document.documentElement);
});

test("in an iframe it plays, and losing focus pauses it with no stuck key and no leap in time", async (t) => {
  write("host.html", `<link rel="icon" href="icon.png"><input><br><iframe src="./?level=range.tmx" width="600" height="320" style="border:0"></iframe>`);
  const { page } = await open(t, "host.html");
  const game = new Game(page, page.frames()[1]);
  await game.until((report) => report.title === "Range");
  await page.mouse.click(...await game.onPage([590, 310]));
  if ((await game.frames(2)).screen === "paused") await game.press("Escape");
  await page.keyboard.down("d");
  await game.until((report) => report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > 7));

  await page.click("input");
  const paused = await game.on("paused");
  await page.keyboard.up("d");
  assert.equal((await game.frames(30)).ticks, paused.ticks);

  await game.frame.evaluate(() => {
    const probe = hulldownProbe;
    window.hulldownProbe = (report) => {
      if (report.screen === "playing") window.resumedAt ??= report.ticks;
      probe(report);
    };
  });
  await game.click("Resume");
  assert.ok(await game.frame.evaluate("resumedAt") - paused.ticks <= 15);
  const [coasted, later] = [await game.ticks(40), await game.ticks(30)];
  assert.deepEqual(tank(later, "lead").tiles, tank(coasted, "lead").tiles);
});

const saved = (save) => (page) => page.addInitScript((save) => {
  if (localStorage.length === 0) localStorage.setItem("hulldown.save", save);
}, save);

test("after a lost context the player is back at their mission, with their progress", async (t) => {
  const save = fs.readFileSync(path.join(dist, "../../tests/saves/format-1.json"), "utf8").replace("01-example", "01-roll-out");
  const game = await open(t, "", { before: saved(save), expected: /CONTEXT_LOST/ });
  await game.click("Continue");
  await game.click("Start");
  const { title } = await game.on("playing");
  assert.notEqual(title, "Roll Out");
  await Promise.all([game.page.waitForEvent("load"), game.page.evaluate(() => gl.getExtension("WEBGL_lose_context").loseContext())]);
  assert.equal((await game.on("briefing")).title, title);
  await game.click("Start");
  await game.ticks(10);
});

test("a damaged save is kept aside and reported", async (t) => {
  const game = await open(t, "", { before: saved("{ half") });
  const { messages } = await game.until((report) => report.messages.length > 0);
  assert.match(messages[0], /hulldown\.save\.kept-1/);
  assert.equal(await game.page.evaluate(() => localStorage.getItem("hulldown.save.kept-1")), "{ half");
});

test("storage that cannot be written is reported once, and the game goes on", async (t) => {
  const full = () => (Storage.prototype.setItem = () => {
    throw new Error("it is full");
  });
  const game = await open(t, "", { before: (page) => page.addInitScript(full) });
  await game.click("Settings");
  await game.press("ArrowLeft");
  const { messages, screen } = await game.press("ArrowLeft");
  assert.deepEqual([screen, messages.length], ["settings", 1]);
  assert.match(messages[0], /it is full/);
});
