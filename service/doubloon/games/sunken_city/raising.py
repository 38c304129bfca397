"""Raising houses and streets: choose a piece, then place it."""

from collections.abc import Iterator

from doubloon.games.protocol import Chance, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import (
    BIT,
    CENTRE,
    HOUSE_NUMBERS,
    HOUSE_SITES,
    STREET_DIRS,
    STREETS,
    SURROUNDINGS,
    VILLAGES,
    Cell,
    Piece,
    Village,
    cell_in,
    require_on_lake,
)
from doubloon.games.sunken_city.state import State
from doubloon.games.toolkit import Story, listed

_APPROACHES = sum(village.approaches for village in VILLAGES)


def house_places(state: State) -> Iterator[Cell]:
    blocked = state.covered | BIT[state.ghost]
    for piece in state.pieces:
        if piece.number:
            blocked |= SURROUNDINGS[piece.cell]
    return (site for site in HOUSE_SITES if not BIT[site] & blocked)


def street_places(state: State, direction: str) -> Iterator[Piece]:
    blocked = state.covered | BIT[state.ghost] | BIT[CENTRE]
    return (
        street
        for street in STREETS[direction].values()
        if not street.area & blocked and not _walled_in(state, street)
    )


def raise_moves(state: State) -> list[Move]:
    """The ways to spend a raise. The turn cannot end while there is one."""
    if not state.budget.raises:
        return []
    moves: list[Move] = []
    if not state.budget.house_raised and any(house_places(state)):
        moves += [{"type": "house", "number": number} for number in state.supply_houses]
    if any(state.piles):
        moves += [{"type": "street", "dir": way} for way in _fitting(state)] or [{"type": "waste"}]
    return moves


def place_moves(state: State) -> list[Move]:
    way = state.budget.placing_street
    cells = (street.cell for street in street_places(state, way)) if way else house_places(state)
    return [{"type": "place", "x": x, "y": y} for x, y in cells]


def choose_house(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state, number = story.state, move["number"]
    _require_raise(state)
    if state.budget.house_raised:
        raise IllegalMoveError("you have raised a house this turn, and may raise only one")
    if number not in HOUSE_NUMBERS:
        raise IllegalMoveError(f"there is no house {number}: they are numbered 1 to 10")
    if number not in state.supply_houses:
        raise IllegalMoveError(f"house {number} is on the lake already")
    if not any(house_places(state)):
        raise IllegalMoveError("no cell can take a house now")
    story.tell("house_chosen", seat=seat, number=number)


def choose_street(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    _require_street(story.state)
    if not any(street_places(story.state, move["dir"])):
        ways = _fitting(story.state)
        instead = f"lay it {ways[0]}" if ways else "you may waste one"
        raise IllegalMoveError(f"no street fits lying {move['dir']}: {instead}")
    story.tell("street_chosen", seat=seat, dir=move["dir"])


def waste(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state = story.state
    _require_street(state)
    if ways := _fitting(state):
        raise IllegalMoveError(f"a street still fits lying {listed(ways)}, so none may be wasted")
    story.tell("street_wasted", seat=seat, from_pile=state.draw_pile, to_pile=state.discard_pile)
    _announce_if_empty(story, state.draw_pile)


def place(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state, cell = story.state, cell_in(move)
    require_on_lake(cell)
    if way := state.budget.placing_street:
        _require_room_for_street(state, cell, way)
        pile = state.draw_pile
        story.tell("street_raised", seat=seat, x=cell.x, y=cell.y, dir=way, from_pile=pile)
        _announce_if_empty(story, pile)
    else:
        _require_room_for_house(state, cell)
        story.tell("house_raised", seat=seat, number=state.budget.placing_house, x=cell.x, y=cell.y)


def _fitting(state: State) -> list[str]:
    return [way for way in STREET_DIRS if any(street_places(state, way))]


def _walled_in(state: State, street: Piece) -> Village | None:
    """The seated village whose corner this street would leave as water with no water beside it."""
    if street.area & _APPROACHES:
        covered = state.covered | street.area
        for village in state.table.villages:
            if covered & (BIT[village.corner] | village.approaches) == village.approaches:
                return village
    return None


def _require_raise(state: State) -> None:
    if not state.budget.raises:
        raise IllegalMoveError(f"card {state.budget.card} leaves you nothing more to raise")


def _require_street(state: State) -> None:
    _require_raise(state)
    if not any(state.piles):
        raise IllegalMoveError("every pile of streets is empty")


def _require_open_water(state: State, cell: Cell) -> None:
    if state.covered & BIT[cell]:
        raise IllegalMoveError(f"{cell} is covered already, and a piece rises only on water")
    if cell == state.ghost:
        raise IllegalMoveError(f"the ghost is on {cell}, and nothing rises under him")


def _require_room_for_house(state: State, cell: Cell) -> None:
    if cell not in HOUSE_SITES:
        raise IllegalMoveError(f"{cell} is a light cell: a house needs a dark cell or the centre")
    _require_open_water(state, cell)
    for piece in state.pieces:
        if piece.number and piece.area & SURROUNDINGS[cell]:
            raise IllegalMoveError(
                f"{cell} is next to house {piece.number}, and houses may not be neighbours"
            )


def _require_room_for_street(state: State, cell: Cell, direction: str) -> None:
    if cell not in STREETS[direction]:
        raise IllegalMoveError(f"a street lying {direction} from {cell} would leave the lake")
    for own in (cell, cell.towards(direction)):
        if own == CENTRE:
            raise IllegalMoveError(f"a street may not cover the centre, {CENTRE}")
        _require_open_water(state, own)
    if village := _walled_in(state, STREETS[direction][cell]):
        raise IllegalMoveError(
            f"that street would wall in the {village.name} village, "
            f"leaving no room for a street on its corner, {village.corner}"
        )


def _announce_if_empty(story: Story[State], pile: int | None) -> None:
    if pile and not story.state.piles[pile - 1]:
        story.tell("pile_emptied", pile=pile)
