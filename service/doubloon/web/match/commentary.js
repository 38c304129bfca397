import { seatMark } from "../boards/kit.js";
import { fill, html } from "../lib/dom.js";
import { card } from "../ui/controls.js";
import { withNamesIsolated } from "../ui/names.js";

export const LINES_SHOWN = 100;

/** The server's sentences up to an entry, newest first. `latest` is the one that is read aloud. */
export function commentary(log) {
  const list = html("ol", { class: "commentary", tabindex: 0, "aria-label": "Commentary" });
  const latest = html("p", { class: "latest", "aria-live": "polite" });
  let shown = null;
  let seats = [];

  const sentence = (seq) => withNamesIsolated(log.texts[seq], seats);

  function line(seq) {
    const { seat } = log.entries[seq];
    const mark = seat === null ? html("span") : seatMark(seat, { size: 18 });
    return html("li", {}, mark, html("span", {}, sentence(seq)));
  }

  function show(match) {
    const { seq } = match;
    if (seq === shown) return;
    seats = match.seats;
    const goesOn = shown !== null && shown < seq && seq - shown < LINES_SHOWN;
    const count = goesOn ? seq - shown : LINES_SHOWN;
    const told = Array.from({ length: count }, (_, back) => seq - back).filter((n) => log.texts[n]);
    if (goesOn) list.prepend(...told.map(line));
    else fill(list, told.map(line));
    while (list.children.length > LINES_SHOWN) list.lastChild.remove();
    if (told.length) fill(latest, sentence(told[0]));
    shown = seq;
  }

  return { element: card("Commentary", list), latest, show };
}
