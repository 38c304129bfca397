from doubloon.games.deep_sea import DeepSea
from doubloon.games.deep_sea.state import Diver

GAME = DeepSea()
DOWN = {"type": "roll", "direction": "down"}
UP = {"type": "roll", "direction": "up"}
TAKE = {"type": "take"}
PASS = {"type": "pass"}


def drop(item):
    return {"type": "drop", "item": item}


def dice(first, second):
    """The draws that make the dice show these faces."""
    return first - 1, second - 1


def diver(position=0, *carrying, **fields):
    """Each of `carrying` is a level, or a tuple of levels for a stack."""
    items = tuple(item if isinstance(item, tuple) else (item,) for item in carrying)
    return Diver(position=position, carrying=items, **fields)


def position(*divers, blanks=(), must_carry_to_turn=False, **fields):
    """The opening path unless `path` is given, with seat 0 to roll."""
    state = GAME.setup(len(divers), {"must_carry_to_turn": must_carry_to_turn})
    state = state._replace(divers=divers, **fields)
    path = tuple(() if space in blanks else item for space, item in enumerate(state.path, 1))
    return state._replace(path=path)
