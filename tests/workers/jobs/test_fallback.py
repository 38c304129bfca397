"""An AI's fault costs one decision its quality, and the match nothing."""

import itertools

import pytest

from doubloon_workers import ai
from doubloon_workers.jobs import fallback
from tests.support.client import AI, GUEST
from tests.support.logs import EXPERT


def throwing(state, moves, rng):
    raise ZeroDivisionError("a broken AI")


def endless(state, moves, rng):
    for _ in itertools.count():
        try:
            sum(range(1000))
        except Exception:  # noqa: BLE001
            continue


def cheating(state, moves, rng):
    moves.append({"type": "fly"})
    return moves[-1]


@pytest.fixture
def break_ai(monkeypatch):
    monkeypatch.setattr(fallback, "MOST_CPU_SECONDS", 0.3)
    sound = ai.player
    return lambda **broken: monkeypatch.setattr(
        ai, "player", lambda game, level: broken.get(level) or sound(game, level)
    )


def commands(table):
    return [entry["command"] for entry in table.log()[1:]]


def counted(api):
    return [
        line for line in api.get("/metrics").text.splitlines() if line.startswith("doubloon_ai_")
    ]


@pytest.mark.both_stores
@pytest.mark.parametrize(
    ("broken", "cause"), [(throwing, "error"), (endless, "overrun"), (cheating, "illegal_move")]
)
def test_a_failed_expert_is_logged_counted_and_replaced_by_casual(
    api, work, break_ai, caplog, broken, cause
):
    assert counted(api) == []
    break_ai(expert=broken)
    table, casual = (api.create(seat, GUEST, seed="s") for seat in (EXPERT, AI))
    work()
    assert table.get()["turn"] == 1
    assert commands(table) == commands(casual)
    assert (
        f"the expert AI of deep-sea failed in match {table.id} after entry 1: {cause}"
        in caplog.text
    )
    assert "Traceback" in caplog.text
    labels = f'cause="{cause}",game="deep-sea",level="expert"'
    assert counted(api) == [f"doubloon_ai_faults_total{{{labels}}} 1.0"]


def test_a_match_is_played_to_its_end_though_every_ai_is_broken(api, work, break_ai):
    break_ai(expert=throwing, casual=throwing)
    table = api.create(EXPERT, AI)
    work()
    assert table.get()["status"] == "finished"
    assert len(counted(api)) == 2


def test_the_clock_plays_a_turn_though_its_ai_is_broken(api, times, break_ai):
    break_ai(casual=throwing)
    table = api.create(turn_seconds=5)
    times.go_on(6)
    assert table.get()["turn"] == 1
