"""Cases through the Python client."""

from functools import cache
from itertools import islice
from typing import Any

import doubloon_client
from doubloon.games import Json
from doubloon_client import Client
from tools.benchmarks.probe.sample import Sample, expect


@cache
def connect(url: str, key: str | None = None) -> Client:
    return Client(url, key)


def create(sample: Sample) -> None:
    client = connect(sample.url)
    with sample.timed():
        match = sample.new_match(client)
    expect(len(match["tokens"]), sample.given.seats)


def move(sample: Sample) -> None:
    def send(item: Json) -> Any:
        with sample.timed():
            return client.move(item["match"], item["move"], seq=item["seq"], token=item["token"])

    client = connect(sample.url)
    sample.play(client, send)


def move_many(sample: Sample) -> None:
    client = connect(sample.url)
    matches = [sample.new_match(client) for _ in range(sample.given.matches)]
    tokens = {match["id"]: match["tokens"] for match in matches}
    # No game ends or scores in its first three moves.
    for seq in (1, 2, 3):
        batch = [sample.submission(match, tokens[match["id"]]) for match in matches]
        with sample.timed():
            results: list[Any] = client.move_many(batch)
        matches = results
        expect([match["seq"] for match in matches], [seq] * sample.given.matches)


def list_matches(sample: Sample) -> None:
    client, count = connect(sample.url), sample.given.matches
    with sample.timed():
        matches = list(islice(client.matches(game=sample.given.game, status="finished"), count))
    expect(len(matches), count)


def turns(sample: Sample) -> None:
    client = connect(sample.url, sample.player_key())
    with sample.timed():
        found = client.turns()
    expect(len(found["matches"]), sample.given.matches)


def log(sample: Sample) -> None:
    client = connect(sample.url)
    with sample.timed():
        entries = client.log(sample.match_id)
    expect(entries, sample.log)


def events(sample: Sample) -> None:
    client = connect(sample.url)
    with sample.timed():
        entries = list(client.events(sample.match_id))
    expect(entries, sample.log)


def audit_log(sample: Sample) -> None:
    client = connect(sample.url)
    with sample.timed():
        report = client.audit_log(sample.log)
    expect(report["complete"], True)


def verify(sample: Sample) -> None:
    match = connect(sample.url).match(sample.match_id)
    with sample.timed():
        doubloon_client.verify(match, sample.log)


def fork(sample: Sample) -> None:
    client = connect(sample.url)
    with sample.timed():
        match = client.fork(sample.match_id, sample.last_turn, sample.guests)
    expect(match["seq"], sample.last_turn + 1)
