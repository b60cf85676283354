// Touch at the size of a phone, and gamepads.

import assert from "node:assert/strict";
import test from "node:test";
import { RANGE, open, tank, write } from "./harness.js";

write("range.tmx", RANGE);
const phone = (width, height) => ({ viewport: { width, height }, deviceScaleFactor: 1.25, isMobile: true, hasTouch: true });

for (const [width, height] of [[667, 375], [375, 667]]) {
  test(`every menu fits a phone of ${width} by ${height}, and works by touch`, async (t) => {
    const game = await open(t, "", phone(width, height));
    for (const label of ["Settings", "Keys", "Back", "Back", "Missions", "Roll Out", "Start", "Pause", "Leave", "Back", "Trials", "Bank Shot", "Retry", "Pause", "Leave"]) {
      await game.tap(label);
      const { screen, buttons } = await game.until((report) => report.age > 0.5);
      for (const [name, [x, y]] of Object.entries(buttons)) {
        assert.ok(x > 15 && x < width * 1.25 - 15 && y > 15 && y < height * 1.25 - 15, `${name} on ${screen}`);
      }
    }
    await game.on("missions");
  });
}

test("two thumbs drive and fire at once, and taps select, order and lay mines", async (t) => {
  const game = await open(t, "?level=range.tmx", phone(667, 375));
  const start = tank(await game.on("playing"), "lead");
  const session = await game.page.context().newCDPSession(game.page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await game.frames(2);
  };
  await touch("touchStart", [90, 300], [440, 300]);
  await touch("touchMove", [150, 300], [490, 270]);
  await game.until((report, from) => report.shells > 0 && report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > from + 2), start.tiles[0]);
  await touch("touchEnd");

  const tapTank = async (name) => game.page.touchscreen.tap(...await game.onPage(tank(await game.still(), name).pixel));
  await tapTank("wing");
  await game.until((report) => report.tanks.some(({ name, selected }) => name === "wing" && selected));
  await game.tap("Order");
  await game.page.touchscreen.tap(330, 80);
  await game.until((report) => report.tanks.some(({ name, duty }) => name === "lead" && duty.startsWith("GoTo")));
  await tapTank("wing");
  await game.until((report) => report.tanks.some(({ name, duty }) => name === "lead" && duty.startsWith("Follow")));
  await game.tap("Mine");
  await game.until((report) => report.mines === 1);
  await game.tap("Next");
  await game.until((report) => report.tanks.some(({ name, selected }) => name === "lead" && selected));
});

// Chromium cannot be given a gamepad from outside, so this one stands in at `getGamepads`.
test("a gamepad that is plugged in mid-game drives, fires, selects, orders and works the menus", async (t) => {
  const game = await open(t, "?level=range.tmx");
  const start = await game.on("playing");
  assert.equal(start.device, "Keyboard");
  const hold = async (axes, ...down) => {
    await game.page.evaluate(([axes, down]) => {
      const buttons = Array.from({ length: 17 }, (_, button) => ({ pressed: down.includes(button) }));
      navigator.getGamepads = () => [null, { mapping: "standard", axes, buttons }];
    }, [axes, down]);
    await game.frames(2);
  };
  const press = (button) => hold([0, 0, 0, 0], button).then(() => hold([0, 0, 0, 0]));
  const [south, leftBumper, rightTrigger, menu, down] = [0, 4, 7, 9, 13];

  await hold([1, 0, 0.7, -0.7], rightTrigger);
  await game.until((report) => report.device === "Gamepad" && report.shells > 0 && report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > 8));
  await press(south);
  await game.until((report) => report.tanks.some(({ name, duty }) => name === "wing" && duty.startsWith("GoTo")));
  await press(leftBumper);
  await game.until((report) => report.tanks.some(({ name, selected }) => name === "wing" && selected));
  await press(menu);
  await game.on("paused");
  for (const button of [down, down, south]) await press(button);
  await game.on("settings");
  assert.equal((await game.press("Escape")).device, "Keyboard");
});

test("a gamepad of unknown layout, with axes that rest at an end, does nothing until it is moved", async (t) => {
  const plugIn = () => {
    window.axes = [-1, -1, -1, -1];
    navigator.getGamepads = () => [{ index: 0, id: "Pedals", mapping: "", axes: window.axes, buttons: [] }];
  };
  const game = await open(t, "?level=range.tmx", { before: (page) => page.addInitScript(plugIn) });
  await game.on("playing");
  const rested = await game.ticks(60);
  assert.deepEqual([rested.device, tank(rested, "lead").tiles], ["Keyboard", [200 / 32, 180 / 32]]);
  await game.page.evaluate("axes[0] = 1");
  await game.until((report) => report.tanks.some(({ name, tiles }) => name === "lead" && tiles[0] > 7));
});
