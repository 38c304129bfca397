"""A tournament's own log, against a forger who redoes every hash."""

from copy import deepcopy

import pytest

from doubloon.matches.entries import UnreadableLogError
from doubloon.tournaments import rules
from doubloon.tournaments.audit import TournamentFaultError, audit_tournament
from tests.games.support import START_TIME_MS
from tests.support.logs import rechained
from tests.support.tournament_files import NAMES, CupWriter

LATER = START_TIME_MS + 10**10


def swiss():
    return CupWriter(NAMES[:5], format="swiss", rounds=2).start()


def fault_in(entries):
    with pytest.raises(TournamentFaultError) as caught:
        audit_tournament(entries)
    return caught.value.seq, caught.value.detail


def other_pairing():
    cup = swiss().play(count=4)
    paired = rules.after_round(cup.tournament)
    (a, b), (c, d) = paired["tables"]
    return cup.add(paired | {"tables": [[a, c], [b, d]]})


def other_standings():
    cup = swiss().play(count=8)
    first, second, *rest = rules.after_round(cup.tournament)["standings"]
    swapped = [first | {"name": second["name"]}, second | {"name": first["name"]}, *rest]
    return cup.add({"type": "finished", "standings": swapped})


def finished_early():
    cup = swiss().play(count=4)
    cup.tournament.rounds = 1
    return cup.next_round()


def counted_twice():
    cup = swiss().play(count=1)
    cup.own = rechained([*cup.own, cup.own[-1]])
    return cup


def played_twice():
    cup = swiss().play(count=1)
    cup.tournament.unplayed["Ada"]["Ada", "Bo"] = cup.tournament.unplayed["Bo"]["Ada", "Bo"] = None
    return cup.add(rules.invite(("Ada", "Bo")))


def chosen_id():
    cup = swiss().add(rules.invite(("Ada", "Bo")))
    cup.own = rechained([*cup.own[:-1], cup.own[-1] | {"match": "a" * 24}])
    return cup


def lapsed(reason, names=NAMES[:1], at=LATER, **terms):
    return CupWriter(names, **terms).add({"type": "cancelled", "reason": reason}, at)


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (other_pairing, "`event.tables.0.1` is"),
        (other_standings, "`event.standings.0.name` is"),
        (finished_early, '`event.type` is "finished", but the rules give "paired"'),
        (lambda: swiss().play(count=3).next_round(), "before the round's last result"),
        (counted_twice, "is not under way"),
        (played_twice, "has yet to play"),
        (chosen_id, "Its `match` is not the id that the log before it gives"),
        (lambda: swiss().add({"type": "entered", "name": "Late"}), "has started"),
        (lambda: CupWriter(["Ada", "ADA"]), "has entered already"),
        (lambda: CupWriter(["Ada", "Cy"], players=["Ada", "Bo"]), "not on this tournament's list"),
        (
            lambda: CupWriter().add({"type": "started", "entrants": ["Ada", "Bo"], "rounds": 1}),
            "not those who have entered",
        ),
        (
            lambda: CupWriter().add({"type": "started", "entrants": NAMES[:3], "rounds": 2}),
            "`event.rounds` is 2",
        ),
        (lambda: swiss().play().withdraw("Ada", "organiser"), "is over"),
        (lambda: lapsed("never_started", at=START_TIME_MS), "no such cause"),
        (lambda: lapsed("never_started", starts_at=LATER), "no such cause"),
        (lambda: lapsed("too_few_entrants"), "no such cause"),
        (lambda: lapsed("too_few_entrants", NAMES[:2], starts_at=LATER), "no such cause"),
    ],
)
def test_an_entry_that_the_rules_do_not_give_is_named(forge, cause):
    log = forge().own
    seq, detail = fault_in(log)
    assert (seq, cause in detail) == (len(log) - 1, True), detail


def test_the_server_cancels_one_that_cannot_start():
    for cup in (lapsed("never_started"), lapsed("too_few_entrants", starts_at=LATER)):
        assert audit_tournament(cup.own).status == "cancelled"


def test_an_earlier_change_shows_in_the_next_matchs_id():
    log = CupWriter(rounds=2).start().play(count=1).own
    seq, detail = fault_in(rechained([log[0] | {"name": "Another cup"}, *log[1:]]))
    assert (log[seq]["type"], "Its `match` is not the id" in detail) == ("invited", True)


def test_no_value_in_any_field_breaks_the_audit():
    cup = CupWriter(ai=["random"]).withdraw("Cy", "organiser").start()
    cup.add(rules.annul(cup.invite().match.id)).play()
    last_of_type = {it["type"]: it["seq"] for it in cup.own}
    for seq in last_of_type.values():
        for field in cup.own[seq].keys() - {"seq", "prev", "hash"}:
            for value in (None, True, -1, 1.5, "", [], [[]], [None], {}, [{}]):
                log = deepcopy(cup.own[: seq + 1])
                is_free = field in ("players", "ai", "rounds", "starts_at", "listed") and not seq
                if not is_free and log[seq][field] != value:
                    log[seq][field] = value
                    with pytest.raises((TournamentFaultError, UnreadableLogError)):
                        audit_tournament(rechained(log))
