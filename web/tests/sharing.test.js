// Packs, links and `?level=`, from one person's commands to another's page.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { drop, playing, told } from "./dropping.js";
import { bareMap, hulldown, open, scratch, site, write } from "./harness.js";

/** Won by driving east for a moment. */
function dash(title, more = "") {
  const objects = `<object id="1" type="player" x="200" y="200"/><object id="2" type="exit" x="260" y="0" width="500" height="448"/>${more}`;
  return bareMap(title, objects).replace("</properties>", `<property name="objective" value="escape"/>$&`);
}

async function win(game) {
  await game.on("playing");
  await game.page.keyboard.down("d");
  await game.on("results");
  await game.page.keyboard.up("d");
}

function pack(zip, maps) {
  fs.rmSync(path.join(scratch, "story"), { recursive: true, force: true });
  for (const [file, title] of Object.entries(maps)) write(`story/${file}`, dash(title));
  write("story/hulldown-project.json", JSON.stringify({ format: 1, id: "story" }));
  hulldown("pack", "story", "--out", zip);
  return path.join(scratch, zip);
}

const reads = (game, words) => game.until((report, words) => report.texts.join(" ").includes(words), words);

test("a pack plays in order, stays under Your levels with its medals in a new version, and can be removed", async (t) => {
  const game = await open(t);
  await game.on("title");
  await drop(game, [pack("story.zip", { "1.tmx": "&lt;i&gt;Gate", "2.tmx": "Boss" })]);
  await game.click("<i>Gate");
  await game.click("Start");
  await win(game);
  await game.click("Next");
  await reads(game, "2. Boss");

  await game.page.reload();
  await game.click("Your levels");
  await reads(game, "1 of 2 won");
  await drop(game, [pack("story (1).zip", { "1.tmx": "Prologue", "2.tmx": "&lt;i&gt;Gate", "3.tmx": "Boss" })]);
  await game.button("Prologue");
  await game.click("Back");
  assert.equal((await reads(game, "1 of 3 won")).texts.filter((text) => text === "Remove").length, 1);

  await game.click("story");
  await game.button("Prologue");
  await game.click("Back");
  await game.click("Remove");
  await game.on("removal");
  await game.click("Remove");
  await game.until((report) => report.screen === "your-levels" && !("story" in report.buttons));
});

test("the best run is a ghost after a reload, and a dropped replay of an unknown level is watched", async (t) => {
  pack("race.zip", { "1.tmx": "Gate", "2.tmx": "Boss" });
  const game = await open(t, "?level=race.zip");
  await game.click("Gate");
  await game.click("Start");
  await win(game);
  await game.click("Retry");
  await game.page.reload();
  await game.click("Gate");
  await reads(game, "Ghost: 0:");

  hulldown("sim", write("friend.tmx", dash("Friend", `<object id="3" type="crate" x="64" y="64"/>`)), "--bot", "--record", "friend.REPLAY");
  await drop(game, [path.join(scratch, "friend.REPLAY")]);
  await game.click("Watch");
  assert.equal((await game.on("results")).title, "Friend");
});

test("a pack still plays where it cannot be kept, and says so", async (t) => {
  const before = (page) => page.addInitScript(() => (indexedDB.open = () => { throw new DOMException("no", "SecurityError"); }));
  pack("unkept.zip", { "1.tmx": "Gate" });
  const game = await open(t, "?level=unkept.zip", { before });
  await told(game, /could not be kept under Your levels/);
  await game.click("Close");
  await game.click("Resume");
  await win(game);
});

test("a link plays with no request, also when pasted over another, and one that was cut says so", async (t) => {
  const [first, second] = ["First", "Second"].map((title) => hulldown("link", write(`${title}.tmx`, dash(title))).trim());
  const requests = [];
  const game = await open(t, first, { before: (page) => page.on("request", (request) => requests.push(request.url())) });
  await playing(game, "First");
  await game.page.goto(site + second);
  await playing(game, "Second");
  await game.page.goto(site + first.slice(0, -20));
  await told(game, /The link was cut short/);
  assert.deepEqual(requests.filter((url) => /\.(tm|ts|tx)/.test(url)), []);
});

test("a link that was cut before its = says so", async (t) => {
  await told(await open(t, "#leve"), /The link was cut short/);
});

for (const allowed of [true, false]) {
  test(`Copy link gives a link that plays, ${allowed ? "on the clipboard" : "with a Copy button where only a click may copy, as in Safari"}`, async (t) => {
    const map = write("mine.tmx", dash("Mine", `<object id="3" template="templates/crate.tx" x="64" y="64"/>`));
    const deny = (page) => page.addInitScript(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("denied"))));
    const game = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"], ...(allowed ? {} : { before: deny }) });
    await game.on("title");
    await drop(game, [map]);
    await playing(game, "Mine");
    await game.press("Escape");
    await game.click("Copy link");
    await (allowed ? game.shows("Copied") : game.page.click("#link-copy"));
    const link = await game.page.evaluate("navigator.clipboard.readText()");
    assert.ok(link.startsWith(`${site}#level=2.`), link);
    assert.match(hulldown("check", link), /mine\.tmx: playable/);
    if (!allowed) await game.press("Escape");
    await game.on("paused");
    await game.click("Resume");
    await win(game);
  });
}

test("?level= takes a whole URL, a query and a stray percent sign, and no other site", async (t) => {
  write("50%ff.tmx", dash("Percent"));
  write("maps/a b.tmx", dash("Whole"));
  const game = await open(t, "?level=50%25ff.tmx");
  await playing(game, "Percent");
  const [request] = await Promise.all([
    game.page.waitForRequest(/b\.tmx\?v=2$/),
    game.page.goto(`${site}?level=${encodeURIComponent(`${site}maps/a%20b.tmx?v=2`)}`),
  ]);
  assert.equal(request.url(), `${site}maps/a%20b.tmx?v=2`);
  await playing(game, "Whole");
  await game.page.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
  await game.page.goto(`${site}?level=${encodeURIComponent("//elsewhere.invalid/a.tmx")}`);
  await told(game, /on another site/);
});

/** Holds back the requests that match, until `release`. */
function holdBack(pattern) {
  let release;
  const released = new Promise((done) => (release = done));
  const before = (page) => page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return { before, release };
}

test("a slow download is shown, and once cancelled does not take over", async (t) => {
  write("slow.tmx", dash("Slow"));
  const { before, release } = holdBack("**/slow.tmx");
  const game = await open(t, "?level=slow.tmx&", { before });
  await game.on("downloading");
  await Promise.all([game.page.waitForEvent("requestfailed"), game.click("Cancel")]);
  release();
  assert.equal((await game.frames(10)).screen, "title");
});

test("what is dropped while the game loads is taken, an edited file joins it, and an empty folder is named", async (t) => {
  const template = (type) => write("project/templates/own.tx", `<template><object type="${type}" name="extra"/></template>`);
  template("barrel");
  write("project/a.tmx", dash("Early", `<object id="3" template="templates/own.tx" x="64" y="64"/>`));
  const { before, release } = holdBack("**/hulldown.wasm");
  const game = await open(t, "", { before });
  await drop(game, [path.join(scratch, "project")]);
  release();
  assert.equal((await playing(game, "Early")).tanks.length, 1);
  await drop(game, [template("player")]);
  await game.until((report) => report.tanks.length === 2);
  fs.mkdirSync(path.join(scratch, "empty"));
  await drop(game, [path.join(scratch, "empty")]);
  await told(game, /no map/);
});

test("#run= names an endless run, whose first stage plays", async (t) => {
  const game = await open(t, "#run=314159");
  await game.click("Run 314159");
  await game.click("Start");
  await game.on("playing");
  assert.ok((await game.ticks(30)).tanks.length > 2);
});
