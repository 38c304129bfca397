import pytest
from playwright.sync_api import expect

from doubloon.games import current_games
from tests.browser.home import poll_quickly, row_of
from tests.browser.screen import HOSTILE_NAME, PHONE
from tests.support.client import AI, GUEST, Table, ok
from tests.support.players import Player, ranked
from tests.support.waiting import eventually


def press(screen, game, button):
    screen.page.get_by_role("article", name=game).get_by_role("button", name=button).click()


def test_one_click_seats_you_against_the_ai_and_the_lobby_leads_back(api, screen):
    screen.visit().page.get_by_label("Your name").fill(HOSTILE_NAME)
    press(screen, "Vigo", "Play against the AI")
    table = screen.match(api)
    assert table.created["game"] == "vigo"
    assert table.created["seats"] == [
        {"kind": "guest", "name": HOSTILE_NAME},
        *[{"kind": "ai", "level": "casual"}] * 2,
    ]
    screen.link("Lobby").click()
    expect(row_of(screen, "Your matches", table)).to_contain_text(f"Your turn{HOSTILE_NAME}")
    row_of(screen, "Your matches", table).click()
    assert screen.has_turn()


def test_each_game_has_a_picture_and_its_rules(screen):
    expect(screen.visit().page.locator(".cover > svg")).to_have_count(len(current_games()))
    for game in current_games().values():
        press(screen, game.name, "Rules")
        expect(screen.dialog).to_contain_text(game.designers)
        text = screen.dialog.inner_text()
        assert len(text) > 1000
        assert [sign for sign in ("**", "`", "|", "#", "](") if sign in text] == []
        screen.page.keyboard.press("Escape")
        expect(screen.page.locator("dialog")).to_have_count(0)


def test_a_table_has_the_chosen_seats_options_and_clock(api, screen):
    press(screen.visit(), "Star of Africa", "Set up a table")
    field = screen.dialog.get_by_label
    field("Number of seats").select_option("4")
    screen.dialog.get_by_role("combobox", name="Seat 2").select_option(label="On this screen")
    field("Name in seat 2").fill("Bo")
    screen.dialog.get_by_role("combobox", name="Seat 4").select_option(label="Expert AI")
    field("Max rounds").fill("40")
    field("Time for a turn").select_option(label="5 minutes")
    field("Show in the lobby").uncheck()
    field("Work passage").uncheck()
    field("Free sailing").uncheck()
    screen.button("Start the match").click()
    expect(screen.dialog.get_by_role("alert")).to_contain_text("free_sailing")
    screen.ignore_errors("status of 422")

    field("Free sailing").check()
    screen.button("Start the match").click()
    match = screen.match(api).created
    holders = [seat.get("name") or seat["level"] for seat in match["seats"]]
    assert holders == ["Captain", "Bo", "casual", "expert"]
    assert (match["turn_seconds"], match["listed"]) == (300, False)
    assert match["options"] == {
        "work_passage": False,
        "free_sailing": True,
        "robbing": False,
        "max_rounds": 40,
    }


def test_live_and_recent_matches_and_leaders_are_listed(api, screen):
    ranked(Player(api, "Winner"), Player(api, "Runner-up"), game="vigo")
    [leader, _] = eventually(lambda: ok(api.get("/v1/games/vigo/leaderboard"))["players"])
    live, hidden, finished = api.create(GUEST, AI), api.create(listed=False), api.short_match()
    table = api.create(GUEST, {"kind": "open"})
    poll_quickly(screen).visit()
    expect(row_of(screen, "Live now", live)).to_contain_text("Watch")
    expect(row_of(screen, "Open tables", table)).to_contain_text("Join")
    expect(row_of(screen, "Live now", table)).to_have_count(0)
    recent = row_of(screen, "Recent matches", finished)
    expect(recent).to_contain_text("Won by Player 2, against Player 1")
    assert screen.page.locator(f"a[href*='{hidden.id}']").count() == 0

    screen.page.get_by_label("Leaderboard's game").select_option(label="Vigo")
    cells = screen.page.locator(".leaders tbody tr").first.locator("td")
    expect(cells).to_have_text(["1", "Winner", f"{leader['rating']} (provisional)", "1/1"])

    ok(live.resign(0))
    expect(row_of(screen, "Recent matches", live)).to_be_visible()


@pytest.mark.parametrize("look", [{}, {**PHONE, "color_scheme": "dark"}], ids=["light", "phone"])
def test_the_lobby_and_its_dialogs_are_accessible(api, new_screen, look):
    api.create({**GUEST, "name": "W" * 64}, AI)
    screen = new_screen(**look).visit()
    screen.page.wait_for_selector(".match-list")
    assert not screen.scrolls_sideways()
    assert screen.axe_findings() == []
    for button in ("Set up a table", "Rules"):
        press(screen, "Star of Africa", button)
        assert screen.axe_findings() == []
        screen.button("Close").click()


@pytest.mark.parametrize(
    ("address", "cause"),
    [("match/" + "a" * 24, "no match with this id"), ("chess", "no such page")],
)
def test_a_wrong_link_says_so(screen, address, cause):
    expect(screen.visit(f"/#/{address}").main.get_by_role("alert")).to_contain_text(cause)
    screen.ignore_errors("status of 404")
    screen.link("Back to the lobby").click()
    expect(screen.page.locator(".games")).to_be_visible()


def test_a_fault_of_the_server_can_be_tried_again(screen):
    fault = {"code": "internal_error", "detail": "It broke."}
    screen.page.route("**/v1/games", lambda route: route.fulfill(status=500, json=fault), times=1)
    expect(screen.visit().main).to_contain_text("Something went wrongIt broke.")
    screen.button("Try again").click()
    expect(screen.page.locator(".games")).to_be_visible()
    screen.allow_errors("status of 500")


def test_a_match_that_is_slow_to_start_does_not_pull_you_from_another_page(screen):
    held = []
    screen.visit().page.route("**/v1/matches", lambda route: held.append(route))
    screen.button("Play against the AI").first.dblclick()
    screen.link("Audit").click()
    expect(screen.page.locator(".drop-zone")).to_be_visible()
    [request] = held
    request.continue_()
    eventually(
        lambda: "doubloon:seats:" in screen.page.evaluate("Object.keys(localStorage).join()")
    )
    expect(screen.page).to_have_url("/#/audit")


def test_the_policy_stops_markup_inline_styles_and_other_origins(screen, server):
    other_origin = f"http://localhost:{server.port}/healthz"
    stopped = screen.visit().page.evaluate(
        """async (url) => {
          const fails = async (attempt) => Promise.try(attempt).then(() => false, () => true);
          document.body.setAttribute("style", "opacity: 0");
          return [
            await fails(() => (document.body.innerHTML = "<b>")),
            await fails(() => fetch(url)),
            getComputedStyle(document.body).opacity === "1",
          ];
        }""",
        other_origin,
    )
    assert stopped == [True, True, True]
    screen.context.close()
    screen.allow_errors("Content Security Policy", "TrustedHTML")


def test_a_rematch_waits_for_its_absent_guest_and_then_audits(api, screen):
    old = api.create(GUEST, {"kind": "guest", "name": "Bo"})
    ok(old.resign(0))
    waiting = Table(api, {**ok(old.rematch(0)), "tokens": []})
    expect(row_of(screen.visit(), "Recent matches", old)).to_be_visible()
    expect(screen.page.locator(f"a[href*='{waiting.id}']")).to_have_count(0)
    screen.visit(f"/#/match/{waiting.id}")
    expect(screen.main).to_contain_text("The match starts when Bo has joined.")
    expect(screen.page.get_by_text("invited", exact=True)).to_have_count(1)
    ok(old.play_again().resign(0))
    expect(screen.main).to_contain_text("The log is valid and complete")
