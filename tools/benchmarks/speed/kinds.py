"""The kinds of load that are compared: each is a server, and a way to play on it."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple

from tools.benchmarks.speed import drivers, empty_route, peer
from tools.benchmarks.speed.server import Target, serving_target
from tools.benchmarks.speed.socket_driver import play_on_sockets
from tools.benchmarks.speed.tally import Tally

TABLES = 64


class Kind(NamedTuple):
    name: str
    play: Callable[[int, Tally], Coroutine[Any, Any, None]]
    serving: Callable[[], AbstractContextManager[Target]] = serving_target
    copies: int = TABLES
    warm_up_matches: int = TABLES // 2

    def players(self, port: int, tally: Tally) -> list[Coroutine[Any, Any, None]]:
        return [self.play(port, tally) for _ in range(self.copies)]


# In the order of a round, which keeps each kind near the one that it is compared with.
KINDS = {
    "entries": Kind(
        "A socket a seat, every seat getting every entry",
        partial(play_on_sockets, only_turns=False),
    ),
    "turns": Kind("A socket a seat, `only: turns`", partial(play_on_sockets, only_turns=True)),
    # Node's JIT compiler needs the longer warm-up.
    "peer": Kind("boardgame.io", peer.play, peer.serving, warm_up_matches=2 * TABLES),
    "batch": Kind(
        "`POST /v1/moves`",
        drivers.play_in_batches,
        copies=drivers.BOTS,
        warm_up_matches=drivers.BOTS * drivers.MATCHES_PER_BOT // 2,
    ),
    "seat": Kind("A REST connection a seat, with `wait`", drivers.play_by_seat),
    "single": Kind("One REST move a request", drivers.play_singly),
    "empty": Kind("An empty route", empty_route.play, empty_route.serving),
}
