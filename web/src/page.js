// The page round the canvas: its size, fullscreen, and what shows when the game cannot.

export const ROOM = "#room=";
const RESUME = /^#resume-(\d+)$/;
/** Milliseconds to wait for a lost context before asking a fresh page for one. */
const CONTEXT_PATIENCE = 2000;

const { dataset } = document.body;

/** @typedef {{ screen: string, mission: number | null, room: string | null, progress_kept: boolean }} Status As in `src/app/platform`. */
/** @type {Status} */
let status = { screen: "loading", mission: null, room: null, progress_kept: true };

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {number} bytes */
export function showProgress(bytes) {
  element("progress").setAttribute("value", String(bytes));
}

/** @param {Status} now */
export function showStatus(now) {
  // The address names the room for as long as the player is in it, so that a reload leads back there.
  if (now.room) {
    if (now.room !== status.room) history.replaceState(null, "", location.pathname + new URL(now.room).hash);
  } else if (status.room && location.hash.startsWith(ROOM)) history.replaceState(null, "", location.pathname);
  status = now;
  if (dataset.screen !== now.screen && dataset.screen !== "failed") dataset.screen = now.screen;
}

/** Whether closing the page would lose something: what the storage has not taken, or a text that is being typed. */
export const hasUnkeptWork = () => !status.progress_kept || status.screen === "keyboard";

/** Stops the game and says why. @param {string} message */
export function fail(message) {
  blocking_event_loop = true;
  dataset.screen = "failed";
  element("message").textContent = message;
  element("again").focus();
}

/** Shows a link with a Copy button. Safari allows copying only in a click's own handler. @param {string} link */
export function offerToCopy(link) {
  const dialog = /** @type {HTMLDialogElement} */ (element("link"));
  const [field, button] = [/** @type {HTMLTextAreaElement} */ (element("link-text")), element("link-copy")];
  field.value = link;
  button.textContent = "Copy";
  button.onclick = () => {
    // Unlike navigator.clipboard, this also works in a frame and without HTTPS.
    field.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "The browser refused. Copy the text by hand.";
  };
  dialog.onclose = () => element("glcanvas").focus();
  dialog.showModal();
  field.select();
}

export function isFullscreen() {
  return Boolean(document.fullscreenElement);
}

/** @param {boolean} on */
export function setFullscreen(on) {
  if (!document.fullscreenEnabled || on === isFullscreen()) return;
  // If the browser refuses, the game's setting goes back to off by itself.
  (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => {});
}

/** The mission that was on the field before a lost context made the page reload. */
export function takeResumedMission() {
  const mission = RESUME.exec(location.hash)?.[1];
  if (mission === undefined) return undefined;
  history.replaceState(null, "", location.pathname + location.search);
  return Number(mission);
}

/** Call once the game has started, to replace and add to gl.js's handlers. */
export function takeOver() {
  fitCanvas();
  recoverFromLostContext();
}

/** Plain http, a sandboxed frame and some private windows have no service worker. They only need the network. */
export async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch { /* As above. */ }
}

/** gl.js rounds to whole CSS pixels first, which blurs the picture at fractional ratios. */
function fitCanvas() {
  const fit = () => {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (width === canvas.width && height === canvas.height) return;
    Object.assign(canvas, { width, height });
    wasm_exports.resize(width, height);
  };
  // Moving to another monitor can change the ratio with no resize.
  const watchRatio = () => {
    fit();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
  };
  window.onresize = fit;
  watchRatio();
}

/** Neither miniquad nor macroquad can remake its GL objects, so the way back is a fresh page. */
function recoverFromLostContext() {
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    const progress = status.progress_kept ? "Your progress is safe." : "This browser did not store your latest progress.";
    fail(`The browser took the graphics away, so the game is starting again. ${progress}`);
    if (status.mission !== null && !status.room) history.replaceState(null, "", `#resume-${status.mission}`);
    const reloadWhenSeen = () => {
      if (!document.hidden) location.reload();
    };
    setTimeout(reloadWhenSeen, CONTEXT_PATIENCE);
    canvas.addEventListener("webglcontextrestored", reloadWhenSeen);
    document.addEventListener("visibilitychange", reloadWhenSeen);
  });
}
