"""Loads the store's Lua scripts, which are in a lua/ folder beside the code that calls them."""

import re
from importlib.resources import files

from redis import Redis
from redis.commands.core import Script

_INCLUDE = re.compile(r"^--- @include (\S+)$", re.MULTILINE)


def load_script(redis: Redis, path: str) -> Script:
    """Registers a script, with each `--- @include PATH` line replaced by that file.

    Paths are relative to store/. Redis has no `require`, so scripts share functions this way.
    """
    return redis.register_script(_INCLUDE.sub(lambda line: _read(line[1]), _read(path)))


def _read(path: str) -> str:
    return files("doubloon.store").joinpath(path).read_text()
