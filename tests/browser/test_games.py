"""What every game's board must do, and a game that has none."""

import random
import re

import pytest
from playwright.sync_api import expect

from doubloon.games import current_games
from doubloon.games.packages import MAX_SEATS
from tests.browser.screen import HOSTILE_NAME, MAX_STEPS, OUTAGE, PHONE, moves_in
from tests.games.beachcomber import package_path
from tests.support.client import AI, GUEST, ok
from tests.support.manual import section
from tests.support.processes import Server, free_port

every_game = pytest.mark.parametrize("game", current_games().values(), ids=lambda game: game.id)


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
    sent = 0
    for _ in range(6):
        before = screen.seq
        for _ in range(MAX_STEPS):
            sends = focused.get_attribute("data-move")
            keyboard.press("Enter")
            if sends:
                sent += len(moves_in(sends))
                break
        assert screen.has_turn()
        assert screen.seq > before
    assert len(own_moves(table)) == sent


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
    expect(screen.button("Step forward")).to_be_in_viewport(ratio=1)


@pytest.fixture(scope="module")
def beach(tmp_path_factory):
    """A server with an extra game, Beachcomber, installed as a package."""
    directory = tmp_path_factory.mktemp("beach")
    with Server(directory, "--web-workers", 1, PYTHONPATH=str(package_path(directory))) as running:
        yield running


def test_a_game_without_a_renderer_is_played_from_its_legal_moves(beach, new_screen):
    screen = new_screen(beach.url)
    screen.page.route("**/web/boards.json", lambda route: route.fulfill(json={}))
    screen.visit()
    card = screen.page.get_by_role("article", name="Beachcomber")
    card.get_by_role("button", name="Rules").click()
    expect(screen.dialog).to_contain_text("Each player has one turn on the beach")
    expect(screen.dialog).not_to_contain_text("Designed by")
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


@pytest.mark.parametrize("rules", [1, 2])
def test_a_packages_board_draws_and_plays_each_version(beach, new_screen, rules):
    screen = new_screen(beach.url)
    table = beach.api.create(GUEST, AI, game="beachcomber", rules=rules)
    with screen.page.expect_request(f"**/v1/games/beachcomber?rules={rules}"):
        screen.open_match(table)
    expect(screen.board.locator(".beachcomber-row").first).to_have_css("display", "flex")
    assert screen.axe_findings() == []
    assert screen.play_out() == own_moves(table)
    expect(screen.board).to_contain_text(f"Player 1 has {table.get()['state']['shells'][0]} shells")


def test_a_board_that_throws_or_lacks_a_part_is_drawn_plainly(beach, new_screen):
    screen = new_screen(beach.url)
    broken = "export function cover() { throw new Error('no cover'); }"
    screen.page.route(
        "**/boards/beachcomber/index.js",
        lambda route: route.fulfill(body=broken, content_type="text/javascript"),
    )
    screen.page.add_init_script("window.reportError = (error) => (window.reported = error.message)")
    screen.visit()
    expect(screen.page.get_by_role("article")).to_have_count(len(current_games()) + 1)
    assert screen.page.evaluate("window.reported") == "no cover"
    table = beach.api.create(GUEST, AI, game="beachcomber")
    assert screen.open_match(table).play_out() == own_moves(table)


def test_a_game_that_the_server_fails_to_describe_is_left_out_of_the_lobby(screen):
    screen.page.route("**/v1/games/vigo?*", lambda route: route.fulfill(status=500))
    screen.visit()
    expect(screen.page.get_by_role("article")).to_have_count(len(current_games()) - 1)
    expect(screen.page.get_by_role("article", name="Vigo")).to_have_count(0)
    screen.allow_errors("status of 500")


def test_the_board_kit_has_every_name_that_the_manual_lists(screen):
    listed = re.findall(r"^\| `(\w+)\(", section("docs/boards.md", "The kit"), re.MULTILINE)
    exported = screen.visit().page.evaluate("import('/web/boards/kit.js').then(Object.keys)")
    assert {"html", "target", "animate"} <= set(listed) <= set(exported)


def test_every_seat_that_a_game_may_have_has_its_own_colour_and_shape(screen):
    marks = screen.visit().page.evaluate(
        """async (length) => {
          const { seatMark } = await import("/web/boards/kit.js");
          return Array.from({ length }, (_, seat) => {
            const path = document.body.appendChild(seatMark(seat)).firstChild;
            return [getComputedStyle(path).fill, path.getAttribute("d")];
          });
        }""",
        MAX_SEATS,
    )
    assert [len(set(it)) for it in zip(*marks, strict=True)] == [MAX_SEATS, MAX_SEATS]


def test_rules_without_blank_lines_lose_no_text(screen):
    typed = "# Beach\nDig, or\nstop:\n- One\n- Two\n## End\n#1 wins.\n  \nSo:\n```\n# x\n```"
    blocks = screen.visit().page.evaluate(
        """async (text) => (await import("/web/lib/markdown.js"))
          .markdown(text).map((it) => [it.localName, it.textContent])""",
        typed,
    )
    assert blocks == [
        ["h3", "Beach"],
        ["p", "Dig, or stop:"],
        ["ul", "OneTwo"],
        ["h3", "End"],
        ["p", "#1 wins."],
        ["p", "So:"],
        ["pre", "# x"],
    ]


def test_a_missing_game_is_named_and_leaves_the_lobby_working(tmp_path, new_screen):
    port, site = free_port(), package_path(tmp_path)

    def start(site=""):
        arguments = ("--web-workers", 1, "--ai-workers", 0)
        return Server(tmp_path, *arguments, port=port, PYTHONPATH=str(site))

    with start(site) as server:
        screen = new_screen(server.url)
        card = screen.visit().page.get_by_role("article", name="Beachcomber")
        card.get_by_role("button", name="Play against the AI").click()
        screen.match(server.api)
    with start():
        for _ in ("left open", "loaded again"):
            expect(screen.page.locator("main")).to_contain_text("'beachcomber' is not installed")
            expect(screen.page.get_by_role("heading", name="This game is missing")).to_be_visible()
            screen.button("Try again").click()
        screen.link("Back to the lobby").click()
        expect(screen.page.get_by_role("article")).to_have_count(len(current_games()))
    # The lobby is still the one that was loaded without the game.
    with start(site):
        screen.page.locator(".own-matches").get_by_role("link", name="Your turn").click()
        expect(screen.board.get_by_role("button")).to_have_text(["Dig"])
        screen.page.close()
    screen.allow_errors(*OUTAGE)
