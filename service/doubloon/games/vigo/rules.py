"""The events that a move causes: place, play an event, sail, build and end the turn."""

from collections.abc import Iterable

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.toolkit import PendingEvents
from doubloon.games.vigo.board import LINES, XY
from doubloon.games.vigo.chests import appraise
from doubloon.games.vigo.events import evolve
from doubloon.games.vigo.moves import (
    course,
    destination,
    is_legal,
    legal_moves,
    playable_events,
    wave_line,
)
from doubloon.games.vigo.refusals import explain_refusal
from doubloon.games.vigo.state import (
    MAX_IDLE_ROUNDS,
    State,
    sailboats_taken,
    tile_to_json,
    tiles_to_json,
)
from doubloon.games.vigo.tiles import LAST_SAILBOAT_BONUS, SAILBOAT_POINTS, SAILBOATS, Tile


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if not is_legal(state, seat, move):
        raise IllegalMoveError(explain_refusal(state, seat, move))
    pending = PendingEvents(state, evolve)
    player = state.players[seat]
    match move["type"]:
        case "place":
            pending.emit("ship_placed", seat=seat, x=move["x"], y=move["y"])
            _take_tile(pending, seat, destination(state, seat, move), chance)
        case "sail":
            _sail(pending, seat, move, chance)
        case "dolphin" | "wave" | "pirate":
            _play_event(pending, seat, move, chance)
        case "add":
            pending.emit("piece_added", seat=seat, tile=tile_to_json(player.holding(move["tile"])))
        case "build":
            _build(pending, seat)
        case "discard":
            tile = player.holding(move["tile"])
            pending.emit("tile_discarded", seat=seat, tile=tile_to_json(tile))
        case "end_turn":
            _end_turn(pending, seat, automatic=False)
            return pending.events
    if _nothing_left_to_choose(pending.state):
        _end_turn(pending, seat, automatic=True)
    return pending.events


def _nothing_left_to_choose(state: State) -> bool:
    if state.phase == "build":
        return legal_moves(state) == [{"type": "end_turn"}]
    return state.phase == "place"


def _sail(pending: PendingEvents[State], seat: int, move: Move, chance: Chance) -> None:
    *passed, stop = course(pending.state, seat, move)
    x, y = XY[stop]
    pending.emit(
        "ship_sailed", seat=seat, direction=move["direction"], distance=move["distance"], x=x, y=y
    )
    _turn_over(pending, passed, chance)
    _take_tile(pending, seat, stop, chance)


def _play_event(pending: PendingEvents[State], seat: int, move: Move, chance: Chance) -> None:
    state = pending.state
    tile = tile_to_json(playable_events(state, seat)[move["type"]])
    match move["type"]:
        case "dolphin":
            pending.emit("dolphin_played", seat=seat, tile=tile, x=move["x"], y=move["y"])
            _take_tile(pending, seat, destination(state, seat, move), chance)
        case "wave":
            line, number = wave_line(move)
            pending.emit("wave_played", seat=seat, tile=tile, line=line, number=number)
            _turn_over(pending, LINES[line][number], chance)
        case "pirate":
            victim = move["seat"]
            loot = tile_to_json(state.players[victim].holding(move["tile"]))
            pending.emit("pirate_played", seat=seat, tile=tile, victim=victim, loot=loot)


def _turn_over(pending: PendingEvents[State], squares: Iterable[int], chance: Chance) -> None:
    state = pending.state
    unseen, turned = list(state.unseen), []
    for square in squares:
        if tile := state.board[square]:
            # One event holds all these draws, which are made without replacement.
            kind = tile.kind or unseen.pop(chance.draw(len(unseen)))
            turned.append({"id": square, "kind": kind, "face_up": not tile.face_up})
    if turned:
        pending.emit("tiles_turned", tiles=turned)


def _take_tile(pending: PendingEvents[State], seat: int, square: int, chance: Chance) -> None:
    """Takes the tile on `square`, if there is one."""
    state = pending.state
    if lying := state.board[square]:
        tile = Tile(square, lying.kind or state.unseen[chance.draw(len(state.unseen))])
        pending.emit("tile_taken", seat=seat, tile=tile_to_json(tile))
        if tile.kind == "sailboat":
            _score_sailboat(pending, seat, tile)


def _score_sailboat(pending: PendingEvents[State], seat: int, tile: Tile) -> None:
    pending.emit(
        "sailboat_scored",
        seat=seat,
        tile=tile_to_json(tile),
        number=sailboats_taken(pending.state) + 1,
        points=SAILBOAT_POINTS,
        score=pending.state.players[seat].score + SAILBOAT_POINTS,
    )
    if sailboats_taken(pending.state) == SAILBOATS:
        score = pending.state.players[seat].score + LAST_SAILBOAT_BONUS
        pending.emit("bonus_scored", seat=seat, points=LAST_SAILBOAT_BONUS, score=score)
        pending.emit("play_stopped", reason="last_sailboat")


def _build(pending: PendingEvents[State], seat: int) -> None:
    pieces, player = pending.state.chest, pending.state.players[seat]
    chest = appraise(pieces, player.held, seat)
    pending.emit(
        "chest_built",
        seat=seat,
        pieces=tiles_to_json(pieces),
        keys=tiles_to_json(chest.keys),
        worth=chest.worth,
        multiplier=chest.multiplier,
        points=chest.points,
        score=player.score + chest.points,
    )


def _end_turn(pending: PendingEvents[State], seat: int, *, automatic: bool) -> None:
    state = pending.state
    pending.emit("turn_ended", seat=seat, automatic=automatic)
    if seat + 1 < len(state.players):
        pending.emit("turn_started", seat=seat + 1, phase="sail" if state.round else "place")
    elif state.idle_rounds >= MAX_IDLE_ROUNDS:
        pending.emit("play_stopped", reason="idle_rounds")
    else:
        pending.emit("round_started", round=state.round + 1)
        pending.emit("turn_started", seat=0, phase="sail")
