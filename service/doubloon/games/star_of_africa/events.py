"""What each event does to the state."""

from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.star_of_africa.state import Phase, State, Travel, heap, tally
from doubloon.games.toolkit import remove_first, replace_at


def evolve(state: State, event: Event) -> State:
    seat = event.get("seat", 0)
    # The commonest events come first, since the cases are tried in order.
    match event["type"]:
        case "die_rolled" | "try_failed" | "escape_failed" | "robbery_failed" | "action_declined":
            return state
        case "turn_started":
            phase: Phase = "action" if state.round else "setup"
            return state._replace(turn=seat, phase=phase, robbery_tried=False)
        case "travel_started":
            return state._replace(phase="go", travel=Travel(event["by"], event["steps"]))
        case "player_moved":
            players = replace_at(
                state.players, seat, state.players[seat]._replace(spot=event["to"])
            )
            return state._replace(players=players, phase="arrival", travel=None)
        case "round_started":
            return state._replace(round=event["round"])
        case "player_flew":
            landed = _changed(state, seat, -event["price"], spot=event["to"])
            return landed._replace(phase="arrival")
        case "voyage_started":
            return _changed(state, seat, -event["price"], voyage=event["pace"], ticket=False)
        case "voyage_ended":
            return _changed(state, seat, voyage=None)
        case "token_bought":
            return _changed(state, seat, -event["price"])
        case "token_turned":
            return _token_turned(state, event)
        case "gem_sold":
            return _changed(state, seat, event["amount"])
        case "money_lost":
            return _changed(state, seat, -event["amount"])
        case "player_detained":
            return _changed(state, seat, misses_turn=True)
        case "turn_missed":
            return _changed(state, seat, misses_turn=False)
        case "player_trapped":
            return _changed(state, seat, trapped=True)
        case "player_escaped":
            return _changed(state, seat, trapped=False)
        case "ticket_earned":
            return _changed(state, seat, ticket=True)
        case "ticket_lapsed":
            return _changed(state, seat, ticket=False)
        case "prize_paid":
            return _changed(state, seat, event["amount"])._replace(prize_paid=True)
        case "visa_issued":
            return _changed(state, seat, visa=True)._replace(bank=remove_first(state.bank, "visa"))
        case "robbery_tried":
            return state._replace(robbery_tried=True)
        case "money_stolen":
            robbed = _changed(state, event["victim"], -event["amount"])
            return _changed(robbed, seat, event["amount"])
        case "diamond_stolen":
            return _changed(_changed(state, event["victim"], diamond=False), seat, diamond=True)
        case "home_chosen":
            return _changed(state, seat, spot=event["place"])
        case "first_player_drawn":
            return state._replace(first_player=seat)
        case "race_won":
            return state._replace(turn=None, phase="over", winner=seat)
        case "round_limit_reached":
            return state._replace(turn=None, phase="over")
        case "players_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
    raise UnknownEventError(event)


def _changed(state: State, seat: int, gain: int = 0, /, **changes: Any) -> State:
    """The state with one player changed, and richer by `gain`."""
    player = state.players[seat]
    player = player._replace(money=player.money + gain, **changes)
    return state._replace(players=replace_at(state.players, seat, player))


def _token_turned(state: State, event: Event) -> State:
    token = event["token"]
    state = state._replace(
        face_down=remove_first(state.face_down, event["place"]),
        unturned=remove_first(state.unturned, token),
    )
    if event["kept"]:
        return _changed(state, event["seat"], **{token: True})
    return state._replace(bank=heap(tally((*state.bank, token))))
