// Who has the keys, the game or the page, and what is printed on them.

import { isTypedIn, takesKeys } from "./typing.js";

const codes = (/** @type {string} */ prefix, /** @type {string} */ glyphs) => [...glyphs].map((glyph) => prefix + glyph);
/** In the order of `GLYPH_KEYS`, in `src/app/input/keys.rs`. */
const GLYPH_KEYS = [
  ...codes("Digit", "1234567890"), "Minus", "Equal",
  ...codes("Key", "QWERTYUIOP"), "BracketLeft", "BracketRight",
  ...codes("Key", "ASDFGHJKL"), "Semicolon", "Quote", "Backquote", "Backslash",
  ...codes("Key", "ZXCVBNM"), "Comma", "Period", "Slash",
];
/** On these Tab leaves the game, so that the keyboard is never trapped in it. */
const TAB_LEAVES = ["title", "paused"];

/** @type {Map<string, string>} */
const labels = new Map();
let labelsChanged = false;

/** A character for each of `GLYPH_KEYS`, with a space for one that is not known, if there is any news. */
export function newKeyLabels() {
  if (!labelsChanged) return null;
  labelsChanged = false;
  return GLYPH_KEYS.map((code) => labels.get(code) ?? " ").join("");
}

/**
 * @param {string} label
 * @param {string} code
 */
function learn(label, code) {
  if (label.length !== 1 || labels.get(code) === label) return;
  labels.set(code, label);
  labelsChanged = true;
}

/** Chromium tells the whole layout, outside a frame. Elsewhere a key's label is learnt when it is pressed. */
function askLayout() {
  navigator.keyboard?.getLayoutMap().then((layout) => layout.forEach(learn), () => {});
}

/** @param {KeyboardEvent} event */
function route(event) {
  if (takesKeys()) return;
  if (!event.shiftKey && !event.altKey && !event.ctrlKey) learn(event.key, event.code);
  const screen = document.body.dataset.screen ?? "";
  // With Ctrl or Command these are the editor's: the browser would save the page, or go through its history.
  if (screen === "editor" && (event.ctrlKey || event.metaKey) && /^[acsvxyz]$/i.test(event.key)) return event.preventDefault();
  const forBrowser = event.key === "Tab" ? TAB_LEAVES.includes(screen) : ["F5", "F6"].includes(event.key) || event.metaKey;
  if (forBrowser || screen === "failed" || document.querySelector("dialog[open]")) return event.stopPropagation();
  // Otherwise it would reach the game a second time, as the back gesture.
  if (event.key === "Escape") event.preventDefault();
  // A key that the page has no use for goes back to the game.
  if (event.target !== canvas) {
    canvas.focus();
    canvas.onkeydown?.(event);
  }
}

/** @type {CloseWatcher | null} */
let backGesture = null;

/** Android's back gesture does what Escape does, and leaves the page only from the title. @param {string} screen */
export function catchBackGesture(screen) {
  if (screen === "title") {
    backGesture?.destroy();
    backGesture = null;
  } else if (!backGesture && "CloseWatcher" in window) {
    backGesture = new CloseWatcher();
    backGesture.onclose = () => {
      backGesture = null;
      for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { code: "Escape", key: "Escape" }));
    };
  }
}

/**
 * The game itself may have moved the focus, and it crashes if it is called from inside its own frame.
 * @param {boolean} hasFocus
 */
const tellFocus = (hasFocus) => queueMicrotask(() => wasm_exports.focus(hasFocus));

/** Call once the game has started, to add to gl.js's handlers. */
export function shareInput() {
  // gl.js gives two of these keys numbers that miniquad does not know, and the third the number of the first.
  const theirs = into_sapp_keycode;
  into_sapp_keycode = (code) => ({ Quote: 39, Slash: 47, Backquote: 0 })[code] ?? theirs(code);

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("blur", (event) => isTypedIn(event.relatedTarget) || tellFocus(false));
  canvas.addEventListener("focus", () => {
    tellFocus(true);
    askLayout();
  });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus();
    // So that a button let go outside the frame does not keep firing.
    canvas.setPointerCapture(event.pointerId);
  });
  addEventListener("keydown", route, true);
  if (document.hasFocus()) canvas.focus();
  else if (matchMedia("(pointer: fine)").matches) wasm_exports.focus(false);
  askLayout();
}
