"""Schemas and checks for commands other than moves. Requests and audits both use them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from marshmallow import ValidationError, fields, validate

from doubloon.games import AnyGame, Json
from doubloon.games.fields import (
    Field,
    Pattern,
    Tagged,
    array,
    boolean,
    choice,
    integer,
    nullable,
    optional,
    text,
    variant,
)
from doubloon.matches.clocks import IDLE_DAYS, MAX_TURN_SECONDS, TIMEOUT_RULES
from doubloon.matches.entries import HEX_32_BYTES, MATCH_ID
from doubloon.matches.match import AI_LEVELS, Match, is_reserved_guest
from doubloon.matches.players import is_player_name, normalize_name, player_id

MAX_NAME_LENGTH = 64
MAX_ANCESTORS = 100

# These would break a line of a log or of an event stream, or reorder the text around them.
_LINE_BREAKING = ("Cc", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def _clean_name(value: Any) -> Any:
    """Strips a name and checks its characters. The field itself refuses other types."""
    if not isinstance(value, str):
        return value
    name = value.strip()
    if any(
        unicodedata.category(character) in _LINE_BREAKING
        or unicodedata.bidirectional(character) in _REORDERING
        for character in name
    ):
        raise ValidationError("Must be one line of text, without control characters.")
    return name


def _clean_player_name(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    name = normalize_name(value)
    if name and not is_player_name(name):
        raise ValidationError("Must have a letter or digit, and besides only spaces and - _ . '")
    return name


def length(maximum: int) -> validate.Length:
    return validate.Length(1, maximum, error=f"Must be 1 to {maximum} characters.")


def name(description: str = "Shown to everybody. Spaces around it are dropped.") -> Field:
    return _name_field(_clean_name, description)


def player_name(description: str = "") -> Field:
    return _name_field(_clean_player_name, description)


def _name_field(clean: Callable[[Any], Any], description: str) -> Field:
    return fields.String(
        required=True,
        pre_load=clean,
        validate=length(MAX_NAME_LENGTH),
        metadata={"description": description},
    )


def turn_seconds(description: str = "") -> Field:
    return nullable(integer(description, 1, MAX_TURN_SECONDS))


def seating_errors(seats: Sequence[Json], *, seeded: bool, forked: bool) -> dict[str, list[str]]:
    """Error messages by field for a list of seats that no game allows. Empty if it is valid."""
    players = [player_id(seat["name"]) for seat in seats if seat["kind"] == "player"]
    if any(map(is_reserved_guest, seats)) and (seeded or forked):
        return {"seats": ["Only a rematch reserves a guest's seat."]}
    if seeded and (players or {"kind": "open"} in seats):
        why = "Whoever knows the seed can choose the dice, so it takes guest and AI seats only."
        return {"seed": [why]}
    if forked and players:
        return {"seats": ["A fork takes guest, AI and open seats. A player may join an open one."]}
    if len(set(players)) < len(players):
        return {"seats": ["A player has one seat in a match at most."]}
    return {}


def clock_errors(terms: Json) -> dict[str, list[str]]:
    """Error messages by field for an `on_timeout` that would never apply."""
    if terms.get("on_timeout") in TIMEOUT_RULES[1:] and not terms.get("turn_seconds"):
        return {"on_timeout": ["Needs `turn_seconds`: without a clock, no turn is late."]}
    return {}


def seat_count_error(game: AnyGame, count: int) -> str | None:
    if game.min_seats <= count <= game.max_seats:
        return None
    return f"{game.name} takes {game.min_seats} to {game.max_seats} seats, not {count}."


def fork_errors(position: Match, seats: int) -> dict[str, list[str]]:
    """Error messages by field for forking `position` with this many seats. Empty if allowed."""
    if seats != len(position.seats):
        return {"seats": [f"A fork keeps its parent's {len(position.seats)} seats, not {seats}."]}
    if len(position.ancestors) >= MAX_ANCESTORS:
        return {"at": [f"A log holds at most {MAX_ANCESTORS} forks: go back to an earlier one."]}
    return {}


def matching(pattern: re.Pattern[str], what: str, description: str = "") -> Field:
    return text(description, Pattern(f"^{pattern.pattern}$", error=f"Must be {what}."))


def match_id(description: str = "") -> Field:
    return matching(MATCH_ID, "a match's id", description)


def hex_32_bytes(description: str = "") -> Field:
    return matching(HEX_32_BYTES, "64 hex digits in lower case", description)


def creation_fields(options: Field, seat: Field) -> dict[str, Field]:
    return {
        "match": match_id("The match's id."),
        "game": text(),
        "rules": integer("The version of the game's rules."),
        "options": options,
        "seats": array(seat),
        "turn_seconds": turn_seconds(),
        "on_timeout": optional(choice(TIMEOUT_RULES[1:], "Unless it is the default.")),
        "join_seconds": optional(integer("If it has one.", 1, MAX_TURN_SECONDS)),
        "tournament": optional(match_id("The id of its tournament, if it has one.")),
        "listed": boolean(),
        "rated": boolean(),
        "seeded": boolean(),
        "commitment": hex_32_bytes("The SHA-256 of the match's 32 secret bytes, in hex."),
    }


def fork_fields() -> dict[str, Field]:
    """The fields that a `fork` command has in addition to those of `create`."""
    return {
        "parent": match_id("The match that was forked."),
        "parent_secret": hex_32_bytes("The secret that was in force at the entry before this one."),
    }


def reseed_fields() -> dict[str, Field]:
    return {
        "previous_secret": hex_32_bytes("The secret that was in force until this entry."),
        "commitment": hex_32_bytes("The SHA-256 of the secret from which later draws come."),
    }


def match_commands(title: str, options: Field, seat: Field, holder: Field) -> Tagged:
    """The schema of every command that is not a move."""
    return Tagged(
        title,
        {
            "create": variant("Sets the match up.", **creation_fields(options, seat)),
            "fork": variant(
                "Plays on as a new match.", **creation_fields(options, seat), **fork_fields()
            ),
            "join": variant("Takes an open or a reserved seat.", holder=holder),
            "resign": variant("Gives a seat up."),
            "abort": variant(
                "Calls the match off. In a tournament, all but `cancelled` only forfeit seats.",
                reason=choice(["declined", *IDLE_DAYS, "withdrawn", "cancelled"]),
            ),
            "score": variant("A worker scores a round or the game."),
            "reseed": variant("The server replaces the match's secret.", **reseed_fields()),
        },
    )


def _only_true() -> Field:
    field = optional(boolean())
    field.validators.append(validate.Equal(True))
    return field


_HOLDERS = {"guest": variant("", name=optional(name())), "player": variant("", name=name())}
_SEATS = {
    "guest": variant("", name=optional(name()), reserved=_only_true()),
    "player": variant("", name=name(), reserved=_only_true()),
    "ai": variant("", level=choice(AI_LEVELS)),
    "open": variant(""),
}

# These commands as a log stores them. A game's own schema checks the options.
LOGGED_COMMAND = match_commands(
    "LoggedCommand",
    options=fields.Dict(required=True),
    seat=Tagged("LoggedSeat", _SEATS, tag="kind"),
    holder=Tagged("LoggedHolder", _HOLDERS, tag="kind"),
)
