"""The sizes of docs/limits.md, at their values and just past them."""

import json
import re
from contextlib import ExitStack

import pytest

from doubloon.api.state import EXTENSION
from doubloon.limits import concurrency
from doubloon.limits.rates import DEFAULT_RATES, parse_rates
from doubloon.matches.refusals import RefusedError
from tests.support import ROOT
from tests.support.client import DOWN, GUEST, OPEN, bearer, ok, refusal

DAY = 86400


def create(api, **terms):
    return api.post("/v1/matches", json={"game": "vigo", "seats": [GUEST, GUEST], **terms})


def queue(ada, **terms):
    return ada.post("/v1/queue", game="vigo", seats=2, **terms)


SENDERS = {
    "guest's name": (64, lambda api, _, n: create(api, seats=[GUEST, GUEST | {"name": "é" * n}])),
    "player's name": (64, lambda api, _, n: api.post("/v1/players", json={"name": "é" * n})),
    "seed": (200, lambda api, _, n: create(api, seed="x" * n)),
    "nonce": (64, lambda api, _, n: api.create().move(0, DOWN, nonce="x" * n)),
    "token": (256, lambda api, _, n: api.create(GUEST, OPEN).join(token="x" * n)),
    "key": (256, lambda _, ada, n: ada.post("/v1/me/key", key="x" * n)),
    "ticket": (256, lambda _, ada, n: queue(ada, ticket="x" * n)),
    "turn_seconds": (30 * DAY, lambda api, _, n: create(api, turn_seconds=n)),
    "fill_after": (DAY, lambda _, ada, n: queue(ada, fill_after=n)),
    "wait": (300, lambda api, _, n: api.get(f"{api.create().path}?after=-1&wait={n}")),
    "matches": (200, lambda api, _, n: api.get(f"/v1/matches?limit={n}")),
    "leaders": (1000, lambda api, _, n: api.get(f"/v1/games/vigo/leaderboard?limit={n}")),
    "entries": (1000, lambda api, _, n: api.get(f"{api.create().path}/events?limit={n}")),
    "turns": (
        1000,
        lambda api, ada, n: api.get(f"/v1/me/turns?limit={n}", headers=bearer(ada.key)),
    ),
}


@pytest.mark.parametrize("what", SENDERS)
def test_a_field_at_and_past_its_limit(api, ada, what):
    limit, send = SENDERS[what]
    assert refusal(send(api, ada, limit + 1)) == (422, "invalid_request")
    ok(send(api, ada, limit))


def test_a_body_is_nested_32_deep_at_most(api):
    def fault(depth):
        lists = depth - 1
        return api.post("/v1/matches", content=f'{{"x": {"[" * lists}{"]" * lists}}}').json()

    assert "body" not in fault(32)["fields"]
    assert "32 deep" in fault(33)["detail"]


def test_a_batch_has_262144_bytes_at_most(api):
    table = api.create()
    body = json.dumps({"moves": [{"match": table.id, "token": table.tokens[0], "move": DOWN}]})
    assert refusal(api.post("/v1/moves", content=body.ljust(262_145))) == (413, "too_large")
    assert ok(api.post("/v1/moves", content=body.ljust(262_144)))["results"][0]["status"] == 200


def test_an_address_gets_two_of_four_slots_and_the_rest_are_refused(app, api, monkeypatch):
    monkeypatch.setattr(concurrency, "SLOT_TIMEOUT_SECONDS", 0)
    audit = f"{api.create().path}/audit"

    def take(address):
        taken.enter_context(app.extensions[EXTENSION].limits.replays.slot(address))

    with ExitStack() as taken:
        take("192.0.2.1"), take("192.0.2.1")
        with pytest.raises(RefusedError, match="busy"):
            take("192.0.2.1")
        take("192.0.2.2")
        ok(api.get(audit))
        take("127.0.0.1")
        assert refusal(api.get(audit)) == (503, "unavailable")
        monkeypatch.setattr(concurrency, "MAX_WAITING_PER_ADDRESS", 1)
        assert api.get(audit).json()["limit"] == "logs_per_address"
    ok(api.get(audit))


def test_the_manual_gives_each_rate_as_it_is():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+) in (\d+ \w+) \| `--rate-limits` \| 429 `(\w+)`", page)
    stated = [f"{name}={amount.replace(',', '')}/{span}" for amount, span, name in rows]
    assert [name for *_, name in rows] == list(DEFAULT_RATES)
    assert parse_rates(",".join(stated)) == DEFAULT_RATES
