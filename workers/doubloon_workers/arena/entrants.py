"""Who plays in the arena: a level, a fixed strategy, or a user's function."""

import os
import random
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from doubloon.games import Json, Move
from doubloon.matches import Match, match_view
from doubloon.matches.commands import LONGEST_NAME
from doubloon.matches.entries import canonical, decode, printable
from doubloon.matches.match import AI_LEVELS
from doubloon_workers.ai import fixed_strategies, player
from doubloon_workers.ai.search import Player
from doubloon_workers.arena.folders import folder


class ArenaError(Exception):
    """The message says which player is at fault, and why."""


class Entrant(NamedTuple):
    name: str
    holder: Json
    """As in a match's `seats`."""
    choose: Callable[[Match, list[Move], Random], Any]


@cache
def entrant(game_id: str, name: str) -> Entrant:
    if name.lower() in AI_LEVELS:
        level = name.lower()
        return built_in(level, player(game_id, level))._replace(
            holder={"kind": "ai", "level": level}
        )
    fixed = fixed_strategies(game_id)
    if name.lower() in fixed:
        return built_in(name.lower(), fixed[name.lower()])
    source, _, function = name.rpartition(":")
    if not (source and function):
        known = ", ".join([*AI_LEVELS, *fixed])
        raise ArenaError(f"there is no player {name!r}: name {known}, or FILE.py:FUNCTION")
    bot = _function(source, function)
    # A copy, so that a bot which changes its match changes nothing of ours.
    return Entrant(name, _guest(function), lambda match, *_: bot(_copy(match_view(match))))


def built_in(name: str, chooser: Player[Any]) -> Entrant:
    def choose(match: Match, moves: list[Move], rng: Random) -> Move:
        return chooser(match.state, moves, rng) if len(moves) > 1 else moves[0]

    return Entrant(name, _guest(name), choose)


def failure(error: BaseException) -> str:
    """A traceback from the user's own code on."""
    ours = (str(Path(__file__).parent), "<frozen importlib")
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()


def _guest(name: str) -> Json:
    return {"kind": "guest", "name": printable(name).strip()[:LONGEST_NAME]}


def _copy(view: Json) -> Any:
    return decode(canonical(view))


def _function(source: str, name: str) -> Callable[[Json], Any]:
    path = Path(source).expanduser().resolve()
    is_file = source.lower().endswith(".py") or os.sep in source
    if is_file and not path.is_file():
        raise ArenaError(f"there is no file {source}")
    home = folder(path.parent if is_file else Path.cwd())
    # What a bot draws as it is imported must be the same in every process.
    random.seed(0)
    try:
        with home.in_use():
            module = _module_at(path) if is_file else import_module(source)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"cannot load {source}:\n{failure(error)}") from error
    function = getattr(module, name, None)
    if not callable(function):
        raise ArenaError(f"{source} has no function {name!r}")

    def at_home(match: Json) -> Any:
        with home.in_use():
            return function(match)

    return at_home


@cache
def _module_at(path: Path) -> ModuleType:
    # Its own name may be that of a module in use.
    name = f"{path.stem.replace('.', '_')}_in_arena"
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_file_location(name, path, loader=loader)
    assert spec
    sys.modules[name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module
