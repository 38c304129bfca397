"""Drives the web page as a user would, through Playwright."""

import json
import os
import random
import shutil
from copy import copy
from functools import cache

from playwright.sync_api import expect

from tests.support import ROOT
from tests.support.client import Table, ok
from tests.support.waiting import TIMEOUT_SECONDS

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# What a browser's own bars leave of small and usual phones, upright and on their sides.
PHONE_SIZES = [(360, 640), (390, 664), (390, 844), (667, 331), (750, 342), (844, 390)]
HOSTILE_NAME = "<img src=x onerror=alert(1)>"
# A name for 127.0.0.1 that Chromium treats as insecure, like an address on a home network.
LAN_HOST = "doubloon.test"
# What the console says while a server is down or stopping.
OUTAGE = "Failed to load resource: net::ERR_", "status of 503", "WebSocket connection to"
MAX_STEPS = 12
# Lists the board's moves, or else its steps, each with its centre if a click there would hit it.
TARGETS = """() => {
  const kind = document.querySelector(".board [data-move]") ? "move" : "step";
  const selector = `.board [data-${kind}]`;
  return [selector, [...document.querySelectorAll(selector)].map((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    return [target.dataset.move, target.contains(document.elementFromPoint(...centre)) && centre];
  })];
}"""
# Uses a MutationObserver, as Playwright's own waits poll ever more slowly.
WAIT_FOR_ATTRIBUTE = """([name, values, ms]) => new Promise((resolve, reject) => {
  const timer = setTimeout(() => reject(new Error(`${name} never became ${values}`)), ms);
  const observer = new MutationObserver(look);
  function look() {
    const value = document.querySelector("main")?.getAttribute(name);
    if (!value || (values && !values.includes(value))) return;
    observer.disconnect();
    clearTimeout(timer);
    // Resolves in a new task, as V8 may otherwise collect the promise before Playwright reads it.
    setTimeout(resolve, 0, value);
  }
  observer.observe(document, { subtree: true, attributeFilter: [name] });
  look();
})"""

expect.set_options(timeout=1000 * TIMEOUT_SECONDS)


def launch(playwright):
    # Prefers the headless shell, which opens a page in a third of the time.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("DOUBLOON_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or set DOUBLOON_CHROMIUM to its path."
    rules = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=path, args=[rules, "--no-proxy-server", "--disable-gpu"]
    )


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


@cache
def _axe():
    return (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def control(board, move):
    """Locates the element that sends this move."""
    return board.locator(f"[data-move='{json.dumps(move, separators=(',', ':'))}']")


def moves_in(attribute):
    """The moves of a `data-move`, which has one, or several that are sent in a row."""
    moves = json.loads(attribute)
    return moves if isinstance(moves, list) else [moves]


def click(screen, move):
    assert screen.has_turn()
    control(screen.board, move).first.click()


class Screen:
    """A page in its own browser context. `errors` collects the errors in its console."""

    def __init__(self, browser, url, pace="instant", **options):
        options = DESKTOP | {"reduced_motion": "reduce"} | options
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(1000 * TIMEOUT_SECONDS)
        self.errors = []
        self.allowed_errors = []
        self.preset_storage("doubloon:pace", pace)
        self.open_page()

    def new_tab(self):
        """Another page of the same browser, with the same storage, connections and `errors`."""
        tab = copy(self)
        tab.open_page()
        return tab

    def open_page(self):
        self.page = self.context.new_page()
        self.page.on("console", self._record_message)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.main = self.page.locator("main")
        self.board = self.page.locator(".board")
        self.turn = self.page.locator(".turn > span")
        self.connection_notice = self.page.locator(".connection")
        self.dialog = self.page.get_by_role("dialog")

    def _record_message(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def ignore_errors(self, *texts):
        """Forgets the errors that a test brought about, such as a refused connection."""
        self.errors[:] = [error for error in self.errors if not any(t in error for t in texts)]

    def allow_errors(self, *texts):
        """For a test's end. The page runs on until it is closed, and may repeat these errors."""
        self.allowed_errors.extend(texts)

    def preset_storage(self, key, value):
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

    def open_match(self, table, seats=None):
        """Opens a match with the tokens of `seats`: by default, of all its guests."""
        held = {
            seat: token
            for seat, token in enumerate(table.tokens)
            if token and (seats is None or seat in seats)
        }
        self.preset_storage(f"doubloon:seats:{table.id}", held)
        return self.visit(f"/#/match/{table.id}").wait_for_entry()

    def open_replay(self, table, seq):
        return self.visit(f"/#/match/{table.id}/at/{seq}").wait_for_entry(seq)

    def wait_for_entry(self, seq=None):
        """Waits until entry `seq`, or any, is drawn and its animation has ended."""
        self._wait_for_attribute("data-seq", None if seq is None else [str(seq)])
        return self

    @property
    def seq(self):
        return int(self.main.get_attribute("data-seq"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def match(self, api):
        """Waits for a live match, and returns it as a table with the tokens that the page holds."""
        self.page.wait_for_selector("main:not(.replay)[data-seq]")
        match = ok(api.get(f"/v1/matches/{self.page.url.rpartition('/')[2]}"))
        stored = self.page.evaluate("id => localStorage[`doubloon:seats:${id}`]", match["id"])
        held = json.loads(stored or "{}")
        tokens = [held.get(str(seat)) for seat in range(len(match["seats"]))]
        return Table(api, {**match, "tokens": tokens})

    def has_turn(self):
        """Waits until this screen is to move (True) or the match is over (False)."""
        return self._wait_for_attribute("data-state", ["choosing", "over"]) == "choosing"

    def _wait_for_attribute(self, attribute, values):
        return self.page.evaluate(WAIT_FOR_ATTRIBUTE, [attribute, values, 1000 * TIMEOUT_SECONDS])

    def click_move(self, rng):
        """Clicks a move on the board, by way of steps if none is in sight. Returns its moves."""
        for _ in range(MAX_STEPS):
            selector, targets = self.page.evaluate(TARGETS)
            index = rng.randrange(len(targets))
            move, centre = targets[index]
            # A locator would scroll and wait for frames, which over a whole match is minutes.
            if centre:
                self.page.mouse.click(*centre)
            else:
                self.page.locator(selector).nth(index).click()
            if move:
                return moves_in(move)
        raise AssertionError("the board's steps lead to no move")

    def play_out(self, seed=1):
        """Plays at random by clicks until the match is over. Returns the moves."""
        rng, moves = random.Random(seed), []
        while self.has_turn():
            moves += self.click_move(rng)
        return moves

    def axe_findings(self):
        """Returns axe's serious and critical accessibility findings, with their elements."""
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
