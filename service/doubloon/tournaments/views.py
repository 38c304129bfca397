"""A tournament's standings as JSON, for the API and for audits."""

from fractions import Fraction

from doubloon.games import Json
from doubloon.tournaments.standings import Standing


def standing_json(row: Standing) -> Json:
    return {key: float(it) if isinstance(it, Fraction) else it for key, it in row._asdict().items()}
