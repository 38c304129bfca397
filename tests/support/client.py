"""An HTTP client for tests, with helpers to create and play matches."""

import json
import math
import threading
from collections import defaultdict

import httpx

from tests.support.waiting import TIMEOUT_SECONDS

GUEST = {"kind": "guest"}
AI = {"kind": "ai"}
OPEN = {"kind": "open"}
DOWN = {"type": "roll", "direction": "down"}
UP = {"type": "roll", "direction": "up"}
TAKE = {"type": "take"}
PASS = {"type": "pass"}
SSE = {"Accept": "text/event-stream"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json()


def refusal(reply):
    """The status and code of a problem document."""
    assert reply.headers["Content-Type"] == "application/problem+json", reply.text
    problem = reply.json()
    assert problem["status"] == reply.status_code
    assert problem["detail"]
    return reply.status_code, problem["code"]


def frames(lines):
    """Server-sent events as dicts by field name. A comment stands alone, under the name ""."""
    frame = {}
    for line in lines:
        if line.startswith(":"):
            yield {"": line.removeprefix(": ")}
        elif line:
            name, _, value = line.partition(":")
            frame[name] = value.removeprefix(" ")
        elif frame:
            yield frame
            frame = {}


class PoolPerThread(httpx.BaseTransport):
    """One pool for each thread. In a shared one, httpcore may mistake a reply for a disconnect."""

    def __init__(self):
        # Doubloon has no TLS, and loading the certificates is slow.
        self._pools = defaultdict(lambda: httpx.HTTPTransport(verify=False))

    def handle_request(self, request):
        return self._pools[threading.get_ident()].handle_request(request)

    def close(self):
        for pool in list(self._pools.values()):
            pool.close()


class Api(httpx.Client):
    def __init__(self, url="http://doubloon.test", **options):
        options.setdefault("transport", PoolPerThread())
        super().__init__(base_url=url, timeout=2 * TIMEOUT_SECONDS, trust_env=False, **options)

    def create(self, *seats, game="deep-sea", **terms):
        body = {"game": game, "seats": seats or [GUEST, GUEST], **terms}
        return Table(self, ok(self.post("/v1/matches", json=body)))

    def short_match(self, **terms):
        """A finished match of six entries."""
        table = self.create(**terms)
        for seat, move in [(0, DOWN), (0, PASS), (1, DOWN), (1, PASS)]:
            ok(table.move(seat, move))
        ok(table.resign(0))
        return table


class Table:
    """One match, and the tokens of its guests."""

    def __init__(self, api, created):
        self.api = api
        self.created = created
        self.id = created["id"]
        self.path = f"/v1/matches/{self.id}"
        self.tokens = created["tokens"]

    def get(self, seat=None, **query):
        headers = {} if seat is None else bearer(self.tokens[seat])
        return ok(self.api.get(self.path, params=query, headers=headers))

    def move(self, seat, move, query=None, **fields):
        body = {"move": move, **fields}
        headers = bearer(self.tokens[seat])
        return self.api.post(f"{self.path}/moves", json=body, params=query, headers=headers)

    def join(self, **fields):
        return self.api.post(f"{self.path}/join", json=fields)

    def resign(self, seat):
        return self.api.post(f"{self.path}/resign", headers=bearer(self.tokens[seat]))

    def rematch(self, seat, headers=None):
        headers = bearer(self.tokens[seat]) | (headers or {})
        return self.api.post(f"{self.path}/rematch", headers=headers)

    def play_again(self):
        """The rematch, once every holder of a token has asked for it."""
        joined = [ok(self.rematch(seat)) for seat, token in enumerate(self.tokens) if token]
        tokens = {it["seat"]: it["token"] for it in joined}
        by_seat = [tokens.get(seat) for seat in range(len(self.tokens))]
        return Table(self.api, {**joined[-1], "tokens": by_seat})

    def log(self):
        reply = self.api.get(f"{self.path}/log")
        assert reply.status_code == 200, reply.text
        return [json.loads(line) for line in reply.content.splitlines()]

    def stream(self, headers=None, **query):
        return self.api.stream(
            "GET", f"{self.path}/events", params=query, headers=SSE | (headers or {})
        )

    def play_out(self, work=None):
        """Plays each guest's first legal move to the end. Without `work`, waits for workers."""
        return self.play_on(math.inf, work)

    def play_on(self, moves, work=None):
        """Like `play_out`, but stops when a guest is to move and guests have made `moves` moves."""
        match = self.get()
        while match["status"] != "finished":
            seat = match["turn"]
            if seat is not None and self.tokens[seat] and "resigned" not in match["seats"][seat]:
                if not moves:
                    break
                match = ok(self.move(seat, match["legal_moves"][0], seq=match["seq"]))
                moves -= 1
                continue
            if work:
                work()
            later = self.get(after=match["seq"], wait=0 if work else TIMEOUT_SECONDS)
            assert later["seq"] > match["seq"], "the match has stalled"
            match = later
        return match
