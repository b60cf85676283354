// The save, in the browser's local storage. Reading and writing throw if that is turned off or full.

const KEY = "hulldown.save";

let hasAsked = false;

/** Otherwise a browser may clear the storage of a site that has not been visited for a while. */
export function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  // A page without HTTPS has no such call, and a browser may refuse. Export is the way round both.
  navigator.storage?.persist?.().catch(() => {});
}

export function readSave() {
  return localStorage.getItem(KEY);
}

/** @param {string} save */
export function writeSave(save) {
  localStorage.setItem(KEY, save);
  askToPersist();
}

/** Stores a copy under the first key that is free or has it already, and returns that key. @param {string} save */
export function keepSaveAside(save) {
  let number = 1;
  while (![null, save].includes(localStorage.getItem(`${KEY}.kept-${number}`))) number++;
  const key = `${KEY}.kept-${number}`;
  localStorage.setItem(key, save);
  return key;
}
