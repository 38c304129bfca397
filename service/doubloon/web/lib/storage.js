// JSON values in local storage. If that is disabled or full, a value lasts until the page closes.

import { ROOT } from "./root.js";

// Servers under different paths of one host share its storage.
const PREFIX = `doubloon${ROOT.pathname.slice(0, -1)}:`;
const unsaved = new Map();

export function getStored(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function setStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
