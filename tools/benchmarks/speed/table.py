"""One match, as seen by a client that holds all its tokens."""

import random
from typing import Self

from doubloon.games import Json
from tests.support.client import GUEST
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import Connection

SEATS = 4
DEEP_SEA: Json = {"game": "deep-sea", "seats": [GUEST] * SEATS}
WAIT_SECONDS = 30


class Table:
    def __init__(self, created: Json) -> None:
        self.match = created
        self.tokens: list[str] = created["tokens"]
        self.moves = 0
        self.path = f"/v1/matches/{created['id']}"

    @classmethod
    async def create(cls, connection: Connection, terms: Json = DEEP_SEA) -> Self:
        return cls(await connection.post("/v1/matches", terms, expect=201))

    @property
    def playing(self) -> bool:
        return bool(self.match["status"] == "playing")

    @property
    def finished(self) -> bool:
        return bool(self.match["status"] == "finished")

    @property
    def token(self) -> str:
        return self.tokens[self.match["turn"]]

    def choice(self, move: Json | None = None) -> Json:
        """Returns a move's request body, with a random legal move unless one is given."""
        return {"move": move or random.choice(self.match["legal_moves"]), "seq": self.match["seq"]}

    def moved(self, reply: Json) -> None:
        if reply["entries"][0]["seq"] != self.match["seq"] + 1 or reply["status"] == "aborted":
            raise BenchmarkError(f"a move at seq {self.match['seq']} was answered {reply}")
        self.match = reply
        self.moves += 1

    def read(self, reply: Json) -> None:
        """Takes the reply to a long poll. Raises if the match has stalled or was aborted."""
        if reply["seq"] == self.match["seq"] or reply["status"] == "aborted":
            raise BenchmarkError(
                f"{self.path} has stopped at seq {reply['seq']}: {reply['status']}"
            )
        self.match = reply

    async def move(self, connection: Connection, move: Json | None = None) -> None:
        self.moved(await connection.post(f"{self.path}/moves", self.choice(move), self.token))

    async def await_scoring(self, connection: Connection) -> None:
        while self.match["status"] == "scoring":
            await self.await_next_entry(connection)

    async def await_next_entry(self, connection: Connection) -> None:
        self.read(
            await connection.get(f"{self.path}?after={self.match['seq']}&wait={WAIT_SECONDS}")
        )
