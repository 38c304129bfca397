"""Loads the Lua scripts in this folder."""

from importlib.resources import files

from redis import Redis
from redis.commands.core import Script


def script(redis: Redis, *names: str) -> Script:
    """Joins the named files into one script. All but the last define helper functions."""
    folder = files(__name__)
    return redis.register_script("".join((folder / f"{name}.lua").read_text() for name in names))
