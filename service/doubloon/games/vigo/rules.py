"""What a move brings about: place, play an event, sail, build and end the turn."""

from collections.abc import Iterable
from functools import reduce

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.vigo.board import LINES, XY
from doubloon.games.vigo.chests import appraise
from doubloon.games.vigo.events import evolve
from doubloon.games.vigo.moves import (
    can_only_keep,
    can_play,
    destination,
    open_course,
    playable_events,
    wave_line,
)
from doubloon.games.vigo.refusals import why_not
from doubloon.games.vigo.state import (
    MAX_IDLE_ROUNDS,
    State,
    sailboats_taken,
    tile_to_json,
    tiles_to_json,
)
from doubloon.games.vigo.tiles import (
    LAST_SAILBOAT_BONUS,
    SAILBOAT_POINTS,
    SAILBOATS,
    Tile,
)


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if move["type"] == "sail" and (squares := open_course(state, seat, move)):
        return _sail(state, seat, move, squares, chance)
    if reason := why_not(state, seat, move):
        raise IllegalMoveError(reason)
    match move["type"]:
        case "add":
            tile = state.players[seat].holding(move["tile"])
            return [{"type": "piece_added", "seat": seat, "tile": tile_to_json(tile)}]
        case "end_turn":
            return _end_turn(state, seat, state.idle_rounds, automatic=False)
        case "build":
            return _build(state, seat)
        case "discard":
            tile = state.players[seat].holding(move["tile"])
            events = [{"type": "tile_discarded", "seat": seat, "tile": tile_to_json(tile)}]
        case "place":
            placed = {"type": "ship_placed", "seat": seat, "x": move["x"], "y": move["y"]}
            events = [placed, *_land(state, seat, move, chance)]
        case _:
            events = _play_event(state, seat, move, chance)

    after = reduce(evolve, events, state)
    if _nothing_left_to_do(after, seat):
        events += _end_turn(after, seat, after.idle_rounds, automatic=True)
    return events


def _sail(
    state: State, seat: int, move: Move, squares: tuple[int, ...], chance: Chance
) -> list[Event]:
    """Most moves are sails, so this tells whether the turn is over without folding its events."""
    passed, stop = squares[:-1], squares[-1]
    x, y = XY[stop]
    events: list[Event] = [
        {
            "type": "ship_sailed",
            "seat": seat,
            "direction": move["direction"],
            "distance": move["distance"],
            "x": x,
            "y": y,
        }
    ]
    unseen = [*state.unseen]
    if passed:
        events += _turn_over(state, passed, unseen, chance)
    held, idle_rounds = state.players[seat].held, state.idle_rounds
    if lying := state.board[stop]:
        tile = Tile(stop, lying.kind or _draw(unseen, chance))
        events += _take(state, seat, tile)
        if can_play(state, seat, tile) or events[-1]["type"] == "play_stopped":
            return events
        held, idle_rounds = held if tile.kind == "sailboat" else (*held, tile), 0
    if can_only_keep(held):
        events += _end_turn(state, seat, idle_rounds, automatic=True)
    return events


def _play_event(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    player = {"seat": seat, "tile": tile_to_json(playable_events(state, seat)[move["type"]])}
    if move["type"] == "dolphin":
        played = {"type": "dolphin_played", **player, "x": move["x"], "y": move["y"]}
        return [played, *_land(state, seat, move, chance)]
    if move["type"] == "wave":
        line, number = wave_line(move)
        played = {"type": "wave_played", **player, "line": line, "number": number}
        return [played, *_turn_over(state, LINES[line][number], [*state.unseen], chance)]
    loot = tile_to_json(state.players[move["seat"]].holding(move["tile"]))
    return [{"type": "pirate_played", **player, "victim": move["seat"], "loot": loot}]


def _turn_over(
    state: State, squares: Iterable[int], unseen: list[str], chance: Chance
) -> list[Event]:
    board, turned = state.board, []
    for square in squares:
        if tile := board[square]:
            kind = tile.kind or _draw(unseen, chance)
            turned.append({"id": square, "kind": kind, "face_up": not tile.face_up})
    return [{"type": "tiles_turned", "tiles": turned}] if turned else []


def _land(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    square = destination(state, seat, move)
    if lying := state.board[square]:
        return _take(state, seat, Tile(square, lying.kind or _draw([*state.unseen], chance)))
    return []


def _draw(unseen: list[str], chance: Chance) -> str:
    return unseen.pop(chance.draw(len(unseen)))


def _take(state: State, seat: int, tile: Tile) -> list[Event]:
    taken = {"type": "tile_taken", "seat": seat, "tile": tile_to_json(tile)}
    return [taken, *_score_sailboat(state, seat, tile)] if tile.kind == "sailboat" else [taken]


def _score_sailboat(state: State, seat: int, tile: Tile) -> list[Event]:
    number = sailboats_taken(state) + 1
    score = state.players[seat].score + SAILBOAT_POINTS
    scored = {
        "type": "sailboat_scored",
        "seat": seat,
        "tile": tile_to_json(tile),
        "number": number,
        "points": SAILBOAT_POINTS,
        "score": score,
    }
    if number != SAILBOATS:
        return [scored]
    bonus = LAST_SAILBOAT_BONUS
    return [
        scored,
        {"type": "bonus_scored", "seat": seat, "points": bonus, "score": score + bonus},
        {"type": "play_stopped", "reason": "last_sailboat"},
    ]


def _build(state: State, seat: int) -> list[Event]:
    player = state.players[seat]
    chest = appraise(state.chest, player.held, seat)
    built = {
        "type": "chest_built",
        "seat": seat,
        "pieces": tiles_to_json(state.chest),
        "keys": tiles_to_json(chest.keys),
        "worth": chest.worth,
        "multiplier": chest.multiplier,
        "points": chest.points,
        "score": player.score + chest.points,
    }
    used = {*state.chest, *chest.keys}
    if can_only_keep([tile for tile in player.held if tile not in used]):
        return [built, *_end_turn(state, seat, state.idle_rounds, automatic=True)]
    return [built]


def _nothing_left_to_do(state: State, seat: int) -> bool:
    if state.phase == "build":
        if state.just_taken and can_play(state, seat, state.just_taken):
            return False
        return can_only_keep(state.players[seat].held)
    return state.phase == "place"


def _end_turn(state: State, seat: int, idle_rounds: int, *, automatic: bool) -> list[Event]:
    ended = {"type": "turn_ended", "seat": seat, "automatic": automatic}
    if seat + 1 < len(state.players):
        phase = "sail" if state.round else "place"
        return [ended, {"type": "turn_started", "seat": seat + 1, "phase": phase}]
    if idle_rounds >= MAX_IDLE_ROUNDS:
        return [ended, {"type": "play_stopped", "reason": "idle_rounds"}]
    return [
        ended,
        {"type": "round_started", "round": state.round + 1},
        {"type": "turn_started", "seat": 0, "phase": "sail"},
    ]
