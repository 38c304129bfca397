"""Each check passes tournaments that the server's rules ran, and catches one that was changed."""

from copy import deepcopy
from functools import cache

import pytest

from doubloon.api.tournament_views import standing_json
from doubloon.games import current_games
from doubloon.matches import commands, replay
from doubloon.matches.chance import secret_from_seed
from doubloon.matches.entries import NO_HASH
from doubloon.tournaments import matches, rules
from doubloon.tournaments.entries import chain
from doubloon.tournaments.terms import DEFAULTS
from doubloon.tournaments.tournament import fold
from tests.games.support import START_TIME_MS
from tests.support.logs import Writer
from tools.chaos import checks
from tools.chaos import tournament_checks as own
from tools.chaos.final_state import FinalState, FinalTournament
from tools.chaos.record import Competition, Record

ROBIN, SWISS, CANCELLED, EXTRA = (letter * 24 for letter in "rscx")
PRESENT, DECLINER, ABSENT = ("Ada", "Bo"), "Cy", "Di"
TERMS = {
    ROBIN: {"format": "round-robin", "seats": 2, "rounds": 1},
    SWISS: {"format": "swiss", "seats": 3, "rounds": 3, "ai": ["random"]},
    CANCELLED: {"format": "round-robin", "seats": 2, "rounds": 1},
}
CHECKS = [
    own.tournaments_end,
    own.matches_are_made_once,
    own.no_match_is_stray,
    own.matches_are_counted_once,
    own.standings_are_right,
    own.only_those_away_forfeit,
    checks.matches_finish,
    checks.tickets_give_one_match,
    checks.moves_are_logged_once,
]


def play(writer):
    for seat in writer.match.reserved_seats:
        if (name := writer.match.seats[seat]["name"]) != ABSENT:
            is_present = name in PRESENT
            writer.add(
                commands.join(seat, name, "player") if is_present else commands.decline(seat)
            )
    if writer.match.reserved_seats:
        writer.time_out()
    for seat, holder in enumerate(writer.match.seats):
        if not writer.match.over and holder.get("name") in PRESENT:
            writer.add(commands.resign(seat))


def hold(tournament_id, record, final):
    game = current_games()["deep-sea"]
    terms = {"name": "Cup", "game": game.id, "rules": game.rules, **DEFAULTS}
    terms |= {"options": game.schemas.options.load({}), **TERMS[tournament_id]}
    log = chain([rules.create(tournament_id, "Ada", terms)], -1, NO_HASH, START_TIME_MS)
    tournament = fold(log)

    def add(event):
        log.extend(chain([event], tournament.seq, tournament.hash, START_TIME_MS))
        tournament.apply(log[-1])

    for name in (*PRESENT, DECLINER, ABSENT):
        add(rules.enter(tournament, name))
    add(rules.start(tournament, [*tournament.tallies]))
    while not tournament.over:
        if rules.is_between_rounds(tournament):
            add(rules.after_round(tournament))
            continue
        add(rules.invite(next(rules.playable(tournament))))
        match_id = log[-1]["match"]
        writer = Writer(secret_from_seed(match_id))
        writer.add(matches.create_match(tournament, match_id, writer.secret))
        if tournament_id == CANCELLED and len(tournament.matches) == 3:
            add(rules.cancel(tournament, "organiser"))
            writer.add(commands.CANCEL)
        else:
            play(writer)
            add(matches.report(writer.match))
        final.logs[match_id], final.listed[match_id] = writer.entries, writer.match.status
    standings = list(map(standing_json, tournament.standings()))
    final.tournaments[tournament_id] = FinalTournament(tournament.status, log, standings)
    away = {DECLINER, ABSENT}
    record.tournaments[tournament_id] = Competition(
        terms, {*tournament.tallies} - away, away, cancelled=tournament_id == CANCELLED
    )


@cache
def correct_run():
    record, final = Record(), FinalState()
    for tournament_id in TERMS:
        hold(tournament_id, record, final)
    return record, final


@pytest.fixture
def run():
    return deepcopy(correct_run())


def entry(final, kind, tournament_id=ROBIN):
    return next(it for it in final.tournaments[tournament_id].log if it["type"] == kind)


@pytest.mark.parametrize("check", CHECKS)
def test_correct_tournaments_pass(found, check):
    assert found(check) == ""


def test_they_have_byes_and_matches_to_which_nobody_came(final):
    assert entry(final, "paired", SWISS)["byes"]
    assert sum(replay(log).status == "aborted" for log in final.logs.values()) == 3


def test_a_tournament_that_is_gone(final, found):
    del final.tournaments[SWISS]
    assert found(own.tournaments_end) == f"{SWISS} is gone"


def test_two_tournaments_from_one_request(final, found):
    final.tournaments[EXTRA] = final.tournaments[ROBIN]
    assert found(own.tournaments_end) == f"{EXTRA} was asked for by no request"


@pytest.mark.parametrize(
    ("tournament_id", "status"), [(ROBIN, "running"), (ROBIN, "cancelled"), (CANCELLED, "finished")]
)
def test_a_tournament_that_did_not_end_as_asked(final, found, tournament_id, status):
    final.tournaments[tournament_id].status = status
    assert f"{tournament_id} is {status}, and not" in found(own.tournaments_end)


def test_a_changed_entry(final, found):
    entry(final, "created")["at"] += 1
    assert f"{ROBIN}: entry 0 is wrong" in found(own.tournaments_end)


@pytest.mark.parametrize("tournament_id", [ROBIN, CANCELLED])
def test_a_match_that_was_made_twice(final, found, tournament_id):
    final.logs[EXTRA] = final.logs[entry(final, "invited", tournament_id)["match"]]
    assert "has 1 matches beyond its schedule" in found(own.matches_are_made_once)
    assert f"{EXTRA} claims {tournament_id}" in found(own.no_match_is_stray)


def test_a_match_that_claims_a_tournament_that_never_was(final, found):
    match_id = entry(final, "invited")["match"]
    final.logs[match_id][0]["command"]["tournament"] = EXTRA
    assert f"{match_id} claims {EXTRA}" in found(own.no_match_is_stray)


@pytest.mark.parametrize(
    ("tournament_id", "problem"), [(ROBIN, "lacks 1 scheduled"), (CANCELLED, "or no log")]
)
def test_a_match_that_was_never_made(final, found, tournament_id, problem):
    del final.logs[entry(final, "invited", tournament_id)["match"]]
    assert problem in found(own.matches_are_made_once)


def test_a_match_with_other_seats_than_its_invitation(final, found):
    entry(final, "invited")["seats"].reverse()
    assert "which has other seats" in found(own.matches_are_made_once)


@pytest.mark.parametrize(("tournament_id", "part"), [(ROBIN, "tables"), (SWISS, "byes")])
def test_a_round_that_leaves_somebody_out(final, found, tournament_id, part):
    entry(final, "paired", tournament_id)[part].pop()
    assert "does not seat its entrants rightly in round 1" in found(own.matches_are_made_once)


def test_a_round_that_was_never_played(record, found):
    record.tournaments[SWISS].terms["rounds"] += 1
    assert found(own.matches_are_made_once) == f"{SWISS} has 3 rounds of 4"


@pytest.mark.parametrize(("tournament_id", "times"), [(ROBIN, 0), (ROBIN, 2), (CANCELLED, 2)])
def test_a_result_that_did_not_count_once(final, found, tournament_id, times):
    result, log = entry(final, "result", tournament_id), final.tournaments[tournament_id].log
    log.remove(result)
    log += [result] * times
    assert found(own.matches_are_counted_once) == f"{result['match']} is counted {times} times"


@pytest.mark.parametrize(
    ("field", "value"), [("ranks", [1, 1]), ("forfeited", [0]), ("match_hash", NO_HASH)]
)
def test_a_result_that_its_match_does_not_bear_out(final, found, field, value):
    entry(final, "result")[field] = value
    assert "is not that of its log" in found(own.matches_are_counted_once)


@pytest.mark.parametrize("tournament_id", TERMS)
@pytest.mark.parametrize(
    "column",
    ["rank", "points", "matches", "wins", "forfeits", "byes", "buchholz", "sonneborn_berger"],
)
def test_a_wrong_figure_in_the_standings(final, found, tournament_id, column):
    final.tournaments[tournament_id].standings[-1][column] += 1
    assert f"has the {column} " in found(own.standings_are_right)


@pytest.mark.parametrize(
    ("tamper", "problem"), [(list.pop, "not of its entrants"), (list.reverse, "out of order")]
)
def test_standings_with_the_wrong_rows(final, found, tamper, problem):
    tamper(final.tournaments[ROBIN].standings)
    assert problem in found(own.standings_are_right)


def test_a_present_player_who_missed_the_time_to_join(record, found):
    record.tournaments[ROBIN].present.add(ABSENT)
    assert f"{ABSENT} was present, and forfeited" in found(own.only_those_away_forfeit)


def test_a_present_player_who_missed_a_turn(final, found):
    match_id = entry(final, "invited")["match"]
    late = Writer(secret_from_seed(match_id), final.logs[match_id][:3]).time_out()
    final.logs[match_id] = late.entries
    assert f"was present, and forfeited {match_id}" in found(own.only_those_away_forfeit)


def test_a_player_who_stayed_away_for_free(record, found):
    record.tournaments[ROBIN].away.add("Ada")
    assert "Ada was away, and did not forfeit" in found(own.only_those_away_forfeit)


def test_a_match_that_was_aborted_without_a_cancellation(record, found):
    record.tournaments[CANCELLED] = record.tournaments[CANCELLED]._replace(cancelled=False)
    assert "was aborted" in found(checks.matches_finish)
