// The page's modules against stand-ins for browsers and devices that are not at hand. No browser is started.

import assert from "node:assert/strict";
import test from "node:test";
import { readGamepads } from "../src/gamepads.js";

const define = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true });

/**
 * Plugs in a pad of unknown layout, and returns a way to hold its first axis somewhere and see what the game reads.
 * As in Chromium's gamepad_pad_state_provider.cc, the axis is 0 until it has once been within 0.1 of the centre.
 */
function chromiumPad(id) {
  let isUnmasked = false;
  return (position, readings = 1) => {
    isUnmasked ||= Math.abs(position) < 0.1;
    define("navigator", { getGamepads: () => [{ index: 0, id, mapping: "", axes: [isUnmasked ? position : 0], buttons: [] }] });
    return Array.from({ length: readings }, () => new Float32Array(readGamepads().buffer)[0]).at(-1);
  };
}

test("in Chromium, a trigger that has been pulled and let go does not stick at its end", () => {
  const hold = chromiumPad("pulled");
  assert.equal(hold(-1, 100), 0);
  for (const position of [-0.5, 0.05, 0.5, 1, 0.5, -0.05, -0.5]) hold(position, 2);
  assert.deepEqual([hold(-1), hold(-1, 500)], [0, 0]);
});

test("nor, for long, does one that was pulled only half way", () => {
  const hold = chromiumPad("half pulled");
  hold(-1, 100);
  for (const position of [-0.5, -0.05, -0.5]) hold(position, 2);
  assert.equal(hold(-1, 120), 0);
});

test("a stick that rests at exactly 0 works from its first push, and can then be held either way", () => {
  const hold = chromiumPad("stick");
  hold(0, 100);
  assert.equal(hold(-1, 100), -1);
  hold(0, 20);
  assert.deepEqual([hold(1, 500), hold(-1, 500)], [1, -1]);
});

test("?level= works without URL.canParse, as in Safari 16", async () => {
  delete URL.canParse;
  define("document", { body: { dataset: {} } });
  define("location", new URL("https://game.example/play/"));
  const { pathOf } = await import("../src/fetching.js");
  assert.deepEqual(["a.tmx", "https://game.example/play/b/c.tmx"].map(pathOf), ["a.tmx", "b/c.tmx"]);
  for (const url of ["https://other.example/a.tmx", "//[/a.tmx"]) assert.throws(() => pathOf(url), /another site/);
});
