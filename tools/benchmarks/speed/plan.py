"""The sizes and durations of a run's measurements."""

from dataclasses import dataclass

KINDS = ("peer", "single", "batch", "seat")


@dataclass(frozen=True)
class Plan:
    kinds: tuple[str, ...] = KINDS
    rounds: int = 3
    seat_rounds: int = 1
    """Fewer rounds for the `seat` kind, which has no target."""
    seconds: float = 10
    """The length of each measurement under load."""
    peer_warm_up_matches: int = 128
    """More than our server needs, to warm up Node's JIT compiler."""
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


FULL = Plan()
QUICK = Plan(
    rounds=1,
    seconds=3,
    peer_warm_up_matches=32,
    samples=100,
    paused_answers=3,
    cold_answers=1,
    long_log=400,
    few_stored=100,
    many_stored=2000,
    sized_matches=64,
    soak_moves=20_000,
    readers=500,
)
