"""docs/tournament-format.md says enough for a verifier that shares no code with the server."""

from random import Random

import pytest

from doubloon.logfiles.exports import read_logs
from doubloon.logfiles.summary import audit_all
from doubloon.matches import commands
from doubloon.tournaments import rules
from doubloon.tournaments.audit import EVENT
from tests.support import ROOT
from tests.support.logs import ndjson, rechained
from tests.support.manual import run_manual_verifier
from tests.support.tournament_files import NAMES, CupWriter, by_name, join_all
from tests.tournaments.verifier import Verifier


def eventful(seats, names, **terms):
    """With an absent entrant, declines, late turns, an annulled match and a withdrawal."""
    rng = Random(seats)

    def play(writer):
        for seat in writer.match.reserved_seats:
            if (name := writer.match.seats[seat]["name"]) == "Bo":
                continue
            comes = rng.random() < 0.8
            writer.add(commands.join(seat, name, "player") if comes else commands.decline(seat))
        while not writer.match.over:
            if writer.match.time_limit is None:
                writer.play(until=len(writer.entries) + 1)
            elif writer.match.started and rng.random() < 0.7:
                writer.add(commands.resign(writer.match.turn))
            else:
                writer.time_out()

    cup = CupWriter(names, seats=seats, **terms).withdraw(names[-1]).start()
    cup.add(rules.annul(cup.logs.pop(cup.invite().match.id).match.id))
    return cup.play(play, count=7).withdraw("Cy", "organiser").play(play)


@pytest.mark.parametrize(
    ("seats", "entrants", "terms"),
    [
        (2, 5, {"rounds": 2, "ai": ["random"]}),
        (3, 6, {}),
        (2, 9, {"format": "swiss", "rounds": 9}),
        (2, 8, {"format": "swiss"}),
        (3, 9, {"format": "swiss", "rounds": 5, "ai": ["random", "casual"]}),
        (4, 9, {"format": "swiss", "ai": ["random"]}),
    ],
)
def test_the_verifier_and_the_audit_agree(seats, entrants, terms):
    content = eventful(seats, NAMES[:entrants], **terms).file()
    assert len(Verifier(content).results) > 7
    summary = audit_all(read_logs([content]))
    assert (summary.valid, summary.complete) == (True, True)


def test_the_verifier_stops_at_a_changed_result():
    cup = CupWriter().start()
    by_name(writer := cup.invite())
    with pytest.raises(AssertionError):
        Verifier(cup.count(writer, ranks=[2, 1]).play().file())


def test_the_page_names_every_field_of_every_entry():
    rows = (ROOT / "docs/tournament-format.md").read_text(encoding="utf-8").splitlines()
    for kind, schema in EVENT.variants.items():
        [row] = [it for it in rows if it.startswith(f"| `{kind}` |")]
        assert [it for it in schema.fields if it != "type" and f"`{it}`" not in row] == []


def test_the_verifier_of_a_matchs_log_knows_forfeits(tmp_path):
    cup = CupWriter(NAMES[:6], max_concurrent=9).start()
    for writer in (
        cup.invite().time_out(),
        join_all(cup.invite().add(commands.decline(0))),
        join_all(cup.invite().add(commands.withdraw(0))),
        join_all(cup.invite()).time_out(),
        join_all(cup.invite()).add(commands.withdraw(1)),
        cup.invite().add(commands.CANCEL),
    ):
        assert "are sound" in run_manual_verifier(ndjson(writer.entries), tmp_path)
    writer.entries[0]["events"][0]["format"] = 1
    assert "a new term in format 1" in run_manual_verifier(
        ndjson(rechained(writer.entries)), tmp_path
    )
    assert "one log, not several" in run_manual_verifier(cup.file(), tmp_path)
