"""`evolve`: applies one event to the state."""

from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.star_of_africa.state import (
    Phase,
    State,
    Travel,
    count_tokens,
    tokens_from_counts,
)
from doubloon.games.toolkit import remove_first, replace_at


def evolve(state: State, event: Event) -> State:
    seat = event.get("seat", 0)
    match event["type"]:
        case "home_chosen":
            return _update_player(state, seat, spot=event["place"])
        case "first_player_drawn":
            return state._replace(first_player=seat)
        case "round_started":
            return state._replace(round=event["round"])
        case "turn_started":
            phase: Phase = "action" if state.round else "setup"
            return state._replace(turn=seat, phase=phase, robbery_tried=False)
        case "turn_missed":
            return _update_player(state, seat, misses_turn=False)
        case "voyage_started":
            return _update_player(state, seat, -event["price"], voyage=event["pace"], ticket=False)
        case "voyage_ended":
            return _update_player(state, seat, voyage=None)
        case "travel_started":
            return state._replace(phase="go", travel=Travel(event["by"], event["steps"]))
        case "player_moved":
            moved = _update_player(state, seat, spot=event["to"])
            return moved._replace(phase="arrival", travel=None)
        case "player_flew":
            landed = _update_player(state, seat, -event["price"], spot=event["to"])
            return landed._replace(phase="arrival")
        case "ticket_earned":
            return _update_player(state, seat, ticket=True)
        case "ticket_lapsed":
            return _update_player(state, seat, ticket=False)
        case "player_trapped":
            return _update_player(state, seat, trapped=True)
        case "player_escaped":
            return _update_player(state, seat, trapped=False)
        case "prize_paid":
            return _update_player(state, seat, event["amount"])._replace(prize_paid=True)
        case "visa_issued":
            return _update_player(state, seat, visa=True)._replace(
                bank=remove_first(state.bank, "visa")
            )
        case "token_bought":
            return _update_player(state, seat, -event["price"])
        case "token_turned":
            return _turn_token(state, event)
        case "gem_sold":
            return _update_player(state, seat, event["amount"])
        case "money_lost":
            return _update_player(state, seat, -event["amount"])
        case "player_detained":
            return _update_player(state, seat, misses_turn=True)
        case "robbery_tried":
            return state._replace(robbery_tried=True)
        case "money_stolen":
            robbed = _update_player(state, event["victim"], -event["amount"])
            return _update_player(robbed, seat, event["amount"])
        case "diamond_stolen":
            return _update_player(
                _update_player(state, event["victim"], diamond=False), seat, diamond=True
            )
        case "race_won":
            return state._replace(turn=None, phase="over", winner=seat)
        case "round_limit_reached":
            return state._replace(turn=None, phase="over")
        case "players_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
        case "die_rolled" | "try_failed" | "escape_failed" | "robbery_failed" | "action_declined":
            return state
    raise UnknownEventError(event)


def _update_player(state: State, seat: int, gain: int = 0, /, **changes: Any) -> State:
    """Applies `changes` to one player, and adds `gain` to their money."""
    player = state.players[seat]
    player = player._replace(money=player.money + gain, **changes)
    return state._replace(players=replace_at(state.players, seat, player))


def _turn_token(state: State, event: Event) -> State:
    token = event["token"]
    state = state._replace(
        face_down=remove_first(state.face_down, event["place"]),
        unturned=remove_first(state.unturned, token),
    )
    if event["kept"]:
        return _update_player(state, event["seat"], **{token: True})
    return state._replace(bank=tokens_from_counts(count_tokens((*state.bank, token))))
