"""Pacing, and the check that no match has stalled."""

import asyncio

import pytest

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import load, tally
from tools.benchmarks.speed.server import Target


def test_a_move_that_has_to_wait_its_turn_is_timed_from_when_it_was_due(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(tally, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(tally, "STALL_SECONDS", 10**6)
    paced = tally.Tally()
    paced.pace()

    async def slow_move():
        clock[0] += 10

    async def serve():
        while True:
            await paced.make(slow_move)

    async def offer():
        async with tally.running([serve()]):
            return await paced.offer(rate=1e6, seconds=1e-4)

    latencies = asyncio.run(offer())
    assert paced.moves == len(latencies) > 1
    assert [round(it / 10) for it in latencies] == [*range(1, len(latencies) + 1)]


def test_a_match_that_never_ends_fails_the_measurement(monkeypatch):
    monkeypatch.setattr(tally, "STALL_SECONDS", 0)
    stalled = tally.Tally()
    stalled.begin("m")
    with pytest.raises(BenchmarkError, match="the matches that were under way"):
        asyncio.run(load.measure(Target(0, lambda: iter(())), stalled, 0))
