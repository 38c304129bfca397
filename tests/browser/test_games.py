"""What every game's board must do, and a game that has none."""

import random

import pytest
from playwright.sync_api import expect

from doubloon.games import current_games
from tests.browser.screen import HOSTILE_NAME, MAX_STEPS, PHONE
from tests.support import ROOT
from tests.support.client import AI, GUEST, ok
from tests.support.manual import code_blocks
from tests.support.processes import Server

every_game = pytest.mark.parametrize("game", current_games().values(), ids=lambda game: game.id)

REGISTRATION = """
from doubloon.games.registry import REGISTERED
from tests.games.tutorial import BEACHCOMBER

REGISTERED.append(BEACHCOMBER)
"""


def own_moves(table):
    return [entry["command"] for entry in table.log() if entry["seat"] == 0]


@every_game
def test_a_match_is_played_to_its_end_by_clicks_on_the_board(api, screen, game):
    table = api.create(GUEST, *[AI] * (game.min_seats - 1), game=game.id, seed="clicks")
    assert screen.open_match(table).play_out() == own_moves(table)
    result = table.get()["result"]
    expect(screen.page.locator(".ending")).to_contain_text(f"scoring {result['scores'][0]:,}.")
    expect(screen.page.locator(".ending .conclusion")).to_have_text("The log is valid and complete")


@every_game
def test_a_match_is_played_by_keyboard_alone(api, screen, game):
    table = api.create(GUEST, AI, game=game.id, seed="keys")
    keyboard = screen.page.keyboard
    focused = screen.board.locator(":is([data-move], [data-step]):focus")
    assert screen.open_match(table).has_turn()
    for _ in range(20):
        keyboard.press("Tab")
        if focused.count():
            break
    for _ in range(6):
        before = screen.seq
        for _ in range(MAX_STEPS):
            sends = focused.get_attribute("data-move")
            keyboard.press("Enter")
            if sends:
                break
        assert screen.has_turn()
        assert screen.seq > before
    assert len(own_moves(table)) == 6


@every_game
@pytest.mark.parametrize("look", [{}, {**PHONE, "color_scheme": "dark"}], ids=["light", "phone"])
def test_a_full_table_is_accessible_and_its_names_are_text(api, new_screen, game, look):
    hostile, long = {**GUEST, "name": HOSTILE_NAME}, {**GUEST, "name": "W" * 64}
    table = api.create(hostile, long, *[AI] * (game.max_seats - 2), game=game.id, seed="names")
    screen, rng = new_screen(**look).open_match(table), random.Random(1)
    for _ in range(5):
        assert screen.has_turn()
        screen.click_move(rng)
    assert screen.has_turn()
    expect(screen.page.locator(".seat-list")).to_contain_text(HOSTILE_NAME)
    expect(screen.page.locator(".commentary")).to_contain_text(HOSTILE_NAME)
    assert screen.main.locator("img").count() == 0
    assert not screen.scrolls_sideways()
    assert screen.axe_findings() == []


@pytest.mark.parametrize("game", ["sunken-city", "star-of-africa"])
def test_a_boards_own_panel_is_in_sight_on_a_tablet(api, screen, game):
    table = api.create(game=game)
    panel = screen.open_match(table).board.locator(".sc-turn, .soa-prompt")
    for width in (900, 1024, 1139, 1140):
        screen.page.set_viewport_size({"width": width, "height": 768})
        expect(panel).to_be_in_viewport(ratio=1)


@every_game
def test_a_replay_fits_the_narrowest_phone(api, new_screen, game):
    table = api.create(*[GUEST] * game.max_seats, game=game.id)
    for seat in range(1, game.max_seats):
        ok(table.resign(seat))
    screen = new_screen(**PHONE | {"viewport": {"width": 320, "height": 640}})
    screen.open_replay(table, 0).page.wait_for_selector(".band")
    assert not screen.scrolls_sideways()
    expect(screen.link("API")).to_be_in_viewport(ratio=1)


@pytest.fixture(scope="module")
def beach(tmp_path_factory):
    """A server with an extra game, Beachcomber, which is registered but has no renderer."""
    directory = tmp_path_factory.mktemp("beach")
    (directory / "sitecustomize.py").write_text(REGISTRATION)
    with Server(directory, "--web-workers", 1, PYTHONPATH=f"{directory}:{ROOT}") as running:
        yield running


def test_a_game_without_a_renderer_is_played_from_its_legal_moves(beach, new_screen):
    screen = new_screen(beach.url).visit()
    card = screen.page.get_by_role("article", name="Beachcomber")
    card.get_by_role("button", name="Rules").click()
    expect(screen.dialog).to_contain_text("Dig for shells")
    screen.button("Close").click()

    card.get_by_role("button", name="Play against the AI").click()
    table = screen.match(beach.api)
    expect(screen.board.get_by_role("button")).to_have_text(["Dig"])
    expect(screen.board.locator("dd").first).to_have_text("0, 0, 0")
    assert screen.axe_findings() == []
    assert screen.play_out() == own_moves(table)

    scores = sorted(table.get()["result"]["scores"], reverse=True)
    expect(screen.page.locator(".score")).to_have_text([f"Score: {it}" for it in scores])
    screen.link("Replay").click()
    expect(screen.page.locator(".graph")).to_be_visible()


def test_the_manuals_renderer_draws_and_plays_its_game(beach, new_screen):
    [renderer] = code_blocks("docs/web.md", "js")
    screen = new_screen(beach.url)
    files = {
        "boards.json": {"json": ["beachcomber"]},
        "boards/beachcomber/index.js": {"body": renderer, "content_type": "text/javascript"},
        "boards/beachcomber/board.css": {"body": "", "content_type": "text/css"},
    }
    for name, reply in files.items():
        screen.page.route(f"**/web/{name}", lambda route, _, reply=reply: route.fulfill(**reply))
    table = beach.api.create(GUEST, AI, game="beachcomber")
    assert screen.open_match(table).play_out() == own_moves(table)
    expect(screen.board).to_contain_text(f"Seat 0 has {table.get()['state']['shells'][0]} shells")
