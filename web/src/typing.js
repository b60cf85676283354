// The input element behind the game's text fields. It brings a phone's keyboard, pasting and every
// input method. `src/app/platform/web/typing.rs` is the game's half.

/** @typedef {[x: number, y: number, width: number, height: number]} Area In the canvas's pixels. */
/** @typedef {{ label: string, text: string, has_lines: boolean, area: Area, size: number }} Typing */

const box = Object.assign(document.createElement("textarea"), { id: "typing", tabIndex: -1 });
/** Milliseconds for which the element waits, after a tap, for the game to open a field. */
const PATIENCE = 1500;

/** The fields on the screen. @type {Area[]} */
let fields = [];
/** @type {Typing | null} */
let typing = null;
/** The text after each edit since the last frame. The game keeps the last that fits. @type {string[]} */
let edits = [];
/** @type {"done" | "cancelled" | null} */
let ending = null;

/** Whether the keys are the element's. @param {EventTarget | null} target */
export const isTypedIn = (target) => target === box;

/** Sends a key to the element, if a field is open. Returns whether one is. */
export function takesKeys() {
  if (typing) box.focus();
  return typing !== null || document.activeElement === box;
}

function close() {
  const hadFocus = document.activeElement === box;
  box.className = "";
  if (hadFocus) canvas.focus();
}

/** @param {Typing} opened */
function open({ label, text, has_lines }) {
  Object.assign(box, { className: "open", ariaLabel: label, enterKeyHint: has_lines ? "enter" : "done" });
  box.value = text;
  [edits, ending] = [[], null];
  box.focus({ preventScroll: true });
  box.setSelectionRange(has_lines ? text.length : 0, text.length);
}

/** Takes the game's side of the frame, and answers with the element's. @param {{ fields: Area[], typing: Typing | null }} now */
export function exchange(now) {
  if (now.typing && !typing) open(now.typing);
  if (typing && !now.typing) close();
  ({ fields, typing } = now);
  if (!typing) return null;
  const [left, top, width, height, fontSize] = [...typing.area, typing.size].map((pixels) => `${pixels / devicePixelRatio}px`);
  // iOS zooms the page in on smaller text.
  Object.assign(box.style, { left, top, width, height, fontSize: `max(16px, ${fontSize})` });
  if (edits.length === 0 && typing.text !== box.value) box.value = typing.text;
  return JSON.stringify([edits.splice(0), ending]);
}

/** iOS opens its keyboard only for an element that is focused within a touch, which is a frame before the game knows. @param {TouchEvent} event */
function focusEarly({ changedTouches: [{ clientX, clientY }] }) {
  const [x, y] = [clientX * devicePixelRatio, clientY * devicePixelRatio];
  if (!fields.some(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height)) return;
  box.focus({ preventScroll: true });
  setTimeout(() => typing || close(), PATIENCE);
}

/** @param {KeyboardEvent} event */
function notice(event) {
  if (event.isComposing) return;
  const isNewLine = typing?.has_lines && !event.ctrlKey && !event.metaKey;
  // The key that opened the field may still be held.
  const isHeld = event.repeat && event.key === "Enter";
  if (!isHeld && !(event.key === "Enter" ? !isNewLine : ["Tab", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (!isHeld) ending = event.key === "Escape" ? "cancelled" : "done";
}

/** Call once the game has started. */
export function listen() {
  document.body.append(box);
  canvas.addEventListener("touchend", focusEarly);
  box.oninput = () => edits.push(box.value.replace(/\p{Surrogate}/gu, ""));
  box.onkeydown = notice;
  box.onkeyup = (event) => canvas.onkeyup?.(event);
  // gl.js keeps the clipboard's events from doing their work.
  for (const name of ["copy", "cut", "paste"]) box.addEventListener(name, (event) => event.stopPropagation());
}
