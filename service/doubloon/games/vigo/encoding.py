"""Encodes moves and states for machine learning: a fixed action table and a feature vector."""

from doubloon.games.encoding import fractions_present, many_hot, one_hot, squash
from doubloon.games.protocol import Move
from doubloon.games.toolkit import seats_from
from doubloon.games.vigo.board import DIRECTIONS, LINES, MAX_SAIL_DISTANCE, SQUARES, XY
from doubloon.games.vigo.state import MAX_IDLE_ROUNDS, State
from doubloon.games.vigo.tiles import COLOURS, KINDS, MAX_HELD, SAILBOATS, Tile

_TYPICAL_ROUNDS = 20
_TYPICAL_POINTS = 300


def actions(seats: int, seat: int) -> list[Move]:
    return [
        *({"type": kind, "x": x, "y": y} for kind in ("place", "dolphin") for x, y in XY),
        *({"type": kind, "tile": tile} for kind in ("add", "discard") for tile in SQUARES),
        *(
            {"type": "sail", "direction": direction, "distance": distance}
            for direction in DIRECTIONS
            for distance in range(1, MAX_SAIL_DISTANCE + 1)
        ),
        *({"type": "wave", line: number} for line in LINES for number in range(len(LINES[line]))),
        {"type": "build"},
        {"type": "end_turn"},
        *(
            {"type": "pirate", "seat": victim, "tile": tile}
            for victim in seats_from(seat, seats)[1:]
            for tile in SQUARES
        ),
    ]


def features(state: State, seat: int) -> list[float]:
    order = seats_from(seat, len(state.players))
    copies = _copies_by_kind(seat, len(order))
    numbers = [
        *_planes(state, order, list(copies)),
        squash(state.round, _TYPICAL_ROUNDS),
        state.idle_rounds / MAX_IDLE_ROUNDS,
        state.event_played,
        *one_hot(state.phase, ("place", "sail", "build", "over")),
        *fractions_present(state.unseen, copies),
        *fractions_present([tile.kind for tile in state.chest], copies),
    ]
    for other in order:
        player = state.players[other]
        numbers += [
            squash(player.score, _TYPICAL_POINTS),
            squash(len(player.held), MAX_HELD),
            player.sailboats / SAILBOATS,
            *fractions_present([tile.kind for tile in player.held], copies),
        ]
    return numbers


def _planes(state: State, order: list[int], kinds: list[str]) -> list[float]:
    """One grid per feature. A held tile is marked on its original square, which is its id."""
    players = [state.players[seat] for seat in order]
    lying = {square: tile for square, tile in enumerate(state.board) if tile}
    seen = [Tile(square, tile.kind) for square, tile in lying.items() if tile.kind]
    seen += [tile for player in players for tile in player.held]

    numbers = [0.0] * (len(kinds) * len(SQUARES))
    for tile in seen:
        numbers[kinds.index(tile.kind) * len(SQUARES) + tile.id] = 1.0
    numbers += many_hot(lying, SQUARES)
    numbers += many_hot((square for square, tile in lying.items() if tile.face_up), SQUARES)
    numbers += many_hot((tile.id for tile in state.chest), SQUARES)
    numbers += one_hot(state.just_taken and state.just_taken.id, SQUARES)
    for player in players:
        numbers += one_hot(player.ship, SQUARES)
        numbers += many_hot((tile.id for tile in player.held), SQUARES)
    return numbers


def _copies_by_kind(seat: int, seats: int) -> dict[str, int]:
    """The number of copies of each kind, with colours in `seats_from` order.

    A piece is worth most to the seat of its colour, so the observer's colour always comes first.
    """
    colours = [*(COLOURS[other] for other in seats_from(seat, seats)), *COLOURS[seats:]]
    places: dict[str | None, int] = {colour: place for place, colour in enumerate(colours)}
    kinds = sorted(KINDS, key=lambda kind: places.get(KINDS[kind].colour, len(places)))
    return {kind: KINDS[kind].copies for kind in kinds}
