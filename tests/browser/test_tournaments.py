"""The list of tournaments, the form for a new one, and a tournament's page."""

import csv
import random
import re
from datetime import datetime, timedelta, timezone
from itertools import count
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.screen import HOSTILE_NAME, PHONE
from tests.support.client import bearer, ok
from tests.support.players import Player
from tests.support.processes import Server
from tests.support.tournaments import Cup, split_file
from tests.support.waiting import TIMEOUT_SECONDS, eventually

# No clock runs out, and no match shows in the lobby of another test.
TERMS = {"join_seconds": 3600, "turn_seconds": 3600, "listed": False}
ROWS = """(table) => [...table.tBodies[0].rows].map((row) => [...row.cells].map(
  (cell) => cell.innerText.trim().split(/\\s+/).join(" ")))"""
TOKYO = timezone(timedelta(hours=9))
_numbers = count(1)


def register(api, *names):
    """Players whose names end in a number of their own, as the tests share a server."""
    number = next(_numbers)
    return [Player(api, f"{name}-t{number}") for name in names]


def sign_in(screen, player):
    screen.preset_storage("doubloon:account", {"name": player.name, "key": player.key})
    return screen


def open_cup(screen, cup):
    screen.visit(f"/#/tournament/{cup.id}")
    expect(screen.page.locator(".tournament h1")).to_be_visible()
    return screen


def card(screen, title):
    heading = screen.page.get_by_role("heading", name=title, exact=True)
    return screen.main.locator("section.card").filter(has=heading)


def waiting(cup, number):
    eventually(lambda: len(cup.matches("waiting")) == number, "the invitations")
    return cup.matches("waiting")


def rows_of(screen, title):
    return card(screen, title).locator("table").evaluate(ROWS)


def download(screen, label):
    with screen.page.expect_download() as started:
        screen.link(label).click()
    return started.value.path().read_bytes()


def assert_fits_and_is_accessible(screen):
    size = screen.page.viewport_size
    screen.page.set_viewport_size({"width": 320, "height": 640})
    assert not screen.scrolls_sideways()
    assert screen.axe_findings() == []
    screen.page.set_viewport_size(size)


def test_a_newcomer_creates_one_on_a_closed_server_though_a_reply_is_lost(new_screen, tmp_path):
    with Server(tmp_path, "--web-workers", 1, DOUBLOON_ACCESS_KEY="sesame") as closed:
        screen = new_screen(closed.url, timezone_id="Asia/Tokyo").visit("/#/tournaments")
        page, tomorrow = screen.page, datetime.now(TOKYO) + timedelta(days=1)
        screen.button("Create a tournament").click()
        expect(page.get_by_label("Name", exact=True)).to_be_focused()
        page.keyboard.type(HOSTILE_NAME)
        page.get_by_label("Game").first.select_option("deep-sea")
        expect(page.get_by_label("Players at a table")).to_have_value("2")
        page.get_by_label("Players at a table").select_option("3")
        page.get_by_label("Format").select_option("Swiss")
        page.get_by_label("Casual AI").check()
        page.get_by_label("Starts at").fill(f"{tomorrow:%Y-%m-%d}T14:30")
        names = page.get_by_label("Who may enter")
        names.fill("ada@example.org")
        expect(screen.main).to_contain_text("“ada@example.org” cannot be a player's name")
        names.fill("Ada")
        expect(screen.main).to_contain_text("Three late turns in a row lose the match.")
        assert_fits_and_is_accessible(screen)

        screen.button("Create the tournament").click()
        screen.dialog.get_by_label("Player name").fill("Teacher")
        screen.button("Register").click()
        screen.dialog.get_by_label("Access key").fill("sesame")
        screen.button("Register").click()
        expect(screen.button("Copy the key")).to_be_visible()
        page.evaluate("localStorage.removeItem('doubloon:access-key')")
        screen.button("I have kept my key").click()
        screen.dialog.get_by_label("Access key").fill("sesame")
        page.keyboard.press("Enter")
        expect(screen.dialog).to_contain_text("Too few to fill a table of 3.")
        page.keyboard.press("Escape")

        def lose_the_reply(route):
            route.fetch()
            route.abort()

        names.fill("Ada,  José García and bo; ADA")
        screen.button("Create the tournament").click()
        screen.dialog.get_by_label("Access key").fill("sesame")
        page.route("**/v1/tournaments", lose_the_reply, times=1)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text(HOSTILE_NAME)
        expect(card(screen, "Terms")).to_contain_text(f"{tomorrow:%B %Y} at 14:30")
        expect(card(screen, "Terms")).to_contain_text("5 minutes for each match. Whoever has not")
        expect(screen.button("Start the tournament")).to_be_disabled()

        key = page.evaluate("JSON.parse(localStorage['doubloon:account']).key")
        (made,) = ok(closed.api.get("/v1/me/tournaments", headers=bearer(key)))["tournaments"]
        start = tomorrow.replace(hour=14, minute=30, second=0, microsecond=0)
        terms = {
            "game": "deep-sea",
            "format": "swiss",
            "seats": 3,
            "players": ["Ada", "José García", "bo"],
            "ai": ["casual"],
            "starts_at": 1000 * start.timestamp(),
            "join_seconds": 300,
            "turn_seconds": 120,
            "on_timeout": "random",
            "listed": False,
        }
        assert {term: made[term] for term in terms} == terms
        page.close()
    screen.allow_errors("status of 401", "status of 422", "net::ERR_FAILED")


def test_names_are_read_as_people_type_them(screen):
    cases = {
        "": [],
        "Ada, Bo, and Cy": ["Ada", "Bo", "Cy"],
        "Ada & Bo": ["Ada", "Bo"],
        "1. Ada\r\n2) Bo\n\n- Cy,\n• ada": ["Ada", "Bo", "Cy"],
        "Salt and Pepper\nO\u2019Neil": ["Salt and Pepper", "O'Neil"],
        '"Lovelace, Ada"\nHopper, Grace': ["Ada Lovelace", "Grace Hopper"],
        "First name,Last name\nAda,Lovelace": ["Ada Lovelace"],
        "Ada\tLovelace\nGrace\tHopper\n": ["Ada Lovelace", "Grace Hopper"],
        "Ada, Bo,\nCy, Di": ["Ada", "Bo", "Cy", "Di"],
        "Name\nAda\nBo": ["Ada", "Bo"],
        "Ada <ada@example.org>; Bo <bo@example.org>": ["Ada", "Bo"],
    }
    read = """async (texts) => {
      const { readNames } = await import("/web/tournaments/player-list.js");
      return Object.fromEntries(texts.map((text) => [text, readNames(text)]));
    }"""
    assert screen.visit("/#/tournaments").page.evaluate(read, [*cases]) == cases


def test_the_lists_show_more_and_an_unlisted_one_only_to_its_own(api, screen):
    (organiser,) = register(api, "Org")
    cups = [Cup(organiser, name=f"Cup {number}", listed=number < 9) for number in range(10)]
    sign_in(screen, organiser).visit("/#/tournaments")
    own, open_ones = card(screen, "Your tournaments"), card(screen, "Open for entries")
    expect(own.locator("strong")).to_have_text([f"Cup {it}" for it in range(9, 1, -1)])
    expect(open_ones.locator("strong")).to_have_text([f"Cup {it}" for it in range(8, 0, -1)])
    assert_fits_and_is_accessible(screen)
    own.get_by_role("button", name="More").click()
    own.get_by_role("link", name="Cup 0").click()
    expect(screen.page.get_by_label("Link to this tournament")).to_have_value(screen.page.url)
    assert screen.page.url.endswith(f"#/tournament/{cups[0].id}")


def test_a_person_enters_plays_and_wins_a_tournament_that_they_organise(api, screen):
    ada, bo, cy, di = register(api, "Ada", "Bo", "Cy", "Di")
    cup = Cup(ada, bo, cy, players=[it.name.upper() for it in (ada, bo, cy, di)], **TERMS)
    page = open_cup(sign_in(screen, ada), cup).page
    screen.button("Enter").focus()
    for label in ("Withdraw", "Enter", "Withdraw"):
        page.keyboard.press("Enter")
        expect(screen.button(label)).to_be_focused()
    screen.button(f"Remove {cy.name}").click()
    screen.button("Remove").click()
    expect(card(screen, "Entrants").get_by_role("link")).to_have_text([bo.name, ada.name])
    assert_fits_and_is_accessible(screen)
    screen.button("Start the tournament").click()
    expect(screen.dialog).to_contain_text("2 entrants will play 2 matches.")
    expect(screen.dialog).to_contain_text(f"{di.name.upper()} have not entered yet.")
    screen.button("Start").click()

    offer = card(screen, "Your match is ready")
    expect(offer).to_contain_text(re.compile(f"Against {bo.name}. Join within (59:|1 h)"))
    expect(page).to_have_title(re.compile("Your match is ready · Cup"))
    assert_fits_and_is_accessible(screen)
    (first,) = waiting(cup, 1)
    ok(bo.post(f"/v1/matches/{first['id']}/join"))
    screen.button("Join and play").click()
    cup.players[ada.name] = ada
    table = cup.table(screen.match(api).created)
    while (match := table.get())["seats"][match["turn"]]["name"] == bo.name:
        ok(table.move(match["turn"], match["legal_moves"][0]))
    assert screen.has_turn()
    screen.click_move(random.Random(1))
    eventually(lambda: table.get()["seq"] > match["seq"], "the move")
    ok(bo.post(f"{table.path}/resign"))
    (second,) = waiting(cup, 1)
    screen.link("Back to the tournament").click()

    expect(offer).to_be_visible()
    result = card(screen, "Cross-table").get_by_role("link", name=f"1: {ada.name} beat {bo.name}")
    result.focus()
    ok(ada.post(f"/v1/matches/{second['id']}/join"))
    ok(bo.post(f"/v1/matches/{second['id']}/decline"))
    expect(card(screen, f"{ada.name} wins")).to_contain_text("With 2 points.")
    expect(card(screen, "Matches").get_by_role("link")).to_have_text(
        [f"{ada.name} beat {bo.name}Finished", f"{ada.name} won; {bo.name} forfeitedFinished"]
    )
    expect(card(screen, "Cross-table").locator(".result")).to_have_text(["1", "1", "0", "F"])
    expect(result).to_be_focused()
    expect(result).to_have_attribute("href", f"#/match/{first['id']}")
    assert rows_of(screen, "Standings") == [
        [f"1 {ada.name}", "2", "2", "0", "0", "2", "0"],
        [f"2 {bo.name}", "0", "2", "4", "0", "0", "1"],
    ]
    name = card(screen, "Standings").get_by_role("link", name=bo.name)
    expect(name).to_have_attribute("href", f"#/player/{bo.name}")

    rows = csv.DictReader(download(screen, "Standings (CSV)").decode().splitlines())
    assert [(it["name"], it["points"]) for it in rows] == [(ada.name, "2"), (bo.name, "0")]
    assert [*split_file(download(screen, "All logs"))[1]] == [first["id"], second["id"]]


def test_a_swiss_of_three_seats_shows_byes_and_forfeits_until_it_is_cancelled(api, new_screen):
    players = register(api, "Ada", "Bo", "Cy", "Di")
    cup = Cup(players[0], *players, format="swiss", seats=3, max_concurrent=3, **TERMS)
    ok(cup.start())
    seated = [seat["name"] for seat in waiting(cup, 3)[0]["seats"]]
    (best, second, absent), (idle,) = seated, set(cup.players) - set(seated)
    for match in cup.matches():
        cup.join_all(match, absent=[absent])
        ok(cup.players[absent].post(f"/v1/matches/{match['id']}/decline"))
        ok(cup.players[second].post(f"/v1/matches/{match['id']}/resign"))
    waiting(cup, 3)

    screen = open_cup(sign_in(new_screen(**PHONE, color_scheme="dark"), players[0]), cup)
    expect(card(screen, "Cross-table").locator(".live")).to_have_count(9)
    rows = {row[0].split()[1]: row[1:] for row in rows_of(screen, "Cross-table")}
    assert rows[idle][0] == "Bye"
    assert rows[best][0] == f"{second} and {absent} 111"
    assert rows[second][0] == f"{best} and {absent} ½½½"
    assert rows[absent][0] == f"{best} and {second} FFF"
    assert [row[1] for row in rows.values()].count("Bye") == 1
    assert_fits_and_is_accessible(screen)

    tags = card(screen, "Matches").locator(".tag")
    expect(tags).to_have_text(["Finished"] * 3 + ["Waiting"] * 3)
    screen.page.get_by_label("Matches in").select_option("Round 2")
    expect(tags).to_have_text(["Waiting"] * 3)
    screen.button("Cancel the tournament").click()
    screen.button("Go back").click()
    assert cup.get()["status"] == "running"
    screen.button("Cancel the tournament").click()
    screen.button("Cancel it for good").click()
    expect(screen.main).to_contain_text("Cancelled by its organiser")
    expect(tags).to_have_text(["Called off"] * 3)
    expect(screen.button("Join and play")).to_have_count(0)


def test_withdrawing_after_the_start_is_confirmed_and_a_stale_question_closes(api, screen):
    ada, bo, cy = register(api, "Ada", "Bo", "Cy")
    cup = Cup(ada, ada, bo, cy, **TERMS)
    open_cup(sign_in(screen, ada), cup).button("Start the tournament").click()
    expect(screen.dialog).to_be_visible()
    ok(cup.start())
    expect(screen.dialog).to_have_count(0)
    screen.button("Withdraw").click()
    expect(screen.dialog).to_contain_text("You cannot come back.")
    assert ada.name in cup.get()["entrants"]
    screen.dialog.get_by_role("button", name="Withdraw").click()
    expect(screen.main).to_contain_text("You are out of this tournament")
    expect(card(screen, "Standings")).to_contain_text(f"{ada.name} withdrew")
    expect(screen.button("Join and play")).to_have_count(0)


def test_the_tie_break_that_decides_is_marked_and_many_meetings_open_as_a_list(api, screen):
    ada, bo = register(api, "Ada", "Bo")
    cup = Cup(ada, ada, bo, rounds=3, max_concurrent=2, **TERMS)
    ok(cup.start())
    for losses in (["resign", "decline"], ["resign", "resign"], ["resign", "resign"]):
        for match, loser, how in zip(waiting(cup, 2), (ada, bo), losses, strict=True):
            cup.join_all(match, absent=[loser.name] if how == "decline" else [])
            ok(loser.post(f"/v1/matches/{match['id']}/{how}"))
    cup.get(wait=TIMEOUT_SECONDS)

    winner = card(open_cup(screen, cup), f"{ada.name} wins")
    expect(winner).to_contain_text(f"With 3 points, as many as {bo.name}, but fewer forfeits.")
    marked = card(screen, "Standings").locator("tbody tr:first-child td:last-child mark")
    expect(marked).to_have_text("0")
    screen.button(f"3/6: {ada.name} against {bo.name}, 6 matches").click()
    links = screen.dialog.get_by_role("link").evaluate_all("all => all.map((it) => it.hash)")
    assert links == [f"#/match/{it['id']}" for it in cup.matches()]


def test_a_large_field_is_read_only_for_the_rows_in_sight_and_scrolls_in_its_box(api, new_screen):
    players = register(api, *(f"Player {number}" for number in range(81)))
    screen, filters = new_screen(**PHONE), []

    def record(request):
        address = urlsplit(request.url)
        if re.search(r"/tournaments/\w+/matches", address.path):
            filters.append(parse_qs(address.query).get("player", [None])[0])

    screen.page.on("request", record)
    for terms, shown in [({"format": "swiss", "rounds": 20}, 25), ({}, 10)]:
        cup = Cup(players[0], *players, **terms, **TERMS)
        ok(cup.start())
        matches = waiting(cup, 40)
        screen.page.goto("about:blank")
        filters.clear()
        table = card(open_cup(screen, cup), "Cross-table")
        names = table.locator("tbody th a")
        expect(names).to_have_count(shown)
        # The list of matches reads its first page without a filter.
        assert set(filters) == {None, *names.all_text_contents()}

        name = matches[-1]["seats"][0]["name"]
        table.get_by_label("Find an entrant").fill(name.lower())
        expect(names).to_have_text([name])
        expect(table.locator(".result")).to_have_attribute("href", f"#/match/{matches[-1]['id']}")

    table.get_by_label("Find an entrant").clear()
    table.get_by_role("button", name="Next page").click()
    expect(names).to_have_text([*cup.standings()][10:20])
    left = names.first.bounding_box()["x"]
    assert (
        table.get_by_role("region").evaluate("box => (box.scrollLeft = 900, box.scrollLeft)") == 900
    )
    assert names.first.bounding_box()["x"] == left
    assert not screen.scrolls_sideways()
