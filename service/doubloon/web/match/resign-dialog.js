import { html } from "../lib/dom.js";
import { button, field, form, select, submitButton } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { seatNames } from "../ui/names.js";

/** Asks for confirmation, and then calls `resign` with the chosen one of the `own` seats. */
export function confirmResignation(match, own, resign) {
  const names = seatNames(match);
  const seat = select(own.map((number) => [number, names[number]]), match.turn);
  const content = [html("p", {}, consequence(match)), own.length > 1 && field("Who resigns", seat)];
  const actions = [button("Keep playing", closeDialog), submitButton("Resign")];
  const submit = async () => {
    await resign(Number(seat.value));
    closeDialog();
  };
  openDialog("Resign?", form(content, actions, submit));
}

function consequence({ status, seats }) {
  if (status === "waiting") return "The match has not begun, so this calls it off.";
  const others = seats.filter(({ resigned }) => !resigned).length - 1;
  return `You rank last, and ${others > 1 ? "an AI takes over your seat" : "the match ends"}.`;
}
