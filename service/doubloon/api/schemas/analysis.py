"""The analysis of a match."""

from marshmallow import fields, validate

from doubloon.api.schemas import unions
from doubloon.games.fields import Field, array, boolean, choice, integer, nested, record, text


def _number(description: str = "") -> Field:
    return fields.Float(required=True, metadata={"description": description})


def _share(description: str = "") -> Field:
    field = _number(description)
    field.validators.append(validate.Range(0, 1))
    return field


_POINT = record(
    "Chances",
    "The winning chances after one entry.",
    seq=integer(),
    chances=array(_share(), "By seat. They add up to 1, and a shared win is split."),
)

_COSTLY_MOVE = record(
    "CostlyMove",
    "A move that the expert would not have made, and that lowered its seat's chance.",
    seq=integer("The move's entry."),
    seat=integer(),
    by=choice(["player", "ai", "clock"]),
    move=unions.move(),
    label=text(),
    expert_move=unions.move(),
    expert_label=text(),
    chance=_share("The seat's, with the move and the expert finishing the turn, before any dice."),
    cost=_share("How much more that is with the expert's move."),
)

_ACCOUNT = record(
    "SeatAnalysis",
    "How a seat came by its result, in winning chance: `start` + `luck` + `play` = `result`.",
    start=_share("Its chance at `from_seq`."),
    luck=_number("What all the draws brought it, against the average of each."),
    play=_number("The rest: everybody's choices, and the estimate's own error."),
    result=_share("1 for a win, 0 for a loss, and a share for a tie."),
    cost=_number("The sum of what its moves cost. It can be over 1."),
)

PENDING = record(
    "PendingAnalysis",
    "A worker is at it. Ask again.",
    match=text(),
    status=choice(["pending"]),
    progress=_share(),
)

ANALYSIS = record(
    "Analysis",
    "An estimate of what decided a match.",
    match=text(),
    status=choice(["ready"]),
    estimate=boolean("Always true."),
    note=text("Says so in words, to be shown with the figures."),
    chances=array(nested(_POINT), "In order. Before `from_seq`, entries are skipped."),
    costly_moves=array(nested(_COSTLY_MOVE), "Up to three for each seat, costliest first."),
    seats=array(nested(_ACCOUNT)),
    luck_share=_share("The size of all seats' `luck`, as a share of that and their `play`."),
    from_seq=integer("Luck and moves are weighed after this entry: 0, but for very long logs."),
    decisions=integer("The moves that were chosen from two or more."),
    reviewed=integer("Those of them after `from_seq`."),
)
