// Brings the game levels and exported progress: dropped, picked or named in the address.
// What becomes of them is decided in `src/share/workbench.rs`.

import * as fetching from "./fetching.js";
import { ROOM, element, hasUnkeptWork, offerToCopy, reason } from "./page.js";

/** The game names what is over its limits, so there is no use in reading more than a byte past them. */
const [MOST_OF_A_FILE, MOST_IN_ALL, MOST_OF_A_BACKUP] = [64, 256, 512].map((mebibytes) => mebibytes * 2 ** 20);
const MOST_FILES = 10_000;
/** In a folder, what is none of these is passed over. */
const USED_BY_MAPS = /\.(tm[xj]|ts[xj]|t[xj]|json|xml|png|jpe?g|gif|bmp|webp|tiled-project)$/i;
const LINK = "#level=";
const RUN = "#run=";
/** Followed by an entry of "Your levels". */
const ENTRY = "#yours=";
/** Followed by the entry and the mission that are in the editor. */
const EDIT = "#edit=";
const BACKUP = /\.hulldown$/i;

/** @typedef {[name: string, content: Blob]} Named */

/**
 * As `Parcel` in `src/app/platform/web/inbox.rs`.
 * @typedef {object} Post
 * @property {"files" | "fetched" | "link" | "run" | "room" | "address" | "entry" | "edit" | "backup" | "resume" | "copied" | "trouble" | "notice"} kind
 * @property {string} [text]
 * @property {string} [replay]
 * @property {Named[]} [files]
 */

/** Each post as JSON, followed by the bytes of its files. @type {(string | Uint8Array)[]} */
const parcels = [];
/** Posts arrive in the order in which they were sent, however long each takes to read. */
let queue = Promise.resolve();

/** @param {Post | Promise<Post>} coming */
function send(coming) {
  const packed = Promise.resolve(coming).then(pack).catch((error) => pack({ kind: "trouble", text: reason(error) }));
  queue = queue.then(async () => void parcels.push(...await packed));
}

/** @param {Post} post */
async function pack({ files = [], ...post }) {
  /** @param {string} name */
  const mostOf = (name) => {
    if (post.kind === "backup") return MOST_OF_A_BACKUP;
    return files.length === 1 || /\.zip$/i.test(name) ? MOST_IN_ALL : MOST_OF_A_FILE;
  };
  const cut = files.map(([name, content]) => /** @type {Named} */ ([name, content.slice(0, mostOf(name) + 1)]));
  if (cut.reduce((sum, [, { size }]) => sum + size, 0) > MOST_OF_A_BACKUP + 1) throw tooMuch();
  const contents = await Promise.all(cut.map(read));
  return [JSON.stringify({ ...post, names: files.map(([name]) => name) }), ...contents];
}

function tooMuch() {
  return new Error(`Those pass the limit of ${MOST_FILES} files or ${MOST_IN_ALL >> 20} MiB. Use only the levels' own folder.`);
}

/** @param {Named} file */
async function read([name, content]) {
  const bytes = await content.arrayBuffer().catch((error) => {
    throw new Error(`${name} cannot be read (${reason(error)}).`);
  });
  return new Uint8Array(bytes);
}

/**
 * @param {FileSystemEntry} entry
 * @param {Named[]} found
 */
async function walk(entry, found) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    if (found.push([entry.fullPath.slice(1), file]) > MOST_FILES) throw tooMuch();
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return;
    const wanted = batch.filter(({ name, isFile }) => (isFile ? USED_BY_MAPS.test(name) : !name.startsWith(".")));
    await Promise.all(wanted.map((entry) => walk(entry, found)));
  }
}

/** @type {(files: Named[]) => Post} */
const postOf = (files) => ({ kind: files.length === 1 && BACKUP.test(files[0][0]) ? "backup" : "files", files });

/** @param {DragEvent} event */
function drop(event) {
  event.preventDefault();
  // gl.js has a handler of its own.
  event.stopImmediatePropagation();
  document.body.classList.remove("dragging");
  const items = [...event.dataTransfer?.items ?? []].filter(({ kind }) => kind === "file");
  const text = event.dataTransfer?.getData("text/plain") ?? "";
  /** @type {Named[]} */
  const files = [];
  const gathering = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
    return entry?.isDirectory ? walk(entry, files) : files.push([file.name, file]);
  });
  if (items.length > 0) send(Promise.all(gathering).then(() => postOf(files)));
  else if (text.includes(LINK)) send({ kind: "link", text });
  else if (text.includes(RUN)) send({ kind: "run", text });
  element("glcanvas").focus();
}

/** @param {string} id */
function listenToPicker(id) {
  const input = /** @type {HTMLInputElement} */ (element(id));
  input.onchange = () => {
    const picked = [...input.files ?? []].filter((file) => !file.webkitRelativePath || USED_BY_MAPS.test(file.name));
    send(postOf(picked.map((file) => [file.webkitRelativePath || file.name, file])));
    // So that picking the same files again, once they are edited, counts as a change.
    input.value = "";
    element("glcanvas").focus();
  };
}

/** It is made once and kept, since a browser may drop an input that nothing refers to while its chooser is open. */
const backupInput = Object.assign(document.createElement("input"), { type: "file" });
backupInput.onchange = () => {
  for (const file of backupInput.files ?? []) send({ kind: "backup", files: [[file.name, file]] });
  backupInput.value = "";
  element("glcanvas").focus();
};

/** What waits for a click or a tap. @type {(() => void) | undefined} */
let deferred;

/**
 * A gamepad's button is no gesture to the browser, and some browsers want the gesture's own handler.
 * @param {string} purpose
 * @param {() => unknown} now It throws if the browser refuses.
 * @param {() => void} atGesture
 */
function withGesture(purpose, now, atGesture) {
  if (deferred) removeEventListener("pointerup", deferred);
  try {
    now();
  } catch {
    send({ kind: "notice", text: `Click or tap anywhere to ${purpose}.` });
    addEventListener("pointerup", (deferred = atGesture), { once: true });
  }
}

/** @param {HTMLElement} input */
function choose(input) {
  const chooser = /** @type {HTMLInputElement} */ (input);
  withGesture("choose the file, or drop it on the page", () => chooser.showPicker(), () => chooser.click());
}

function showLicences() {
  const show = () => window.open("licences.txt");
  withGesture("read the licences", () => /** @type {Window} */ (show()).focus(), show);
}

/** In the order of `Dialog`, in `src/app/platform`. */
const DIALOGS = [() => choose(element("files")), () => choose(element("folder")), showLicences];

/** Returns whether the address has a link after its `#`. */
function openLink() {
  const { hash } = location;
  // On its way, a link may have been cut before its "=", or had that escaped.
  const [start] = hash.split(/[=%.]/);
  const isLike = (/** @type {string} */ mark) => start.length > 1 && mark.startsWith(start);
  if (isLike(LINK)) send({ kind: "link", text: hash });
  else if (isLike(RUN)) send({ kind: "run", text: hash });
  else if (hash.startsWith(ROOM)) send({ kind: "room", text: location.origin + location.pathname + hash });
  else if (hash.startsWith(ENTRY)) send({ kind: "entry", text: hash.slice(ENTRY.length) });
  else if (hash.startsWith(EDIT)) send({ kind: "edit", text: hash.slice(EDIT.length) });
  else return false;
  return true;
}

function openQuery() {
  const query = new URLSearchParams(location.search);
  const urls = ["level", "replay"].map((name) => query.get(name));
  if (!urls.some(Boolean)) return;
  send(Promise.resolve().then(() => {
    const [text, replay] = urls.map((url) => (url ? fetching.pathOf(url) : undefined));
    return { kind: "address", text, replay };
  }));
}

/** Back still leads to the address before. @param {string} entry */
function readdress(entry) {
  if (location.hash !== ENTRY + entry) history.pushState(null, "", location.pathname + ENTRY + entry);
}

/** @param {string} level Empty once the editor is closed. */
function nameEdited(level) {
  if (level || location.hash.startsWith(EDIT)) history.replaceState(null, "", location.pathname + (level && EDIT + level));
}

/** A link from the desktop game may have no address to open. @param {ClipboardEvent} event */
function paste(event) {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (event.target instanceof HTMLTextAreaElement || location.hash.startsWith(EDIT) || document.body.dataset.screen === "editor") return;
  if (text.includes(LINK)) send({ kind: "link", text });
}

/**
 * Call before the game has loaded: what comes meanwhile waits for it.
 * @param {number | undefined} mission One of the campaign's, to open instead of what the address names.
 */
export function listen(mission) {
  addEventListener("drop", drop, true);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("dragenter", () => document.body.classList.add("dragging"));
  addEventListener("dragleave", (event) => document.body.classList.toggle("dragging", event.relatedTarget !== null));
  addEventListener("hashchange", openLink);
  addEventListener("paste", paste, true);
  addEventListener("beforeunload", (event) => location.hash.startsWith(EDIT) && hasUnkeptWork() && event.preventDefault());
  ["files", "folder"].forEach(listenToPicker);
  if (mission !== undefined) send({ kind: "resume", text: String(mission) });
  else if (!openLink()) openQuery();
}

/** Where the clipboard is denied, as in Safari, a frame or a page without HTTPS, the text is shown instead. @param {string} copied */
async function copy(copied) {
  try {
    await navigator.clipboard.writeText(copied);
    send({ kind: "copied" });
  } catch {
    offerToCopy(copied);
  }
}

const text = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);

/** @type {Record<string, (data: Uint8Array<ArrayBuffer>) => Uint8Array | string | undefined | void>} */
export const services = {
  nextParcel: () => parcels.shift(),
  fetchFiles: (paths) => void fetching.fetchAll(JSON.parse(text(paths))).then(
    (files) => files && send({ kind: "fetched", files }),
    (error) => send({ kind: "trouble", text: reason(error) }),
  ),
  cancelFetch: fetching.cancel,
  bytesFetched: () => String(fetching.bytesFetched()),
  chooseBackup: () => choose(backupInput),
  showDialog: ([dialog]) => DIALOGS[dialog](),
  nameEdited: (level) => nameEdited(text(level)),
  readdress: (entry) => readdress(text(entry)),
  copy: (bytes) => void copy(text(bytes)),
  pageAddress: () => location.origin + location.pathname,
};

/**
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offer(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
