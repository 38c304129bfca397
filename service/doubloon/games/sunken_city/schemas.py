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
    record,
    signed,
    variant,
)
from doubloon.games.protocol import Schemas
from doubloon.games.sunken_city.lake import COMPASS, SIZE, STREET_DIRS, VILLAGES
from doubloon.games.sunken_city.state import CHEST, DICE, TOKENS


def _seat() -> Field:
    return integer("Whose adventurer or turn it is.")


def _cell() -> dict[str, Field]:
    return {
        "x": integer("The column, from the west.", most=SIZE - 1),
        "y": integer("The row, from the north.", most=SIZE - 1),
    }


def _any_cell() -> dict[str, Field]:
    """Coordinates without bounds, so that the rules can explain that a cell is off the lake."""
    return {"x": signed("0 to 8, from the west."), "y": signed("0 to 8, from the north.")}


def _street_dir(description: str = "Where the street's second cell lies.") -> Field:
    return choice(STREET_DIRS, description)


def _house(description: str = "The house's number.") -> Field:
    return integer(description, least=1, most=10)


def _card(description: str = "") -> Field:
    return integer(description, least=1, most=6)


def _pile(description: str) -> Field:
    return integer(description, least=1, most=6)


def _treasure(description: str = "") -> Field:
    return integer(description, least=1, most=CHEST)


_OPTIONS = record("SunkenCityOptions", "Sunken City has no options.")

_MOVE = Tagged(
    "SunkenCityMove",
    {
        "card": variant("Open the turn with a card.", card=integer("One in your `hand`.")),
        "house": variant(
            "Choose a house to raise; `place` follows.", number=integer("One of `supply_houses`.")
        ),
        "street": variant("Choose a street to raise; `place` follows.", dir=_street_dir()),
        "place": variant(
            "Raise the chosen piece. A street covers the next cell too.", **_any_cell()
        ),
        "waste": variant("Spend a raise to discard a street, when none fits."),
        "step": variant(
            "Step to a piece. A street is named by its north or west cell.", **_any_cell()
        ),
        "home": variant("Step into your village, and save what you carry."),
        "token": variant("Return a ghost token for 3 more steps."),
        "wake": variant("Wake the ghost, which gives him his steps."),
        "ghost": variant("Move the ghost one cell.", dir=choice(COMPASS, "North is y - 1.")),
        "end": variant("End the turn."),
    },
)

_EVENT = Tagged(
    "SunkenCityEvent",
    {
        "turn_started": variant("A turn begins.", seat=_seat(), round=integer("From 1.", least=1)),
        "card_played": variant(
            "A card opens the turn.",
            seat=_seat(),
            card=_card("The card's number."),
            raises=integer("Pieces that must be raised."),
            steps=integer("Steps that may be walked."),
        ),
        "cards_taken_back": variant(
            "That was the sixth card.", seat=_seat(), cards=array(_card(), "The new hand.")
        ),
        "house_chosen": variant("A house is to be placed.", seat=_seat(), number=_house()),
        "street_chosen": variant("A street is to be placed.", seat=_seat(), dir=_street_dir()),
        "house_raised": variant(
            "A house rises from the supply.", seat=_seat(), number=_house(), **_cell()
        ),
        "street_raised": variant(
            "A street rises on this cell and the next in `dir`.",
            seat=_seat(),
            **_cell(),
            dir=_street_dir(),
            from_pile=_pile("The draw pile."),
        ),
        "street_wasted": variant(
            "A raise is spent on a street that fits nowhere.",
            seat=_seat(),
            from_pile=_pile("The draw pile."),
            to_pile=_pile("The discard pile."),
        ),
        "pile_emptied": variant(
            "The draw pile has run out.", pile=_pile("After 5, this round is the last.")
        ),
        "adventurer_stepped": variant(
            "An adventurer steps to a piece. A street is named by its north or west cell.",
            seat=_seat(),
            **_cell(),
            house=nullable(_house("The house entered; null for a street.")),
        ),
        "treasure_found": variant(
            "A hidden treasure is now carried.",
            seat=_seat(),
            treasure=_treasure("Its value; 12 is the chest."),
        ),
        "village_entered": variant("An adventurer takes a step home.", seat=_seat()),
        "treasures_saved": variant(
            "What was carried is safe for good.",
            seat=_seat(),
            treasures=array(_treasure(), "Those just saved."),
        ),
        "token_spent": variant(
            "A token returns to the supply.", seat=_seat(), steps=integer("Steps gained.")
        ),
        "die_rolled": variant(
            "The ghost is woken outside the mover's territory.",
            die=choice(DICE, "The match's die."),
            face=integer("What it shows.", most=4),
        ),
        "ghost_woken": variant(
            "The ghost wakes.", seat=_seat(), steps=integer("Cells that he may move this turn.")
        ),
        "ghost_moved": variant(
            "The ghost moves to this cell.",
            seat=_seat(),
            dir=choice(COMPASS, "The way he went."),
            **_cell(),
        ),
        "house_sank": variant("A house returns to the supply.", number=_house(), **_cell()),
        "street_sank": variant(
            "The street on this cell and the next in `dir` is discarded.",
            **_cell(),
            dir=_street_dir(),
            to_pile=_pile("The discard pile."),
        ),
        "adventurer_swept_home": variant(
            "An adventurer was on the piece that sank, and is back in the village.",
            seat=_seat(),
            lost=array(_treasure(), "Treasures that are hidden again."),
        ),
        "steps_lost": variant(
            "The mover has sunk their own adventurer.",
            seat=_seat(),
            steps=integer("All that were left.", least=1),
        ),
        "token_taken": variant("A sunk adventurer takes a token from the supply.", seat=_seat()),
        "turn_ended": variant("The mover ends the turn.", seat=_seat()),
        "play_ended": variant(
            "Scoring is due.",
            reason=choice(
                ["all_saved", "last_round_over"],
                "The mover has saved all 11, or the round in which pile 5 ran out is over.",
            ),
        ),
        "treasures_counted": variant(
            "One seat's saved treasures are counted.",
            seat=_seat(),
            count=integer("The score."),
            value=integer("The sum of their values, which breaks ties."),
        ),
        "adventurers_ranked": variant(
            "The game is over.", ranks=array(integer(least=1), "By seat; 1 is best.")
        ),
    },
)

_CELL = record("SunkenCityCell", "A cell of the lake.", **_cell())
_HOUSE = record("SunkenCityHouse", "A house on the lake.", number=_house(), **_cell())
_STREET = record(
    "SunkenCityStreet",
    "A street, on this cell and the next in `dir`.",
    **_cell(),
    dir=_street_dir(),
)

_ADVENTURER = record(
    "SunkenCityAdventurer",
    "One seat's adventurer, cards and treasures. Lists are in ascending order.",
    village=choice([village.name for village in VILLAGES], "The corner at which it lies."),
    position=nullable(nested(_CELL, "The north or west cell of the piece; null at home.")),
    hand=array(_card(), "Cards that may be played."),
    played=array(_card(), "Cards that come back after the sixth."),
    hidden=array(_treasure(), "Treasures still to find; 12 is the chest."),
    carried=array(_treasure(), "Treasures that sinking would lose."),
    saved=array(_treasure(), "Treasures that score."),
    tokens=integer("Ghost tokens held.", most=TOKENS),
)

_STATE = record(
    "SunkenCityState",
    "A position in Sunken City.",
    round=integer("From 1.", least=1),
    last_round=boolean("Pile 5 has run out."),
    turn=nullable(integer("The seat to move; null once play has ended.")),
    phase=choice(["card", "act", "place"], "Whether a card, any action or a place is awaited."),
    card=nullable(_card("The card played in this turn.")),
    raises=integer("Pieces still to raise in this turn."),
    steps=integer("Steps left in this turn."),
    house_raised=boolean("This turn's one house has been raised."),
    placing_house=nullable(_house("The house that awaits its place.")),
    placing_street=nullable(_street_dir("How the street that awaits its place will lie.")),
    ghost_woken=boolean("The ghost has been woken in this turn."),
    ghost_steps=integer("Ghost steps left in this turn."),
    houses=array(nested(_HOUSE), "On the lake, by x and then y."),
    streets=array(nested(_STREET), "On the lake, by x and then y."),
    ghost=nested(_CELL, "Where the ghost is."),
    die=choice(DICE, "The die for this number of seats."),
    piles=array(integer(), "How many streets are on each pile, from pile 1."),
    draw_pile=nullable(_pile("Where the next street comes from; null when all are empty.")),
    discard_pile=_pile("Where a sunk or wasted street goes."),
    supply_houses=array(_house(), "Houses that are not on the lake."),
    supply_tokens=integer("Ghost tokens that nobody holds.", most=TOKENS),
    adventurers=array(nested(_ADVENTURER), "By seat."),
    ranks=nullable(array(integer(least=1), "By seat, once the game is scored.")),
)

SCHEMAS = Schemas(options=_OPTIONS, move=_MOVE, event=_EVENT, state=_STATE)
