// "Your levels", and the ghosts. They are kept in IndexedDB, since they could fill the storage that the save needs.

const STORES = ["cards", "zips", "ghosts"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) => new Promise((done, fail) => {
  request.onsuccess = () => done(request.result);
  request.onerror = () => fail(request.error);
});

/**
 * Does all of `work` or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(cards: IDBObjectStore, zips: IDBObjectStore, ghosts: IDBObjectStore) => T} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open("hulldown.levels", 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(STORES, mode);
  const requests = work(transaction.objectStore("cards"), transaction.objectStore("zips"), transaction.objectStore("ghosts"));
  database.close();
  await new Promise((done, fail) => Object.assign(transaction, { oncomplete: done, onabort: () => fail(transaction.error) }));
  return requests;
}

/** As JSON, the latest first. @returns {Promise<string[]>} */
export async function cards() {
  const { result } = await transact("readonly", (cards) => cards.getAll());
  return result.sort((a, b) => b.time - a.time).map(({ card }) => card);
}

/**
 * @param {string} card
 * @param {Uint8Array} zip
 */
export function keep(card, zip) {
  const { id } = JSON.parse(card);
  return transact("readwrite", (cards, zips) => [cards.put({ card, time: Date.now() }, id), zips.put(zip, id)]);
}

/** @param {string} id */
export function remove(id) {
  return transact("readwrite", (cards, zips) => [cards.delete(id), zips.delete(id)]);
}

/**
 * @param {string} id
 * @returns {Promise<[card: string, zip: Blob]>}
 */
export async function take(id) {
  const [card, zip] = await transact("readonly", (cards, zips) => [cards.get(id), zips.get(id)]);
  if (!card.result || !zip.result) throw new Error("That pack is no longer stored. Open its file again.");
  return [card.result.card, new Blob([zip.result])];
}

/** Empty if there is none. @param {string} key */
export async function ghost(key) {
  const { result } = await transact("readonly", (_cards, _zips, ghosts) => ghosts.get(key));
  return new Blob(result ? [result] : []);
}

/**
 * @param {string} key
 * @param {Uint8Array} run
 */
export function keepGhost(key, run) {
  return transact("readwrite", (_cards, _zips, ghosts) => ghosts.put(run, key));
}
