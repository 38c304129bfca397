"""The page and /docs behind a proxy that strips /games, and sends no header to say so."""

import pytest
from playwright.sync_api import expect

from tests.support.client import GUEST, OPEN, ok


@pytest.fixture
def root(express):
    return f"{express}/games/"


@pytest.fixture
def screen(new_screen, root):
    """Fails the test if the page asks for anything outside the prefix."""
    screen, urls = new_screen(root), []
    screen.preset_storage("doubloon/games:pace", "instant")
    screen.context.on("request", lambda request: urls.append(request.url))
    yield screen
    assert [url for url in urls if not url.startswith(root)] == []


def test_a_match_is_played_audited_and_replayed(api, screen, root):
    with screen.visit("./").page.expect_websocket() as opened:
        screen.button("Play against the AI").first.click()
    assert opened.value.url == f"{root}v1/socket".replace("http", "ws", 1)
    screen.play_out()
    expect(screen.main).to_contain_text("The log is valid and complete")
    assert f"curl '{root}v1/matches/" in screen.page.locator(".curl pre").text_content()
    match_id = screen.page.url.rpartition("/")[2]
    screen.visit(f"./#/match/{match_id}/at/3").wait_for_entry(3)
    with screen.page.expect_download() as saved:
        screen.page.locator("a[download]").first.click()
    assert saved.value.path().read_bytes() == api.get(f"/v1/matches/{match_id}/log").content


def test_an_invitation_and_every_other_link_stay_under_the_prefix(api, screen, root):
    table = api.create(GUEST, OPEN)
    screen.visit(f"./#/match/{table.id}").page.get_by_text("Invite others").click()
    expect(screen.page.get_by_label("Invitation link")).to_have_value(f"{root}#/match/{table.id}")
    screen.button("Take a seat").click()
    screen.wait_for_entry(1).link("Lobby").click()
    expect(screen.page.locator(".own-matches a")).to_have_count(1)
    links = screen.page.evaluate("[...document.links].map((link) => link.href)")
    assert f"{root}docs/" in links
    assert all(link.startswith(root) for link in links)
    # Another server on this host keeps its own seats and access key.
    assert f"doubloon/games:seats:{table.id}" in screen.page.evaluate("Object.keys(localStorage)")


@pytest.mark.parametrize("path", ["docs", "docs/"])
def test_swagger_ui_tries_a_request_out(api, screen, root, path):
    screen.visit(path).page.get_by_text("Check that the web server is alive").click()
    with screen.page.expect_response(f"{root}healthz") as answered:
        screen.button("Execute").click()
    assert answered.value.json() == ok(api.get("/healthz"))
