"""What the clients of a run share."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing
from random import Random
from typing import Any

from doubloon.games import Json
from tools.chaos.background import Start
from tools.chaos.caller import PATIENT_SECONDS, Caller
from tools.chaos.reader import follow
from tools.chaos.record import Record

FOLLOWED = 0.25
# Random moves can go on for long, so a seat resigns past so many entries.
LONG_MATCH = 500
# So that many pairings and ratings meet a fault.
LONG_RATED_MATCH = 60
LONG_MATCH_AT_THE_END = 20

Client = Callable[["Crowd", Caller], Coroutine[Any, Any, None]]


class Crowd:
    def __init__(self, ports: Sequence[int], record: Record, seed: int, start: Start) -> None:
        self.leaving = False
        """Once it is set, clients finish their matches and begin no more."""
        self.present: set[asyncio.Task[None]] = set()
        self.keys: dict[str, str] = {}
        """By player."""
        self.tickets: dict[tuple[str, str], Json] = {}
        """By player and ticket, as they were sent."""
        self._ports = ports
        self._record = record
        self._seeds = Random(f"{seed} clients")
        self._start = start

    def caller(self, timeout: float = PATIENT_SECONDS) -> closing[Caller]:
        return closing(Caller(self._ports, self._record, Random(self._seeds.random()), timeout))

    def add(self, client: Client, timeout: float = PATIENT_SECONDS) -> None:
        async def attend() -> None:
            with self.caller(timeout) as caller:
                await client(self, caller)

        task = self._start(attend())
        self.present.add(task)
        task.add_done_callback(self.present.remove)

    def maybe_follow(self, match_id: str, rng: Random) -> None:
        if rng.random() < FOLLOWED:
            self.add(lambda _, caller: follow(caller, match_id))

    def is_tired_of(self, match: Json) -> bool:
        long = LONG_RATED_MATCH if match["rated"] else LONG_MATCH
        return bool(match["seq"] > (LONG_MATCH_AT_THE_END if self.leaving else long))
