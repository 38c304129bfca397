// Asks for the key that a server with an access key requires to start a match.

import { html } from "../lib/dom.js";
import { field, form, submitButton } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";

const WRONG = "That is not this server's access key.";

/** Whether an error from creating a match asks for the key, its only possible credential. */
export const needsAccessKey = (error) => error.status === 401 || error.status === 403;

/** Opens a dialog that asks for the key, and calls `start` with each key that is typed. */
export function askForAccessKey(start) {
  const input = html("input", { type: "password", required: true, autofocus: true });
  const about = html(
    "p",
    {},
    "Starting a match here takes the server's access key. Ask whoever runs it. ",
    "This browser then remembers the key.",
  );

  async function submit() {
    const key = input.value.trim();
    // An HTTP header cannot carry other characters.
    if (!/^[!-~]{1,256}$/.test(key)) throw new Error(WRONG);
    await start(key).catch((error) => {
      throw needsAccessKey(error) ? new Error(WRONG) : error;
    });
  }

  closeDialog();
  const content = [about, field("Access key", input)];
  openDialog("This server needs a key", form(content, submitButton("Start the match"), submit));
}
