"""What each event does to the state."""

from collections.abc import Iterable
from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.sunken_city.lake import HOUSES, STREETS, cell_in
from doubloon.games.sunken_city.state import Budget, State
from doubloon.games.toolkit import replaced


def evolve(state: State, event: Event) -> State:
    budget = state.budget
    match event["type"]:
        case "pile_emptied" | "die_rolled" | "turn_ended" | "treasures_counted":
            return state
        case "turn_started":
            return state._replace(turn=event["seat"], round=event["round"], budget=Budget())
        case "card_played":
            hand = _without(state.adventurers[event["seat"]].hand, [event["card"]])
            state = _adventurer(state, event, hand=hand)
            return _budget(state, card=event["card"], raises=event["raises"], steps=event["steps"])
        case "cards_taken_back":
            return _adventurer(state, event, hand=tuple(event["cards"]))
        case "house_chosen":
            return _budget(state, placing_house=event["number"])
        case "street_chosen":
            return _budget(state, placing_street=event["dir"])
        case "house_raised":
            state = state.with_pieces([*state.pieces, HOUSES[event["number"]][cell_in(event)]])
            return _budget(state, raises=budget.raises - 1, placing_house=None, house_raised=True)
        case "street_raised":
            state = state.with_pieces([*state.pieces, STREETS[event["dir"]][cell_in(event)]])
            state = _pile(state, event["from_pile"], -1)
            return _budget(state, raises=budget.raises - 1, placing_street=None)
        case "street_wasted":
            state = _pile(_pile(state, event["from_pile"], -1), event["to_pile"], +1)
            return _budget(state, raises=budget.raises - 1)
        case "adventurer_stepped":
            state = _adventurer(state, event, on=state.piece_at(cell_in(event)))
            return _budget(state, steps=budget.steps - 1)
        case "village_entered":
            return _budget(_adventurer(state, event, on=None), steps=budget.steps - 1)
        case "treasure_found":
            carried = _with(state.adventurers[event["seat"]].carried, [event["treasure"]])
            return _adventurer(state, event, carried=carried)
        case "treasures_saved":
            mover, treasures = state.adventurers[event["seat"]], event["treasures"]
            carried, saved = _without(mover.carried, treasures), _with(mover.saved, treasures)
            return _adventurer(state, event, carried=carried, saved=saved)
        case "token_spent":
            return _budget(_tokens(state, event, -1), steps=budget.steps + event["steps"])
        case "ghost_woken":
            return _budget(state, ghost_woken=True, ghost_steps=event["steps"])
        case "ghost_moved":
            return _budget(state._replace(ghost=cell_in(event)), ghost_steps=budget.ghost_steps - 1)
        case "house_sank":
            return _sunk(state, event)
        case "street_sank":
            return _pile(_sunk(state, event), event["to_pile"], +1)
        case "adventurer_swept_home":
            carried = _without(state.adventurers[event["seat"]].carried, event["lost"])
            return _adventurer(state, event, on=None, carried=carried)
        case "token_taken":
            return _tokens(state, event, +1)
        case "steps_lost":
            return _budget(state, steps=budget.steps - event["steps"])
        case "play_ended":
            return state._replace(turn=None, budget=Budget())
        case "adventurers_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
    raise UnknownEventError(event)


def _with(numbers: tuple[int, ...], more: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted((*numbers, *more)))


def _without(numbers: tuple[int, ...], gone: list[int]) -> tuple[int, ...]:
    return tuple(number for number in numbers if number not in gone)


def _budget(state: State, **changes: Any) -> State:
    return state._replace(budget=state.budget._replace(**changes))


def _adventurer(state: State, event: Event, **changes: Any) -> State:
    changed = state.adventurers[event["seat"]]._replace(**changes)
    return state._replace(adventurers=replaced(state.adventurers, event["seat"], changed))


def _tokens(state: State, event: Event, gained: int) -> State:
    state = _adventurer(state, event, tokens=state.adventurers[event["seat"]].tokens + gained)
    return state._replace(supply_tokens=state.supply_tokens - gained)


def _pile(state: State, pile: int, gained: int) -> State:
    return state._replace(piles=replaced(state.piles, pile - 1, state.piles[pile - 1] + gained))


def _sunk(state: State, event: Event) -> State:
    cell = cell_in(event)
    return state.with_pieces(piece for piece in state.pieces if piece.cell != cell)
