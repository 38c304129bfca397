"""Following the feed, on a real server."""

import pytest

from doubloon_client import Client, CursorExpiredError
from tests.client.support import (
    GAME,
    Interceptor,
    let_through,
    lose_reply,
    lose_request,
    once_each,
    problem,
    reply_with,
)
from tests.support.client import GUEST, OPEN


def create(client, game=GAME):
    return client.create_match(game, [GUEST, OPEN])["id"]


def created_in(pages, wanted):
    """Reads until all of `wanted` have come. Returns those, with any repeats, and the cursor."""
    seen = []
    for page in pages:
        seen += [it["match"] for it in page["items"] if it["match"] in wanted]
        if set(seen) == set(wanted):
            return sorted(seen), page["next"]
    raise AssertionError("the pages never end")


def test_a_saved_cursor_goes_on_with_no_gap_or_repeat(player, monkeypatch):
    monkeypatch.setattr("doubloon_client.client.MAX_FEED_PAGE", 2)
    pages = player.follow_feed(after="latest")
    before = sorted(create(player) for _ in range(5))
    seen, cursor = created_in(pages, before)
    assert seen == before
    later = create(player)
    page = next(player.follow_feed(after=cursor))
    assert [it["match"] for it in page["items"] if it["type"] == "created"] == [later]


def test_an_outage_of_any_length_loses_nothing(server, player, sleeps, caplog):
    busy = reply_with(problem(503, "unavailable", **{"Retry-After": "3600"}))
    transport = Interceptor(
        "GET", "/feed", once_each(let_through, lose_reply, *[lose_request] * 30, busy)
    )
    with Client(server.url, transport=transport) as client:
        pages = client.follow_feed(after="latest")
        made = [create(player)]
        assert created_in(pages, made)[0] == made
    assert (sleeps[-1], caplog.text.count("Trying again")) == (3600, 1)


def test_other_games_items_still_move_the_cursor(player, monkeypatch):
    monkeypatch.setattr("doubloon_client.client.LONG_POLL_SECONDS", 0.05)
    pages = player.follow_feed(after="latest", game="star-of-africa")
    first = next(pages)
    create(player)
    second = next(pages)
    assert (second["items"], second["next"] != first["next"]) == ([], True)


def test_an_expired_cursor_is_raised_and_not_skipped(server):
    expired = reply_with(problem(410, "cursor_expired"))
    transport = Interceptor("GET", "/feed", once_each(let_through, expired))
    with Client(server.url, transport=transport) as client, pytest.raises(CursorExpiredError):
        list(client.follow_feed(after="latest"))
