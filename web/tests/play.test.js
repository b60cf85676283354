// The game in the page, by keyboard and mouse.

import assert from "node:assert/strict";
import test from "node:test";
import { RANGE, countPixels, hulldown, open, root, tank, write } from "./harness.js";

/** The crates are orange, so only a silhouette is bluer than it is red there. */
const isSquadBlue = (red, _, blue) => blue > red + 20;
const isWhite = (...channels) => channels.every((channel) => channel > 245);
const isStarWhite = (...channels) => channels.every((channel) => channel > 225);

test("a tank behind the crates shows as a silhouette, and the outline moves with the selection", async (t) => {
  // The wall stops the tank behind the crates, however late the key comes up.
  write("crates.tmx", RANGE.replace("</objectgroup>", `<object id="5" type="crate" x="288" y="196" width="128" height="32"/>
    <object id="6" type="wall" x="384" y="132" width="32" height="64"/>$&`));
  const game = await open(t, "?level=crates.tmx", { viewport: { width: 960, height: 540 } });
  /** The squad would follow, so the tank that is not selected is told to stay where it was in a report. */
  const keepAt = async (report, name) => {
    await game.page.mouse.click(...await game.onPage(tank(report, name).pixel), { button: "right" });
    await game.frames(2);
    await game.page.mouse.move(700, 230);
  };
  await keepAt(await game.on("playing"), "wing");
  const look = async () => [await game.still(), await game.picture()];
  let [report, picture] = await look();
  assert.ok(countPixels(picture, tank(report, "lead").pixel, 6, isStarWhite) > 5, "in the open, the star on its turret shows");

  await game.page.keyboard.down("d");
  await game.until((report) => report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > 11.4));
  await game.page.keyboard.up("d");
  [report, picture] = await look();
  assert.ok(countPixels(picture, tank(report, "lead").pixel, 14, isSquadBlue) > 200, "behind the crates it is blue");

  const ring = (name) => countPixels(picture, tank(report, name).pixel, 34, isWhite);
  // The footprints of the crates and the wall lie over two sides of its outline.
  assert.ok(ring("lead") > ring("wing") + 50);
  await game.press("Tab");
  await keepAt(report, "lead");
  [report, picture] = await look();
  assert.ok(ring("wing") > ring("lead") + 100);

  await game.page.mouse.click(...await game.onPage(tank(report, "lead").pixel));
  report = await game.until((report) => report.tanks.some(({ name, selected }) => name === "lead" && selected));
  assert.equal(report.shells, 0, "a click on a silhouette selects, and does not fire");
});

/** Presses the keys and moves the mouse as the bot advises, until the attempt ends. */
async function playByAdvice(game) {
  const { keyboard, mouse } = game.page;
  const held = new Set();
  for (let report = await game.frames(1); ; report = await game.frames(1)) {
    const { drive: [x, y], aim, fire } = report.advice;
    const leader = report.tanks.find(({ selected }) => selected);
    const over = report.outcome !== null || !leader;
    if (!over && aim !== null) await mouse.move(leader.pixel[0] + 60 * Math.cos(aim), leader.pixel[1] + 60 * Math.sin(aim));
    for (const [key, wanted] of Object.entries({ d: x > 0.38, a: x < -0.38, s: y > 0.38, w: y < -0.38, Space: fire })) {
      if (wanted && !over && !held.has(key)) await keyboard.down(key), held.add(key);
      if ((over || !wanted) && held.delete(key)) await keyboard.up(key);
    }
    if (report.outcome !== null) return report.outcome;
    if (report.ticks > 60 * 150) return "stalled";
  }
}

test("a mission is won, its replay matches, and the progress is there after a reload", async (t) => {
  const game = await open(t);
  await game.on("title");
  await game.click("Play");
  await game.on("briefing");
  await game.press("ArrowUp");
  await game.press("ArrowLeft");
  await game.click("Start");
  // The seed comes from the clock, so an attempt can be lost.
  for (let attempts = 1; await playByAdvice(game) !== "Won"; attempts++) {
    assert.ok(attempts < 5, "five attempts were lost");
    await game.press("r");
  }
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.click("Save replay")]);
  assert.equal(download.suggestedFilename(), "hulldown-roll-out.replay");
  await game.shows("as a download");
  await download.saveAs(write("won.replay", ""));
  assert.equal(JSON.parse(hulldown("sim", `${root}/levels/01-roll-out.tmx`, "--replay", "won.replay", "--json")).outcome, "won");

  await game.page.reload();
  await game.click("Continue");
  assert.equal((await game.on("briefing")).title, "Off the Wall");
});

test("right click, Space, Tab and the arrows stay in the game", async (t) => {
  write("range.tmx", RANGE);
  const game = await open(t, "?level=range.tmx");
  await game.on("playing");
  await game.page.evaluate(() => {
    window.reachedPage = [];
    for (const type of ["keydown", "contextmenu"]) addEventListener(type, (event) => event.defaultPrevented || window.reachedPage.push(event.key ?? type));
  });
  for (const key of ["Space", "ArrowDown", "ArrowUp", "Tab", "Tab"]) await game.press(key);
  await game.page.mouse.click(300, 300, { button: "right" });
  await game.until((report) => report.tanks.some(({ name, duty }) => name === "wing" && duty.startsWith("GoTo")));
  assert.deepEqual(await game.page.evaluate("reachedPage"), []);
});

test("the page says when it has the keys, and any that it has no use for goes back to the game", async (t) => {
  const game = await open(t);
  const [notice, focused] = [game.page.locator("#keys-lost"), () => game.page.evaluate("document.activeElement.id")];
  await game.on("title");
  await game.press("Tab");
  assert.deepEqual([await focused(), await notice.isVisible()], ["", true]);
  await game.press("ArrowUp");
  assert.deepEqual([await focused(), await notice.isVisible()], ["glcanvas", false]);
  await game.press("Enter");
  await game.on("settings");
  const [licences] = await Promise.all([game.page.context().waitForEvent("page"), game.click("Licences")]);
  assert.match(await licences.locator("body").innerText(), /MIT/);
  await licences.close();
  for (const key of ["Tab", "Tab", "Escape"]) await game.press(key);
  await game.on("title");
});

test("the keys work after a click during loading, and after a file dialog that was cancelled", async (t) => {
  let resolve;
  const clicked = new Promise((done) => (resolve = done));
  const game = await open(t, "", { before: (page) => page.route("**/*.wasm", (route) => clicked.then(() => route.continue())) });
  await game.page.mouse.click(30, 30);
  resolve();
  await game.on("title");
  await game.press("Enter");
  await game.click("Missions");
  await game.click("Back");
  await game.click("Your levels");
  const [dialog] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Open a file")]);
  await dialog.element().dispatchEvent("cancel");
  await game.press("Escape");
  await game.on("title");
});

test("the quote and the slash can be bound, and keys are named as the keyboard labels them", async (t) => {
  const french = () => Object.defineProperty(navigator, "keyboard", { value: { getLayoutMap: async () => new Map([["KeyW", "z"]]) } });
  const game = await open(t, "", { before: (page) => page.addInitScript(french) });
  await game.click("Settings");
  await game.click("Keys");
  for (const [action, key] of [["Fire", "Quote"], ["Order", "Slash"]]) {
    await game.click(action);
    await game.press(key);
  }
  await game.shows("Drive up Z");
  const { fire, order, up } = (await game.stored()).settings.keys;
  assert.deepEqual([fire, order, up], ["Apostrophe", "Slash", "W"]);
});

/** Plays with the music at this volume. In the page, `peak()` is of the output's latest samples. */
async function listen(t, music) {
  const tap = (music) => {
    localStorage.setItem("hulldown.save", JSON.stringify({ version: 1, settings: { music } }));
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode) window.ear = connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
      return connect.call(this, to);
    };
    window.peak = () => {
      const samples = new Float32Array(32768);
      window.ear?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  };
  write("range.tmx", RANGE);
  const game = await open(t, "?level=range.tmx", { before: (page) => page.addInitScript(tap, music) });
  await game.on("playing");
  return game;
}

test("samples reach the sound output, from the first gesture", async (t) => {
  const game = await listen(t, 0);
  await game.page.keyboard.down("Space");
  await game.until(() => window.peak() > 0.05);
});

test("music reaches the sound output, and stops while the tab is hidden", async (t) => {
  const game = await listen(t, 10);
  // Headless Chromium never hides a tab by itself.
  const hide = (value) => game.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return window.ear.context.currentTime;
  }, value);
  await game.press("Shift");
  await game.until(() => window.peak() > 0.03);
  await hide(true);
  await game.until(() => window.ear.context.state === "suspended");
  const stopped = await hide(false);
  await game.until((_, stopped) => window.ear.context.currentTime > stopped + 3 && window.peak() > 0.03, stopped);
});
