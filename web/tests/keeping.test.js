// What the page stores: it outlasts reloads and other tabs, and can be exported.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { drop, playing, told } from "./dropping.js";
import { bareMap, Game, hulldown, open, root, scratch, write } from "./harness.js";

const RELEASED = path.join(root, "tests/released/35eeb3d/data");

/** Won by driving east. Each of `tanks` is one more in the squad. */
function dash(title, tanks = []) {
  const squad = [200, ...tanks].map((y, id) => `<object id="${id + 2}" type="player" x="200" y="${y}"/>`).join("");
  return bareMap(title, `<object id="1" type="exit" x="260" y="0" width="500" height="448"/>${squad}`)
    .replace("</properties>", `<property name="objective" value="escape"/>$&`);
}

/** Fills the browser's storage as release 35eeb3d would have. */
async function storeReleased(page) {
  const read = (name) => fs.readFileSync(path.join(RELEASED, name));
  const id = "da7a1ee1b91d05d6";
  const data = { id, save: String(read("save.json")), card: String(read(`levels/${id}.json`)), zip: [...read(`levels/${id}.zip`)], ghost: [...read(`ghosts/${id}.replay`)] };
  await page.addInitScript(({ id, save, card, zip, ghost }) => {
    if (localStorage.length > 0) return;
    localStorage.setItem("hulldown.save", save);
    const opening = indexedDB.open("hulldown.levels", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("cards").put({ card, time: 1 }, id);
      opening.result.createObjectStore("zips").put(new Uint8Array(zip), id);
      opening.result.createObjectStore("ghosts").put(new Uint8Array(ghost), "short/Dash");
    };
  }, data);
}

test("what the last release stored is exported, and imported in another browser, which is asked to keep it", async (t) => {
  const old = await open(t, "", { before: storeReleased });
  await old.click("Settings");
  const [download] = await Promise.all([old.page.waitForEvent("download"), old.click("Export")]);
  assert.match(download.suggestedFilename(), /^hulldown-progress-\d{8}\.hulldown$/);
  const file = path.join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  await told(old, /10 missions won, 1 run under way, 1 ghost and 1 entry of Your levels/);
  await old.page.close();

  const before = (page) => page.addInitScript(() => (navigator.storage.persist = async () => (window.persisted = true)));
  const game = await open(t, "", { before });
  await game.click("Settings");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click("Import")]);
  await chooser.setFiles(write("holiday.png", "not progress"));
  await told(game, /holiday\.png is not a file that Export has made\. Nothing was changed/);
  assert.equal(await game.stored(), null);
  await drop(game, [file]);
  await told(game, /has been added/);
  await game.until(() => window.persisted);
  await game.frames(30);
  await game.page.reload();
  await game.click("Your levels");
  await game.shows("Won");
  for (const label of ["short", "Pause", "Leave", "Dash"]) await game.click(label);
  await game.shows("Ghost: 0:10");
});

test("an edit of a link is what a reload opens, and the original can be restored in another tab", async (t) => {
  const game = await open(t, hulldown("link", write("linked.tmx", dash("Linked"))).trim());
  await playing(game, "Linked");
  await drop(game, [write("linked.tmx", dash("Linked", [300]))]);
  await game.until((report) => report.tanks.length === 2 && location.hash.startsWith("#yours="));
  await game.frames(10);
  await game.page.reload();
  assert.equal((await playing(game, "Linked")).tanks.length, 2);

  const other = new Game(await game.page.context().newPage());
  await other.page.goto(game.page.url().split("#")[0]);
  for (const label of ["Your levels", "Earlier versions", "Restore"]) await other.click(label);
  await other.frames(10);
  await other.page.close();
  await game.page.reload();
  assert.equal((await playing(game, "Linked")).tanks.length, 1);
});

test("a tab whose run another tab has ended says so, and Copy link stays on the run's screen", async (t) => {
  const game = await open(t, "#run=11", { permissions: ["clipboard-read", "clipboard-write"] });
  await game.click("Run 11");
  await game.on("briefing");
  const other = new Game(await game.page.context().newPage());
  await other.page.goto(game.page.url().replace("=11", "=22"));
  for (const label of ["Run 22", "End it"]) await other.click(label);
  await game.shows("This run has moved on");
  await other.page.close();
  for (const label of ["Close", "Copy link"]) await game.click(label);
  await game.shows("Copied");
  assert.match(await game.page.evaluate("navigator.clipboard.readText()"), /#run=22$/);
  await game.on("runs");
});
