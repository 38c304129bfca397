"""Cases through the HTTP API, each timed up to the last byte of the reply."""

import json
from functools import cache
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

from doubloon.games import Json
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.probe.client import connect
from tools.benchmarks.probe.sample import Sample, expect


def create(sample: Sample) -> None:
    terms = {"game": sample.given.game, "seats": sample.guests, "listed": False}
    expect(len(_json(sample, "/v1/matches", terms)["tokens"]), sample.given.seats)


def move(sample: Sample) -> None:
    def send(item: Json) -> Any:
        path, token = f"/v1/matches/{item.pop('match')}/moves", item.pop("token")
        return _json(sample, path, item, token)

    sample.play(connect(sample.url), send)


def list_matches(sample: Sample) -> None:
    query = f"game={sample.given.game}&status=finished&limit={sample.given.matches}"
    expect(len(_json(sample, f"/v1/matches?{query}")["matches"]), sample.given.matches)


def turns(sample: Sample) -> None:
    found = _json(sample, "/v1/me/turns", token=sample.player_key())
    expect(len(found["matches"]), sample.given.matches)


def position(sample: Sample) -> None:
    found = _json(sample, f"/v1/matches/{sample.match_id}?at={sample.last_turn}")
    expect(found["hash"], sample.log[sample.last_turn]["hash"])


def log(sample: Sample) -> None:
    expect(_send(sample, f"/v1/matches/{sample.match_id}/log"), sample.content)


def audit(sample: Sample) -> None:
    expect(_json(sample, f"/v1/matches/{sample.match_id}/audit")["complete"], True)


def audit_upload(sample: Sample) -> None:
    expect(json.loads(_send(sample, "/v1/audits", sample.content))["complete"], True)


def fork(sample: Sample) -> None:
    terms: Json = {"at": sample.last_turn, "seats": sample.guests}
    expect(_json(sample, f"/v1/matches/{sample.match_id}/forks", terms)["seq"], terms["at"] + 1)


def _json(sample: Sample, path: str, body: Json | None = None, token: str = "") -> Any:
    return json.loads(_send(sample, path, json.dumps(body).encode() if body else None, token))


def _send(sample: Sample, path: str, body: bytes | None = None, token: str = "") -> bytes:
    connection = _connection(sample.url)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with sample.timed():
        connection.request("POST" if body else "GET", path, body, headers)
        reply = connection.getresponse()
        content = reply.read()
    if reply.status not in (200, 201):
        raise BenchmarkError(f"{path} was answered {reply.status}: {content[:500]!r}")
    return content


@cache
def _connection(url: str) -> HTTPConnection:
    return HTTPConnection(urlsplit(url).netloc)
