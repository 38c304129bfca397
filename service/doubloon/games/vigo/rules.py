"""What a move brings about: place, play an event, sail, build and end the turn."""

from collections.abc import Iterable

from doubloon.games.protocol import Chance, Event, IllegalMoveError, Move
from doubloon.games.toolkit import Story
from doubloon.games.vigo.board import LINES, XY
from doubloon.games.vigo.chests import appraise
from doubloon.games.vigo.events import evolve
from doubloon.games.vigo.moves import course, destination, legal_moves, playable_events, wave_line
from doubloon.games.vigo.refusals import why_not
from doubloon.games.vigo.state import MOST_IDLE_ROUNDS, State, sailboats_taken, show, show_all
from doubloon.games.vigo.tiles import LAST_SAILBOAT_BONUS, SAILBOAT_POINTS, SAILBOATS


def decide(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    if reason := why_not(state, seat, move):
        raise IllegalMoveError(reason)
    story = Story(state, evolve)
    match move["type"]:
        case "place":
            story.tell("ship_placed", seat=seat, x=move["x"], y=move["y"])
            _take(story, seat, destination(state, seat, move), chance)
        case "sail":
            _sail(story, seat, move, chance)
        case "dolphin" | "wave" | "pirate":
            _play_event(story, seat, move, chance)
        case "add":
            tile = state.players[seat].holding(move["tile"])
            story.tell("piece_added", seat=seat, tile=show(tile))
        case "build":
            _build(story, seat)
        case "discard":
            tile = state.players[seat].holding(move["tile"])
            story.tell("tile_discarded", seat=seat, tile=show(tile))

    chosen = move["type"] == "end_turn"
    if chosen or _nothing_left_to_do(story.state):
        _end_turn(story, seat, automatic=not chosen)
    return story.events


def _sail(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    *passed, stop = course(story.state, seat, move)
    x, y = XY[stop]
    story.tell(
        "ship_sailed", seat=seat, direction=move["direction"], distance=move["distance"], x=x, y=y
    )
    _turn_over(story, passed, chance)
    _take(story, seat, stop, chance)


def _play_event(story: Story[State], seat: int, move: Move, chance: Chance) -> None:
    state = story.state
    tile = show(playable_events(state, seat)[move["type"]])
    if move["type"] == "dolphin":
        story.tell("dolphin_played", seat=seat, tile=tile, x=move["x"], y=move["y"])
        _take(story, seat, destination(state, seat, move), chance)
    elif move["type"] == "wave":
        line, number = wave_line(move)
        story.tell("wave_played", seat=seat, tile=tile, line=line, number=number)
        _turn_over(story, LINES[line][number], chance)
    else:
        loot = show(state.players[move["seat"]].holding(move["tile"]))
        story.tell("pirate_played", seat=seat, tile=tile, victim=move["seat"], loot=loot)


def _turn_over(story: Story[State], squares: Iterable[int], chance: Chance) -> None:
    board, unseen = story.state.board, list(story.state.unseen)
    turned = [
        {"id": square, "kind": tile.kind or _draw(unseen, chance), "face_up": not tile.face_up}
        for square in squares
        if (tile := board[square])
    ]
    if turned:
        story.tell("tiles_turned", tiles=turned)


def _take(story: Story[State], seat: int, square: int, chance: Chance) -> None:
    lying = story.state.board[square]
    if lying is None:
        return
    kind = lying.kind or _draw(list(story.state.unseen), chance)
    story.tell("tile_taken", seat=seat, tile={"id": square, "kind": kind})
    if kind == "sailboat":
        _score_sailboat(story, seat, square)


def _draw(unseen: list[str], chance: Chance) -> str:
    return unseen.pop(chance.draw(len(unseen)))


def _score_sailboat(story: Story[State], seat: int, tile_id: int) -> None:
    player = story.state.players[seat]
    number = sailboats_taken(story.state) + 1
    score = player.score + SAILBOAT_POINTS
    story.tell(
        "sailboat_scored",
        seat=seat,
        tile=show(player.holding(tile_id)),
        number=number,
        points=SAILBOAT_POINTS,
        score=score,
    )
    if number == SAILBOATS:
        bonus = LAST_SAILBOAT_BONUS
        story.tell("bonus_scored", seat=seat, points=bonus, score=score + bonus)
        story.tell("play_stopped", reason="last_sailboat")


def _build(story: Story[State], seat: int) -> None:
    player, pieces = story.state.players[seat], story.state.chest
    chest = appraise(pieces, player.held, seat)
    story.tell(
        "chest_built",
        seat=seat,
        pieces=show_all(pieces),
        keys=show_all(chest.keys),
        worth=chest.worth,
        multiplier=chest.multiplier,
        points=chest.points,
        score=player.score + chest.points,
    )


def _nothing_left_to_do(state: State) -> bool:
    if state.phase == "build" and not state.chest:
        return legal_moves(state) == [{"type": "end_turn"}]
    return state.phase == "place"


def _end_turn(story: Story[State], seat: int, *, automatic: bool) -> None:
    story.tell("turn_ended", seat=seat, automatic=automatic)
    state = story.state
    if seat + 1 < len(state.players):
        story.tell("turn_started", seat=seat + 1, phase="sail" if state.round else "place")
    elif state.idle_rounds >= MOST_IDLE_ROUNDS:
        story.tell("play_stopped", reason="idle_rounds")
    else:
        story.tell("round_started", round=state.round + 1)
        story.tell("turn_started", seat=0, phase="sail")
