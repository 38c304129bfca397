"""The page as a person uses it."""

import json
import os
import random
import shutil
from functools import cache

from playwright.sync_api import expect

from tests.support import ROOT
from tests.support.client import Table, ok
from tests.support.waiting import PATIENCE_SECONDS

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
HOSTILE_NAME = "<img src=x onerror=alert(1)>"
# This machine, under a name that Chromium trusts no more than an address on a home network.
LAN_HOST = "doubloon.test"
MOST_STEPS = 12
# The board's moves, or else its steps, each with its centre if a click there would hit it.
TARGETS = """() => {
  const kind = document.querySelector(".board [data-move]") ? "move" : "step";
  const selector = `.board [data-${kind}]`;
  return [selector, [...document.querySelectorAll(selector)].map((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    return [target.dataset.move, target.contains(document.elementFromPoint(...centre)) && centre];
  })];
}"""
# Told by the page, where Playwright's own waits poll ever more slowly.
ATTRIBUTE = """([name, values, ms]) => new Promise((resolve, reject) => {
  const timer = setTimeout(() => reject(new Error(`${name} never became ${values}`)), ms);
  const observer = new MutationObserver(look);
  function look() {
    const value = document.querySelector("main")?.getAttribute(name);
    if (!value || (values && !values.includes(value))) return;
    observer.disconnect();
    clearTimeout(timer);
    // In a task of its own. Amid the page's drawing, V8 may collect the promise before it is read.
    setTimeout(resolve, 0, value);
  }
  observer.observe(document, { subtree: true, attributeFilter: [name] });
  look();
})"""

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def launch(playwright):
    # The shell is Chromium without its windows, and opens a page in a third of the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("DOUBLOON_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set DOUBLOON_CHROMIUM to its path."
    rules = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=path, args=[rules, "--no-proxy-server", "--disable-gpu"]
    )


@cache
def _axe():
    return (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def control(board, move):
    """What sends this move."""
    return board.locator(f"[data-move='{json.dumps(move, separators=(',', ':'))}']")


class Screen:
    """A browser with storage of its own. `errors` has all that went wrong in its console."""

    def __init__(self, browser, url, pace="instant", **options):
        options = DESKTOP | {"reduced_motion": "reduce"} | options
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(1000 * PATIENCE_SECONDS)
        self.errors = []
        self.remember("doubloon:pace", pace)
        self.page = self.context.new_page()
        self.page.on("console", self._note_message)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.main = self.page.locator("main")
        self.board = self.page.locator(".board")
        self.turn = self.page.locator(".turn > span")
        self.dialog = self.page.get_by_role("dialog")

    def _note_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def excuse(self, *texts):
        """Forgets the errors that a test brought about, such as a refused connection."""
        self.errors[:] = [error for error in self.errors if not any(t in error for t in texts)]

    def remember(self, key, value):
        """Puts a value into the page's storage, unless the page has stored its own."""
        key, value = json.dumps(key), json.dumps(json.dumps(value))
        script = f"if (location.origin !== 'null') localStorage[{key}] ??= {value}"
        self.context.add_init_script(script)

    def visit(self, path="/"):
        """Loads the page afresh, even if only the part after # differs."""
        if self.page.url != "about:blank":
            self.page.goto("about:blank")
        self.page.goto(path)
        return self

    def sit(self, table, seats=None):
        """Opens a match with the tokens of `seats`: by default, of all its guests."""
        held = {
            seat: token
            for seat, token in enumerate(table.tokens)
            if token and (seats is None or seat in seats)
        }
        self.remember(f"doubloon:seats:{table.id}", held)
        return self.visit(f"/#/match/{table.id}").shows()

    def look_at(self, table, seq):
        return self.visit(f"/#/match/{table.id}/at/{seq}").shows(seq)

    def shows(self, seq=None):
        """Waits until entry `seq`, or any, is drawn and at rest."""
        self._await("data-seq", None if seq is None else [str(seq)])
        return self

    @property
    def seq(self):
        return int(self.main.get_attribute("data-seq"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def match(self, api):
        """Waits for a live match, and gives it as a table with the tokens that the page holds."""
        self.page.wait_for_selector("main:not(.replay)[data-seq]")
        match = ok(api.get(f"/v1/matches/{self.page.url.rpartition('/')[2]}"))
        stored = self.page.evaluate("id => localStorage[`doubloon:seats:${id}`]", match["id"])
        held = json.loads(stored or "{}")
        tokens = [held.get(str(seat)) for seat in range(len(match["seats"]))]
        return Table(api, {**match, "tokens": tokens})

    def has_turn(self):
        """Waits until this screen is to move, or else the match is over."""
        return self._await("data-state", ["choosing", "over"]) == "choosing"

    def _await(self, attribute, values):
        return self.page.evaluate(ATTRIBUTE, [attribute, values, 1000 * PATIENCE_SECONDS])

    def click_move(self, rng):
        """Clicks a move on the board, by way of steps if none is in sight. Returns that move."""
        for _ in range(MOST_STEPS):
            selector, targets = self.page.evaluate(TARGETS)
            index = rng.randrange(len(targets))
            move, centre = targets[index]
            # A locator would scroll and wait for frames, which over a whole match is minutes.
            if centre:
                self.page.mouse.click(*centre)
            else:
                self.page.locator(selector).nth(index).click()
            if move:
                return json.loads(move)
        raise AssertionError("the board's steps lead to no move")

    def play_out(self, seed=1):
        """Plays at random by clicks until the match is over. Returns the moves."""
        rng, moves = random.Random(seed), []
        while self.has_turn():
            moves.append(self.click_move(rng))
        return moves

    def axe_findings(self):
        """The serious and critical ones, each as its rule and element."""
        self.page.evaluate(_axe())
        results = self.page.evaluate("axe.run({resultTypes: ['violations']})")
        return [
            f"{violation['id']}: {node['html']} {node['failureSummary']}"
            for violation in results["violations"]
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]

    def scrolls_sideways(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width > self.page.viewport_size["width"]
