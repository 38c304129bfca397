"""Tickets for the queue."""

from doubloon.api.schemas.queries import number
from doubloon.api.schemas.requests import omissible, without_spaces
from doubloon.games import current_games
from doubloon.games.fields import (
    Field,
    array,
    choice,
    integer,
    nested,
    nullable,
    optional,
    record,
    text,
)
from doubloon.matches.clocks import DAY_SECONDS
from doubloon.matches.match import AI_LEVELS, DEFAULT_AI_LEVEL

TICKET_LENGTHS = (1, 256)


def _name(description: str) -> Field:
    return text(description, without_spaces(*TICKET_LENGTHS))


NEW_TICKET = record(
    "NewTicket",
    "The wish for one rated match.",
    game=choice(current_games()),
    seats=integer("How many the table has, within the game's `min_seats` and `max_seats`."),
    ticket=omissible(_name("A name of your own for it. Sending the same again is a retry.")),
    fill_after=omissible(
        integer(
            "The seconds after which AIs take the empty seats. Never if left out.", most=DAY_SECONDS
        )
    ),
    fill_level=omissible(choice(AI_LEVELS, f"Of those AIs. `{DEFAULT_AI_LEVEL}` if left out.")),
)

WITHDRAWAL = record(
    "Withdrawal",
    "Which tickets go: all of yours that fit. The body that made a ticket will do.",
    game=omissible(choice(current_games())),
    seats=omissible(integer()),
    ticket=omissible(_name("")),
    fill_after=omissible(integer()),
    fill_level=omissible(choice(AI_LEVELS)),
)

WITHDRAWAL_QUERY = record(
    "WithdrawalQuery",
    "",
    game=optional(choice(current_games(), "Only tickets for this game.")),
    seats=number("Only tickets for so many seats.", 0),
    ticket=optional(_name("Only this ticket.")),
)

TICKET = record(
    "Ticket",
    "A place in the queue, which gives one match.",
    ticket=text(),
    game=text(),
    seats=integer(),
    fill_after=nullable(integer()),
    fill_level=nullable(text()),
    created_at=integer("Milliseconds since the epoch."),
    match=nullable(text("The id of its match, once that has been made.")),
)

TICKETS = record(
    "Tickets",
    "Your tickets that have no match yet.",
    tickets=array(nested(TICKET), "Oldest first."),
)

WITHDRAWN = record(
    "Withdrawn",
    "A ticket that was just being seated stays, and still gives its match.",
    withdrawn=integer("How many tickets went."),
)
