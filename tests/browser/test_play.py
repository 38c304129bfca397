"""Playing and watching."""

import re
import shlex

import pytest
from playwright.sync_api import expect

from doubloon.games import current_games
from tests.browser.screen import OUTAGE, PHONE, click
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, bearer, ok
from tests.support.waiting import TIMEOUT_SECONDS, eventually

ADA, BO = {**GUEST, "name": "Ada"}, {**GUEST, "name": "Bo"}
MOVES = "**/moves?*"
RECORD_ENTRIES_SHOWN = """main => {
  window.shown = new Set();
  new MutationObserver(() => shown.add(Number(main.dataset.seq))).observe(main, {attributes: true});
}"""
PLACES_OF_NAMES = """(line, names) => {
  Object.assign(line.style, { whiteSpace: "nowrap" });
  return names.map((name) => {
    const [range, at] = [new Range(), line.textContent.indexOf(name)];
    range.setStart(line.firstChild, at);
    range.setEnd(line.firstChild, at + name.length);
    return range.getBoundingClientRect().left;
  });
}"""


def take_turn(screen):
    click(screen, DOWN)
    click(screen, PASS)


def test_two_browsers_meet_by_an_invitation_and_no_token_is_in_a_url(api, new_screen):
    host, friend, urls = new_screen(), new_screen(**PHONE), []
    for screen in (host, friend):
        screen.page.on("request", lambda request: urls.append(request.url))
        screen.page.on("websocket", lambda socket: urls.append(socket.url))
    host.visit().button("Set up a table").first.click()
    host.dialog.get_by_label("Number of seats").select_option("2")
    host.dialog.get_by_role("combobox", name="Seat 2").select_option(label="A friend, by link")
    host.button("Start the match").click()
    link = host.page.get_by_label("Invitation link").input_value()

    friend.visit(link).page.get_by_label("Your name").fill("Bo")
    assert host.axe_findings() == friend.axe_findings() == []
    friend.button("Take a seat").click()
    expect(friend.turn).to_have_text("Captain to move")
    assert friend.board.locator("[data-move]").count() == 0
    take_turn(host)
    expect(host.turn).to_have_text("Bo to move")
    take_turn(friend)
    expect(host.turn).to_have_text("Your turn")
    expect(host.page.locator(".commentary li").first).to_contain_text("Bo passes.")

    table = host.match(api)
    tokens = [table.tokens[0], friend.match(api).tokens[1]]
    assert not table.created["listed"]
    assert [url for url in [*urls, link] if any(token in url for token in tokens)] == []
    assert len({entry["nonce"] for entry in table.log()[2:]} - {""}) == 4


def test_a_reload_keeps_the_seat(api, screen):
    screen.visit().button("Play against the AI").first.click()
    table = screen.match(api)
    click(screen, DOWN)
    screen.wait_for_entry(1).page.reload()
    expect(screen.page.locator(".commentary")).to_contain_text("Captain swims")
    click(screen, PASS)
    assert table.get(after=1, wait=TIMEOUT_SECONDS)["seq"] > 1
    assert table.log()[2]["command"] == PASS


def test_guests_share_a_screen_and_one_resigns(api, screen):
    table = api.create(ADA, BO)
    screen.open_match(table)
    for name in ("Ada", "Bo"):
        expect(screen.turn).to_have_text(f"Your turn, {name}")
        take_turn(screen)
    screen.wait_for_entry(4).button("Resign").click()
    screen.dialog.get_by_label("Who resigns").select_option(label="Bo")
    screen.dialog.get_by_role("button", name="Resign").click()
    expect(screen.page.get_by_role("heading", name="Ada wins")).to_be_focused()
    expect(screen.page.locator(".seat-list li").last).to_contain_text("Bo 2nd here resigned")
    assert screen.axe_findings() == []

    screen.button("Play again").click()
    expect(screen.page).not_to_have_url(re.compile(table.id))
    assert screen.match(api).created["seats"] == [BO, ADA]


@pytest.mark.parametrize("dialog", ["Rules", "Resign"])
def test_a_dialog_closes_when_its_match_ends_and_the_result_gets_the_focus(api, screen, dialog):
    table = api.create(ADA, BO)
    screen.open_match(table, [0]).button(dialog).click()
    expect(screen.dialog).to_be_visible()
    ok(table.resign(1))
    expect(screen.page.get_by_role("heading", name="You win!")).to_be_focused()
    expect(screen.dialog).to_have_count(0)


@pytest.mark.parametrize("game", current_games())
def test_a_rivals_resignation_leaves_the_focus_on_the_same_choice(api, screen, game):
    table = api.create(GUEST, GUEST, GUEST, game=game, seed="focus")
    while len((match := table.get())["legal_moves"]) < 2:
        table.play_on(1)
    assert screen.open_match(table, [match["turn"]]).has_turn()
    last = screen.board.locator("[data-move]:visible").last
    last.focus()
    ok(table.resign((match["turn"] + 1) % 3))
    assert screen.wait_for_entry(match["seq"] + 1).has_turn()
    expect(last).to_be_focused()


def test_ai_turns_are_shown_one_entry_at_a_time(api, new_screen):
    table = api.create(ADA, AI, AI, seed="pace")
    screen = new_screen(pace="quick", reduced_motion="no-preference").open_match(table)
    screen.main.evaluate(RECORD_ENTRIES_SHOWN)
    take_turn(screen)
    screen.page.wait_for_selector(".commentary :text('Ada passes')")
    last = table.get(0, wait=TIMEOUT_SECONDS)["seq"]
    assert screen.wait_for_entry(last).has_turn()
    assert last > 4
    assert set(screen.page.evaluate("[...shown]")) >= set(range(1, last + 1))


def test_reduced_motion_starts_no_animation(api, new_screen):
    def animations(**options):
        screen = new_screen(pace="quick", **options).open_match(api.create(ADA, BO))
        screen.page.evaluate("""() => {
          const animate = Element.prototype.animate;
          window.started = 0;
          Element.prototype.animate = function (...terms) {
            started++;
            return animate.apply(this, terms);
          };
        }""")
        click(screen, DOWN)
        return screen.wait_for_entry(1).page.evaluate("started")

    assert animations(reduced_motion="reduce") == 0 < animations(reduced_motion="no-preference")


def test_a_match_of_ais_is_watched_from_its_start_and_can_be_skipped(new_screen):
    screen = new_screen(pace="slow").visit()
    screen.button("Set up a table").first.click()
    screen.dialog.get_by_role("combobox", name="Seat 1").select_option(label="Random AI")
    screen.button("Start the match").click()
    screen.button("Skip ahead").click()
    screen.page.get_by_label("Pace", exact=True).select_option("instant")
    expect(screen.page.locator(".ending")).to_contain_text("The match is over.")


def test_a_watcher_sees_the_clock_and_the_turns_that_it_plays(api, screen):
    screen.open_match(api.create(ADA, BO, turn_seconds=3600), seats=[])
    expect(screen.page.get_by_role("timer")).to_have_text(re.compile(r"1 h 0 min|5\d:\d\d"))
    screen.open_match(api.create(ADA, BO, turn_seconds=1), seats=[])
    expect(screen.page.locator(".commentary")).to_contain_text("Ada is out of time")
    expect(screen.page.locator(".seat-list")).to_contain_text("late turn")


def test_a_move_whose_reply_is_lost_is_made_once(api, screen):
    table, sent = api.create(ADA, BO), []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data_json)
        reply = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=reply)

    screen.open_match(table).page.route(MOVES, lose_the_first_reply)
    click(screen, DOWN)
    assert screen.has_turn()
    assert sent == [{"move": DOWN, "seq": 0, "nonce": table.log()[1]["nonce"]}] * 2
    assert table.get()["seq"] == 1
    screen.allow_errors(*OUTAGE)


def test_a_move_that_comes_too_late_is_explained(api, screen):
    table = api.create(ADA, BO, GUEST)

    def overtake(route):
        ok(table.resign(2))
        route.continue_()

    screen.open_match(table, seats=[0]).page.route(MOVES, overtake, times=1)
    click(screen, DOWN)
    expect(screen.page.locator(".notices")).to_contain_text("went on before your move arrived")
    click(screen, DOWN)
    screen.wait_for_entry(2).allow_errors("status of 409")


def test_a_double_click_or_a_held_key_makes_one_move(api, screen):
    table = api.create(ADA, BO)
    screen.open_match(table)
    click(screen, DOWN)
    assert screen.wait_for_entry(1).has_turn()
    screen.button("Pass").hover()
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)
    expect(screen.main).to_have_attribute("data-state", "choosing")
    assert screen.seq == 1

    screen.button("Pass").focus()
    screen.page.keyboard.down("Enter")
    assert screen.wait_for_entry(2).has_turn()
    expect(screen.board.locator("[data-move]:focus")).to_have_count(1)
    screen.page.keyboard.down("Enter")
    assert screen.has_turn()
    assert table.get()["seq"] == 2


def test_a_name_that_runs_right_to_left_leaves_its_neighbours_in_order(api, screen):
    names = ["\u05e9\u05e8\u05d4 (2)", "\u062f\u0627\u0648\u062f", "Cy \N{PARROT}"]
    screen.open_match(api.create(*[{**GUEST, "name": name} for name in names]))
    first_line = screen.page.locator(".commentary li > span").last
    lefts = first_line.evaluate(PLACES_OF_NAMES, names)
    assert lefts == sorted(lefts)
    expect(screen.turn).to_have_text(f"Your turn, \u2068{names[0]}\u2069")


def test_a_guest_is_not_offered_a_name_that_is_at_the_table(api, screen):
    name = screen.page.get_by_label("Your name")
    screen.open_match(api.create(ADA, OPEN), seats=[])
    expect(name).to_have_value("Captain")
    screen.open_match(api.create({**GUEST, "name": "Captain"}, OPEN), seats=[])
    expect(name).to_have_value("")


def test_the_list_of_all_moves_plays_and_the_curl_line_repeats_the_move(api, new_screen):
    table = api.create(ADA, BO)
    screen = new_screen(permissions=["clipboard-read", "clipboard-write"]).open_match(table)
    screen.page.get_by_text("All legal moves (1)").click()
    screen.page.locator(".move-list [data-move]").click()
    screen.wait_for_entry(1).page.get_by_text("The last move, with curl").click()

    line = screen.page.locator(".curl pre").inner_text()
    program, url, _, header, _, body = shlex.split(line.replace("\\\n", ""))
    assert (program, header) == ("curl", "Authorization: Bearer $TOKEN")
    assert ok(api.post(url, content=body, headers=bearer(table.tokens[0])))["seq"] == 1
    assert table.tokens[0] not in screen.page.content()

    screen.button("Copy TOKEN=…").click()
    copied = f"TOKEN='{table.tokens[0]}'"
    eventually(lambda: screen.page.evaluate("navigator.clipboard.readText()") == copied, "the copy")


def test_a_browser_without_storage_still_plays(screen):
    screen.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off'); }})"
    )
    screen.visit().button("Play against the AI").first.click()
    click(screen, DOWN)
    expect(screen.page.locator(".commentary")).to_contain_text("Captain swims")
