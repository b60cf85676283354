// The editor's work in a real browser's storage, and text typed into the page's own element.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, open } from "./harness.js";

const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

async function atTitleField(game, choose) {
  await game.on("title");
  for (const label of ["Make a level", "Desert", "Level"]) await choose(label);
}

async function rename(game, title) {
  await game.click("Title");
  await game.on("keyboard");
  await game.page.keyboard.type(title);
  await game.press("Enter");
  await game.on("editor");
}

test("a tap focuses the page's element at once, near the top, and a reload returns to what was typed", async (t) => {
  const game = await open(t, "", PHONE);
  await atTitleField(game, (label) => game.tap(label));
  await game.page.evaluate(() => addEventListener("touchend", () => (window.focusedInTouch = document.activeElement.id)));
  await game.tap("Title");
  await game.on("keyboard");
  assert.equal(await game.page.evaluate("focusedInTouch"), "typing", "iOS opens its keyboard only then");
  const { y, height } = await game.page.locator("#typing").boundingBox();
  assert.ok(y + height < 130, "a phone's keyboard covers the rest");

  await game.page.keyboard.insertText("Größe <щ>");
  await game.page.keyboard.insertText("x".repeat(5000));
  await game.shows("At most");
  await game.page.locator("#typing").evaluate((box) => {
    for (const value of ["x".repeat(200), "x".repeat(201)]) Object.assign(box, { value }).dispatchEvent(new Event("input"));
  });
  await game.frames(3);
  assert.equal(await game.page.locator("#typing").inputValue(), "x".repeat(200), "of two edits in a frame, the one that fits stays");
  await game.page.locator("#typing").fill("Größe <щ>");
  await game.tap("Done");
  await game.shows("Größe <щ>  ·  Saved");
  assert.match(game.page.url(), /#edit=/);
  await game.page.reload();
  await game.on("editor");
  await game.shows("Größe <щ>");
});

test("full storage is told and holds a reload back, and a second tab's changes are taken up", async (t) => {
  const game = await open(t, "", { viewport: PHONE.viewport });
  await atTitleField(game, (label) => game.click(label));
  await rename(game, "Play p");
  await game.shows("Play p  ·  Saved");
  await game.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (...parts) {
      if (window.isFull) throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, parts);
    };
  });
  await game.click("Title");
  await game.on("keyboard");
  await game.page.keyboard.type("Two\n");
  await game.shows("Two could not be saved");
  await game.click("Close");
  const isHeldBack = () => game.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await isHeldBack(), true);
  await game.page.evaluate("window.isFull = false");
  await game.shows("Two  ·  Saved");
  await game.frames(2);
  assert.equal(await isHeldBack(), false);

  const other = new Game(await game.page.context().newPage());
  await other.page.goto(game.page.url());
  await other.click("Level");
  await rename(other, "Three");
  await other.shows("Three  ·  Saved");
  await other.page.close();
  await game.shows("Three");
});
