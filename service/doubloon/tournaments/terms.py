"""A tournament's terms, and their limits. Requests and audits both use these."""

from math import comb

from marshmallow import validate

from doubloon.games import AnyGame, Json
from doubloon.games.fields import Field, array, boolean, choice, integer, nullable
from doubloon.matches.clocks import MAX_TURN_SECONDS, TIMEOUT_RULES
from doubloon.matches.command_schemas import name, player_name, seat_count_error
from doubloon.matches.entries import TIMESTAMP_LIMIT
from doubloon.matches.match import AI_LEVELS

ROUND_ROBIN, SWISS = FORMATS = ("round-robin", "swiss")
MAX_ENTRANTS = 1000
MAX_ROUNDS = {ROUND_ROBIN: 100, SWISS: 20}
MAX_MATCHES = 20_000
MAX_CONCURRENT = 100
# These bound the log of an open tournament, for one player and for all.
MAX_TIMES_ENTERED = 10
MAX_OPEN_ENTRIES = 10_000
# An open tournament without `starts_at` is cancelled after so long.
OPEN_DAYS = 30

DEFAULTS: Json = {
    "seats": 2,
    "rounds": None,
    "players": None,
    "ai": [],
    "starts_at": None,
    "turn_seconds": 60,
    "join_seconds": 60,
    "on_timeout": "forfeit",
    "max_concurrent": 1,
    "listed": True,
}


def term_fields() -> dict[str, Field]:
    """The terms that are the same for every game, as a log has them."""
    players = nullable(array(player_name(), "Who may enter. By default, anybody."))
    limit = f"Must be 1 to {MAX_ENTRANTS:,} names."
    players.validators.append(validate.Length(1, MAX_ENTRANTS, error=limit))
    return {
        "name": name("The tournament's name."),
        "format": choice(FORMATS),
        "seats": integer("The seats at each table.", 2),
        "rounds": nullable(
            integer(
                "A Swiss's length, by default the entrants' base-2 logarithm, rounded up. Or how "
                "often a round robin is played, by default once.",
                1,
                max(MAX_ROUNDS.values()),
            )
        ),
        "players": players,
        "ai": array(choice(AI_LEVELS), "The AI levels that take part."),
        "starts_at": nullable(
            integer(
                "When it starts by itself, in milliseconds since the epoch.", 0, TIMESTAMP_LIMIT
            )
        ),
        "turn_seconds": integer("The time for a seat's whole turn.", 1, MAX_TURN_SECONDS),
        "join_seconds": integer("The time to join a match, or forfeit it.", 1, MAX_TURN_SECONDS),
        "on_timeout": choice(TIMEOUT_RULES, "What happens to a late turn."),
        "max_concurrent": integer("How many matches an entrant has at once.", 1, MAX_CONCURRENT),
        "listed": boolean("Whether the lists and the feed show it and its matches."),
    }


def term_errors(game: AnyGame, terms: Json) -> dict[str, list[str]]:
    """Error messages by field for terms that do not fit each other. Empty if they do."""
    if why := seat_count_error(game, terms["seats"]):
        return {"seats": [why]}
    if (terms["rounds"] or 0) > (most := MAX_ROUNDS[terms["format"]]):
        return {"rounds": [f"Must be {most} at most in this format."]}
    if len(set(terms["ai"])) < len(terms["ai"]):
        return {"ai": ["Must name each level once."]}
    if terms["players"] and len(terms["players"]) + len(terms["ai"]) < terms["seats"]:
        return {"players": [f"Too few to fill a table of {terms['seats']}."]}
    if (
        matches := matches_for(terms, len(terms["players"] or ()) + len(terms["ai"]))
    ) > MAX_MATCHES:
        why = f"They would play {matches:,} matches, and the limit is {MAX_MATCHES:,}."
        return {"players": [f"{why} Choose a Swiss, or fewer rounds."]}
    return {}


def rounds_for(terms: Json, entrants: int) -> int:
    default = max(1, (entrants - 1).bit_length()) if terms["format"] == SWISS else 1
    return int(terms["rounds"] or default)


def matches_for(terms: Json, entrants: int) -> int:
    """How many matches there are if nobody withdraws."""
    seats: int = terms["seats"]
    tables = entrants // seats if terms["format"] == SWISS else comb(entrants, seats)
    return tables * seats * rounds_for(terms, entrants)
