// Gathers a designer's files for the game: dropped, picked, or fetched for `?level=`.

import { element, reason } from "./page.js";

/** The game refuses a file of over 64 MiB by name, so there is no use in reading more. */
const MOST_READ = 64 * 2 ** 20 + 1;
/** In a folder, what is none of these is passed over. */
const USED_BY_MAPS = /\.(tm[xj]|ts[xj]|t[xj]|json|xml|png|jpe?g|gif|bmp|webp|tiled-project)$/i;

/** @typedef {[name: string, content: Blob]} Named */

/**
 * @typedef {object} Delivery
 * @property {string[]} names
 * @property {string} [fetched_for] The map that these belong to, unless they were dropped.
 * @property {string} [replay]
 * @property {number} [mission]
 * @property {string} [trouble]
 */

/** @type {Delivery[]} */
const deliveries = [];
/** The bytes of every delivery's names and then its replay, in order. @type {Uint8Array[]} */
const contents = [];

export const nextDelivery = () => deliveries.length > 0 ? JSON.stringify(deliveries.shift()) : null;
export const nextFile = () => contents.shift();

/**
 * @param {Promise<Named[]>} gathering
 * @param {{ fetched_for?: string, replay?: string }} about
 */
async function deliver(gathering, about = {}) {
  try {
    const all = await gathering;
    const replay = all.find(([name]) => name === about.replay || name.endsWith(".replay"));
    const files = all.filter((file) => file !== replay);
    contents.push(...await Promise.all([...files, ...(replay ? [replay] : [])].map(read)));
    deliveries.push({ ...about, names: files.map(([name]) => name), replay: replay?.[0] });
  } catch (error) {
    deliveries.push({ names: [], trouble: reason(error) });
  }
}

/** @param {Named} file */
async function read([name, content]) {
  const bytes = await content.slice(0, MOST_READ).arrayBuffer().catch((error) => {
    throw new Error(`${name} cannot be read (${reason(error)}).`);
  });
  return new Uint8Array(bytes);
}

/**
 * Gives nothing for a file that is not there: the game has the stock ones, and names any other.
 * @param {string} path
 * @returns {Promise<Named[]>}
 */
async function fetchFile(path) {
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), location.href);
  if (url.origin !== location.origin) throw new Error(`${path} is not on this site.`);
  try {
    const response = await fetch(url, { cache: "no-cache" });
    if ([403, 404, 410].includes(response.status)) return [];
    if (!response.ok) throw new Error(`the server said ${response.status}`);
    return [[path, await response.blob()]];
  } catch (error) {
    throw new Error(`${path} could not be downloaded (${reason(error)}).`, { cause: error });
  }
}

/**
 * @param {string | undefined} map
 * @param {string[]} paths
 * @param {string} [replay]
 */
export function fetchFiles(map, paths, replay) {
  const all = Promise.all([...paths, ...(replay ? [replay] : [])].map(fetchFile)).then((found) => found.flat());
  const checked = all.then((files) => {
    if (replay && !files.some(([name]) => name === replay)) throw new Error(`${replay} is not on this site.`);
    return files;
  });
  deliver(checked, { fetched_for: map, replay });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return found.flat();
    const wanted = batch.filter(({ name, isFile }) => (isFile ? USED_BY_MAPS.test(name) : !name.startsWith(".")));
    found.push(...await Promise.all(wanted.map(walk)));
  }
}

/** @param {DragEvent} event */
function drop(event) {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const items = [...event.dataTransfer?.items ?? []].filter(({ kind }) => kind === "file");
  const gathering = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), /** @type {File} */ (item.getAsFile())];
    return entry?.isDirectory ? walk(entry) : /** @type {Named[]} */ ([[file.name, file]]);
  });
  deliver(Promise.all(gathering).then((found) => found.flat()));
  canvas.focus();
}

/** @param {string} id */
function listenToPicker(id) {
  const input = /** @type {HTMLInputElement} */ (element(id));
  element(`pick-${id}`).onclick = () => input.click();
  input.onchange = () => {
    const picked = [...input.files ?? []].filter((file) => !file.webkitRelativePath || USED_BY_MAPS.test(file.name));
    deliver(Promise.resolve(picked.map((file) => [file.webkitRelativePath || file.name, file])));
    // So that picking the same files again, once they are edited, counts as a change.
    input.value = "";
    canvas.focus();
  };
}

/** @param {number | undefined} mission One of the campaign's, to open instead of what the address names. */
export function listen(mission) {
  window.ondrop = drop;
  window.ondragenter = () => document.body.classList.add("dragging");
  window.ondragleave = (event) => document.body.classList.toggle("dragging", event.relatedTarget !== null);
  ["files", "folder"].forEach(listenToPicker);

  const query = new URLSearchParams(location.search);
  const asPath = (/** @type {string} */ url) => url.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent);
  const [level, replay] = ["level", "replay"].map((name) => asPath(query.get(name) ?? "") || undefined);
  if (mission !== undefined) deliveries.push({ names: [], mission });
  else if (level || replay) fetchFiles(level, level ? [level] : [], replay);
}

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
