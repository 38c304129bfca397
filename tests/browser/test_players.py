"""Accounts, the queue, and players' pages."""

import re

from playwright.sync_api import expect

from tests.browser.home import hold, new_player, poll_quickly, row_of, rows_of, sign_in, unique
from tests.browser.screen import phone
from tests.support.client import AI, GUEST, bearer, ok
from tests.support.players import ranked, seat_of
from tests.support.waiting import eventually

CONTROLS_OFF_SCREEN = """() => [...document.querySelectorAll(".masthead a, dialog select")]
  .filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.textContent)"""


def type_key(screen, key):
    screen.page.get_by_label("Your key").fill(key)
    screen.button("Sign in").click()


def sign_out(screen):
    screen.button("Sign out").click()
    screen.dialog.get_by_role("button", name="Sign out").click()


def shown_key(screen):
    return screen.dialog.get_by_role("textbox", name="Your key").input_value()


def queue(screen, ais="Never"):
    screen.page.get_by_role("article", name="Sunken City").get_by_text("Play rated").click()
    expect(screen.dialog).to_contain_text(re.compile("1 minute.*at random.*Three late turns"))
    screen.dialog.get_by_label("AIs take empty seats").select_option(label=ais)
    screen.button("Find a match").click()


def wait_for_tickets(player, count):
    eventually(lambda: len(player.tickets()) == count, f"{count} tickets")


def test_you_register_start_a_match_and_go_on_with_it_on_another_device(api, new_screen):
    screen, name, taken = new_screen(), unique("Åsa O'Neil"), new_player(api, "Bo").name
    as_guest = hold(screen, api.create())
    screen.visit().link("Sign in").click()
    expect(screen.main).to_contain_text("guest's seat in 1 match. Signing in does not move them")
    for typed, fault in [(taken, "has that name already"), ("<b>", "letters and digits")]:
        screen.page.get_by_label("Player name").fill(typed)
        screen.button("Register").click()
        expect(screen.main.get_by_role("alert").first).to_contain_text(fault)
    screen.ignore_errors("status of 409", "status of 422")
    screen.page.get_by_label("Player name").fill(name)
    screen.button("Register").click()
    key = shown_key(screen)
    with screen.page.expect_download() as saved:
        screen.button("Save as a file").click()
    assert f"Key: {key}" in saved.value.path().read_text()
    screen.button("I have kept my key").click()
    expect(screen.page.locator("dialog")).to_have_count(0)
    assert key not in screen.page.content()
    screen.link("Lobby").click()
    expect(row_of(screen, "Your matches", as_guest)).to_be_visible()
    screen.button("Play against the AI").first.click()
    table = screen.match(api)
    assert (table.created["seats"][0], table.tokens) == (seat_of(name), [None] * 3)

    other = new_screen(**phone(320, 640), color_scheme="dark").visit("/#/account")
    for wrong in ("guess", "clé"):
        type_key(other, wrong)
        expect(other.main.get_by_role("alert").last).to_contain_text("no player's key")
    other.ignore_errors("status of 401")
    assert other.axe_findings() == []
    type_key(other, f" {key} ")
    other.link("Your matches").click()
    expect(rows_of(other, "Your matches")).to_have_count(1)
    for width in (680, 520, 519, 390, 320):
        other.page.set_viewport_size({"width": width, "height": 640})
        assert not other.scrolls_sideways(), width
        assert other.page.evaluate(CONTROLS_OFF_SCREEN) == [], width
    row_of(other, "Your matches", table).click()
    assert other.has_turn()


def test_a_replaced_key_signs_other_devices_out_and_says_why(api, new_screen):
    ada = new_player(api, "Ada")
    table = ada.create(ada.seat, AI, listed=False)
    screen, other = sign_in(new_screen(), ada), poll_quickly(sign_in(new_screen(), ada))
    expect(row_of(other.visit(), "Your matches", table)).to_be_visible()
    screen.visit("/#/account").button("Replace the key").click()
    screen.button("Make a new key").click()
    assert ok(api.get("/v1/me", headers=bearer(shown_key(screen))))["name"] == ada.name
    expect(other.page.locator(".notices")).to_contain_text("Your key no longer works")
    expect(row_of(other, "Your matches", table)).to_have_count(0)
    other.link("Sign in").click()
    expect(other.main).to_contain_text(f"The key of {ada.name} no longer works")

    screen.button("I have kept my key").click()
    screen.button("Sign out").click()
    screen.dialog.get_by_role("button", name="Sign out").click()
    expect(screen.page).to_have_title("Sign in · Doubloon")
    assert screen.page.evaluate("localStorage['doubloon:account']") is None
    for each in (screen, other):
        each.allow_errors("status of 401")


def test_an_open_match_follows_a_sign_in_or_out_in_another_tab(api, screen):
    ada = new_player(api, "Ada")
    table = ada.create(ada.seat, GUEST, listed=False)
    screen.open_match(table, seats=[])
    other = screen.new_tab().visit("/#/account")
    type_key(other, ada.key)
    expect(screen.turn).to_have_text("Your turn")
    expect(screen.board.locator("[data-move]").first).to_be_visible()

    sign_out(other)
    expect(screen.turn).to_contain_text("to move")
    expect(screen.board.locator("[data-move]")).to_have_count(0)


def test_a_players_page_drops_their_private_matches_when_they_sign_out(api, screen):
    ada = new_player(api, "Ada")
    table = ada.create(ada.seat, GUEST, listed=False)
    sign_in(screen, ada).visit(f"/#/player/{ada.name}")
    expect(row_of(screen, "Matches", table)).to_be_visible()
    expect(screen.main).to_contain_text("counts only if every seat made a move")
    sign_out(screen.new_tab().visit("/#/account"))
    expect(screen.main).to_contain_text("No public matches yet.")


def test_a_players_tables_and_forks_are_theirs_and_can_invite_by_name(api, screen):
    ada, bo = new_player(api, "Ada"), new_player(api, "Bo")
    sign_in(screen, ada).visit().button("Set up a table").first.click()
    seat = screen.dialog.get_by_role("combobox", name=re.compile(r"Seat \d"))
    seat.nth(1).select_option(label=f"You ({ada.name})")
    expect(seat.nth(0)).to_have_value("guest")
    seat.nth(0).select_option(label="A player, by name")
    screen.dialog.get_by_label("Name in seat 1").fill(bo.name)
    screen.button("Start the match").click()
    assert screen.match(api).created["seats"][:2] == [{**bo.seat, "reserved": True}, ada.seat]

    screen.open_replay(api.short_match(), 0).button("Play on from here").click()
    screen.button("Start the match").click()
    assert screen.match(api).created["seats"] == [ada.seat, {"kind": "ai", "level": "casual"}]
    assert screen.has_turn()


def test_the_queue_seats_you_with_a_player_or_with_ais(api, new_screen):
    ada, bo = new_player(api, "Ada"), new_player(api, "Bo")
    screen = new_screen(**phone(320, 640)).visit()
    screen.button("Play rated").first.click()
    type_key(screen, ada.key)
    expect(screen.button("Find a match")).to_be_visible()
    assert screen.page.evaluate(CONTROLS_OFF_SCREEN) == []
    screen.button("Close").click()
    queue(screen)
    expect(screen.dialog).to_contain_text("Looking for 1 opponent at Sunken City")
    assert screen.axe_findings() == []
    wait_for_tickets(ada, 1)
    expect(screen.page).to_have_url(f"/#/match/{bo.queue('sunken-city')['match']}")

    queue(screen.visit(), "At once")
    match = screen.match(api).created
    assert match["rated"]
    assert sorted(seat["kind"] for seat in match["seats"]) == ["ai", "player"]
    assert ada.tickets() == []


def test_no_ticket_outlasts_the_wait_but_a_bots_is_left_alone(api, screen):
    ada = new_player(api, "Ada")
    ada.queue("vigo", 6, ticket="page-of-a-crashed-tab")
    ada.queue("vigo", 6, ticket="bot")
    sign_in(screen, ada).visit()
    wait_for_tickets(ada, 1)
    for leave in (screen.button("Cancel").click, lambda: screen.page.goto("about:blank")):
        queue(screen)
        wait_for_tickets(ada, 2)
        leave()
        eventually(lambda: ada.tickets() == ["bot"], "the withdrawal")
    ok(ada.call("DELETE", "/v1/queue"))


def test_a_cancel_that_comes_too_late_leads_to_the_match(api, screen):
    ada, bo = new_player(api, "Ada"), new_player(api, "Bo")
    queue(sign_in(screen, ada).visit())
    wait_for_tickets(ada, 1)
    held = []
    screen.page.route("**/v1/queue", lambda route: held.append(route), times=1)
    eventually(lambda: screen.page.title() and held, "the page's next look at its ticket")
    seated = bo.queue("sunken-city")["match"]
    screen.button("Cancel").click()
    expect(screen.page.locator("dialog")).to_have_count(0)
    held[0].continue_()
    expect(screen.page.locator(".notices")).to_contain_text("seated just as you cancelled")
    assert screen.match(api).id == seated


def test_the_leaderboard_stays_fresh_and_leads_to_a_players_page(api, screen):
    ada, bo = new_player(api, "Åsa O'Neil"), new_player(api, "Bo")
    private = ada.create(ada.seat, GUEST, listed=False)
    listed = [ada.create(ada.seat, GUEST) for _ in range(8)]
    game = poll_quickly(screen).visit().page.get_by_label("Leaderboard's game")
    game.select_option(label="Star of Africa")
    rated = ranked(ada, bo, game="star-of-africa")
    screen.link(ada.name).click()
    expect(screen.page).to_have_title(f"{ada.name} · Doubloon")
    rating = ada.get("/v1/me")["ratings"]["star-of-africa"]["rating"]
    cells = ["Star of Africa", f"{rating} (provisional)", "1/1"]
    expect(screen.page.locator(".leaders td")).to_have_text(cells)
    expect(row_of(screen, "Matches", rated)).to_contain_text(f"Won by {ada.name}")
    screen.button("More matches").click()
    expect(row_of(screen, "Matches", listed[0])).to_be_visible()
    expect(row_of(screen, "Matches", private)).to_have_count(0)
    assert screen.axe_findings() == []

    expect(screen.visit("/#/player/No%2").main).to_contain_text("no player of this name")
    screen.allow_errors("status of 404")


def test_an_ai_level_has_a_name_and_a_page_from_which_to_play_it(api, screen):
    leader = {"name": "ai:expert", "rating": 3000, "provisional": False, "wins": 1, "matches": 1}
    board = {"players": [leader], "next": None}
    screen.page.route("**/leaderboard?*", lambda route: route.fulfill(json=board))
    screen.visit().link("Expert AI").click()
    rating = ok(api.get("/v1/players/ai:expert"))["ratings"]["vigo"]["rating"]
    expect(screen.page.get_by_role("row", name="Vigo")).to_contain_text(str(rating))
    screen.button("Vigo").click()
    assert screen.match(api).created["seats"][1:] == [{"kind": "ai", "level": "expert"}] * 2
