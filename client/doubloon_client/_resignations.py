"""Lets `run` and `play` know of a resignation that the bot sends with a client of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, str | None], None]
"""Takes the match's id and the token, which is None for a player's key."""

_LISTENER: ContextVar[Listener | None] = ContextVar("doubloon_resignations", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """In this thread only: no other's resignation is the bot's."""
    previous = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(previous)


def announce(match_id: str, token: str | None) -> None:
    if listener := _LISTENER.get():
        listener(match_id, token)
