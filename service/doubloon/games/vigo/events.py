"""What each event does to the state."""

from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.toolkit import remove_first, replace_at
from doubloon.games.vigo.board import square_at
from doubloon.games.vigo.state import BoardTile, Player, State, tile_from_json, tiles_from_json
from doubloon.games.vigo.tiles import KINDS, Tile

_UNSEEN = BoardTile()
_LYING = {(kind, up): BoardTile(kind, up) for kind in KINDS for up in (False, True)}


def evolve(state: State, event: Event) -> State:
    match event["type"]:
        case "turn_ended":
            return state
        case "turn_started":
            return state._replace(
                turn=event["seat"], phase=event["phase"], event_played=False, just_taken=None
            )
        case "ship_sailed":
            seat, players = event["seat"], state.players
            sailor = players[seat]._replace(ship=square_at(event["x"], event["y"]))
            players = replace_at(players, seat, sailor)
            return state._replace(players=players, phase="build", just_taken=None)
        case "tiles_turned":
            return _turned(state, event)
        case "tile_taken":
            return _taken(state, event)
        case "round_started":
            return state._replace(round=event["round"], idle_rounds=state.idle_rounds + 1)
        case "piece_added":
            return state._replace(
                chest=(*state.chest, tile_from_json(event["tile"])), just_taken=None
            )
        case "chest_built":
            chests = (*state.players[event["seat"]].chests, event["points"])
            tiles = tiles_from_json(event["pieces"] + event["keys"])
            built = _given_up(state, event, *tiles, chests=chests, score=event["score"])
            return built._replace(chest=())
        case "tile_discarded":
            return _given_up(state, event, tile_from_json(event["tile"]))
        case "dolphin_played":
            return _played(state, event, ship=square_at(event["x"], event["y"]))
        case "wave_played":
            return _played(state, event)
        case "pirate_played":
            return _played(_robbed(state, event), event)
        case "sailboat_scored":
            sailboats = state.players[event["seat"]].sailboats + 1
            tile = tile_from_json(event["tile"])
            return _given_up(state, event, tile, sailboats=sailboats, score=event["score"])
        case "ship_placed":
            players = _players(state, event, ship=square_at(event["x"], event["y"]))
            return state._replace(players=players)
        case "bonus_scored":
            players = _players(state, event, bonus=event["points"], score=event["score"])
            return state._replace(players=players)
        case "play_stopped":
            return state._replace(turn=None, phase="over", event_played=False, just_taken=None)
        case "held_tiles_counted":
            players = _players(state, event, final_count=event["points"], score=event["score"])
            return state._replace(players=players)
        case "players_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
    raise UnknownEventError(event)


def _players(state: State, event: Event, **changes: Any) -> tuple[Player, ...]:
    seat = event["seat"]
    return replace_at(state.players, seat, state.players[seat]._replace(**changes))


def _turned(state: State, event: Event) -> State:
    board, unseen = [*state.board], [*state.unseen]
    for tile in event["tiles"]:
        square, kind = tile["id"], tile["kind"]
        if board[square] == _UNSEEN:
            unseen.remove(kind)
        board[square] = _LYING[kind, tile["face_up"]]
    return state._replace(board=tuple(board), unseen=tuple(unseen))


def _taken(state: State, event: Event) -> State:
    tile, seat, players = tile_from_json(event["tile"]), event["seat"], state.players
    return state._replace(
        board=replace_at(state.board, tile.id, None),
        unseen=_after_seeing(state.unseen, state.board[tile.id], tile.kind),
        players=replace_at(players, seat, players[seat]._replace(held=(*players[seat].held, tile))),
        just_taken=tile,
        idle_rounds=0,
    )


def _after_seeing(unseen: tuple[str, ...], was: BoardTile | None, kind: str) -> tuple[str, ...]:
    return unseen if was and was.kind else remove_first(unseen, kind)


def _robbed(state: State, event: Event) -> State:
    loot, victim = tile_from_json(event["loot"]), state.players[event["victim"]]
    players = _players(state, event, held=(*state.players[event["seat"]].held, loot))
    poorer = victim._replace(held=tuple(tile for tile in victim.held if tile != loot))
    return state._replace(players=replace_at(players, event["victim"], poorer))


def _played(state: State, event: Event, **changes: Any) -> State:
    return _given_up(state, event, tile_from_json(event["tile"]), **changes)._replace(
        event_played=True
    )


def _given_up(state: State, event: Event, *tiles: Tile, **changes: Any) -> State:
    """Held tiles leave the game, and their holder changes as given."""
    held = tuple([tile for tile in state.players[event["seat"]].held if tile not in tiles])
    return state._replace(
        players=_players(state, event, held=held, **changes), out=state.out + tiles, just_taken=None
    )
