"""The sizes and durations of a run's measurements."""

from dataclasses import dataclass

from tools.benchmarks.speed.kinds import KINDS


@dataclass(frozen=True)
class Plan:
    kinds: tuple[str, ...] = tuple(KINDS)
    rounds: int = 3
    seconds: float = 6
    """The length of each measurement under load."""
    show_pids: bool = False
    samples: int = 400
    """How often each request is timed on an idle server."""
    paused_answers: int = 7
    cold_answers: int = 3
    long_log: int = 2000
    few_stored: int = 1000
    many_stored: int = 100_000
    sized_matches: int = 400
    soak_moves: int = 1_000_000
    readers: int = 5000
    flood_matches: int = 1000
    flood_samples: int = 150
    most_bot_matches: int = 1000
    swiss_bots: int = 64
    """The smaller tournament's entrants."""
    swiss_rounds: int = 6
    paired_matches: int = 20_000
    """The size of the tournaments whose pairing is timed alone."""
    features: str = ""
    """A pattern for the rows to time."""
    data_set_matches: int = 100
    feature_seconds: float = 0.05
    """For how long a feature's call is repeated, for each game, size and release."""


FULL = Plan()
QUICK = Plan(
    rounds=1,
    seconds=3,
    samples=100,
    paused_answers=3,
    cold_answers=1,
    long_log=400,
    few_stored=100,
    many_stored=2000,
    sized_matches=64,
    soak_moves=20_000,
    readers=500,
    most_bot_matches=200,
    swiss_bots=16,
    swiss_rounds=2,
    paired_matches=2000,
    data_set_matches=10,
    feature_seconds=0.01,
)
