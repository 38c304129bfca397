"""`evolve`: applies one event to the state."""

from bisect import insort
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.sunken_city.lake import HOUSES, STREETS, Piece, cell_in
from doubloon.games.sunken_city.state import Adventurer, Budget, State
from doubloon.games.toolkit import remove_first, replace_at


def evolve(state: State, event: Event) -> State:
    budget = state.budget
    match event["type"]:
        case "turn_started":
            return state._replace(turn=event["seat"], round=event["round"], budget=Budget())
        case "card_played":
            hand = remove_first(state.adventurers[event["seat"]].hand, event["card"])
            budget = budget._replace(
                card=event["card"], raises=event["raises"], steps=event["steps"]
            )
            return state._replace(
                adventurers=_updated_adventurers(state, event, hand=hand), budget=budget
            )
        case "cards_taken_back":
            return state._replace(
                adventurers=_updated_adventurers(state, event, hand=tuple(event["cards"]))
            )
        case "house_chosen":
            return state._replace(budget=budget._replace(placing_house=event["number"]))
        case "street_chosen":
            return state._replace(budget=budget._replace(placing_street=event["dir"]))
        case "house_raised":
            house = HOUSES[event["number"]][cell_in(event)]
            budget = budget._replace(
                raises=budget.raises - 1, placing_house=None, house_raised=True
            )
            return _add_piece(state, house)._replace(budget=budget)
        case "street_raised":
            street = STREETS[event["dir"]][cell_in(event)]
            return _add_piece(state, street)._replace(
                piles=_add_to_pile(state.piles, event["from_pile"], -1),
                budget=budget._replace(raises=budget.raises - 1, placing_street=None),
            )
        case "street_wasted":
            piles = _add_to_pile(
                _add_to_pile(state.piles, event["from_pile"], -1), event["to_pile"], +1
            )
            return state._replace(piles=piles, budget=budget._replace(raises=budget.raises - 1))
        case "adventurer_stepped":
            return _walk(state, event, state.piece_at(cell_in(event)))
        case "treasure_found":
            carried = _sorted_with(state.adventurers[event["seat"]].carried, [event["treasure"]])
            return state._replace(adventurers=_updated_adventurers(state, event, carried=carried))
        case "village_entered":
            return _walk(state, event, None)
        case "treasures_saved":
            mover, treasures = state.adventurers[event["seat"]], event["treasures"]
            carried, saved = (
                _without(mover.carried, treasures),
                _sorted_with(mover.saved, treasures),
            )
            adventurers = _updated_adventurers(state, event, carried=carried, saved=saved)
            return state._replace(adventurers=adventurers)
        case "token_spent":
            budget = budget._replace(steps=budget.steps + event["steps"])
            return _add_tokens(state, event, -1)._replace(budget=budget)
        case "ghost_woken":
            budget = budget._replace(ghost_woken=True, ghost_steps=event["steps"])
            return state._replace(budget=budget)
        case "ghost_moved":
            budget = budget._replace(ghost_steps=budget.ghost_steps - 1)
            return state._replace(ghost=cell_in(event), budget=budget)
        case "house_sank":
            return _remove_piece(state, HOUSES[event["number"]][cell_in(event)])
        case "street_sank":
            piles = _add_to_pile(state.piles, event["to_pile"], +1)
            return _remove_piece(state, STREETS[event["dir"]][cell_in(event)])._replace(piles=piles)
        case "adventurer_swept_home":
            carried = _without(state.adventurers[event["seat"]].carried, event["lost"])
            return state._replace(
                adventurers=_updated_adventurers(state, event, on=None, carried=carried)
            )
        case "steps_lost":
            return state._replace(budget=budget._replace(steps=budget.steps - event["steps"]))
        case "token_taken":
            return _add_tokens(state, event, +1)
        case "play_ended":
            return state._replace(turn=None, budget=Budget())
        case "adventurers_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
        case "turn_ended" | "die_rolled" | "pile_emptied" | "treasures_counted":
            return state
    raise UnknownEventError(event)


def _sorted_with(numbers: tuple[int, ...], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((*numbers, *more)))


def _without(numbers: tuple[int, ...], gone: list[int]) -> tuple[int, ...]:
    return tuple(number for number in numbers if number not in gone)


def _updated_adventurers(state: State, event: Event, **changes: Any) -> tuple[Adventurer, ...]:
    seat = event["seat"]
    return replace_at(state.adventurers, seat, state.adventurers[seat]._replace(**changes))


def _walk(state: State, event: Event, onto: Piece | None) -> State:
    budget = state.budget._replace(steps=state.budget.steps - 1)
    return state._replace(adventurers=_updated_adventurers(state, event, on=onto), budget=budget)


def _add_tokens(state: State, event: Event, gained: int) -> State:
    held = state.adventurers[event["seat"]].tokens + gained
    adventurers = _updated_adventurers(state, event, tokens=held)
    return state._replace(adventurers=adventurers, supply_tokens=state.supply_tokens - gained)


def _add_to_pile(piles: tuple[int, ...], pile: int, gained: int) -> tuple[int, ...]:
    return replace_at(piles, pile - 1, piles[pile - 1] + gained)


# With `State.with_pieces` in place of these two, `Position` playouts take about 7% longer.
def _add_piece(state: State, piece: Piece) -> State:
    pieces = list(state.pieces)
    insort(pieces, piece, key=attrgetter("cell"))
    return state._replace(pieces=tuple(pieces), covered=state.covered | piece.area)


def _remove_piece(state: State, piece: Piece) -> State:
    return state._replace(
        pieces=remove_first(state.pieces, piece), covered=state.covered ^ piece.area
    )
