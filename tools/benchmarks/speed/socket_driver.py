"""Plays whole matches with a socket for each seat, which lives on from match to match."""

import asyncio
import random
from contextlib import AsyncExitStack
from functools import partial

from doubloon.games import Json
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import connected
from tools.benchmarks.speed.drivers import begin_match
from tools.benchmarks.speed.table import SEATS
from tools.benchmarks.speed.tally import Tally
from tools.benchmarks.speed.websocket import Socket, upgraded


async def play_on_sockets(port: int, tally: Tally, only_turns: bool) -> None:
    async with AsyncExitStack() as stack:
        connection = await stack.enter_async_context(connected(port))
        sockets = [
            await stack.enter_async_context(upgraded(Socket(port), port)) for _ in range(SEATS)
        ]
        while True:
            created = (await begin_match(connection, tally)).match
            seats = [Seat(created, number, only_turns) for number in range(SEATS)]
            async with asyncio.TaskGroup() as group:
                for seat, socket in zip(seats, sockets, strict=True):
                    group.create_task(seat.play(socket, tally))
            tally.finish(created["id"], sum(seat.moves for seat in seats))


class Seat:
    def __init__(self, created: Json, number: int, only_turns: bool) -> None:
        self._credentials = {"match": created["id"], "token": created["tokens"][number]}
        self._number, self._only_turns = number, only_turns
        self._seq: int = created["seq"]
        self._pushes = 0
        self.moves = 0

    async def play(self, socket: Socket, tally: Tally) -> None:
        scope = {"only": "turns"} if self._only_turns else {"after": self._seq}
        await socket.request("follow", **self._credentials, **scope)
        while (match := self.read(await socket.next_push()))["status"] != "finished":
            if match["turn"] == self._number:
                await tally.make(partial(self._move, socket, match))

    def read(self, push: Json) -> Json:
        """Returns the push's match. Raises on a gap, a repeat, or a push that was not asked for."""
        match: Json = push["match"]
        seqs = [entry["seq"] for entry in push.get("entries", ())]
        if self._only_turns:
            right = not seqs and (match["turn"] == self._number or match["status"] == "finished")
        else:
            right = seqs == [*range(self._seq + 1, match["seq"] + 1)]
        is_new = match["seq"] > self._seq or not self._pushes
        is_ours = match["id"] == self._credentials["match"] and match["status"] != "aborted"
        if not (right and is_new and is_ours):
            raise BenchmarkError(f"seat {self._number}, at seq {self._seq}, was pushed {push}")
        self._seq = match["seq"]
        self._pushes += 1
        return match

    async def _move(self, socket: Socket, match: Json) -> None:
        move = random.choice(match["legal_moves"])
        reply = await socket.request("move", **self._credentials, move=move, seq=match["seq"])
        if reply["seq"] != match["seq"] + 1:
            raise BenchmarkError(f"a move at seq {match['seq']} was answered {reply}")
        self.moves += 1
