"""Raising houses and streets: choose a piece, then place it."""

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.sunken_city.lake import (
    BIT,
    CELLS,
    CENTRE,
    HOUSE_NUMBERS,
    HOUSE_SITES,
    NEIGHBOURS,
    SIZE,
    STREET_DIRS,
    STREETS,
    SURROUNDINGS,
    VILLAGES,
    Area,
    Cell,
    Piece,
    Village,
    area_of,
    cell_in,
    require_on_lake,
    within,
)
from doubloon.games.sunken_city.state import SETUPS, State
from doubloon.games.toolkit import join_words

_HOUSE_SITES = area_of(HOUSE_SITES)
_STREET_SITES = area_of(CELLS) & ~BIT[CENTRE]
_ABOVE_LAST_ROW = area_of(STREETS["south"])
_APPROACHES = sum(village.approaches for village in VILLAGES)
_NOOKS = {
    seats: [BIT[village.corner] | village.approaches for village in setup.villages]
    for seats, setup in SETUPS.items()
}
_WALLS = {
    village.approaches ^ BIT[gap]: {
        way: area_of(
            cell
            for cell, street in STREETS[way].items()
            if street.area & BIT[gap] and not street.area & BIT[village.corner]
        )
        for way in STREET_DIRS
    }
    for village in VILLAGES
    for gap in NEIGHBOURS[village.corner].values()
}
"""By the one covered cell of a village's nook, from where a street would wall the village in."""
# Copying a move is twice as fast as building it. Only copies leave, as a caller may change them.
_PLACINGS = [{"type": "place", "x": x, "y": y} for x, y in CELLS]


def raise_moves(state: State) -> list[Move]:
    """The ways to spend a raise. The turn cannot end while there is one."""
    if not state.budget.raises:
        return []
    moves: list[Move] = []
    if not state.budget.house_raised and _house_room(state):
        moves = [{"type": "house", "number": number} for number in state.supply_houses]
    if any(state.piles):
        moves += [{"type": "street", "dir": way} for way in _fitting(state)] or [{"type": "waste"}]
    return moves


def place_moves(state: State) -> list[Move]:
    way = state.budget.placing_street
    room = _street_room(state)[way] if way else _house_room(state)
    return [*map(dict.copy, within(room, _PLACINGS))]


def choose_house(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    number = move["number"]
    _require_raise(state)
    if state.budget.house_raised:
        raise IllegalMoveError("you have raised a house this turn, and may raise only one")
    if number not in HOUSE_NUMBERS:
        raise IllegalMoveError(f"there is no house {number}: they are numbered 1 to 10")
    if number not in state.supply_houses:
        raise IllegalMoveError(f"house {number} is on the lake already")
    if not _house_room(state):
        raise IllegalMoveError("no cell can take a house now")
    return [{"type": "house_chosen", "seat": seat, "number": number}]


def choose_street(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    _require_street(state)
    if not _street_room(state)[move["dir"]]:
        ways = _fitting(state)
        instead = f"lay it {ways[0]}" if ways else "you may waste one"
        raise IllegalMoveError(f"no street fits lying {move['dir']}: {instead}")
    return [{"type": "street_chosen", "seat": seat, "dir": move["dir"]}]


def waste(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    _require_street(state)
    if ways := _fitting(state):
        raise IllegalMoveError(
            f"a street still fits lying {join_words(ways)}, so none may be wasted"
        )
    pile, discard = state.draw_pile, state.discard_pile
    wasted = {"type": "street_wasted", "seat": seat, "from_pile": pile, "to_pile": discard}
    return [wasted] if pile == discard else [wasted, *_announce_if_last(state, pile)]


def place(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    x, y = cell = cell_in(move)
    require_on_lake(cell)
    if way := state.budget.placing_street:
        if not _street_room(state)[way] & BIT[cell]:
            _require_room_for_street(state, cell, way)
        pile = state.draw_pile
        return [
            {"type": "street_raised", "seat": seat, "x": x, "y": y, "dir": way, "from_pile": pile},
            *_announce_if_last(state, pile),
        ]
    if not _house_room(state) & BIT[cell]:
        _require_room_for_house(state, cell)
    number = state.budget.placing_house
    return [{"type": "house_raised", "seat": seat, "number": number, "x": x, "y": y}]


def _house_room(state: State) -> Area:
    blocked = state.covered | BIT[state.ghost]
    for piece in state.pieces:
        if piece.number:
            blocked |= SURROUNDINGS[piece.cell]
    return _HOUSE_SITES & ~blocked


def _street_room(state: State) -> dict[str, Area]:
    """By direction, the cells from which a street may lie."""
    free = _STREET_SITES & ~(state.covered | BIT[state.ghost])
    east, south = free & free >> SIZE, free & free >> 1 & _ABOVE_LAST_ROW
    if state.covered & _APPROACHES:
        for nook in _NOOKS[len(state.adventurers)]:
            if walls := _WALLS.get(state.covered & nook):
                east, south = east & ~walls["east"], south & ~walls["south"]
    return {"east": east, "south": south}


def _fitting(state: State) -> list[str]:
    return [way for way, room in _street_room(state).items() if room]


def _walled_in(state: State, street: Piece) -> Village | None:
    """The seated village whose corner this street would leave as water with no water beside it."""
    if street.area & _APPROACHES:
        covered = state.covered | street.area
        for village in state.setup.villages:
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


def _announce_if_last(state: State, pile: int | None) -> list[Event]:
    return [{"type": "pile_emptied", "pile": pile}] if pile and state.piles[pile - 1] == 1 else []
