"""Cases through the socket, which is open before the timing starts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from doubloon.games import Json
from tools.benchmarks.probe.client import connect
from tools.benchmarks.probe.sample import Sample, expect

TIMEOUT_SECONDS = 30


class Socket:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self._pushes: list[Json] = []

    def request(self, op: str, **fields: Any) -> None:
        self._connection.send(json.dumps({"op": op, "id": 1, **fields}))
        while "push" in (message := self._receive()):
            self._pushes.append(message)
        expect(message.get("problem", message["status"]), 200)

    def next_push(self) -> Any:
        return self._pushes.pop(0) if self._pushes else self._receive()

    def _receive(self) -> Any:
        return json.loads(self._connection.recv(TIMEOUT_SECONDS))


def move(sample: Sample) -> None:
    """Times a move up to the push of the match after it, which REST's reply has too."""

    def send(item: Json) -> Any:
        if not item["seq"]:
            socket.request("follow", match=item["match"])
            socket.next_push()
        with sample.timed():
            socket.request("move", **item)
            return socket.next_push()["match"]

    with _opened(sample.url) as socket:
        sample.play(connect(sample.url), send)


def turns(sample: Sample) -> None:
    with _opened(sample.url) as socket:
        socket.request("authenticate", key=sample.player_key())
        with sample.timed():
            socket.request("follow_mine")
            ids = {socket.next_push()["match"]["id"] for _ in range(sample.given.matches)}
    expect(len(ids), sample.given.matches)


def log(sample: Sample) -> None:
    entries = sample.log[:1]
    with _opened(sample.url) as socket, sample.timed():
        socket.request("follow", match=sample.match_id, after=0)
        while len(entries) < len(sample.log):
            entries += socket.next_push()["entries"]
    expect(entries, sample.log)


@contextmanager
def _opened(url: str) -> Iterator[Socket]:
    # Release 1.0's environment lacks this library.
    from websockets.sync import client

    address = f"ws{url.removeprefix('http')}/v1/socket"
    with client.connect(address, compression=None, max_size=None, proxy=None) as connection:
        yield Socket(connection)
