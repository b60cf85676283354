// Starts the game, and answers what `src/app/platform/web` asks of the page.

import { addClip, playClip, soundClock } from "./audio.js";
import * as files from "./files.js";
import { readGamepads } from "./gamepads.js";
import { catchBackGesture, newKeyLabels, shareInput } from "./input.js";
import { addLevels, bytesOf, compile, instantiate, makeContext } from "./loader.js";
import * as page from "./page.js";
import * as shelf from "./shelf.js";
import * as socket from "./socket.js";
import { keepSaveAside, readSave, writeSave } from "./storage.js";
import * as typing from "./typing.js";

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {Uint8Array | string | null | undefined | void} Answer */

const text = (/** @type {Bytes} */ bytes) => new TextDecoder().decode(bytes);
const yesIf = (/** @type {boolean} */ so) => (so ? "" : null);

/** @type {Record<string, (data: Bytes) => Answer>} */
const services = {
  addClip: (data) => addClip(new Float32Array(data.buffer)),
  playClip: (data) => playClip(new Float64Array(data.buffer)),
  soundClock,
  readGamepads,
  readSave,
  writeSave: (data) => writeSave(text(data)),
  keepSaveAside: (data) => keepSaveAside(text(data)),
  ...shelf.services,
  ...files.services,
  ...socket.services,
  download(data) {
    const end = data.indexOf("\n".charCodeAt(0));
    files.offer(text(data.subarray(0, end)), data.subarray(end + 1));
  },
  fail: (data) => page.fail(text(data)),
  isTouchScreen: () => yesIf(matchMedia("(pointer: coarse)").matches),
  setFullscreen: ([on]) => page.setFullscreen(on !== 0),
  hasFullscreen: () => yesIf(document.fullscreenEnabled),
  isFullscreen: () => yesIf(page.isFullscreen()),
  isFramed: () => yesIf(window.top !== window),
  newKeyLabels,
  typing: (data) => typing.exchange(JSON.parse(text(data))),
  status(data) {
    const status = JSON.parse(text(data));
    page.showStatus(status);
    catchBackGesture(status.screen);
  },
  isProbed: () => yesIf("hulldownProbe" in window),
  probe: (data) => hulldownProbe?.(JSON.parse(text(data))),
};

/** @type {Uint8Array} */
let answer = new Uint8Array();

/**
 * Keeps an answer for the game to take. Returns 0 for none, else 1 + its length.
 * @param {Answer} result
 */
function keep(result) {
  if (result === null || result === undefined) return 0;
  answer = typeof result === "string" ? new TextEncoder().encode(result) : result;
  return 1 + answer.length;
}

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const imports = {
  page_ask(service, serviceLength, data, dataLength) {
    const memory = new Uint8Array(wasm_memory.buffer);
    /** @type {(at: number, length: number) => Bytes} */
    const copy = (at, length) => memory.slice(at >>> 0, (at >>> 0) + length);
    try {
      return keep(services[text(copy(service, serviceLength))](copy(data, dataLength)));
    } catch (error) {
      return -keep(page.reason(error));
    }
  },
  page_take_answer: (into) => new Uint8Array(wasm_memory.buffer).set(answer, into >>> 0),
};

/**
 * If the download fails, this says so and never settles.
 * @template T
 * @param {Promise<T>} download
 * @returns {Promise<T>}
 */
const downloaded = (download) => download.catch((error) => new Promise(() => downloadFailed(page.reason(error))));

async function main() {
  if (document.body.dataset.screen === "failed") return;
  if (!makeContext()) {
    return page.fail(
      "Hull Down needs WebGL 2, and this browser has it turned off or lacks it. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  const opensTitle = !location.hash && !location.search;
  files.listen(page.takeResumedMission());
  const [program, titleLevels] = await downloaded(
    Promise.all([compile(firstDownloads[0], page.showProgress), bytesOf(firstDownloads[1])]),
  );
  // The line is free from here on, while the game starts.
  const rest = downloaded(bytesOf(fetch(new URL("rest.levels", import.meta.url))));
  if (!opensTitle) await rest;
  await instantiate(program, imports);
  await downloaded(Promise.resolve(titleLevels).then(addLevels));
  wasm_exports.main();
  page.takeOver();
  shareInput();
  typing.listen();
  await downloaded(rest.then(addLevels));
  page.element("arriving").remove();
  page.keepForOffline();
}

main().catch((error) => page.fail(`Hull Down could not start (${page.reason(error)}).`));
