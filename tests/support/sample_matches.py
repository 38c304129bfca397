"""Creates a match of every kind, and takes a snapshot of what the API says about them."""

from itertools import product
from types import SimpleNamespace

from doubloon.matches import Status
from tests.support.client import AI, DOWN, GUEST, OPEN, Table, ok
from tests.support.logs import GAME_IDS, NAME


def create_sample_matches(api):
    tables = SimpleNamespace(
        finished=api.short_match(),
        unlisted=api.short_match(listed=False),
        live=api.create({**GUEST, "name": NAME}, GUEST),
        waiting=api.create(GUEST, OPEN, OPEN, game="sunken-city"),
        aborted=api.create(GUEST, OPEN, game="star-of-africa"),
        ai_to_move=api.create(AI, GUEST, game="vigo"),
    )
    ok(tables.live.move(0, DOWN))
    tables.waiting.tokens[1] = ok(tables.waiting.join())["token"]
    ok(tables.aborted.resign(0))
    terms = {"at": 2, "seats": [GUEST, GUEST]}
    tables.fork = Table(api, ok(api.post(f"{tables.finished.path}/forks", json=terms)))
    return tables


def snapshot(api, tables):
    lists = [
        f"/v1/matches?game={game}&status={status}"
        for game, status in product(["", *GAME_IDS], ["", *Status])
    ]
    matches = [it.path + route for it in vars(tables).values() for route in ("", "/log", "/audit")]
    replies = {path: api.get(path) for path in lists + matches}
    assert all(reply.is_success for reply in replies.values())
    return {path: reply.content for path, reply in replies.items()}
