// The save, in the browser's storage. Each of these throws if that is turned off or full.

const KEY = "hulldown.save";

export function readSave() {
  return localStorage.getItem(KEY);
}

/** @param {string} save */
export function writeSave(save) {
  localStorage.setItem(KEY, save);
}

/** Moves the save to an unused key, and returns that. */
export function setSaveAside() {
  let number = 1;
  while (localStorage.getItem(`${KEY}.kept-${number}`) !== null) number++;
  const key = `${KEY}.kept-${number}`;
  localStorage.setItem(key, readSave() ?? "");
  localStorage.removeItem(KEY);
  return key;
}
