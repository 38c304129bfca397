"""The page on a server with an access key and tight rates."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import Server

KEY = "open-sesame"


@pytest.fixture(scope="module")
def closed(tmp_path_factory):
    options = ["--web-workers", 1, "--rate-limits", "requests_per_address=8/s"]
    with Server(tmp_path_factory.mktemp("closed"), *options, DOUBLOON_ACCESS_KEY=KEY) as running:
        yield running


def test_the_page_asks_for_the_key_once_and_waits_out_the_rate_limit(new_screen, closed):
    screen = new_screen(closed.url).visit()
    screen.button("Set up a table").first.click()
    screen.button("Start the match").click()
    typed = screen.dialog.get_by_label("Access key")
    for wrong in ("guess", "clé"):
        typed.fill(wrong)
        typed.press("Enter")
        expect(screen.dialog.get_by_role("alert")).to_have_text(
            "That is not this server's access key."
        )
    assert screen.axe_findings() == []
    typed.fill(f" {KEY} ")
    typed.press("Enter")
    assert screen.has_turn()
    expect(screen.dialog).to_have_count(0)

    refusals = [{"status": 429, "headers": {"Retry-After": "1"}, "json": {}}]
    screen.page.route(
        "**/v1/matches",
        lambda route: route.fulfill(**refusals.pop()) if refusals else route.continue_(),
    )
    screen.visit().button("Play against the AI").first.click()
    assert screen.has_turn()
    assert not refusals
    screen.allow_errors("401", "403", "429")


def test_registering_asks_for_the_key_which_then_starts_matches_too(new_screen, closed):
    screen = new_screen(closed.url).visit("/#/account")
    screen.page.get_by_label("Player name").fill("Ada")
    screen.button("Register").click()
    screen.dialog.get_by_label("Access key").fill(KEY)
    screen.dialog.get_by_role("button", name="Register").click()
    screen.button("I have kept my key").click()
    screen.link("Lobby").click()
    screen.button("Play against the AI").first.click()
    assert screen.has_turn()
    expect(screen.link("Account of Ada")).to_be_visible()
    screen.allow_errors("401", "429")
