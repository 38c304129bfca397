"""A tournament and its standings as the API shows them."""

import csv
import io
from collections.abc import Iterable
from fractions import Fraction

from doubloon.csv_text import to_cell
from doubloon.games import Json
from doubloon.tournaments.standings import Standing
from doubloon.tournaments.terms import term_fields
from doubloon.tournaments.tournament import Tournament
from doubloon.tournaments.views import standing_json

_TERMS = ("game", "rules", "options", *term_fields())


def tournament_json(tournament: Tournament) -> Json:
    return {
        "id": tournament.id,
        "status": tournament.status.value,
        "organiser": tournament.organiser,
        **{term: tournament.terms[term] for term in _TERMS},
        "rounds": tournament.rounds or tournament.terms["rounds"],
        "round": tournament.round,
        "entrants": tournament.active,
        "progress": {
            "finished": len(tournament.matches) - len(tournament.live),
            "live": 0 if tournament.over else len(tournament.live),
            "total": tournament.expected_matches,
        },
        "cancel_reason": tournament.reason,
        "created_at": tournament.created_at,
        "seq": tournament.seq,
        "hash": tournament.hash,
    }


def standings_json(tournament: Tournament) -> Json:
    rows = list(map(standing_json, tournament.standings()))
    return {"standings": rows, "seq": tournament.seq, "hash": tournament.hash}


def standings_csv(rows: Iterable[Standing]) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(Standing._fields)
    for row in rows:
        writer.writerow(map(_cell, row._replace(name=to_cell(row.name))))
    return output.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return f"{float(value):.4f}".rstrip("0").rstrip(".")
    return str(value).lower() if isinstance(value, bool) else value
