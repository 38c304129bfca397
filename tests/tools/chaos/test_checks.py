"""Each check passes a correct run, and catches one that was tampered with."""

from copy import deepcopy
from functools import cache

import pytest

from doubloon.api.routes.players import leader_json
from doubloon.matches import commands, replay
from doubloon.matches.entries import encode
from doubloon.matches.ratings import outcome_of, pinned_levels, ratings_after
from tests.support.logs import CASUAL, created
from tools.chaos import checks
from tools.chaos.final_state import FinalState
from tools.chaos.record import Acknowledgement, Answer, Reading, Record, SentMove, TicketReply

GAME = "deep-sea"
PLAYED, FIRST, SECOND, EXTRA = (letter * 24 for letter in "acde")
PLAYERS = [{"kind": "player", "name": name} for name in ("Ada", "Bo")]
GUEST = {"kind": "guest"}


def played(seats, match_id, **terms):
    """Returns the log of a finished match in which every move has its own nonce."""
    writer = created(seats, seed=match_id, match_id=match_id, **terms)
    while not (match := writer.match).over:
        if match.turn is None:
            writer.add(commands.SCORE)
        else:
            moves = match.game.legal_moves(match.state)
            move = moves[int(match.hash, 16) % len(moves)]
            writer.add(commands.Command("player", match.turn, move, f"{match_id}{match.seq}"))
    return writer.entries


def leaderboard(logs, order):
    ratings = {}
    for match_id in order:
        match = replay(logs[match_id])
        outcome = outcome_of(match, logs[match_id])
        ratings |= ratings_after(ratings, outcome, pinned_levels(match.game))
    return list(map(leader_json, ratings.values()))


@cache
def correct_run():
    logs = {
        PLAYED: played([{"kind": "guest"}] * 2, PLAYED),
        FIRST: played(PLAYERS, FIRST, rated=True, turn_seconds=60),
        SECOND: played(PLAYERS, SECOND, rated=True, turn_seconds=60),
    }
    record = Record(created={PLAYED})
    for entry in logs[PLAYED][1:]:
        if entry["by"] == "player":
            seq = entry["seq"]
            sent = SentMove(PLAYED, seq - 1, entry["seat"], entry["command"], entry["nonce"])
            record.acknowledgements.append(Acknowledgement(sent, seq, entry["hash"]))
    record.refused.append(sent._replace(nonce="lost the race"))
    for player in ("Ada", "Bo"):
        for match_id in (FIRST, SECOND):
            record.tickets[player, match_id] = [TicketReply(1, None), TicketReply(1, match_id)]
    record.readings.append(Reading(PLAYED, [(it["seq"], encode(it)) for it in logs[PLAYED]]))
    record.socket_readings = deepcopy(record.readings)
    for match_id, log in logs.items():
        record.feed += [{"type": it, "match": match_id} for it in ("created", "started")]
        record.feed.append({"type": "finished", "match": match_id, "result": replay(log).result})
    listed = {match_id: replay(log).status for match_id, log in logs.items()}
    ledger = [FIRST, SECOND]
    return record, FinalState(logs, listed, {GAME: ledger}, {GAME: leaderboard(logs, ledger)}, 0)


@pytest.fixture
def run():
    return deepcopy(correct_run())


@pytest.mark.parametrize("check", checks.CHECKS.values())
def test_a_correct_run_passes(found, check):
    assert found(check) == ""


def test_a_lost_move(final, found):
    del final.logs[PLAYED][5:]
    assert f"entry 5 of {PLAYED} is not the move" in found(checks.moves_are_logged_once)


@pytest.mark.parametrize("field", ["seq", "hash", "by", "seat", "command", "nonce"])
def test_a_move_that_another_has_replaced(final, found, field):
    final.logs[PLAYED][1][field] = {"type": "other"} if field == "command" else "other"
    assert f"entry 1 of {PLAYED} is not the move" in found(checks.moves_are_logged_once)


def test_a_move_that_went_in_twice(final, found):
    log = final.logs[PLAYED]
    log.append({**log[1], "seq": len(log)})
    assert "2 moves have the nonce" in found(checks.moves_are_logged_once)


def test_a_refused_move_that_went_in(record, found):
    record.refused.append(record.acknowledgements[0].sent)
    assert "entry 1 of" in found(checks.refused_moves_are_not_logged)


def test_a_changed_entry(final, found):
    final.logs[FIRST][3]["at"] += 1
    assert f"{FIRST}: entry 3 fails the chain check" in found(checks.logs_audit)


def test_a_match_that_is_gone(final, found):
    del final.logs[PLAYED]
    assert found(checks.matches_finish) == f"{PLAYED} is gone"


@pytest.mark.parametrize("match_id", [PLAYED, FIRST])
def test_a_stuck_match(final, found, match_id):
    del final.logs[match_id][5:]
    assert "is stuck at entry 4" in found(checks.matches_finish)


def test_an_aborted_match(final, found):
    final.logs[PLAYED] = created([GUEST, CASUAL], match_id=PLAYED).time_out().entries
    assert found(checks.matches_finish) == f"{PLAYED} was aborted"


def test_a_finished_match_that_the_list_lacks(final, found):
    del final.listed[PLAYED]
    assert found(checks.matches_finish) == f"{PLAYED} is not listed as finished"


@pytest.mark.parametrize(("seats", "clock"), [([CASUAL, GUEST], None), ([GUEST, CASUAL], 1)])
def test_a_match_whose_ai_or_clock_is_stuck(final, found, seats, clock):
    final.logs[PLAYED] = created(seats, match_id=PLAYED, turn_seconds=clock).entries
    assert "is stuck at entry 0" in found(checks.matches_finish)


def test_two_matches_from_one_request(final, found):
    final.logs[EXTRA] = played([GUEST] * 2, EXTRA)
    final.listed[EXTRA] = "finished"
    assert found(checks.matches_finish) == f"{EXTRA} was asked for by no request"


@pytest.mark.parametrize(
    ("replies", "problem"),
    [
        ([(1, None), (1, None)], "gave 0 matches"),
        ([(1, FIRST), (1, SECOND)], "gave 2 matches"),
        ([(1, None), (2, FIRST)], "was lost"),
        ([(1, SECOND)], f"Ada has no seat for a ticket in {SECOND}"),
    ],
)
def test_a_ticket_without_its_one_match(record, found, replies, problem):
    record.tickets["Ada", FIRST] = [TicketReply(*reply) for reply in replies]
    assert problem in found(checks.tickets_give_one_match)


def test_a_rated_match_without_tickets(final, found):
    final.logs[EXTRA] = played(PLAYERS, EXTRA, rated=True, turn_seconds=60)
    assert f"Ada has no ticket for a seat in {EXTRA}" in found(checks.tickets_give_one_match)


@pytest.mark.parametrize("counted", [[FIRST], [FIRST, SECOND, SECOND]])
def test_a_result_that_did_not_count_once(final, found, counted):
    final.leaderboards[GAME] = leaderboard(final.logs, counted)
    assert "matches and wins" in found(checks.ratings_count_once)


def test_a_match_in_which_a_seat_never_moved_must_not_count(final, found):
    writer = created(PLAYERS, match_id=EXTRA, rated=True, turn_seconds=60)
    writer.add(commands.resign(0))
    final.logs[EXTRA] = writer.entries
    final.ledgers[GAME].append(EXTRA)
    assert not found(checks.ratings_count_once)
    final.leaderboards[GAME] = leaderboard(final.logs, [FIRST, SECOND, FIRST])
    assert "matches and wins" in found(checks.ratings_count_once)


def test_a_result_that_the_ledger_lacks(final, found):
    final.ledgers[GAME].pop()
    assert "has 2 results, but another 1 counted" in found(checks.ratings_count_once)


@pytest.mark.parametrize(("field", "problem"), [("wins", "wins"), ("mu", "are not a fold")])
def test_a_wrong_rating(final, found, field, problem):
    final.leaderboards[GAME][0][field] += 1
    assert problem in found(checks.ratings_count_once)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda events: events[:2] + events[3:],
        lambda events: events[:3] + events[2:],
        lambda events: [events[1], events[0], *events[2:]],
        lambda events: events[:-1],
        lambda events: [(0, events[1][1]), *events[1:]],
        lambda events: [*events, (len(events), events[-1][1])],
    ],
    ids=["gap", "repeat", "order", "no end", "other data", "not in the log"],
)
@pytest.mark.parametrize(
    ("readings", "check"),
    [
        ("readings", checks.readers_see_each_entry_once),
        ("socket_readings", checks.sockets_get_each_entry_once),
    ],
)
def test_a_reader_who_saw_something_else(record, found, tamper, readings, check):
    [reading] = getattr(record, readings)
    reading.events = tamper(reading.events)
    assert f"entries of {PLAYED}" in found(check)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda items: items[1:],
        lambda items: [items[0], *items],
        lambda items: [items[1], items[0], *items[2:]],
        lambda items: [*items[:2], {**items[2], "result": {}}, *items[3:]],
    ],
    ids=["gap", "repeat", "order", "other result"],
)
def test_a_feed_that_told_something_else(record, found, tamper):
    record.feed = tamper(record.feed)
    assert f"not those of {PLAYED}" in found(checks.feed_tells_each_match_once)


def test_a_feed_that_told_of_a_match_that_is_gone(record, found):
    record.feed.append({"type": "created", "match": EXTRA})
    assert f"{EXTRA} is in the feed" in found(checks.feed_tells_each_match_once)


def test_a_500(record, found):
    record.wrong_answers.append(Answer("POST /v1/moves", 500, "A fault of ours."))
    assert found(checks.no_wrong_answers) == "500 to POST /v1/moves: A fault of ours."


@pytest.mark.parametrize(("figure", "problem"), [(1, "is 1"), (None, "/metrics has no")])
def test_a_match_that_is_or_may_be_set_aside(final, found, figure, problem):
    final.set_aside = figure
    assert problem in found(checks.nothing_is_set_aside)


def test_a_process_that_ended_by_itself(record, found):
    record.recovery_failures.append("store ended by itself")
    assert found(checks.service_recovers) == "store ended by itself"
