// Starts the game, and answers what `src/app/platform/web` asks of the page.

import { addClip, playClip, soundClock } from "./audio.js";
import * as files from "./files.js";
import { readGamepads } from "./gamepads.js";
import { newKeyLabels, shareInput } from "./input.js";
import { download, makeContext, start } from "./loader.js";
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
  isFullscreen: () => yesIf(page.isFullscreen()),
  isFramed: () => yesIf(window.top !== window),
  newKeyLabels,
  typing: (data) => typing.exchange(JSON.parse(text(data))),
  status: (data) => page.showStatus(JSON.parse(text(data))),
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

async function main() {
  if (document.body.dataset.screen === "failed") return;
  if (!makeContext()) {
    return page.fail(
      "Hull Down needs WebGL 2, and this browser has it turned off or lacks it. " +
        "Turn on hardware acceleration in its settings, or try another browser.",
    );
  }
  files.listen(page.takeResumedMission());
  let program;
  try {
    program = await download("hulldown.wasm", page.showProgress);
  } catch (error) {
    return page.fail(`The game could not be downloaded (${page.reason(error)}). Check the connection.`);
  }
  await start(program, imports);
  page.takeOver();
  shareInput();
  typing.listen();
}

main().catch((error) => page.fail(`Hull Down could not start (${page.reason(error)}).`));
