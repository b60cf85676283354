// "Your levels" and the ghosts, for `src/app/platform/web/store.rs`. They are kept in IndexedDB, since
// they could fill the storage that the save needs.

import { askToPersist } from "./storage.js";

const TABLES = ["cards", "zips", "ghosts"];

/** @typedef {[table: string, key: string]} Row */
/** @typedef {{ list?: string, read?: Row[], put?: Row[], remove?: Row[] }} Job */

/** What the next job puts, row by row. @type {Uint8Array[]} */
const contents = [];
/** For each job, the rows that it found as JSON and then their bytes, or "failed". @type {(string | Uint8Array)[]} */
const answers = [];
/** Jobs run one after another. */
let queue = Promise.resolve();

/** @returns {Promise<IDBDatabase>} */
function open() {
  const opening = indexedDB.open("hulldown.levels", 1);
  opening.onupgradeneeded = () => TABLES.forEach((name) => opening.result.createObjectStore(name));
  return new Promise((done, fail) => Object.assign(opening, { onsuccess: () => done(opening.result), onerror: () => fail(opening.error) }));
}

/** A card is stored as text with a time, and all else as bytes. @type {(table: string, bytes: Uint8Array) => unknown} */
const toValue = (table, bytes) => (table === "cards" ? { card: new TextDecoder().decode(bytes), time: Date.now() } : bytes);

/** @type {(value: any) => Uint8Array} */
const toBytes = (value) => (value instanceof Uint8Array ? value : new TextEncoder().encode(value?.card ?? JSON.stringify(value)));

/**
 * Does all of the job or none of it.
 * @param {Job} job
 * @param {Uint8Array[]} bytes
 */
async function run({ list, read = [], put = [], remove = [] }, bytes) {
  const database = await open();
  const transaction = database.transaction(TABLES, put.length + remove.length > 0 ? "readwrite" : "readonly");
  database.close();
  /** @type {[Row, Uint8Array][]} */
  const found = [];
  /** @param {Row} row */
  const get = ([table, key]) => {
    const request = transaction.objectStore(table).get(key);
    request.onsuccess = () => request.result !== undefined && found.push([[table, String(key)], toBytes(request.result)]);
  };
  try {
    if (list) {
      const keys = transaction.objectStore(list).getAllKeys();
      keys.onsuccess = () => keys.result.forEach((key) => get([list, String(key)]));
    }
    read.forEach(get);
    put.forEach(([table, key], index) => transaction.objectStore(table).put(toValue(table, bytes[index]), key));
    remove.forEach(([table, key]) => transaction.objectStore(table).delete(key));
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: () => fail(transaction.error) }));
  if (put.length > 0) askToPersist();
  return [JSON.stringify(found.map(([row]) => row)), ...found.map(([, bytes]) => bytes)];
}

/** @type {Record<string, (data: Uint8Array) => Uint8Array | string | undefined | void>} */
export const services = {
  addToJob: (bytes) => void contents.push(bytes),
  startJob(json) {
    const [job, bytes] = [JSON.parse(new TextDecoder().decode(json)), contents.splice(0)];
    queue = queue.then(async () => void answers.push(...await run(job, bytes).catch(() => ["failed"])));
  },
  nextAnswer: () => answers.shift(),
};
