"""Positions drawn as pictures, and short ways to play from them."""

from doubloon.games.sunken_city import SunkenCity
from tests.games.support import FixedChance, broken_invariants, play, refusal_reason

GAME = SunkenCity()
NAMES = ["Ann", "Ben", "Cleo", "Dan"]
TREASURES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12]

WASTE, HOME, TOKEN, WAKE, END = (
    {"type": kind} for kind in ("waste", "home", "token", "wake", "end")
)

# In a picture, "< >" is a street lying east and "^" over "v" one lying south. A digit is that
# house, "X" is house 10 and "." is water, as is all that lies east or south of what is drawn.

# From the NW village to the centre in five steps, by way of house 7.
ROAD = """
    < > ^ . .
    . . v . .
    . . 7 ^ .
    . . . v .
    . . < > X
"""

# 25 streets and every house, with no room for another street.
FULL = """
    ^ < > . 3 ^ . < >
    v ^ < > . v < > .
    . v . < > . 1 < >
    ^ . 6 ^ < > . < >
    v ^ . v X . 5 . 7
    . v < > . ^ . ^ .
    < > 4 . 2 v 8 v ^
    ^ . < > . ^ < > v
    v < > . 9 v . < >
"""


def position(lake="", *, seats=2, ghost=(4, 4), adventurers=None, **fields):
    """Builds a state that satisfies the invariants. `fields` are those of the view.

    The lake's streets come from pile 1, and the adventurers' tokens from the supply. Unless `card`
    is None, the mover has played one and has `raises` and `steps` left.
    """
    view = GAME.view(GAME.setup(seats, {}))
    view |= {"houses": [], "streets": [], "ghost": _cell(*ghost), "card": 3}
    for y, row in enumerate(lake.strip().splitlines()):
        for x, mark in enumerate(row.split()):
            if mark in "<^":
                view["streets"].append({**_cell(x, y), "dir": "east" if mark == "<" else "south"})
            elif mark not in ".>v":
                view["houses"].append({**_cell(x, y), "number": 10 if mark == "X" else int(mark)})
    view["piles"][0] -= len(view["streets"])
    for seat, changes in (adventurers or {}).items():
        at = changes.get("at")
        view["adventurers"][seat] |= {**changes, "position": at and _cell(*at)}
        view["supply_tokens"] -= changes.get("tokens", 0)
    assert fields.keys() <= view.keys()
    state = GAME.from_view(view | fields, {})
    assert broken(state) == []
    return state


def broken(state):
    return broken_invariants(GAME, state)


def _cell(x, y):
    return {"x": x, "y": y}


def card(number):
    return {"type": "card", "card": number}


def house(number):
    return {"type": "house", "number": number}


def street(direction):
    return {"type": "street", "dir": direction}


def place(x, y):
    return {"type": "place", **_cell(x, y)}


def step(x, y):
    return {"type": "step", **_cell(x, y)}


def ghost(direction):
    return {"type": "ghost", "dir": direction}


def after(state, *moves):
    """The state after moves that need no die."""
    for move in moves:
        assert move in GAME.legal_moves(state), move
        state = play(GAME, state, move)
        assert broken(state) == []
    return state


def events(state, move, *draws):
    return GAME.decide(state, GAME.turn(state), move, FixedChance(*draws))


def narration(state, move, *draws):
    """The move's events in sentences."""
    sentences = [GAME.describe_event(event, NAMES) for event in events(state, move, *draws)]
    return " ".join(filter(None, sentences))


def refusal(state, move):
    return refusal_reason(GAME, state, move)


def legal(state, kind):
    return [move for move in GAME.legal_moves(state) if move["type"] == kind]


def view_of(state, *names):
    """One field of the view, or a tuple of several."""
    view = GAME.view(state)
    return view[names[0]] if len(names) == 1 else tuple(view[name] for name in names)


def adventurer(state, seat, *names):
    """One field of a seat's adventurer, or a tuple of several."""
    view = view_of(state, "adventurers")[seat]
    return view[names[0]] if len(names) == 1 else tuple(view[name] for name in names)
