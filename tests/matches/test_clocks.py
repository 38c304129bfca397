"""The clock's arithmetic, and what an audit lets a clock do."""

import pytest

from doubloon.matches import commands, match_view, replay
from doubloon.matches.audit import audit
from doubloon.matches.chance import secret_from_seed
from doubloon.matches.clocks import TimeLimit
from doubloon.matches.commands import Command
from doubloon.matches.match import apply
from doubloon.matches.narration import describe_entry
from tests.support.client import DOWN, GUEST, PASS
from tests.support.logs import (
    ALL_OK,
    CASUAL,
    GAME_IDS,
    Writer,
    aborted_logs,
    begun,
    created,
    invited,
    rechained,
    timed_out_log,
)


@pytest.mark.parametrize(
    ("seconds", "outages", "deadline"),
    [
        (60, [], 160),
        (60, [(10, 100)], 160),
        (60, [(160, 500)], 160),
        (60, [(110, 500)], 550),
        (60, [(0, 500)], 560),
        (60, [(159, 500)], 530),
        (60, [(158, 159)], 165),
        (60, [(140, 141), (160, 161)], 167),
        (5, [(104, 500)], 505),
        (60, [(110, 500), (510, 900)], 940),
        (60, [(110, 500), (550, 900)], 550),
    ],
)
def test_a_deadline_is_extended_by_the_outages_within_its_turn(seconds, outages, deadline):
    in_ms = [(1000 * down, 1000 * back) for down, back in outages]
    assert TimeLimit(100_000, seconds).deadline(in_ms) == 1000 * deadline


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_every_turn_of_every_game_starts_with_its_full_time(game_id):
    match, turns = None, 0
    for entry in created([GUEST] * 3, game_id, turn_seconds=60).play().entries:
        before, match = match, apply(match, entry)
        if before and match.turn not in (None, before.turn):
            turns += 1
            assert match_view(match)["deadline"] == entry["at"] + 60_000
    assert turns > 10


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_seat_that_never_moves_is_resigned_after_three_turns(game_id):
    log = timed_out_log(game_id)
    match = replay(log)
    assert audit(log).checks == ALL_OK
    assert (match.result["timeouts"], match.result["ranks"][1]) == ([0, 3, 0], 3)
    texts = [describe_entry(match, entry) for entry in log if entry["by"] == "clock"]
    assert sum(text.startswith("Bo is out of time") for text in texts) == 3
    assert texts[-1] == "Bo is out, after 3 late turns in a row."


def test_another_seats_resignation_gives_no_more_time():
    writer = created([GUEST] * 3, turn_seconds=60)
    before = writer.match.time_limit
    assert writer.add(commands.resign(2)).match.time_limit == before


@pytest.mark.parametrize(("reason", "days"), [("unjoined", 7), ("abandoned", 30)])
def test_an_idle_abort_says_how_long_it_waited(reason, days):
    log = aborted_logs()[reason]
    assert audit(log).checks == ALL_OK
    assert (
        describe_entry(replay(log), log[-1]) == f"The match is called off, after {days} idle days."
    )


def timed():
    return created([GUEST, GUEST], turn_seconds=60)


def clock_entry(writer, seat, command, early=0, acts=0):
    time_limit = writer.match.time_limit or TimeLimit(writer.match.at, 60)
    deadline = time_limit.deadline() - early
    return writer.add(Command("clock", seat, command, deadline=deadline), deadline + acts)


def before_the_resignation():
    log = timed_out_log()
    seq = next(it["seq"] for it in log if it["command"] == {"type": "resign"})
    return Writer(secret_from_seed("logs"), log[:seq])


def abort(reason):
    return {"type": "abort", "reason": reason}


FORGERIES = {
    "time runs to": lambda: clock_entry(timed(), 0, DOWN, early=1),
    "acts before its `deadline`": lambda: clock_entry(timed(), 0, DOWN, acts=-1),
    "only `player` can": lambda: clock_entry(created([GUEST, GUEST]), 0, DOWN),
    "only `ai` can": lambda: clock_entry(created([CASUAL, GUEST], turn_seconds=60), 0, DOWN),
    "by `clock`": lambda: clock_entry(timed(), 0, {"type": "resign"}),
    "only `clock` can": lambda: clock_entry(timed(), 0, DOWN).add(Command("player", 0, PASS)),
    "must play it out": lambda: clock_entry(timed(), 0, DOWN).add(commands.resign(1)),
    "that of this turn": lambda: clock_entry(clock_entry(timed(), 0, DOWN), 0, PASS, early=-1),
    "must resign seat 1": lambda: (it := before_the_resignation()).play(until=it.match.seq + 2),
    "no such cause": lambda: clock_entry(timed(), None, abort("abandoned")),
    "no such cause to act": lambda: clock_entry(begun(), None, abort("unjoined")),
    "but time runs": lambda: clock_entry(invited(), None, abort("unjoined"), early=1),
    "A rated match has a clock": lambda: created([CASUAL, CASUAL], rated=True),
    "players and AIs alone": lambda: created([GUEST, CASUAL], rated=True, turn_seconds=60),
}


@pytest.mark.parametrize("cause", FORGERIES)
def test_the_audit_catches_a_clock_that_cheats(cause):
    log = FORGERIES[cause]().entries
    fault = audit(log).fault
    assert (fault.seq, fault.check) == (len(log) - 1, "rules")
    assert cause in fault.detail


def test_an_entry_has_a_deadline_if_and_only_if_it_is_by_the_clock():
    first, late = clock_entry(timed(), 0, DOWN).entries
    deadline = late.pop("deadline")
    assert audit(rechained([first, late])).fault.seq == 1
    moved = timed().add(Command("player", 0, DOWN)).entries[1]
    assert audit(rechained([first, {**moved, "deadline": deadline}])).fault.seq == 1


def test_a_reserved_seat_goes_to_nobody_else():
    first, joined = invited().add(commands.join(1, "Bo", "player")).entries
    for holder in (commands.holder("Bo"), commands.holder("Cy", "player")):
        joined["command"]["holder"] = joined["events"][0]["holder"] = holder
        assert "cannot join here" in audit(rechained([first, joined])).fault.detail
