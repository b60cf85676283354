// The game in the page, by keyboard and mouse.

import assert from "node:assert/strict";
import test from "node:test";
import { RANGE, countPixels, hulldown, open, root, tank, write } from "./harness.js";

const isSquadBlue = (red, green, blue) => blue > 200 && red < 110 && green > 110 && green < 175;
const isWhite = (...channels) => channels.every((channel) => channel > 245);
const isStarWhite = (...channels) => channels.every((channel) => channel > 225);

async function startFirstMission(game) {
  await game.on("title");
  await game.click("Play");
  await game.click("Start");
  return game.on("playing");
}

test("a tank behind the crates shows as a silhouette, and the outline moves with the selection", async (t) => {
  const game = await open(t, "", { viewport: { width: 960, height: 540 } });
  const start = tank(await startFirstMission(game), "lead");
  await game.page.mouse.move(900, 270);
  const inTheOpen = await game.picture();
  assert.ok(countPixels(inTheOpen, start.pixel, 6, isStarWhite) > 5, "in the open, the star on its turret shows");

  await game.page.keyboard.down("d");
  await game.until((report, from) => report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > from + 1.6), start.tiles[0]);
  await game.page.keyboard.up("d");
  await game.ticks(45);
  let [report, picture] = [await game.until(), await game.picture()];
  const [x, y] = tank(report, "lead").pixel;
  assert.ok(countPixels(picture, [x, y + 6], 6, isSquadBlue) > 110, "behind the crates it is flat blue");

  const ring = (name) => countPixels(picture, tank(report, name).pixel, 34, isWhite);
  assert.ok(ring("lead") > ring("wing") + 100);
  await game.press("Tab");
  [report, picture] = [await game.ticks(60), await game.picture()];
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
  await download.saveAs(write("won.replay", ""));
  assert.equal(JSON.parse(hulldown("sim", `${root}/levels/01-roll-out.tmx`, "--replay", "won.replay", "--json")).outcome, "won");

  await game.page.reload();
  await game.click("Continue");
  assert.equal((await game.on("briefing")).title, "Short Fuse");
});

test("right click, Space, Tab and the arrows stay in the game, and Escape then Tab leaves it", async (t) => {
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

  await game.press("Escape");
  await game.click("Leave");
  await game.on("title");
  await game.press("Tab");
  assert.equal(await game.page.evaluate("document.activeElement.id"), "fullscreen");
});

test("sound starts at the first gesture", async (t) => {
  const countSounds = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0).subarray(0, 9000));
      start.call(this);
    };
  };
  const game = await open(t, "", { before: (page) => page.addInitScript(countSounds) });
  await startFirstMission(game);
  assert.ok(await game.page.evaluate("window.loudest") > 0.05);
});
