// The page round the game: size, focus, failures and storage.

import assert from "node:assert/strict";
import test from "node:test";
import { Game, RANGE, bareMap, open, tank, write } from "./harness.js";

write("range.tmx", RANGE);
const WIN = { ticks: 900, beat_par: true, lost_no_tank: false };

test("a browser without WebGL is told so", async (t) => {
  const before = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await (await open(t, "", { before })).failure(), /needs WebGL 2/);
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

test("the fullscreen button fills the screen, and the browser's leaving it pauses the mission", async (t) => {
  const game = await open(t);
  await game.on("title");
  await game.click("Fullscreen");
  await game.until(() => document.fullscreenElement === document.documentElement);
  await game.click("Play");
  await game.click("Start");
  await game.on("playing");
  await game.page.evaluate(() => document.exitFullscreen());
  await game.on("paused");
});

test("a hidden tab pauses, and no time passes in it", async (t) => {
  const game = await open(t, "?level=range.tmx");
  await game.on("playing");
  // Playwright keeps every page visible, so this one is told that it is not.
  const show = (state) => game.page.evaluate((state) => {
    Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, state);
  await show("hidden");
  const { ticks } = await game.on("paused");
  await show("visible");
  assert.equal((await game.frames(10)).ticks, ticks);
  await game.press("Enter");
  await game.ticks(5);
});

test("a phone's three pixels to one show whole labels, and text that outgrows the font's texture", async (t) => {
  const game = await open(t, "?level=range.tmx", { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true });
  const alphabets = [[0x21, 0x7e], [0xc0, 0x17e], [0x391, 0x3a1], [0x410, 0x44f]];
  const glyphs = alphabets.flatMap(([first, last]) => Array.from({ length: last - first }, (_, index) => `&#${first + index};`));
  await game.tap("Pause");
  await game.tap("Settings");
  await game.shows("Colour-blind palette");
  const wordy = write("wordy.tmx", RANGE.replace("<properties>", `$&<property name="briefing" value="${glyphs.join("")}"/>`));
  await game.page.setInputFiles("#files", wordy);
  await game.shows("Destroy every enemy");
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
  const save = JSON.stringify({ version: 1, missions: { "01-roll-out": WIN } });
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

test("two pages on one save keep each other's changes", async (t) => {
  const first = await open(t, "?level=range.tmx");
  const second = new Game(await first.page.context().newPage());
  await second.page.goto(first.page.url());
  for (const game of [first, second]) for (const label of ["Pause", "Settings"]) await game.click(label);
  // A win that neither has seen.
  await first.page.evaluate((win) => localStorage.setItem("hulldown.save", JSON.stringify({ version: 1, missions: { won: win } })), WIN);
  await first.click("Volume");
  await first.press("ArrowRight");
  await second.until(() => localStorage.getItem("hulldown.save").includes("volume"));
  await second.click("Screen shake");
  const { settings: { volume, shake }, missions } = await second.stored();
  assert.deepEqual({ volume, shake, missions }, { volume: 8, shake: false, missions: { won: WIN } });
});

test("storage that is full is reported once, and written when there is room again", async (t) => {
  const game = await open(t);
  await game.click("Settings");
  await game.page.evaluate(() => {
    for (let length = 2 ** 23; length >= 1; length /= 2) {
      try {
        localStorage.setItem("filling", (localStorage.getItem("filling") ?? "") + "x".repeat(length));
      } catch { /* Then half as much. */ }
    }
  });
  await game.press("ArrowLeft");
  await game.shows("storage is full");
  await game.click("Close");
  assert.equal((await game.press("ArrowLeft")).screen, "settings");
  await game.page.evaluate(() => localStorage.clear());
  await game.until(() => localStorage.getItem("hulldown.save")?.includes(`"volume": 5`));
});

test("in a sandbox that blocks storage and downloads, the game plays and promises neither", async (t) => {
  write("dash.tmx", bareMap("Dash", `<object id="1" type="player" x="200" y="180"/><object id="2" type="exit" x="240" y="0" width="528" height="448"/>`)
    .replace("<properties>", `$&<property name="objective" value="escape"/>`));
  write("sandbox.html", `<link rel="icon" href="icon.png"><iframe sandbox="allow-scripts" src="./?level=dash.tmx" width="600" height="320" style="border:0"></iframe>`);
  const { page } = await open(t, "sandbox.html", { expected: /sandboxed|CONTEXT_LOST/ });
  const game = new Game(page, page.frames()[1]);
  await game.until((report) => report.title === "Dash");
  await game.shows("does not let the game use its storage");
  await game.click("Close");
  await game.click("Resume");
  await page.keyboard.down("d");
  await game.click("Save replay");
  await game.shows("If none began");
  const said = await game.frame.evaluate(() => new Promise((resolve) => {
    canvas.addEventListener("webglcontextlost", () => resolve(document.getElementById("message").textContent));
    gl.getExtension("WEBGL_lose_context").loseContext();
  }));
  assert.match(said, /did not store/);
});

test("the back gesture goes back one screen, as Escape does", async (t) => {
  const before = (page) => page.addInitScript(() => {
    window.CloseWatcher = class extends window.CloseWatcher {
      constructor() {
        super();
        window.watcher = this;
      }
    };
  });
  const game = await open(t, "", { before });
  await game.on("title");
  for (const goBack of [() => game.press("Escape"), () => game.page.evaluate("watcher.requestClose()")]) {
    for (const label of ["Missions", "Roll Out"]) await game.click(label);
    await game.on("briefing");
    await goBack();
    assert.equal((await game.frames(10)).screen, "missions");
    await goBack();
    await game.on("title");
  }
});
