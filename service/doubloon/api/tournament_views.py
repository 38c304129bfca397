"""A tournament and its standings as the API shows them."""

import csv
import io
import re
from collections.abc import Iterable
from fractions import Fraction

from doubloon.games import Json
from doubloon.tournaments.standings import Standing
from doubloon.tournaments.terms import term_fields
from doubloon.tournaments.tournament import Tournament
from doubloon.tournaments.views import standing_json

_TERMS = ("game", "rules", "options", *term_fields())
# A spreadsheet would run these as a formula, or read them as a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[-=+@'].*|true|false|(?=.*\d)([\d .e-]|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?"
    r"|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)++",
    re.IGNORECASE,
)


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
    """A name that a spreadsheet would not keep as text gets an apostrophe before it."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(Standing._fields)
    for row in rows:
        name = f"'{row.name}" if _NOT_TEXT.fullmatch(row.name) else row.name
        writer.writerow(map(_cell, row._replace(name=name)))
    return output.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return f"{float(value):.4f}".rstrip("0").rstrip(".")
    return str(value).lower() if isinstance(value, bool) else value
