"""Mounts a board on the real page, and shows it positions from matches played in this process."""

import json

from tests.games.support import playout
from tests.support.client import GUEST, ok

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
MAX_SEEDS = 200
AN_HOUR_MS = 3_600_000

# Replaces the page's own board, so that it cannot draw over the one under test.
MOUNT = """async (game) => {
  const { createBoard } = await import(`/web/boards/${game.id}/index.js`);
  const own = document.querySelector(".board");
  const root = own.cloneNode(false);
  own.replaceWith(root);
  window.played = [];
  window.board = createBoard(root, { game, play: (move) => window.played.push(move) });
}"""

SHOW = "(json) => { window.settled = window.board.show(JSON.parse(json)); }"

LEAVES_A_TRACE = """async (json) => {
  const root = document.querySelector(".board");
  const frame = JSON.parse(json);
  const settled = window.board.show(frame);
  for (const animation of root.getAnimations({ subtree: true })) animation.finish();
  await settled;
  const animated = root.cloneNode(true);
  await window.board.show({ ...frame, entry: null });
  return !animated.isEqualNode(root);
}"""

# The browser finds what is at each centre, without a round trip for each of a hundred squares.
CLICK_CENTRES = """(targets) => targets.map((target) => {
  target.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  hit.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return JSON.parse(target.dataset.move);
})"""

SEEK = """(ms) => {
  for (const animation of document.querySelector(".board").getAnimations({ subtree: true })) {
    animation.pause();
    animation.currentTime = ms;
  }
}"""


def find_step(game, styles, wanted):
    """Plays seeded matches until `wanted(entry, match)`, and returns `(before, entry, match)`."""
    for seed in range(MAX_SEEDS):
        before = None
        for entry, match in playout(game, styles, seed):
            if wanted(entry, match):
                return before, entry, match
            before = match
    raise AssertionError("no match has such a position")


def event_in(entry, kind):
    return next((event for event in entry["events"] if event["type"] == kind), None)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_order(moves):
    return sorted({json.dumps(move, sort_keys=True) for move in moves})


class Harness:
    def __init__(self, api, screen, game):
        screen.open_replay(api.create(GUEST, GUEST, game=game.id), 0)
        self.game, self.screen, self.page = game, screen, screen.page
        self.find = screen.board.locator
        self.page.evaluate(MOUNT, ok(api.get(f"/v1/games/{game.id}")))

    def _frame(self, match, entry, choosing):
        game, state = self.game, match.state
        moves = game.legal_moves(state) if choosing else []
        return {
            "match": {
                "seq": match.seq,
                "status": match.status.value,
                "turn": match.turn,
                "state": game.view(state),
            },
            "names": NAMES,
            "choices": [{"move": move, "label": game.describe_move(state, move)} for move in moves],
            "past": [entry] if entry else [],
            "entry": entry,
            "duration": AN_HOUR_MS if entry else 0,
        }

    def show(self, match, entry=None, choosing=True):
        """Shows a position. An entry's animation is so slow that only `seek` advances it."""
        self.page.evaluate(SHOW, json.dumps(self._frame(match, entry, choosing)))

    def seek(self, share):
        self.page.evaluate(SEEK, share * AN_HOUR_MS)

    def leaves_a_trace(self, styles, kind):
        """Whether animating this kind of event leaves the board different from a fresh drawing."""
        before, entry, match = find_step(self.game, styles, lambda entry, _: event_in(entry, kind))
        self.show(before)
        return self.page.evaluate(LEAVES_A_TRACE, json.dumps(self._frame(match, entry, False)))

    def played(self):
        """The moves sent since the last call."""
        return self.page.evaluate("window.played.splice(0)")

    def click_moves(self):
        """Clicks the centre of each move in sight, which must send that move. Returns them."""
        offered = self.find("[data-move]").evaluate_all(CLICK_CENTRES)
        assert self.played() == offered
        return offered

    def labels(self, selector):
        return self.find(selector).evaluate_all("all => all.map((each) => each.ariaLabel)")
