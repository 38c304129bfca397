// The view that audits a file.

import { fill, html } from "../lib/dom.js";
import { card, field } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { AUDIT, go, positionLink } from "../ui/links.js";
import { isHash } from "./entries.js";
import { MAX_MIB } from "./limits.js";
import { fileVerdict } from "./verdict.js";

/** Audits any file that is dropped anywhere on the page. */
export function acceptDroppedLogs() {
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    highlight(false);
    const head = document.querySelector("#kept-hash")?.value;
    go(AUDIT, { dropped: [...event.dataTransfer.files], head });
  });
}

export function showAudit(main, { dropped = [], head, signal }) {
  const results = html("div", { class: "stack" });
  const picker = html("input", { type: "file", multiple: true, class: "visually-hidden" });
  const hash = html("input", { id: "kept-hash", type: "text", value: head, spellcheck: "false" });
  let files = dropped;

  function audit() {
    const kept = hash.value.trim().replaceAll('"', "").toLowerCase();
    if (kept && !isHash(kept)) {
      fill(results, html("p", { class: "fault", role: "alert" }, "A hash is 64 hex digits."));
    } else {
      fill(results, files.map((file) => result(file, kept, signal)));
    }
  }

  picker.addEventListener("change", () => {
    files = [...picker.files];
    // Resets the input, so that choosing the same file again after an edit fires `change`.
    picker.value = "";
    audit();
  });
  hash.addEventListener("change", audit);
  document.title = "Audit a log · Doubloon";
  const kept = field("A hash that you kept from the match, if any", hash);
  const content = [introduction(), dropZone(picker), kept, results];
  fill(main, html("div", { class: "narrow stack" }, content));
  audit();
}

function introduction() {
  return [
    html("h1", {}, "Audit a log"),
    html(
      "p",
      {},
      "Your browser checks that no entry was changed, and that every die came from the secret ",
      "that was promised before it. Then it sends the file to this server, which checks the ",
      "moves against the rules and keeps nothing.",
    ),
  ];
}

function dropZone(picker) {
  return html(
    "label",
    { class: "drop-zone" },
    icon("scroll"),
    html("strong", {}, "Drop a log here, or choose a file"),
    html(
      "small",
      {},
      `NDJSON or a JSON array, gzipped or not, up to ${MAX_MIB}\u00a0MiB uncompressed`,
    ),
    picker,
  );
}

function result(file, head, signal) {
  const { element, report } = fileVerdict(file, head, signal);
  const section = card(file.name, element);
  report.then((own) => {
    if (!own?.match) return;
    const link = html("a", { href: positionLink(own.match, 0) }, "Replay it");
    section.append(html("p", {}, link, ", if it was played on this server."));
  });
  return section;
}
