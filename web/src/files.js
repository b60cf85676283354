// Brings the game a designer's levels: dropped, picked, named in the address, or kept from before.
// What becomes of them is decided in `src/level/share/workbench.rs`.

import * as fetching from "./fetching.js";
import { element, reason } from "./page.js";
import * as shelf from "./shelf.js";

/** The game names what is over its limits, so there is no use in reading more than a byte past them. */
const [MOST_OF_A_FILE, MOST_IN_ALL, MOST_FILES] = [64 * 2 ** 20, 256 * 2 ** 20, 10_000];
/** In a folder, what is none of these is passed over. */
const USED_BY_MAPS = /\.(tm[xj]|ts[xj]|t[xj]|json|xml|png|jpe?g|gif|bmp|webp|tiled-project)$/i;
const LINK = "#level=";
const RUN = "#run=";

/** @typedef {[name: string, content: Blob]} Named */

/**
 * As `Parcel` in `src/app/platform/web/inbox.rs`. One without a kind only brings the list of packs.
 * @typedef {object} Post
 * @property {"files" | "fetched" | "link" | "run" | "address" | "kept" | "ghost" | "resume" | "trouble" | "notice"} [kind]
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
  const mostOf = (/** @type {string} */ name) => (files.length === 1 || /\.zip$/i.test(name) ? MOST_IN_ALL : MOST_OF_A_FILE);
  const cut = files.map(([name, content]) => /** @type {Named} */ ([name, content.slice(0, mostOf(name) + 1)]));
  if (cut.reduce((sum, [, { size }]) => sum + size, 0) > 2 * MOST_IN_ALL) throw tooMuch();
  const contents = await Promise.all(cut.map(read));
  // Another tab may have changed the list.
  const cards = await shelf.cards().catch(() => []);
  return [JSON.stringify({ ...post, names: files.map(([name]) => name), cards }), ...contents];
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
  if (items.length > 0) send(Promise.all(gathering).then(() => ({ kind: "files", files })));
  else if (text.includes(LINK)) send({ kind: "link", text });
  else if (text.includes(RUN)) send({ kind: "run", text });
  element("glcanvas").focus();
}

/** @param {string} id */
function listenToPicker(id) {
  const input = /** @type {HTMLInputElement} */ (element(id));
  element(`pick-${id}`).onclick = () => input.click();
  input.onchange = () => {
    const picked = [...input.files ?? []].filter((file) => !file.webkitRelativePath || USED_BY_MAPS.test(file.name));
    send({ kind: "files", files: picked.map((file) => [file.webkitRelativePath || file.name, file]) });
    // So that picking the same files again, once they are edited, counts as a change.
    input.value = "";
    element("glcanvas").focus();
  };
}

/** Returns whether the address has one. */
function openLink() {
  const kind = location.hash.startsWith(LINK) ? "link" : location.hash.startsWith(RUN) ? "run" : undefined;
  if (kind) send({ kind, text: location.hash });
  return kind !== undefined;
}

/** @returns {Promise<Post>} */
async function readAddress() {
  const query = new URLSearchParams(location.search);
  const [text, replay] = ["level", "replay"].map((name) => query.get(name)).map((url) => (url ? fetching.pathOf(url) : undefined));
  return text || replay ? { kind: "address", text, replay } : {};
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
  addEventListener("focus", () => send({}));
  ["files", "folder"].forEach(listenToPicker);
  if (mission !== undefined) send({ kind: "resume", text: String(mission) });
  else if (!openLink()) send(readAddress());
}

/** Where the clipboard is denied, as it is to a frame or a page without HTTPS, the link is shown instead. @param {string} hash */
async function copyLink(hash) {
  const link = location.origin + location.pathname + hash;
  try {
    await navigator.clipboard.writeText(link);
    const what = hash.startsWith(RUN) ? `${link}. It gives a friend the same stages` : `a link of ${link.length} characters. It holds the whole level`;
    send({ kind: "notice", text: `Copied ${what}.` });
  } catch {
    const [dialog, field] = [/** @type {HTMLDialogElement} */ (element("link")), /** @type {HTMLTextAreaElement} */ (element("link-text"))];
    field.value = link;
    dialog.onclose = () => element("glcanvas").focus();
    dialog.showModal();
    field.select();
  }
}

const text = (/** @type {Uint8Array} */ bytes) => new TextDecoder().decode(bytes);

/** @type {(data: Uint8Array) => [string, Uint8Array]} */
function lineAndRest(data) {
  const end = data.indexOf("\n".charCodeAt(0));
  return [text(data.subarray(0, end)), data.slice(end + 1)];
}

/**
 * Sends the list of packs once it has changed.
 * @param {Promise<unknown>} change
 * @param {string} failure
 */
function afterChange(change, failure) {
  send(change.then(() => ({}), () => ({ kind: "notice", text: `${failure}: the browser's storage is full or turned off.` })));
}

/** @type {Record<string, (data: Uint8Array<ArrayBuffer>) => Uint8Array | string | undefined | void>} */
export const services = {
  nextParcel: () => parcels.shift(),
  fetchFiles: (paths) => void fetching.fetchAll(JSON.parse(text(paths))).then(
    (files) => files && send({ kind: "fetched", files }),
    (error) => send({ kind: "trouble", text: reason(error) }),
  ),
  cancelFetch: fetching.cancel,
  bytesFetched: () => String(fetching.bytesFetched()),
  keepPack: (data) => afterChange(shelf.keep(...lineAndRest(data)), "This could not be kept under Your levels"),
  keepGhost(data) {
    const [key, run] = lineAndRest(data);
    // Where this fails, the run is still raced until the page is closed.
    shelf.keepGhost(JSON.parse(key), run).catch(() => {});
  },
  fetchGhost: (key) => send(shelf.ghost(text(key)).then((run) => ({ kind: "ghost", text: text(key), files: [["", run]] }), () => ({}))),
  removePack: (id) => afterChange(shelf.remove(text(id)), "It could not be removed"),
  openPack: (id) => send(shelf.take(text(id)).then(([card, zip]) => ({ kind: "kept", text: card, files: [["", zip]] }))),
  copyLink: (hash) => void copyLink(text(hash)),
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
