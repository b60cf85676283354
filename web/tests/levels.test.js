// A designer's levels in the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PNG } from "pngjs";
import { drop, pick } from "./dropping.js";
import { bareMap, countPixels, hulldown, open, root, scratch, write } from "./harness.js";

const magenta = new PNG({ width: 32, height: 32 });
magenta.data.fill(Buffer.from([255, 0, 255, 255]));
const files = [
  write("my maps/100% ü.tmx", bareMap("&lt;b&gt;Own art", `<object id="1" type="player" x="200" y="200"/><object id="2" type="enemy" x="700" y="400"/>
    <object id="3" gid="1" x="300" y="260" width="64" height="64"/>`).replace("<objectgroup>", `<tileset firstgid="1" source="art/own.tsx"/>$&`)),
  write("my maps/art/own.tsx", `<tileset name="own" tilewidth="32" tileheight="32"><image source="../pictures/#1.png"/></tileset>`),
  write("my maps/pictures/#1.png", PNG.sync.write(magenta)),
];

async function showsOwnArt(game) {
  const { messages } = await game.until((report) => report.title === "<b>Own art" && report.screen === "playing");
  assert.deepEqual(messages, []);
  const isMagenta = (red, green, blue) => red === 255 && green === 0 && blue === 255;
  assert.ok(countPixels(await game.picture(), [320, 180], 320, isMagenta) > 2000);
}

execFileSync("python3", ["-m", "zipfile", "-c", "maps.zip", "my maps"], { cwd: scratch });
const ways = {
  "dropped files": (game) => drop(game, files),
  "a dropped folder": (game) => drop(game, [path.join(scratch, "my maps")]),
  "a dropped zip": (game) => drop(game, [path.join(scratch, "maps.zip")]),
  "picked files": (game) => pick(game, "Open a file", files),
  "a picked folder": (game) => pick(game, "Open a folder", path.join(scratch, "my maps")),
};

for (const [way, give] of Object.entries(ways)) {
  test(`a level plays from ${way}, and nothing is uploaded`, async (t) => {
    const game = await open(t);
    await game.on("title");
    const requests = [];
    game.page.on("request", (request) => requests.push(request.url()));
    await give(game);
    await showsOwnArt(game);
    // The browser fetches the icon again when it likes.
    assert.deepEqual(requests.filter((url) => !url.endsWith("/icon.png")), []);
  });
}

test("a missing file is named as check names it, and dropping it mends the level", async (t) => {
  const game = await open(t);
  await game.on("title");
  await drop(game, files.slice(0, 2));
  const { messages } = await game.until((report) => report.messages.length > 0);
  assert.match(messages.join(), /#1\.png/);
  await drop(game, files.slice(2));
  await showsOwnArt(game);
});

test("the page and check give the same messages", async (t) => {
  const map = write("typo.tmx", bareMap("Typo", `<object id="1" type="player" x="99" y="99"/><object id="2" type="enemy" x="300" y="99"/><object id="3" type="crat" x="9" y="9"/>`));
  const [{ problems }] = JSON.parse(hulldown("check", "typo.tmx", "--json"));
  const game = await open(t);
  await game.on("title");
  await drop(game, [map]);
  const { messages } = await game.until((report) => report.messages.length > 0);
  assert.deepEqual([messages.length, problems.length], [1, 1]);
  assert.ok(messages[0].includes(problems[0].message), messages[0]);
});

test("a map that uses the stock tilesets and templates needs no other file", async (t) => {
  hulldown("new", "project");
  const game = await open(t);
  await game.on("title");
  await drop(game, [path.join(scratch, "project/level.tmx")]);
  assert.deepEqual((await game.on("briefing")).messages, []);
});

test("?level= fetches what the map refers to", async (t) => {
  await showsOwnArt(await open(t, `index.html?level=${encodeURIComponent("my maps/100% ü.tmx")}`));
});

test("?level= names a map that is not there", async (t) => {
  const game = await open(t, "?level=gone.tmx", { expected: /404/ });
  assert.match((await game.until((report) => report.messages.length > 0)).messages[0], /^gone\.tmx: this site has no such file/);
});

test("every kind of file that opens on the desktop opens in the page", async (t) => {
  const game = await open(t);
  await game.on("title");
  const folder = path.join(root, "tests/levels/fixtures/open");
  const all = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)).filter((file) => fs.statSync(file).isFile());
  const maps = all.filter((file) => /\.tm[xj]$/.test(file));
  assert.ok(maps.length > 15);
  for (const map of maps) {
    await drop(game, [map, ...all.filter((file) => !maps.includes(file))]);
    const { messages } = await game.until((report, name) => report.messages.join().includes(name), path.basename(map));
    // These are pictures rather than missions, so all that they lack is tanks.
    assert.deepEqual(messages.filter((line) => /error:/.test(line) && !/player|enem/.test(line)), []);
  }
});
