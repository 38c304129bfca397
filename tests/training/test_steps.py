import gzip
import io
import json

import pytest

from doubloon.logfiles import backups
from doubloon.matches import commands, match_view, replay
from doubloon.matches.entries import UnreadableLogError
from doubloon.matches.match import apply
from doubloon.training import steps
from tests.support.logs import (
    GAME_IDS,
    aborted_logs,
    begun,
    eventful,
    finished,
    forked,
    ndjson,
    rechained,
    timed_out_log,
)


def moves_in(log):
    return [entry for entry in log if entry["command"]["type"] in ("roll", "take", "drop", "pass")]


def backup_of(log):
    heading = backups.match_line(backups.Saved(id="a" * 24, length=len(log), foreign=False))
    player = backups.record_line(backups.Account("ada", 1, "f" * 64, 1))
    return b"\n".join(
        [backups.header_line("1"), player, heading, ndjson(log), backups.footer_line(1, 1, 0)]
    )


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_each_move_comes_with_what_the_api_showed_before_it(game_id):
    log, match, expected = finished(game_id), None, []
    for entry in log:
        if entry["command"]["type"] not in ("create", "join", "score"):
            shown = match_view(match)
            expected.append((shown["state"], shown["legal_moves"], entry["command"]))
        match = apply(match, entry)
    assert [tuple(step) for step in steps(log)] == expected


def test_a_step_says_who_moved_and_how_they_fared():
    log = finished()
    match = replay(log)
    assert sorted(match.result["ranks"]) == [1, 2, 3]
    for step, entry in zip(steps(log), moves_in(log), strict=True):
        assert (step.seq, step.seat, step.by) == (entry["seq"], entry["seat"], entry["by"])
        assert (step.match, step.result) == (match.id, match.result)
        assert step.holder == match.seats[step.seat]
        assert step.reward == {1: 1, 2: 0, 3: -1}[match.result["ranks"][step.seat]]


def test_an_unfinished_log_has_no_result():
    assert {(step.result, step.reward) for step in steps(finished()[:-1])} == {(None, None)}


def test_a_data_set_counts_a_shared_start_once_with_its_own_matchs_result():
    parent = finished()
    fork = forked(parent, 10, "b" * 24).play(1).entries
    assert replay(parent).result != replay(fork).result
    expected = [
        (replay(log).id, entry["seq"], replay(log).result)
        for log, first in [(fork, 11), (parent, 0)]
        for entry in moves_in(log[first:])
    ]
    assert [(step.match, step.seq, step.result) for step in steps(fork + parent)] == expected


def test_inherited_moves_keep_their_match_and_seats_and_have_no_result():
    log = eventful("deep-sea")
    found = list(steps(log, inherited=True))
    assert [step.seq for step in found] == [entry["seq"] for entry in moves_in(log)]
    assert {(s.match[0], s.holder["kind"], bool(s.result)) for s in found if s.seat == 0} == {
        ("a", "guest", False),
        ("b", "ai", False),
        ("c", "ai", True),
    }


def test_a_resigned_seats_moves_are_the_ais_and_lose():
    log = begun().play(until=8).add(commands.resign(0)).play().entries
    assert {(s.by, s.reward) for s in steps(log) if s.seat == 0 and s.seq > 8} == {("ai", -1)}


def test_a_clocks_moves_are_steps_and_its_other_entries_are_none():
    log = timed_out_log()
    assert [step.seq for step in steps(log)] == [entry["seq"] for entry in moves_in(log)]
    assert {step.by for step in steps(log) if step.seat == 1} == {"clock", "ai"}
    abandoned = aborted_logs()["abandoned"]
    assert [step.result for step in steps(abandoned)] == [None] * len(moves_in(abandoned))


FORMS = {
    "bytes": ndjson,
    "file": lambda log: io.BytesIO(ndjson(log)),
    "gzip": lambda log: gzip.compress(ndjson(log)),
    "array": lambda log: json.dumps(log, indent=2).encode("utf-16"),
    "page": lambda log: json.dumps({"entries": log, "next": None}).encode(),
    "backup": backup_of,
    "iterator": iter,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_steps(form):
    assert list(steps(FORMS[form](finished()))) == list(steps(finished()))


def test_a_data_set_is_read_as_far_as_it_is_used():
    file = io.BytesIO(ndjson(finished()) * 100)
    next(steps(file))
    assert file.tell() < len(file.getvalue()) / 4


def test_one_truncated_log_is_unfinished():
    assert list(steps(ndjson(finished()[:20])[:-30])) == list(steps(finished()[:19]))


@pytest.mark.parametrize("kept", [30, 3000])
def test_a_truncated_data_set_raises_after_its_whole_logs(kept):
    whole, found = list(steps(finished())), []
    with pytest.raises(UnreadableLogError, match="breaks off"):
        found.extend(steps(ndjson(finished()) + ndjson(finished())[:kept]))
    assert found[: len(whole)] == whole


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda log: log[:2] + log[3:], "Entry 3 stands where entry 2 belongs"),
        (lambda log: [*log[:2], {**log[2], "by": "ai"}], "Its `hash` is not"),
        (lambda log: [*log[:2], 7], "It is malformed"),
        (lambda log: rechained([*log[:2], {**log[2], "seat": 1}]), "Its move is not legal"),
        (lambda log: rechained([*log[:2], {**log[2], "command": {"type": "take"}}]), "Its move"),
        (lambda log: rechained([*log[:2], {**log[2], "events": [{"type": "x"}]}]), "It is malf"),
    ],
)
def test_a_damaged_log_is_named_and_gives_no_step(damage, message):
    found = []
    with pytest.raises(UnreadableLogError, match=f"Log 2 is damaged at entry 2. {message}"):
        found.extend(steps(finished() + damage(finished())))
    assert len(found) == len(moves_in(finished()))


def test_a_damaged_line_of_a_backup_raises():
    lines = backup_of(finished()).splitlines()
    lines[9] = lines[9][:-30]
    with pytest.raises(UnreadableLogError):
        list(steps(b"\n".join(lines)))


def test_a_match_in_place_of_its_log_gets_an_error_that_says_so():
    with pytest.raises(UnreadableLogError, match="it is a match, whose log is at"):
        next(steps(match_view(replay(finished()))))


def test_a_file_opened_as_text_gets_an_error_that_names_the_mode():
    with pytest.raises(TypeError, match='"rb"'):
        next(steps(io.StringIO("{}")))
