"""A tournament, its standings and a list of tournaments, as text."""

import json
from collections.abc import Sequence

from doubloon.cli.progress import count_matches
from doubloon.cli.tables import listed, shown, table
from doubloon.cli.times import local_time
from doubloon.games import Json
from doubloon.games.toolkit import pluralize
from doubloon.matches.players import player_id

CANCELLED = {
    "organiser": "by its organiser",
    "operator": "by the server's operator",
    "too_few_entrants": "as too few had entered",
    "never_started": "as it was never started",
}
COLUMNS = {
    "rank": "Rank",
    "name": "Name",
    "points": "Points",
    "matches": "Matches",
    "wins": "Wins",
    "forfeits": "Forfeits",
    "byes": "Byes",
    "buchholz": "Buchholz",
    "sonneborn_berger": "S-B",
}


def status_line(tournament: Json) -> str:
    progress, entrants = tournament["progress"], pluralize(len(tournament["entrants"]), "entrant")
    match tournament["status"]:
        case "open":
            at = tournament["starts_at"]
            status = f"is open, with {entrants}" + (f", and starts {local_time(at)}" if at else "")
        case "running":
            status = (
                f"is in round {max(1, tournament['round'])} of {tournament['rounds']}: "
                f"{progress['finished']} of {count_matches(progress['total'])} finished, "
                f"{progress['live']} live"
            )
        case "cancelled":
            why = CANCELLED.get(tournament["cancel_reason"], "by the server")
            status = f"was cancelled {why}, after {count_matches(progress['finished'])}"
        case _:
            status = f"is finished, after {count_matches(progress['finished'])}"
    return shown(f"{tournament['name']} {status}.")


def description(tournament: Json) -> str:
    options = [f"{name}={json.dumps(value)}" for name, value in tournament["options"].items()]
    rounds = [pluralize(tournament["rounds"], "round")] if tournament["rounds"] else []
    at_once = f"{count_matches(tournament['max_concurrent'])} at once for each entrant"
    allowed = tournament["players"]
    facts = {
        "Game": [tournament["game"], f"{tournament['seats']} seats", *options],
        "Format": [tournament["format"], *rounds, at_once],
        "Clocks": [
            f"{tournament['join_seconds']} s to join",
            f"{tournament['turn_seconds']} s a turn",
            f"then {tournament['on_timeout']}",
        ],
        "Open to": [f"the {len(allowed)} on its list" if allowed else "anybody"],
        "Listed": ["yes" if tournament["listed"] else "no"],
        "Entered": tournament["entrants"],
        "Not entered": not_entered(tournament),
    }
    lines = (f"  {f'{label}:':13}{listed(values)}" for label, values in facts.items() if values)
    return "\n".join([status_line(tournament), *lines])


def not_entered(tournament: Json) -> list[str]:
    """Those on the list who may still enter."""
    entered = set(map(player_id, tournament["entrants"]))
    allowed = tournament["status"] == "open" and tournament["players"]
    return [it for it in allowed or () if player_id(it) not in entered]


def standings_table(standings: Sequence[Json]) -> str:
    """`standings` has the rows as the API gives them."""
    keys = [it for it in COLUMNS if it != "byes" or any(row[it] for row in standings)]
    rows = [{**it, "name": it["name"] + " (withdrawn)" * it["withdrawn"]} for it in standings]
    return table([COLUMNS[it] for it in keys], [[row[it] for it in keys] for row in rows])


def list_table(tournaments: Sequence[Json]) -> str:
    keys = ["id", "name", "game", "format", "organiser", "status"]
    rows = [[*(it[key] for key in keys), len(it["entrants"])] for it in tournaments]
    return table([*map(str.capitalize, keys), "Entrants"], rows)
