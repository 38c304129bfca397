// Messages that float above any view.

import { connection } from "../api/request.js";
import { fill, html } from "../lib/dom.js";

const SHOWN_MS = 3000;
const ERROR_SHOWN_MS = 10_000;

const connectionNotice = html("p", { class: "notice connection", role: "alert" });
const message = html("p", { class: "notice", role: "status" });
let timer;

export const notices = html("div", { class: "notices" }, connectionNotice, message);

export function notify(text, ms = SHOWN_MS) {
  fill(message, text);
  clearTimeout(timer);
  timer = setTimeout(() => fill(message), ms);
}

export function notifyError(text) {
  notify(text, ERROR_SHOWN_MS);
}

connection.addEventListener("lost", () => fill(connectionNotice, "Cut off from the server. Reconnecting…"));
connection.addEventListener("back", () => fill(connectionNotice));
