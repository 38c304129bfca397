"""Runs boardgame.io's server, from tools/benchmarks/peer, and plays on it as its client does."""

import asyncio
import os
import random
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from doubloon.games import Json
from tests.support.processes import free_port
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import HOST, Connection, connected
from tools.benchmarks.speed.server import Target, listening
from tools.benchmarks.speed.table import SEATS
from tools.benchmarks.speed.tally import Tally
from tools.benchmarks.speed.websocket import WebSocket, upgraded

FOLDER = Path(__file__).parents[1] / "peer"
LOBBY = "/games/deep-sea"
# Socket.IO's packet types: https://socket.io/docs/v4/socket-io-protocol/
OPEN, PING, PONG, CONNECT, EVENT = b"0", b"2", b"3", b"40/deep-sea,", b"42/deep-sea,"


@contextmanager
def serving() -> Iterator[Target]:
    if not (FOLDER / "node_modules").is_dir():
        raise BenchmarkError("the peer is not installed: `make bench` does that")
    port, environment = free_port(), os.environ | {"NODE_ENV": "production"}
    with listening(["node", FOLDER / "server.js", str(port)], port, environment) as server:
        yield server


class SocketIO(WebSocket):
    def __init__(self, port: int) -> None:
        super().__init__(f"ws://{HOST}:{port}/socket.io/?EIO=4&transport=websocket")

    async def enter_namespace(self) -> None:
        await self._expect(OPEN)
        self.send(CONNECT)
        await self._expect(CONNECT)

    def emit(self, *event: Any) -> None:
        self.send(EVENT + orjson.dumps(event))

    async def next_state(self, match_id: str) -> Json:
        """Skips `matchData`, which says who is connected."""
        while True:
            name, match, content, *_ = orjson.loads(await self._expect(EVENT))
            if match != match_id or name not in ("update", "sync", "matchData"):
                raise BenchmarkError(f"a seat of {match_id} got `{name}` of {match}")
            if name != "matchData":
                state: Json = content["state"] if name == "sync" else content
                return state

    def text_received(self, text: bytes) -> None:
        if text == PING:
            self.send(PONG)
        else:
            super().text_received(text)

    async def _expect(self, packet_type: bytes) -> bytes:
        packet = await self.receive()
        if not packet.startswith(packet_type):
            raise BenchmarkError(f"expected {packet_type!r}, and got {packet[:200]!r}")
        return packet[len(packet_type) :]


async def play(port: int, tally: Tally) -> None:
    """Keeps its sockets from match to match, as boardgame.io's `updateMatchID` does."""
    async with AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(upgraded(SocketIO(port), port)) for _ in range(SEATS)
        ]
        for socket in sockets:
            await socket.enter_namespace()
        while True:
            # Node closes an HTTP connection that has been idle for 5 seconds.
            async with connected(port) as lobby:
                match_id = (await lobby.post(f"{LOBBY}/create", {"numPlayers": SEATS}))["matchID"]
                seats = [await _join(lobby, match_id, str(number)) for number in range(SEATS)]
            tally.begin(match_id)
            async with asyncio.TaskGroup() as group:
                for seat, socket in zip(seats, sockets, strict=True):
                    group.create_task(seat.play(socket, tally))
            tally.finish(match_id, sum(seat.moves for seat in seats))


class Seat:
    def __init__(self, match_id: str, player: str, credentials: str) -> None:
        self._match_id, self._player, self._credentials = match_id, player, credentials
        self._state: Json = {}
        self.moves = 0

    async def play(self, socket: SocketIO, tally: Tally) -> None:
        socket.emit("sync", self._match_id, self._player, self._credentials, SEATS)
        self._state = await socket.next_state(self._match_id)
        while not self._state["ctx"].get("gameover"):
            if self._state["ctx"]["currentPlayer"] == self._player:
                await tally.make(partial(self._move, socket))
            else:
                await self._read_update(socket)

    async def _move(self, socket: SocketIO) -> None:
        """The update that follows is the only acknowledgement."""
        payload = {
            "type": self._state["G"]["step"],
            "args": [random.random() < 0.5],
            "playerID": self._player,
            "credentials": self._credentials,
        }
        action = {"type": "MAKE_MOVE", "payload": payload}
        socket.emit("update", action, self._state["_stateID"], self._match_id, self._player)
        await self._read_update(socket)
        self.moves += 1

    async def _read_update(self, socket: SocketIO) -> None:
        before, self._state = self._state["_stateID"], await socket.next_state(self._match_id)
        if self._state["_stateID"] != before + 1:
            raise BenchmarkError(f"state {before} was followed by {self._state['_stateID']}")


async def _join(lobby: Connection, match_id: str, player: str) -> Seat:
    joined = await lobby.post(
        f"{LOBBY}/{match_id}/join", {"playerID": player, "playerName": player}
    )
    return Seat(match_id, player, joined["playerCredentials"])
