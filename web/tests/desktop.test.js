// The browser against the desktop: the same pixels and the same rules.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { PNG } from "pngjs";
import { drop } from "./dropping.js";
import { hulldown, open, release, root, scratch, write } from "./harness.js";

test("the engine's pixel tests pass in WebGL", async (t) => {
  // The page's own profile, so that the engine is the one that ships, and is not compiled again.
  const build = ["test", "--locked", "--profile=web", "--config=web/smaller.toml", "--test=pixels", "--no-run", "--target=wasm32-unknown-unknown", "--message-format=json"];
  const artifacts = execFileSync("cargo", build, { cwd: root, encoding: "utf8", maxBuffer: 1 << 26 }).trim().split("\n").map(JSON.parse);
  write("pixels.wasm", fs.readFileSync(artifacts.find((line) => line.executable && line.target.name === "pixels").executable));
  write("pixels.html", `<link rel="icon" href="icon.png"><canvas id="glcanvas" style="width:160px;height:128px"></canvas>
    <script src="${release}/gl.js"></script><script type="module">
    import { addLevels, bytesOf, compile, instantiate, makeContext } from "./${release}/loader.js";
    makeContext();
    await instantiate(await compile(fetch("pixels.wasm"), () => {}));
    addLevels(await bytesOf(fetch("${release}/title.levels")));
    wasm_exports.main();</script>`);
  const lines = [];
  let summary;
  const before = (page) => {
    page.on("console", (line) => lines.push(line.text()));
    summary = page.waitForEvent("console", { predicate: (line) => line.text().startsWith("pixels:"), timeout: 400_000 });
  };
  await open(t, "pixels.html", { before });
  assert.match((await summary).text(), /^pixels: [1-9]\d+ passed, 0 failed$/, lines.join("\n"));
});

test("a replay from the desktop gives the same checksum in wasm", async (t) => {
  const level = path.join(root, "levels/12-hull-down.tmx");
  const run = JSON.parse(hulldown("sim", level, "--bot", "--seed=3", "--ticks=1500", "--record=bot.replay", "--json"));
  const game = await open(t, "?replay=bot.replay");
  await game.on("playing");
  await game.page.keyboard.down("Space");
  const { ticks, checksum, messages } = await game.on("results");
  assert.deepEqual({ ticks, checksum, messages }, { ticks: run.ticks, checksum: run.checksum, messages: [] });
  assert.equal(ticks, 1500);
});

for (const [rules, replays] of [[2, "replays"], [3, "35eeb3d/replays"]]) {
  test(`each released replay of rules ${rules} gives its literal checksum, with no level named`, (t) => watchAll(t, replays));
}

async function watchAll(t, replays) {
  const folder = path.join(root, "tests/released", replays);
  const expected = Object.entries(JSON.parse(fs.readFileSync(path.join(folder, "expected.json"), "utf8")));
  assert.equal(expected.length, 13);
  const game = await open(t);
  await game.on("title");
  for (const [name, { ticks, checksum }] of expected) {
    await drop(game, [path.join(folder, name)]);
    // A replay of several players cannot be raced, so it starts with no question.
    if (!/\dp\.replay$/.test(name)) await game.click("Watch");
    await game.until((report) => "Seek" in report.buttons && report.ticks < 600);
    // Each press seeks five seconds on.
    for (let press = 0; press < ticks / 300; press++) await game.page.keyboard.press("ArrowRight");
    const end = await game.on("results");
    assert.deepEqual([name, end.checksum, end.messages], [name, checksum, []]);
  }
}

test("a scene gives the same picture as on the desktop", async (t) => {
  // 23 by 13 tiles fill the window at one pixel to a map pixel. The tanks are out of the way, under the HUD.
  const look = (name, value, type = "color") => `<property name="${name}" type="${type}" value="${value}"/>`;
  const prop = (id, x, y, style) => `<object id="${id}" type="barrel" x="${x}" y="${y}"><properties>
    ${look("silhouette", "#ffff00ff")}${look("outline", "#ffffffff")}${look("outline_style", style, "string")}</properties></object>`;
  write("scene.tmx", `<map orientation="orthogonal" width="23" height="13" tilewidth="48" tileheight="48">
    <tileset firstgid="1" source="levels/tilesets/ground.tsx"/>
    <objectgroup><object id="1" gid="1" x="0" y="624" width="1104" height="624"/></objectgroup><objectgroup>
    <object id="2" type="player" x="40" y="40"/><object id="3" type="exit" x="1000" y="0" width="96" height="48"/>
    <object id="4" type="water" x="240" y="336" width="384" height="144"/><object id="5" type="wall" x="288" y="288" width="144" height="48"/>
    <object id="6" type="crate" x="672" y="288" width="192" height="48"/><object id="7" type="bush" x="528" y="300"/>
    ${["offset", "scaled", "hull", "contour"].map((style, index) => prop(8 + index, 660 + 66 * index, 262, style)).join("")}
    </objectgroup><properties>${look("objective", "escape", "string")}</properties></map>`);
  fs.cpSync(path.join(root, "levels/tilesets"), path.join(scratch, "levels/tilesets"), { recursive: true });
  hulldown("shot", "scene.tmx", "--out=scene.png");
  const desktop = PNG.sync.read(fs.readFileSync(path.join(scratch, "scene.png")));
  const game = await open(t, "?level=scene.tmx", { viewport: { width: 1104, height: 624 } });
  await game.on("playing");
  const page = await game.picture();
  const [differences, colours] = [[], new Set()];
  for (let at = 4 * 1104 * 120; at < 4 * 1104 * 520; at += 4) {
    differences.push(Math.max(...[0, 1, 2].map((channel) => Math.abs(page.data[at + channel] - desktop.data[at + channel]))));
    colours.add(desktop.data.readUInt32LE(at));
  }
  assert.ok(colours.size > 500, "the scene is not blank");
  const beyond = (most) => differences.filter((difference) => difference > most).length;
  assert.ok(beyond(4) < 100, `${beyond(4)} pixels differ`);
  // An alpha of almost exactly a half may round to solid in one driver and to clear in the other.
  assert.ok(beyond(8) < 10, `${beyond(8)} pixels differ plainly`);
});
