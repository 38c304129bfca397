"""A server that requires an access key."""

import httpx
import pytest

from doubloon.api import create_app
from doubloon.limits.policy import Policy
from tests.support.client import AI, DOWN, GUEST, OPEN, Api, Table, bearer, ok, refusal
from tests.support.spec import check_reply

KEY = "open-sesame"


@pytest.fixture
def closed(store):
    """A server with an access key, on the same store as `api`, which has none."""
    transport = httpx.WSGITransport(create_app(store, policy=Policy(access_key=KEY)))
    return Api(transport=transport, event_hooks={"response": [check_reply]})


@pytest.mark.parametrize("action", ["register", "create", "fork"])
def test_new_players_and_matches_need_the_key(closed, api, ada, redis, action):
    path, body = {
        "register": ("/v1/players", {"name": "Bo"}),
        "create": ("/v1/matches", {"game": "vigo", "seats": [ada.seat, AI]}),
        "fork": (f"{api.short_match().path}/forks", {"at": 1, "seats": [GUEST, AI]}),
    }[action]
    before = {key: redis.dump(key) for key in redis.scan_iter()}
    for headers, expected in [
        ({}, (401, "unauthorized")),
        (bearer(ada.key), (401, "unauthorized")),
        ({"X-Access-Key": KEY[:-1]}, (403, "forbidden")),
    ]:
        reply = closed.post(path, json=body, headers=headers)
        assert refusal(reply) == expected
        assert "`X-Access-Key: KEY`" in reply.json()["detail"]
        assert reply.json()["needs"] == "access_key"
    assert {key: redis.dump(key) for key in redis.scan_iter()} == before
    assert closed.post(path, json=body, headers={"X-Access-Key": KEY}).status_code == 201


def test_the_access_key_works_with_a_players_key_or_as_the_bearer_token(closed, ada):
    terms = {"game": "vigo", "seats": [ada.seat, AI]}
    both = bearer(ada.key) | {"X-Access-Key": KEY}
    assert ok(closed.post("/v1/matches", json=terms, headers=both))["status"] == "playing"
    assert ok(closed.post("/v1/matches", json=terms, headers=bearer(KEY)))["status"] == "waiting"
    assert refusal(closed.get("/v1/me", headers=bearer(KEY))) == (401, "unauthorized")


def test_reading_joining_moving_and_queueing_need_no_access_key(closed, api, ada):
    table = Table(closed, api.create(GUEST, OPEN).created)
    ok(table.join())
    ok(table.move(0, DOWN))
    assert table.get()["seq"] == 2
    ok(closed.post("/v1/queue", json={"game": "vigo", "seats": 2}, headers=bearer(ada.key)))
    assert closed.options("/v1/matches").status_code == 204


def test_the_access_key_is_checked_after_the_match_and_before_the_body(closed):
    assert refusal(closed.post(f"/v1/matches/{'a' * 24}/forks")) == (404, "not_found")
    assert refusal(closed.post("/v1/matches", content="{")) == (401, "unauthorized")
