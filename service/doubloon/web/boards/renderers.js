// Finds a game's renderer by the game's id.

import { html } from "../lib/dom.js";
import { ROOT } from "../lib/root.js";
import * as plain from "./plain.js";

const loaded = new Map();
let available;

/** The game's own renderer, or the plain one if it has none or it cannot be loaded. */
export function getRenderer(id) {
  if (!loaded.has(id)) {
    const renderer = load(id).catch((error) => {
      reportError(error);
      loaded.delete(id);
      available = undefined;
      return plain;
    });
    loaded.set(id, renderer);
  }
  return loaded.get(id);
}

async function load(id) {
  available ??= fetch(`${ROOT}web/boards.json`).then((reply) => reply.json());
  if (!(await available).includes(id)) return plain;
  const [renderer] = await Promise.all([import(`./${id}/index.js`), loadStyles(id)]);
  return renderer;
}

function loadStyles(id) {
  const href = `${ROOT}web/boards/${id}/board.css`;
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${href} did not load`));
    document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
