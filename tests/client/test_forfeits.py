"""Honest forfeits verify, and those without grounds do not."""

from types import SimpleNamespace

import pytest

from doubloon.matches import commands
from doubloon.matches.commands import Command
from doubloon.matches.views import match_view
from doubloon_client import VerificationError, verify
from doubloon_client.runner.match_record import MatchRecord
from tests.client.support import dive
from tests.support.logs import GAME_IDS, created, invited, rechained

NAMES = ("Ann", "Bo", "Cy")
TERMS = {"turn_seconds": 60, "join_seconds": 30, "on_timeout": "forfeit", "tournament": "t" * 24}


def fixture(*joined, seats=2, game="deep-sea"):
    kept = [{"kind": "player", "name": it, "reserved": True} for it in NAMES[:seats]]
    writer = created(kept, game, **TERMS)
    for seat in joined:
        join(writer, seat)
    return writer


def join(writer, seat):
    return writer.add(commands.join(seat, NAMES[seat], "player"))


def check(log, seat, **claims):
    """Verifies as the holder of `seat`, who sent all its moves."""
    log = rechained(log)
    match = {"id": "a" * 24, "hash": log[-1]["hash"], "result": log[-1]["events"][-1].get("result")}
    sent = [{"seq": it["seq"] - 1, "move": it["command"], "nonce": it["nonce"]} for it in log[1:]]
    verify(match, log, seat=seat, unanswered=sent, **claims)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("game", GAME_IDS)
def test_a_forfeit_on_time_passes_for_every_seat(game, seats):
    for until in range(seats + 1, 40, 6):
        writer = fixture(*range(seats), seats=seats, game=game).play(until=until)
        if writer.match.time_limit:
            log = writer.time_out().play().entries
            for seat in range(seats):
                check(log, seat)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(
    "way", [commands.decline(0), commands.resign(0), commands.withdraw(0), "unjoined"]
)
def test_a_forfeit_before_the_start_passes_for_every_seat(way, seats):
    writer = fixture(seats=seats)
    if way != "unjoined":
        writer.add(way)
    for seat in range(1, seats):
        join(writer, seat)
    log = (writer.time_out() if way == "unjoined" else writer).play().entries
    for seat in range(seats):
        check(log, seat, resigned=seat == 0 and way != "unjoined" and way.by == "player")


@pytest.mark.parametrize("seats", [2, 3])
def test_a_withdrawal_in_mid_match_passes_for_every_seat(seats):
    log = fixture(*range(seats), seats=seats).play(until=9).add(commands.withdraw(0)).play().entries
    for seat in range(seats):
        check(log, seat)


def test_a_match_that_nobody_joined_or_that_was_cancelled_passes():
    check(fixture().time_out().entries, 0)
    check(fixture(0).add(commands.CANCEL).entries, 0)


def test_a_declined_invitation_that_the_player_did_not_send_fails():
    log = join(fixture().add(commands.decline(0)), 1).entries
    with pytest.raises(VerificationError, match=r"entry 1 \(a declined invitation\)"):
        check(log, 0)


def early(writer):
    log = writer.time_out().entries
    log[-1]["at"] = log[-1]["deadline"] = log[-1]["deadline"] - 1
    return log


def before_its_deadline():
    log = fixture(0, 1).time_out().entries
    log[-1]["at"] -= 1
    return log


def out_of_turn():
    writer = fixture(0, 1).play(until=5)
    assert writer.match.turn == 1
    deadline = writer.match.time_limit.deadline()
    return writer.add(Command("clock", 0, {"type": "resign"}, deadline=deadline), deadline).entries


def after_a_join():
    log = fixture(0).time_out().entries
    log[-1]["events"].insert(0, {"type": "seat_resigned", "seat": 0, "forfeit": True})
    return log


def in_a_rivals_entry():
    log = fixture(0, 1).add(commands.resign(1)).entries
    log[-1]["events"][0]["seat"] = 0
    return log


def under_other_terms():
    writer = join(invited(), 1)
    deadline = writer.match.time_limit.deadline()
    writer.add(Command("clock", 0, {"type": "resign"}, deadline=deadline), deadline)
    return writer.play().entries


def in_the_result_alone():
    log = fixture(0, 1).play().entries
    log[-1]["events"][-1]["result"]["forfeited"] = [0]
    return log


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (lambda: early(fixture(1)), "your time had not run out"),
        (lambda: early(fixture(0, 1)), "your time had not run out"),
        (before_its_deadline, "your time had not run out"),
        (out_of_turn, "it was not your turn"),
        (after_a_join, "you had taken it"),
        (lambda: join(invited(), 1).add(commands.withdraw(0)).play().entries, "neither your"),
        (in_a_rivals_entry, "neither your resignation nor the clock's"),
        (under_other_terms, "terms do not provide for that"),
        (in_the_result_alone, "says that you forfeited, but no entry does"),
    ],
)
def test_a_forfeit_without_grounds_fails(forge, reason):
    with pytest.raises(VerificationError, match=reason):
        check(forge(), 0)


def test_a_forfeit_fails_if_the_server_had_accepted_the_join():
    writer = fixture(1)
    record = MatchRecord(match_view(writer.match), 0)
    ended = match_view(writer.time_out().match), writer.entries
    assert record.verify(*ended).forfeit
    record.note_invitation()
    with pytest.raises(VerificationError, match="had accepted your join"):
        record.verify(*ended)


@pytest.mark.parametrize(
    ("monotonic", "wall", "is_forged"),
    [(5, 5, True), (60, 60, False), (5, 60, False), (60, 5, False)],
)
def test_a_forfeit_fails_if_the_bots_own_clock_shows_time_left(
    monkeypatch, monotonic, wall, is_forged
):
    clock = SimpleNamespace(monotonic=lambda: 0, time=lambda: 0)
    monkeypatch.setattr("doubloon_client.runner.stopwatch.time", clock)
    writer = fixture(0, 1)
    record = MatchRecord(match_view(writer.match), 0)
    while writer.match.turn == 0:
        sent = record.choose_move(dive, match_view(writer.match))
        writer.add(Command("player", 0, sent["move"], sent["nonce"]))
        record.note_accepted(sent, None)
    while writer.match.turn == 1:
        writer.add(Command("player", 1, dive(match_view(writer.match))))
    ended = match_view(writer.time_out().match)
    clock.monotonic, clock.time = lambda: monotonic, lambda: wall
    record.observe(ended["seq"], ended["hash"])
    if is_forged:
        with pytest.raises(VerificationError, match="by the bot's own clock"):
            record.verify(ended, writer.entries)
    else:
        assert record.verify(ended, writer.entries).forfeit
