"""What each case is given, and how it is timed."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from doubloon.games import Json
from doubloon.logfiles import read_log
from doubloon_client import Client
from tools.benchmarks.errors import BenchmarkError

GUEST = {"kind": "guest"}
MOVES_PER_SAMPLE = 20


class Input(NamedTuple):
    """One game at one size. The server has all of these matches."""

    game: str
    seats: int
    log: str
    """The path of one finished match's log."""
    entries: int
    data_set: str
    """The path of a file of finished matches."""
    matches: int
    data_set_entries: int


@dataclass
class Sample:
    url: str
    directory: Path
    given: Input
    laps: list[float] = field(default_factory=list)
    rng: random.Random = field(default_factory=lambda: random.Random(0))

    def __post_init__(self) -> None:
        self.content = Path(self.given.log).read_bytes()
        self.log: list[Any] = list(read_log(self.content))
        self.match_id: str = self.log[0]["command"]["match"]
        self.guests = [GUEST] * self.given.seats
        self.last_turn = max(it["seq"] for it in self.log if it["seat"] is not None) - 1
        self._player_key = ""

    @contextmanager
    def timed(self) -> Iterator[None]:
        began = perf_counter()
        yield
        self.laps.append(perf_counter() - began)

    def new_match(self, client: Client) -> Any:
        seed = str(self.rng.random())
        return client.create_match(self.given.game, self.guests, seed=seed, listed=False)

    def play(self, client: Client, move: Callable[[Json], Json]) -> None:
        """Opens a match with random moves. `move` sends a batch's item, and returns the match."""
        match = self.new_match(client)
        tokens = match["tokens"]
        for _ in range(MOVES_PER_SAMPLE):
            if match["status"] != "playing":
                break
            seq, match = match["seq"], move(self.submission(match, tokens))
            expect(match["seq"] > seq, True)

    def submission(self, match: Any, tokens: list[str]) -> Any:
        move, token = self.rng.choice(match["legal_moves"]), tokens[match["turn"]]
        return {"match": match["id"], "move": move, "seq": match["seq"], "token": token}

    def player_key(self) -> str:
        """The key of a new player, who is to move in `given.matches` matches."""
        if not self._player_key:
            name = f"p{random.getrandbits(64)}"
            with Client(self.url) as client:
                self._player_key = client.register(name)["key"]
            seats = [{"kind": "player", "name": name}, *self.guests[1:]]
            with Client(self.url, self._player_key) as client:
                to_move = 0
                # A game may draw who begins.
                while to_move < self.given.matches:
                    match = client.create_match(self.given.game, seats, listed=False)
                    to_move += match["turn"] == 0
        return self._player_key


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise BenchmarkError(f"expected {wanted!r:.200}, and got {found!r:.200}")
