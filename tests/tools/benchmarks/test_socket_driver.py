"""A seat of the socket's driver takes only the pushes that it asked for."""

import pytest

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.socket_driver import Seat


def push(seq, seqs=(), **fields):
    match = {"id": "m", "seq": seq, "turn": 0, "status": "playing"} | fields
    return {"push": "match", "match": match, "entries": [{"seq": it} for it in seqs]}


def seat_at_seq_2(only_turns):
    seat = Seat({"id": "m", "seq": 0, "tokens": ["t"]}, 0, only_turns)
    assert seat.read(push(0))["seq"] == 0
    assert seat.read(push(2, [] if only_turns else [1, 2]))["seq"] == 2
    return seat


@pytest.mark.parametrize(
    ("only_turns", "wrong"),
    [
        (False, push(4, [4])),
        (False, push(4, [3])),
        (False, push(3, [2, 3])),
        (False, push(2)),
        (False, push(3, [3], id="other")),
        (True, push(2)),
        (True, push(3, turn=1)),
        (True, push(3, [3])),
        (True, push(3, status="aborted")),
    ],
)
def test_a_gap_a_repeat_or_a_stray_push_ends_the_run(only_turns, wrong):
    seat = seat_at_seq_2(only_turns)
    with pytest.raises(BenchmarkError, match="at seq 2"):
        seat.read(wrong)
