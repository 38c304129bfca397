"""`evolve`: applies one event to the state."""

from typing import Any

from doubloon.games.protocol import Event, UnknownEventError
from doubloon.games.toolkit import remove_first, replace_at
from doubloon.games.vigo.board import square_at
from doubloon.games.vigo.state import BoardTile, Player, State, tile_from_json, tiles_from_json
from doubloon.games.vigo.tiles import Tile


def evolve(state: State, event: Event) -> State:
    match event["type"]:
        case "round_started":
            return state._replace(round=event["round"], idle_rounds=state.idle_rounds + 1)
        case "turn_started":
            return state._replace(
                turn=event["seat"], phase=event["phase"], event_played=False, just_taken=None
            )
        case "ship_placed":
            players = _updated_players(state, event, ship=square_at(event["x"], event["y"]))
            return state._replace(players=players)
        case "ship_sailed":
            players = _updated_players(state, event, ship=square_at(event["x"], event["y"]))
            return state._replace(players=players, phase="build", just_taken=None)
        case "tiles_turned":
            return _turn_tiles(state, event)
        case "tile_taken":
            return _take_tile(state, event)
        case "dolphin_played":
            return _play_tile(state, event, ship=square_at(event["x"], event["y"]))
        case "wave_played":
            return _play_tile(state, event)
        case "pirate_played":
            return _play_tile(_rob(state, event), event)
        case "sailboat_scored":
            sailboats = state.players[event["seat"]].sailboats + 1
            tile = tile_from_json(event["tile"])
            return _remove_held(state, event, tile, sailboats=sailboats, score=event["score"])
        case "bonus_scored":
            players = _updated_players(state, event, bonus=event["points"], score=event["score"])
            return state._replace(players=players)
        case "piece_added":
            return state._replace(
                chest=(*state.chest, tile_from_json(event["tile"])), just_taken=None
            )
        case "chest_built":
            chests = (*state.players[event["seat"]].chests, event["points"])
            tiles = tiles_from_json(event["pieces"] + event["keys"])
            built = _remove_held(state, event, *tiles, chests=chests, score=event["score"])
            return built._replace(chest=())
        case "tile_discarded":
            return _remove_held(state, event, tile_from_json(event["tile"]))
        case "play_stopped":
            return state._replace(turn=None, phase="over", event_played=False, just_taken=None)
        case "held_tiles_counted":
            players = _updated_players(
                state, event, final_count=event["points"], score=event["score"]
            )
            return state._replace(players=players)
        case "players_ranked":
            return state._replace(ranks=tuple(event["ranks"]))
        case "turn_ended":
            return state
    raise UnknownEventError(event)


def _updated_players(state: State, event: Event, **changes: Any) -> tuple[Player, ...]:
    seat = event["seat"]
    return replace_at(state.players, seat, state.players[seat]._replace(**changes))


def _turn_tiles(state: State, event: Event) -> State:
    board, unseen = list(state.board), state.unseen
    for tile in event["tiles"]:
        square, kind = tile["id"], tile["kind"]
        unseen = _unseen_after(unseen, board[square], kind)
        board[square] = BoardTile(kind, tile["face_up"])
    return state._replace(board=tuple(board), unseen=unseen)


def _take_tile(state: State, event: Event) -> State:
    tile, seat, players = tile_from_json(event["tile"]), event["seat"], state.players
    return state._replace(
        board=replace_at(state.board, tile.id, None),
        unseen=_unseen_after(state.unseen, state.board[tile.id], tile.kind),
        players=replace_at(players, seat, players[seat]._replace(held=(*players[seat].held, tile))),
        just_taken=tile,
        idle_rounds=0,
    )


def _unseen_after(unseen: tuple[str, ...], was: BoardTile | None, kind: str) -> tuple[str, ...]:
    """`unseen` after the board's tile `was` has been revealed as `kind`."""
    return unseen if was and was.kind else remove_first(unseen, kind)


def _rob(state: State, event: Event) -> State:
    loot, victim = tile_from_json(event["loot"]), state.players[event["victim"]]
    players = _updated_players(state, event, held=(*state.players[event["seat"]].held, loot))
    robbed = victim._replace(held=tuple(tile for tile in victim.held if tile != loot))
    return state._replace(players=replace_at(players, event["victim"], robbed))


def _play_tile(state: State, event: Event, **changes: Any) -> State:
    return _remove_held(state, event, tile_from_json(event["tile"]), **changes)._replace(
        event_played=True
    )


def _remove_held(state: State, event: Event, *tiles: Tile, **changes: Any) -> State:
    """Moves held tiles out of the game, and applies `changes` to the player who held them."""
    held = tuple(tile for tile in state.players[event["seat"]].held if tile not in tiles)
    return state._replace(
        players=_updated_players(state, event, held=held, **changes),
        out=state.out + tiles,
        just_taken=None,
    )
