"""The JSON shapes of the options, moves, events and state."""

from doubloon.games.fields import (
    Field,
    Tagged,
    array,
    boolean,
    choice,
    integer,
    nested,
    nullable,
    optional,
    record,
    signed,
    variant,
)
from doubloon.games.protocol import Schemas


def _levels(description: str = "") -> Field:
    return array(integer(least=1, most=4), description)


def _direction() -> Field:
    return choice(["down", "up"])


_OPTIONS = record(
    "DeepSeaOptions",
    "House rules for Deep Sea Adventure.",
    must_carry_to_turn=optional(
        boolean("Forbids turning back empty-handed while a free space lies deeper."), False
    ),
)

_MOVE = Tagged(
    "DeepSeaMove",
    {
        "roll": variant("Roll and swim. The first `up` turns back.", direction=_direction()),
        "take": variant("Take the item on your space."),
        "drop": variant("Drop an item on a blank.", item=integer("An index into `carrying`.")),
        "pass": variant("Take nothing and drop nothing."),
    },
)

_CHIP = record(
    "DeepSeaChip", "A chip brought aboard.", level=integer(least=1, most=4), value=integer(most=15)
)

_EVENT = Tagged(
    "DeepSeaEvent",
    {
        "turn_started": variant("A diver's turn begins.", seat=integer()),
        "air_used": variant(
            "A laden diver breathes.", seat=integer(), amount=integer(), air=signed("What is left.")
        ),
        "turned_back": variant("A diver heads up for the rest of the dive.", seat=integer()),
        "dice_rolled": variant("Both dice.", dice=array(integer(least=1, most=3))),
        "diver_swam": variant(
            "A diver swims, and is still in the water.",
            seat=integer(),
            direction=_direction(),
            steps=integer("Spaces counted, which leaves out those jumped."),
            position=integer("Where the diver stops."),
        ),
        "diver_boarded": variant(
            "A diver is back, and their chips are revealed.",
            seat=integer(),
            chips=array(nested(_CHIP)),
        ),
        "chip_taken": variant(
            "A diver takes an item.", seat=integer(), position=integer(), levels=_levels()
        ),
        "chip_dropped": variant(
            "A diver drops an item.",
            seat=integer(),
            position=integer(),
            item=integer(),
            levels=_levels(),
        ),
        "search_passed": variant("A diver takes and drops nothing.", seat=integer()),
        "dive_ended": variant(
            "Scoring is due.", dive=integer(), reason=choice(["all_aboard", "out_of_air"])
        ),
        "diver_scored": variant(
            "A boarded diver scores.", seat=integer(), points=integer(), score=integer("In all.")
        ),
        "diver_stranded": variant(
            "A diver did not get back.", seat=integer(), levels=_levels("The chips lost.")
        ),
        "chips_sank": variant("Lost chips join the end of the path.", stacks=array(_levels())),
        "dive_cleared": variant("Blanks go, the air is refilled, divers reset.", air=integer()),
        "dive_started": variant("The second or third dive begins.", dive=integer()),
        "divers_ranked": variant("The game is over.", ranks=array(integer(least=1))),
    },
)

_DIVER = record(
    "DeepSeaDiver",
    "One seat's diver.",
    position=integer("0 is the submarine."),
    direction=_direction(),
    aboard=boolean("Back from this dive."),
    carrying=array(_levels(), "Items in the order picked up, each the levels of its chips."),
    score=integer("Changes only when a dive is scored."),
    banked=array(nested(_CHIP), "Every chip brought aboard so far."),
)

_STATE = record(
    "DeepSeaState",
    "A position in Deep Sea Adventure.",
    dive=integer(least=1, most=3),
    air=signed("With the current turn's breath taken off."),
    phase=choice(["roll", "search"]),
    path=array(_levels(), "The item on each space from position 1; [] is a blank."),
    divers=array(nested(_DIVER), "By seat."),
    turn=nullable(integer("The seat to move.")),
    last_aboard=nullable(integer("The last seat to board in this dive.")),
    ranks=nullable(array(integer(least=1), "By seat, once the game is over.")),
)

SCHEMAS = Schemas(options=_OPTIONS, move=_MOVE, event=_EVENT, state=_STATE)
