"""Sunken City's board. Most tests give it positions that a match would take long to reach."""

from functools import reduce

import pytest
from playwright.sync_api import expect

from tests.browser.boards.harness import AN_HOUR_MS, MOUNT
from tests.browser.screen import DESKTOP, PHONE, control
from tests.games.sunken_city.positions import (
    END,
    FULL,
    GAME,
    HOME,
    NAMES,
    ROAD,
    WAKE,
    after,
    card,
    events,
    ghost,
    house,
    place,
    position,
    step,
    street,
)
from tests.games.support import playout
from tests.support.client import GUEST, ok

# Sizes in the units of the lake's drawing, which is square.
CELL, SHORE, SIDE = 60, 48, 636

CENTRES = """(elements) => elements.map((element) => {
  const box = element.getBoundingClientRect();
  return [JSON.parse(element.dataset.move), box.x + box.width / 2, box.y + box.height / 2];
})"""

BUSY = position(ROAD, raises=2, steps=3, adventurers={0: {"at": (0, 0), "tokens": 1}})
# The ghost and the adventurer can both enter house 7.
CONTESTED = position(
    ROAD, ghost=(1, 2), ghost_woken=True, ghost_steps=2, steps=2, adventurers={0: {"at": (2, 0)}}
)
CROWDED = position(
    ROAD,
    seats=4,
    ghost=(2, 2),
    ghost_woken=True,
    ghost_steps=1,
    adventurers={seat: {"at": (2, 2), "carried": [7]} for seat in range(4)},
)
RICH_POSITIONS = [
    GAME.setup(3, {}),
    BUSY,
    after(BUSY, street("east")),
    after(BUSY, street("south")),
    after(BUSY, house(4)),
    CONTESTED,
    CROWDED,
    position(FULL, seats=4, raises=1, steps=1, adventurers={0: {"at": (2, 3)}}),
]


class Harness:
    """Mounts a board on the real page, shows it any state, and records the moves that it sends."""

    def __init__(self, api, screen):
        screen.open_replay(api.create(GUEST, GUEST, game=GAME.id), 0)
        self.page, self.board = screen.page, screen.board
        self.page.evaluate(MOUNT, ok(api.get(f"/v1/games/{GAME.id}")))
        self.seq, self.past = 0, []

    def show(self, state, entry=None, duration=0, choosing=True, again=False):
        self.seq += not again
        self.past += [entry] if entry else []
        moves = GAME.legal_moves(state)
        match = {"seq": self.seq, "status": "playing", "turn": state.turn, "legal_moves": moves}
        choices = [{"move": move, "label": GAME.describe_move(state, move)} for move in moves]
        shown = {
            "match": match | {"state": GAME.view(state)},
            "names": NAMES,
            "choices": choices if choosing else [],
            "past": self.past,
            "entry": entry,
            "duration": duration,
        }
        self.page.evaluate("(shown) => { window.settled = board.show(shown); }", shown)

    def advance(self, state, move, *draws, duration=0):
        """Shows a move as the page does: with its entry, and no choices yet."""
        happened = events(state, move, *draws)
        later = reduce(GAME.evolve, happened, state)
        self.show(later, {"seat": state.turn, "events": happened}, duration, choosing=False)
        return later

    def finish_animations(self):
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish()); settled")

    def click_all(self, skip=()):
        """Clicks the middle of each move in sight. Returns those moves."""
        centres = self.board.locator("[data-move]").evaluate_all(CENTRES)
        wanted = [(move, x, y) for move, x, y in centres if move not in skip]
        for _, x, y in wanted:
            self.page.mouse.click(x, y)
        moves = [move for move, _, _ in wanted]
        assert self.page.evaluate("played.splice(0)") == moves
        return moves

    def picture(self, name):
        return self.board.get_by_role("img", name=name, exact=True)

    def middle_of(self, locator):
        """Returns an element's centre in cell coordinates, rounded to the nearest half."""
        lake, box = self.board.locator(".sc-lake").bounding_box(), locator.bounding_box()
        middle = (box["x"] + box["width"] / 2 - lake["x"], box["y"] + box["height"] / 2 - lake["y"])
        cells = ((each * SIDE / lake["width"] - SHORE) / CELL - 0.5 for each in middle)
        return tuple(round(2 * each) / 2 for each in cells)


@pytest.fixture
def harness(api, screen):
    return Harness(api, screen)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_legal_move_is_made_by_a_click_at_its_middle(api, new_screen, device):
    harness = Harness(api, new_screen(**device))
    types = set()
    for state in RICH_POSITIONS:
        harness.show(state)
        # The lake and the panel must then both be in sight.
        harness.board.locator(".sc-turn").evaluate("(panel) => panel.scrollIntoView(false)")
        made = harness.click_all()
        if harness.board.locator("[data-step]").count():
            harness.board.locator("[data-step]").click()
            made += harness.click_all(skip=made)
        assert sorted(made, key=str) == sorted(GAME.legal_moves(state), key=str)
        types |= {move["type"] for move in made}
    assert len(types) == 11, f"some type of move is not among {types}"


def test_a_treasure_is_fetched_and_saved_in_a_real_match(api, screen):
    table = api.create(GUEST | {"name": "Ann"}, GUEST, game=GAME.id)
    turns = [
        [card(5), street("east"), place(0, 0), street("south"), place(2, 0), house(7), place(2, 2)],
        [step(0, 0), step(2, 0), step(2, 2), END],
        [card(1), END],
        [card(1), step(2, 0), step(0, 0), HOME],
    ]
    screen.open_match(table)
    for move in (move for turn in turns for move in turn):
        assert screen.has_turn()
        if move["type"] == "house":
            screen.board.get_by_role("button", name="House", exact=True).click()
        control(screen.board, move).click()
    saved = "Treasures hidden: 1, 2, 3, 4, 5, 6, 8, 9, 10, 12; carried: none; saved: 7"
    expect(screen.board.get_by_role("group", name="Ann").get_by_label(saved)).to_be_visible()
    expect(screen.board.get_by_label("Ann in the NW village")).to_be_visible()


def test_pieces_and_figures_are_drawn_where_the_state_has_them(harness):
    harness.show(position(ROAD, ghost=(6, 1), adventurers={0: {"at": (2, 4)}}))
    places = {
        "Street at (0, 0) and (1, 0)": (0.5, 0),
        "Street at (3, 2) and (3, 3)": (3, 2.5),
        "House 7 at (2, 2)": (2, 2),
        "The ghost at (6, 1)": (6, 1),
        "Ann on street at (2, 4) and (3, 4)": (2.5, 4),
        "Ben in the SE village": (9, 9),
    }
    assert {name: harness.middle_of(harness.picture(name)) for name in places} == places


def test_a_move_on_the_lake_is_offered_where_it_leads(harness):
    for state, move, middle in [
        (after(BUSY, street("east")), place(5, 1), (5.5, 1)),
        (after(BUSY, street("south")), place(5, 1), (5, 1.5)),
        (after(BUSY, house(4)), place(5, 1), (5, 1)),
        (BUSY, step(2, 0), (2, 0.5)),
        (BUSY, HOME, (-0.5, -0.5)),
        (CONTESTED, ghost("south"), (1, 3)),
        (CONTESTED, ghost("west"), (0, 2)),
    ]:
        harness.show(state)
        assert harness.middle_of(control(harness.board, move)) == middle, move


def test_holdings_and_the_supply_follow_the_state(harness):
    ann = {"at": (2, 2), "hand": [1, 6], "carried": [7], "saved": [1, 2, 12], "tokens": 3}
    harness.show(position(ROAD, adventurers={0: ann}))
    mat = harness.board.get_by_role("group", name="Ann")
    expect(mat.get_by_label("Cards in hand")).to_have_text("16")
    expect(mat.get_by_label("3 ghost tokens")).to_have_text("3")
    expect(mat.get_by_label("carried: 7; saved: 1, 2, 12").locator(".sc-socket")).to_have_count(7)
    expect(harness.picture("Pile 1: 16 streets, drawn from")).to_contain_text("16")
    expect(harness.picture("Houses to raise: 1, 2, 3, 4, 5, 6, 8, 9")).to_have_text("12345689")
    expect(harness.picture("5 ghost tokens")).to_have_text("5")
    expect(harness.picture("Treasure 10 to find")).to_be_visible()
    expect(harness.picture("Treasure 7 to find")).to_have_count(0)


def test_the_choice_of_a_house_is_opened_and_cancelled_by_keyboard(harness):
    harness.show(BUSY)
    opener = harness.board.get_by_role("button", name="House", exact=True)
    opener.press("Enter")
    expect(control(harness.board, house(1))).to_be_focused()
    harness.page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    expect(control(harness.board, house(1))).to_have_count(0)


def test_walking_leaves_the_ghost_his_steps_for_later(harness):
    harness.show(CONTESTED)
    harness.board.get_by_role("button", name="Walk", exact=True).click()
    harness.show(harness.advance(CONTESTED, step(2, 2)), again=True)
    expect(control(harness.board, step(3, 2))).to_be_visible()
    harness.board.get_by_role("button", name="Move the ghost").click()
    expect(control(harness.board, ghost("east"))).to_be_visible()


def test_the_die_stays_in_sight_until_the_turn_ends(harness):
    state = position(ROAD)
    harness.show(state)
    state = harness.advance(harness.advance(state, WAKE, 5), ghost("north"))
    expect(harness.picture("Die: 4")).to_be_visible()
    harness.show(state)
    expect(harness.picture("Die: 4")).to_be_visible()
    # The ghost is then in the next seat's territory, where he needs no die.
    state = harness.advance(harness.advance(state, END), card(1))
    harness.advance(state._replace(ghost=state.setup.villages[1].corner), WAKE)
    expect(harness.board.get_by_role("group", name="Ghost")).to_contain_text("3 steps left")
    expect(harness.board.locator(".die")).to_have_count(0)


def test_a_watcher_sees_what_is_left_of_the_turn_but_no_controls(harness):
    harness.show(BUSY, choosing=False)
    expect(harness.board.get_by_role("group", name="Raise")).to_contain_text("2 pieces owed")
    expect(harness.board.get_by_role("group", name="Walk")).to_contain_text("3 steps left")
    expect(harness.board.get_by_role("button")).to_have_count(0)


def test_a_house_sinks_and_its_visitors_travel_home(harness):
    harness.show(CROWDED)
    harness.advance(CROWDED, ghost("west"), duration=AN_HOUR_MS)
    sinking = harness.board.get_by_label("House 7 at (2, 2)")
    cleo = harness.picture("Cleo in the SE village")
    assert (sinking.count(), harness.middle_of(cleo)) == (1, (1.5, 2.5))
    harness.finish_animations()
    assert (sinking.count(), harness.middle_of(cleo)) == (0, (9, 9))


def test_a_new_position_cuts_an_animation_short(harness):
    harness.show(CROWDED)
    harness.advance(CROWDED, ghost("west"), duration=AN_HOUR_MS)
    harness.show(GAME.setup(4, {}))
    expect(harness.board.get_by_label("House 7")).to_have_count(0)
    assert harness.page.evaluate("document.getAnimations().length") == 0


def test_every_type_of_event_in_a_match_is_animated_to_its_end(harness):
    seen, before = set(), GAME.setup(2, {})
    for entry, match in playout(GAME, ["casual", "casual"], seed=1):
        types = {event["type"] for event in entry["events"]}
        if types - seen:
            harness.show(before)
            harness.show(match.state, entry, AN_HOUR_MS)
            harness.finish_animations()
        seen, before = seen | types, match.state
    assert {"treasure_found", "treasures_saved", "street_sank", "treasures_counted"} <= seen
    counts = [str(count) for count in match.result["scores"]]
    expect(harness.board.locator("tbody td:first-of-type")).to_have_text(counts)
