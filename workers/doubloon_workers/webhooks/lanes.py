"""Shares out the requests that may be open at once, by how each receiver's last attempt went.

Each lane has room of its own, so receivers that hang or fail hold up only each other.
"""

import asyncio
from enum import Enum, auto

SLOW_SECONDS = 1


class Lane(Enum):
    PROMPT = auto()
    """The last attempt succeeded quickly, or there has been none."""
    EXTRA = auto()
    """A prompt receiver's further requests, while one of its own is open."""
    SLOW = auto()
    SLOW_EXTRA = auto()
    """The same for a slow one, so that no receiver's first request waits behind another's tenth."""
    FAILING = auto()
    HANGING = auto()


ROOM = {
    Lane.PROMPT: 1000,
    Lane.EXTRA: 200,
    Lane.SLOW: 1000,
    Lane.SLOW_EXTRA: 200,
    Lane.FAILING: 50,
    Lane.HANGING: 100,
}
_FURTHER_REQUESTS = {Lane.PROMPT: Lane.EXTRA, Lane.SLOW: Lane.SLOW_EXTRA}


class Lanes:
    def __init__(self) -> None:
        self._room = {lane: asyncio.Semaphore(size) for lane, size in ROOM.items()}
        self._by_player: dict[str, Lane] = {}

    def record(self, player: str, *, succeeded: bool, seconds: float) -> None:
        if seconds < SLOW_SECONDS:
            self._by_player[player] = Lane.PROMPT if succeeded else Lane.FAILING
        else:
            self._by_player[player] = Lane.SLOW if succeeded else Lane.HANGING

    def choose(self, player: str, *, is_first: bool) -> asyncio.Semaphore | None:
        """A receiver gets several requests at once only after a success, and if there is room."""
        last = self._by_player.get(player)
        if is_first:
            return self._room[last or Lane.PROMPT]
        if last not in _FURTHER_REQUESTS:
            return None
        room = self._room[_FURTHER_REQUESTS[last]]
        return None if room.locked() else room
