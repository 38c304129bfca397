"""`evolve`: applies one event to the state."""

from typing import Any

from doubloon.games.deep_sea.state import SUBMARINE, Chip, Diver, State
from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.toolkit import replace_at


def evolve(state: State, event: Event) -> State:
    match event["type"]:
        case "dice_rolled" | "search_passed":
            return state
        case "turn_started":
            return state._replace(turn=event["seat"], phase="roll")
        case "air_used":
            return state._replace(air=event["air"])
        case "turned_back":
            return state._replace(divers=_updated_divers(state, event, direction="up"))
        case "diver_swam":
            divers = _updated_divers(state, event, position=event["position"])
            return state._replace(divers=divers, phase="search")
        case "diver_boarded":
            chips = [Chip(chip["level"], chip["value"]) for chip in event["chips"]]
            banked = (*state.divers[event["seat"]].banked, *chips)
            divers = _updated_divers(
                state, event, position=SUBMARINE, aboard=True, carrying=(), banked=banked
            )
            return state._replace(divers=divers, last_aboard=event["seat"])
        case "chip_taken":
            carrying = (*state.divers[event["seat"]].carrying, tuple(event["levels"]))
            path = replace_at(state.path, event["position"] - 1, ())
            return state._replace(
                divers=_updated_divers(state, event, carrying=carrying), path=path
            )
        case "chip_dropped":
            held, index = state.divers[event["seat"]].carrying, event["item"]
            divers = _updated_divers(state, event, carrying=held[:index] + held[index + 1 :])
            path = replace_at(state.path, event["position"] - 1, tuple(event["levels"]))
            return state._replace(divers=divers, path=path)
        case "dive_ended":
            return state._replace(turn=None, phase="roll")
        case "diver_scored":
            return state._replace(divers=_updated_divers(state, event, score=event["score"]))
        case "diver_stranded":
            return state._replace(divers=_updated_divers(state, event, carrying=()))
        case "chips_sank":
            return state._replace(path=state.path + tuple(map(tuple, event["stacks"])))
        case "dive_cleared":
            return state._replace(
                path=tuple(filter(None, state.path)),
                divers=tuple(Diver(score=d.score, banked=d.banked) for d in state.divers),
                air=event["air"],
                last_aboard=None,
            )
        case "dive_started":
            return state._replace(dive=event["dive"])
        case "divers_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
    raise UnknownEventError(event)


def _updated_divers(state: State, event: Event, **changes: Any) -> tuple[Diver, ...]:
    seat = event["seat"]
    return replace_at(state.divers, seat, state.divers[seat]._replace(**changes))
