"""Messages for illegal moves. Which moves are legal is decided in moves.py, and never here."""

from doubloon.games.protocol import Move
from doubloon.games.sunken_city.lake import (
    BIT,
    CENTRE,
    HOUSE_NUMBERS,
    HOUSE_SITES,
    STREETS,
    SURROUNDINGS,
    Cell,
    cell_in,
)
from doubloon.games.sunken_city.moves import raise_moves, reachable_cells
from doubloon.games.sunken_city.placement import street_directions, walling_streets
from doubloon.games.sunken_city.state import TOKEN_STEPS, Budget, State
from doubloon.games.toolkit import join_words, pluralize


def explain_refusal(state: State, seat: int, move: Move) -> str:
    """Says what is wrong with a move that `legal_moves` does not list."""
    budget, adventurer = state.budget, state.adventurers[seat]
    if reason := _explain_timing(budget, move["type"]):
        return reason
    match move["type"]:
        case "card":
            hand = join_words(adventurer.hand)
            return f"card {move['card']} is not in your hand: you hold {hand}"
        case "house" | "street" | "waste" if not budget.raises:
            return f"card {budget.card} leaves you nothing more to raise"
        case "house":
            return _explain_house(state, move["number"])
        case "street" | "waste":
            return _explain_street(state, move)
        case "home" if adventurer.on is None:
            return "you are in your village already"
        case "step" | "home" if not budget.steps:
            more = f": a token would buy {TOKEN_STEPS} more" if adventurer.tokens else ""
            return f"you have no steps left{more}"
        case "step" | "place" if cell_in(move) not in BIT:
            return f"{cell_in(move)} is off the lake, where x and y run from 0 to 8"
        case "place" if budget.placing_street:
            return _explain_street_site(state, cell_in(move), budget.placing_street)
        case "place":
            return _explain_house_site(state, cell_in(move))
        case "step":
            return _explain_step(state, seat, cell_in(move))
        case "home":
            corner = state.setup.villages[seat].corner
            return f"you can go home only from the piece on your corner, {corner}"
        case "token":
            return "you hold no ghost token"
        case "wake":
            return "you have woken the ghost already, and may do so only once a turn"
        case "ghost":
            return _explain_ghost(state, move["dir"])
    return f"you must still {_remaining_raises(state)}"


def _explain_timing(budget: Budget, move_type: str) -> str | None:
    """Says why this phase of the turn takes no move of this type, or None if it takes some."""
    match budget.phase:
        case "card" if move_type != "card":
            return "you must play a card first"
        case "place" if move_type != "place":
            chosen = f"house {budget.placing_house}" if budget.placing_house else "the street"
            return f"you must place {chosen} first"
        case "act" if move_type == "card":
            return f"you have played card {budget.card} this turn already"
        case "act" if move_type == "place":
            return "you must choose a house or a street before you place it"
    return None


def _explain_house(state: State, number: int) -> str:
    if state.budget.house_raised:
        return "you have raised a house this turn, and may raise only one"
    if number not in HOUSE_NUMBERS:
        return f"there is no house {number}: they are numbered 1 to 10"
    if number not in state.supply_houses:
        return f"house {number} is on the lake already"
    return "no cell can take a house now"


def _explain_street(state: State, move: Move) -> str:
    if not any(state.piles):
        return "every pile of streets is empty"
    fitting = street_directions(state)
    if move["type"] == "waste":
        return f"a street still fits lying {join_words(fitting)}, so none may be wasted"
    instead = f"lay it {fitting[0]}" if fitting else "you may waste one"
    return f"no street fits lying {move['dir']}: {instead}"


def _explain_house_site(state: State, cell: Cell) -> str:
    if cell not in HOUSE_SITES:
        return f"{cell} is a light cell: a house needs a dark cell or the centre"
    if reason := _explain_occupied(state, cell):
        return reason
    house = next(p for p in state.pieces if p.number and p.area & SURROUNDINGS[cell])
    return f"{cell} is next to house {house.number}, and houses may not be neighbours"


def _explain_street_site(state: State, cell: Cell, direction: str) -> str:
    if cell not in STREETS[direction]:
        return f"a street lying {direction} from {cell} would leave the lake"
    for half in (cell, cell.towards(direction)):
        if half == CENTRE:
            return f"a street may not cover the centre, {CENTRE}"
        if reason := _explain_occupied(state, half):
            return reason
    village = next(
        village
        for village in state.setup.villages
        if walling_streets(state, village).get(direction, 0) & BIT[cell]
    )
    return (
        f"that street would wall in the {village.name} village, "
        f"leaving no room for a street on its corner, {village.corner}"
    )


def _explain_occupied(state: State, cell: Cell) -> str | None:
    if state.covered & BIT[cell]:
        return f"{cell} is covered already, and a piece rises only on water"
    if cell == state.ghost:
        return f"the ghost is on {cell}, and nothing rises under him"
    return None


def _explain_step(state: State, seat: int, cell: Cell) -> str:
    piece, current = state.piece_at(cell), state.adventurers[seat].on
    if piece is None:
        return f"{cell} is water, and you walk only on streets and houses"
    if piece == current:
        return f"you are on the piece at {cell} already"
    if piece.area & reachable_cells(state, seat):
        return f"a street is named by its north or west cell: step to {piece.cell}"
    if current:
        return f"the piece at {cell} does not touch yours at {current.cell}"
    corner = state.setup.villages[seat].corner
    return f"you can leave your village only by the piece on its corner, {corner}"


def _explain_ghost(state: State, direction: str) -> str:
    if not state.budget.ghost_woken:
        return "you must wake the ghost before you move him"
    if not state.budget.ghost_steps:
        return "the ghost has no steps left this turn"
    return f"going {direction} from {state.ghost} would take the ghost off the lake"


def _remaining_raises(state: State) -> str:
    raises, move_types = state.budget.raises, {move["type"] for move in raise_moves(state)}
    if "street" in move_types:
        return f"raise {pluralize(raises, 'piece')}"
    if move_types == {"house"}:
        # No street is left, so the card's other raises lapse.
        return "raise a house"
    if move_types == {"waste"}:
        return f"waste {pluralize(raises, 'street')}, as nothing fits"
    return f"raise or waste {pluralize(raises, 'piece')}"
