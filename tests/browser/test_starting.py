"""Creating and forking a match: retries, and who may see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import LAN_HOST
from tests.support.client import ok

FULL = {"code": "unavailable", "detail": "The store is full."}


def key_of(route):
    return route.request.headers["idempotency-key"]


def start_fork(screen, table):
    screen.open_replay(table, 0).button("Play on from here").click()
    return screen.dialog.get_by_label("Show in the lobby")


@pytest.mark.parametrize("forks", [False, True], ids=["new", "fork"])
def test_a_lost_reply_and_a_503_are_retried_and_give_the_first_match(api, screen, forks):
    keys, made = [], []

    def answer(route):
        keys.append(key_of(route))
        if len(keys) == 3:
            return route.continue_()
        made.append(route.fetch().json())
        return route.abort() if len(keys) == 1 else route.fulfill(status=503, json=FULL)

    if forks:
        start_fork(screen, api.short_match())
    else:
        screen.visit().button("Set up a table").first.click()
    screen.page.route(re.compile("/(matches|forks)$"), answer)
    screen.button("Start the match").click()
    table = screen.match(api)
    assert keys == [keys[0]] * 3
    assert (table.id, table.tokens) == (made[0]["id"], made[0]["tokens"])
    screen.allow_errors("net::ERR_", "status of 503")


def test_over_plain_http_a_lasting_503_is_shown_and_only_a_new_match_gets_a_new_key(
    new_screen, server
):
    screen, keys = new_screen(f"http://{LAN_HOST}:{server.port}"), []

    def answer(route):
        keys.append(key_of(route))
        route.fulfill(status=503, json=FULL) if len(keys) <= 8 else route.continue_()

    # Makes the random pauses between attempts as short as they can be.
    screen.context.add_init_script("Math.random = () => 0")
    screen.visit().page.route("**/v1/matches", answer)
    play = screen.button("Play against the AI").first
    play.click()
    expect(screen.page.locator(".notices")).to_have_text("The store is full.")
    assert len(keys) == 8
    for _ in range(2):
        play.click()
        assert screen.has_turn()
        screen.link("Lobby").click()
    assert keys[:9] == [keys[0]] * 9
    assert keys[9] != keys[0]
    assert all(re.fullmatch("[!-~]{32,256}", key) for key in keys)
    screen.allow_errors("status of 503")


@pytest.mark.parametrize("choice", ["listed", "private", "an open seat", "a private parent"])
def test_a_fork_is_listed_only_if_it_may_be_and_you_leave_it_so(api, screen, choice):
    listing = start_fork(screen, api.short_match(listed=choice != "a private parent"))
    if choice == "private":
        listing.uncheck()
    if choice == "an open seat":
        screen.dialog.get_by_role("combobox", name="Seat 2").select_option("open")
    expect(listing).to_be_enabled(enabled=choice in ("listed", "private"))
    expect(listing).to_be_checked(checked=choice == "listed")
    assert screen.axe_findings() == []
    screen.button("Start the match").click()
    fork = screen.match(api)
    assert fork.created["listed"] == (choice == "listed")
    assert ok(api.get(f"{fork.path}/audit"))["valid"]
