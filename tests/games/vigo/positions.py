"""Sets up positions, and plays moves in which a test names the tiles to be found."""

from functools import reduce

from doubloon.games.vigo import Vigo
from doubloon.games.vigo.state import BoardTile, Player, State, unseen_kinds
from doubloon.games.vigo.tiles import Tile
from tests.games.support import FixedChance, broken_invariants, refusal_reason

VIGO = Vigo()
BUILD = {"type": "build"}
END_TURN = {"type": "end_turn"}
# Too few pieces for a chest, and no event.
NINE_UNUSABLE_TILES = (
    "red_key blue_key green_key yellow_key white_key purple_key empty empty red_piece"
)


def position(*hands, ships=((4, 3), (11, 0)), up=None, down=None, gone=(), sailboats=0, **fields):
    """Builds a state with red to sail in round 1, unless `fields` say otherwise.

    A hand is space-separated kinds. Seat 0's tiles have ids from 96 (row 8), seat 1's from 84
    (row 7), and so on. `up` and `down` give seen tiles by `(x, y)`. The squares in `gone` and those
    under ships gave up white and purple pieces, and the last seat has taken `sailboats` from row 5.
    """
    board = [BoardTile()] * 108
    for face_up, tiles in ((True, up), (False, down)):
        for point, kind in (tiles or {}).items():
            board[_square(point)] = BoardTile(kind, face_up)

    players = [Player(ship=_square(ship)) for ship in ships]
    for seat, hand in enumerate(hands):
        held = tuple(Tile(*tile) for tile in enumerate(hand.split(), 96 - 12 * seat))
        players[seat] = players[seat]._replace(held=held)
    players[-1] = players[-1]._replace(sailboats=sailboats, score=10 * sailboats)

    spent = iter(["purple_piece"] * 5 + ["white_piece"] * 5)
    out = [Tile(_square(point), next(spent)) for point in (*ships, *gone)]
    out += [Tile(60 + number, "sailboat") for number in range(sailboats)]
    for tile in (*out, *(tile for player in players for tile in player.held)):
        board[tile.id] = None

    fields = {"round": 1, "phase": "sail", **fields}
    state = State(tuple(board), tuple(players), out=tuple(out), **fields)
    return _checked(state._replace(unseen=unseen_kinds(state)))


def with_chests(state, *points):
    """The state as if each seat had built one more chest, worth its item of `points`."""
    players = [
        player._replace(chests=(*player.chests, more), score=player.score + more)
        for player, more in zip(state.players, points, strict=True)
    ]
    return state._replace(players=tuple(players))


def events_of(state, move, finding=""):
    """The events of a move that reveals exactly the unseen tiles in `finding`, in that order."""
    unseen, draws = list(state.unseen), []
    for kind in finding.split():
        draws.append(unseen.index(kind))
        unseen.remove(kind)
    chance = FixedChance(*draws)
    assert move in VIGO.legal_moves(state)
    events = VIGO.decide(state, state.turn, VIGO.schemas.move.deserialize(move), chance)
    assert not chance.values, "fewer tiles were revealed"
    return events


def after(state, move, finding=""):
    return _checked(reduce(VIGO.evolve, events_of(state, move, finding), state))


def refusal(state, move):
    return refusal_reason(VIGO, state, move)


def after_adding(state, *tile_ids):
    return reduce(after, map(add, tile_ids), state)


def legal_move_types(state):
    return {move["type"] for move in VIGO.legal_moves(state)}


def hand(state, seat=0):
    return " ".join(tile["kind"] for tile in VIGO.view(state)["players"][seat]["held"])


def ship(state, seat=0):
    shown = VIGO.view(state)["players"][seat]["ship"]
    return shown["x"], shown["y"]


def tile_at(state, x, y):
    """A square's tile as `(kind, face_up)`, or None."""
    tile = VIGO.view(state)["board"][y][x]
    return tile and (tile["kind"], tile["face_up"])


def place(x, y):
    return {"type": "place", "x": x, "y": y}


def sail(direction, distance):
    return {"type": "sail", "direction": direction, "distance": distance}


def dolphin(x, y):
    return {"type": "dolphin", "x": x, "y": y}


def wave(**line):
    return {"type": "wave", **line}


def pirate(seat, tile_id):
    return {"type": "pirate", "seat": seat, "tile": tile_id}


def add(tile_id):
    return {"type": "add", "tile": tile_id}


def discard(tile_id):
    return {"type": "discard", "tile": tile_id}


def _square(point):
    x, y = point
    return y * 12 + x


def _checked(state):
    broken = broken_invariants(VIGO, state)
    assert not broken, broken
    return state
