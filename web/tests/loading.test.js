// How the page arrives: its size, its progress, what comes after the title, and downloads that fail.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { dist, open, release } from "./harness.js";

const read = (name) => fs.readFileSync(path.join(dist, name));
const names = fs.readdirSync(dist, { recursive: true }).filter((name) => name !== release);
const originals = names.filter((name) => !/\.(br|gz)$/.test(name));

/** Returns a `before` that holds a file back, and a function that lets it go. */
function hold(file) {
  let letGo;
  const held = new Promise((resolve) => (letGo = resolve));
  return [(page) => page.route(`**/${file}`, (route) => held.then(() => route.continue())), letGo];
}

test("the whole site is sent in under 1,700 KB by Brotli, and under 1,800 KB by gzip", () => {
  for (const [ending, most] of [[".br", 1_700_000], [".gz", 1_800_000]]) {
    const bytes = originals.reduce((sum, name) => sum + read(names.includes(name + ending) ? name + ending : name).length, 0);
    assert.ok(bytes <= most, `${bytes} bytes as ${ending}`);
  }
});

test("the game, its scripts and its style have compressed copies that say the same", () => {
  const compressed = originals.filter((name) => /\.(wasm|js|css)$/.test(name));
  assert.ok(compressed.includes(`${release}/hulldown.wasm`));
  for (const name of compressed) {
    assert.ok(brotliDecompressSync(read(`${name}.br`)).equals(read(name)), name);
    assert.ok(gunzipSync(read(`${name}.gz`)).equals(read(name)), name);
  }
});

test("a progress bar shows until the game has arrived", async (t) => {
  const [before, letGo] = hold("hulldown.wasm");
  const game = await open(t, "", { before });
  const bar = game.page.locator("progress");
  assert.ok(await bar.isVisible());
  assert.equal(await game.page.title(), "Hull Down");
  letGo();
  await game.on("title");
  assert.deepEqual([await bar.isVisible(), await bar.evaluate((bar) => bar.position)], [false, 1]);
});

test("the title does not wait for the other levels, and what is chosen there happens when they come", async (t) => {
  const [before, letGo] = hold("rest.levels");
  const game = await open(t, "", { before });
  const early = await game.on("title");
  await game.ticks(5);
  await game.press("Enter");
  assert.equal((await game.frames(10)).screen, "title");
  assert.ok(await game.page.locator("#arriving").isVisible());
  letGo();
  await game.until((report) => report.screen !== "title" && report.title === "Roll Out");
  assert.equal(await game.page.locator("#arriving").count(), 0);

  // It was the whole title, with every mission and trial counted.
  await game.page.unrouteAll();
  await game.page.goto(`${game.page.url()}?with-everything`);
  assert.deepEqual((await game.on("title")).buttons, early.buttons);
});

for (const file of ["hulldown.wasm", "title.levels", "rest.levels", "files.js", "gl.js"]) {
  test(`a failed download of ${file} is explained`, async (t) => {
    const before = (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 503 }));
    assert.match(await (await open(t, "", { before, expected: /503/ })).failure(), /could not be downloaded/);
  });
}

test("a download that is cut short or damaged is explained", async (t) => {
  const [program, levels] = ["hulldown.wasm", "title.levels"].map((file) => read(`${release}/${file}`));
  for (const [file, body] of [
    ["hulldown.wasm", program.subarray(0, -1000)],
    ["hulldown.wasm", Buffer.from(program).fill(0xff, 500_000, 501_000)],
    ["title.levels", levels.subarray(0, -1000)],
  ]) {
    const before = (page) => page.route(`**/${file}`, (route) => route.fulfill({ body }));
    assert.match(await (await open(t, "", { before })).failure(), /could not be downloaded/);
  }
});

test("a chat program finds a title and a picture without running anything", () => {
  const tag = (name) => new RegExp(`<meta property="og:${name}" content="([^"]*)">`).exec(read("index.html"))[1];
  assert.equal(tag("title"), "Hull Down");
  assert.match(tag("image"), /^(https?:\/\/.+\/)?preview\.jpg$/);
  assert.equal(read("preview.jpg").toString("hex", 0, 3), "ffd8ff");
});
