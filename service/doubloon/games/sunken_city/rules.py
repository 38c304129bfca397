"""A turn: play a card, then raise, walk and move the ghost in any order."""

from collections.abc import Callable

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.sunken_city.adventurer import go_home, spend_token, step, walk_moves
from doubloon.games.sunken_city.ghost import ghost_moves, move_ghost, wake_ghost
from doubloon.games.sunken_city.placement import (
    choose_house,
    choose_street,
    place,
    place_moves,
    raise_moves,
    waste,
)
from doubloon.games.sunken_city.state import CARDS, Budget, State
from doubloon.games.toolkit import join_words, pluralize


def legal_moves(state: State) -> list[Move]:
    seat = state.turn
    if seat is None:
        return []
    match state.budget.phase:
        case "card":
            return [{"type": "card", "card": card} for card in state.adventurers[seat].hand]
        case "place":
            return place_moves(state)
    owed = raise_moves(state)
    optional = walk_moves(state, seat) + ghost_moves(state)
    return owed + optional if owed else [*optional, {"type": "end"}]


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if reason := _why_not_now(state.budget, move["type"]):
        raise IllegalMoveError(reason)
    return _ACTIONS[move["type"]](state, seat, move, chance)


def _why_not_now(budget: Budget, kind: str) -> str | None:
    match budget.phase:
        case "card" if kind != "card":
            return "you must play a card first"
        case "place" if kind != "place":
            chosen = f"house {budget.placing_house}" if budget.placing_house else "the street"
            return f"you must place {chosen} first"
        case "act" if kind == "card":
            return f"you have played card {budget.card} this turn already"
        case "act" if kind == "place":
            return "you must choose a house or a street before you place it"
    return None


def _play_card(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    card, hand = move["card"], state.adventurers[seat].hand
    if card not in hand:
        raise IllegalMoveError(f"card {card} is not in your hand: you hold {join_words(hand)}")
    raises, steps = CARDS[card]
    played = {"type": "card_played", "seat": seat, "card": card, "raises": raises, "steps": steps}
    if len(hand) == 1:
        return [played, {"type": "cards_taken_back", "seat": seat, "cards": list(CARDS)}]
    return [played]


def _end_turn(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if owed := raise_moves(state):
        raise IllegalMoveError(f"you must still {_duty(owed, state.budget.raises)}")
    ended = {"type": "turn_ended", "seat": seat}
    if seat + 1 < len(state.adventurers):
        return [ended, {"type": "turn_started", "seat": seat + 1, "round": state.round}]
    if state.last_round:
        return [ended, {"type": "play_ended", "reason": "last_round_over"}]
    return [ended, {"type": "turn_started", "seat": 0, "round": state.round + 1}]


def _duty(owed: list[Move], raises: int) -> str:
    kinds = {move["type"] for move in owed}
    if "street" in kinds:
        return f"raise {pluralize(raises, 'piece')}"
    if kinds == {"house"}:
        # No street is left, so the card's other raises lapse.
        return "raise a house"
    if kinds == {"waste"}:
        return f"waste {pluralize(raises, 'street')}, as nothing fits"
    return f"raise or waste {pluralize(raises, 'piece')}"


# Each refuses, if it must, before it draws.
_ACTIONS: dict[str, Callable[[State, int, Move, Chance], list[Event]]] = {
    "card": _play_card,
    "house": choose_house,
    "street": choose_street,
    "place": place,
    "waste": waste,
    "step": step,
    "home": go_home,
    "token": spend_token,
    "wake": wake_ghost,
    "ghost": move_ghost,
    "end": _end_turn,
}
