import assert from "node:assert/strict";
import { test } from "node:test";
import { countPixels, hulldown, open, site } from "./harness.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** The middle of a cell of the map, in the game's pixels. */
async function pixelOf(game, cell) {
  const { cells: [origin, next] } = await game.until((report) => report.cells && report.age > 0.7);
  return cell.map((index, axis) => origin[axis] + (index + 0.5) * (next[axis] - origin[axis]));
}

const placeOf = async (game, cell) => game.onPage(await pixelOf(game, cell));

function withMouse(game) {
  const { mouse, keyboard } = game.page;
  return {
    choose: (label) => game.click(label),
    async drag(first, last = first) {
      await mouse.move(...await placeOf(game, first));
      await mouse.down();
      await game.frames(2);
      await mouse.move(...await placeOf(game, last));
      await mouse.up();
      await game.frames(2);
    },
    async fireEast() {
      const [x, y] = await game.onPage((await game.still()).tanks.find(({ selected }) => selected).pixel);
      await mouse.move(x + 200, y);
      await game.ticks(30);
      await keyboard.down("Space");
      await game.until((report) => report.outcome !== null);
      await keyboard.up("Space");
    },
  };
}

async function withFingers(game) {
  const session = await game.page.context().newCDPSession(game.page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await game.frames(2);
  };
  return {
    touch,
    choose: (label) => game.tap(label),
    async drag(first, last = first) {
      await touch("touchStart", await placeOf(game, first));
      await touch("touchMove", await placeOf(game, last));
      await touch("touchEnd");
    },
    async fireEast() {
      await game.until((report) => report.age > 0.7);
      await touch("touchStart", [640, 300]);
      await touch("touchMove", [700, 300]);
      await game.until((report) => report.outcome !== null);
      await touch("touchEnd");
    },
  };
}

/** A wall hides the sentry, and a shot to the east sets off the barrels beside it. Returns the link. */
async function makeAndShare(game, { choose, drag, fireEast }) {
  await game.on("title");
  await choose("Make a level");
  await choose("Desert");
  await drag([18, 5], [12, 5]);
  await drag([10, 2], [10, 5]);
  await choose("Barrels");
  await drag([12, 6], [13, 6]);
  await choose("Water");
  await drag([6, 9], [14, 9]);
  await choose("Play");
  await game.on("playing");
  await fireEast();
  assert.equal((await game.on("results")).outcome, "Won");
  await choose("Share");
  await game.shows("You won it in");
  await choose("Copy link");
  await game.shows("Copied");
  const link = await game.page.evaluate("navigator.clipboard.readText()");
  assert.ok(link.length <= 2000, `${link.length} characters`);
  await game.page.goto("about:blank");
  return link;
}

for (const [name, options, hand] of [["by mouse", {}, withMouse], ["by touch alone on a phone", PHONE, withFingers]]) {
  test(`from a blank field to a link that a clean profile wins, ${name}`, async (t) => {
    const maker = await open(t, "", { ...CLIPBOARD, ...options });
    const link = await makeAndShare(maker, await hand(maker));
    assert.match(hulldown("check", link), /: playable/);

    const friend = await open(t, link.slice(site.length), options);
    const { choose, fireEast } = await hand(friend);
    const { screen } = await friend.until(({ screen, title }) => title === "My level" && ["briefing", "playing"].includes(screen));
    if (screen === "briefing") await choose("Start");
    await friend.on("playing");
    await fireEast();
    const report = await friend.on("results");
    assert.equal(report.outcome, "Won");
    assert.match(report.texts.join(" "), /1 by blast/, "it was won with the maker's barrels");
  });
}

test("water is drawn where it is painted, Ctrl+Z takes it back, and a pinch leaves none", async (t) => {
  const game = await open(t, "", { hasTouch: true });
  const [mouse, { touch }] = [withMouse(game), await withFingers(game)];
  const isWater = (red, green, blue) => red < 130 && blue > 170;
  const water = async () => countPixels(await game.picture(), await pixelOf(game, [10, 6]), 8, isWater);
  await game.on("title");
  for (const label of ["Make a level", "Desert", "Water"]) await game.click(label);
  await mouse.drag([8, 6], [12, 6]);
  assert.ok(await water() > 100);
  await game.press("Control+z");
  assert.equal(await water(), 0);

  const [left, right] = [await placeOf(game, [10, 6]), await placeOf(game, [13, 6])];
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  await touch("touchMove", left, [right[0] + 40, right[1]]);
  await touch("touchEnd");
  assert.ok(Math.abs((await placeOf(game, [13, 6]))[0] - right[0] - 40) < 3);
  assert.equal(await water(), 0);
});
