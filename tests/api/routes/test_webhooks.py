"""PUT, GET and DELETE /v1/me/webhook. No worker runs here, so nothing is sent."""

import base64
from contextvars import Context

import pytest

from doubloon.matches.players import player_id
from doubloon.services import deletion
from doubloon.store import keys
from tests.support.client import GUEST, ok, refusal
from tests.support.redis_probes import keys_mentioning
from tests.support.webhook_queues import PATH, URL, set_webhook

pytestmark = pytest.mark.both_stores


def test_the_secret_is_shown_once_and_each_put_makes_a_new_one(ada, bo):
    first = set_webhook(ada)
    secret = first.pop("secret")
    assert len(base64.b64decode(secret.removeprefix("whsec_"), validate=True)) == 32
    assert (first["url"], first["events"]) == (URL, ["turn", "invited", "ended"])
    assert ada.get(PATH) == first
    assert refusal(bo.call("GET", PATH)) == (404, "not_found")
    second = set_webhook(ada, url=f" {URL}2\n", events=["ended", "turn", "turn"])
    assert second.pop("secret") != secret
    assert (second["url"], second["events"]) == (f"{URL}2", ["turn", "ended"])
    assert ada.get(PATH) == second


@pytest.mark.parametrize("method", ["PUT", "GET", "DELETE"])
def test_it_takes_a_players_key(api, method):
    assert refusal(api.request(method, PATH)) == (401, "unauthorized")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "url"),
        ({"url": "http://receiver.example/"}, "url"),
        ({"url": "https://127.0.0.1/"}, "url"),
        ({"url": URL + "x" * 2000}, "url"),
        ({"url": URL, "events": []}, "events"),
        ({"url": URL, "events": "turn"}, "events"),
        ({"url": URL, "events": ["move"]}, "events.0"),
    ],
)
def test_a_bad_one_is_refused_and_the_old_one_stays(ada, body, field):
    set_webhook(ada)
    before, reply = ada.get(PATH), ada.call("PUT", PATH, body)
    assert (refusal(reply)[0], list(reply.json()["fields"])) == (422, [field])
    assert ada.get(PATH) == before


def test_removing_it_drops_what_is_pending_and_is_safe_to_repeat(ada, store):
    set_webhook(ada)
    ada.create(ada.seat, GUEST)
    assert ada.get(PATH)["pending"] == 1
    for _ in range(2):
        assert ada.call("DELETE", PATH).status_code == 204
    assert refusal(ada.call("GET", PATH)) == (404, "not_found")
    ada.create(ada.seat, GUEST)
    assert set_webhook(ada)["pending"] == 0


def test_it_outlives_a_new_key(ada):
    set_webhook(ada)
    ada.key = ok(ada.post("/v1/me/key"))["key"]
    assert ada.get(PATH)["url"] == URL


def test_it_goes_with_its_player(ada, store, redis):
    set_webhook(ada)
    ada.create(ada.seat, GUEST)
    webhook = store.webhooks.find(player_id("Ada"))
    deletion.delete_player(store, "Ada")
    # This is a PUT that was under way.
    assert not store.webhooks.save(webhook._replace(created_at=webhook.created_at + 1))
    traces = keys_mentioning(redis, player_id("Ada"))
    assert [it for it in traces if "webhook" in it or "deliver" in it] == []


def test_of_a_removal_and_a_later_put_that_overlap_the_put_wins(ada, store, redis, monkeypatch):
    set_webhook(ada)
    # In a context of its own, or the two requests would share Flask's `g`.
    find, overlaps = store.webhooks.find, [lambda: Context().run(set_webhook, ada)]

    def find_then_put(player):
        found = find(player)
        if found is None and overlaps:
            overlaps.pop()()
        return found

    monkeypatch.setattr(store.webhooks, "find", find_then_put)
    ada.call("DELETE", PATH)
    assert ada.get(PATH)["url"] == URL
    assert all(redis.hexists(keys.webhook_events(it), player_id("Ada")) for it in keys.BUCKETS)
