"""Which players have been heard from lately. Only their tickets are seated."""

from contextlib import suppress

from redis import Redis, ResponseError

from doubloon.matches.players import player_id
from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.lua import load_script

PRESENT_MS = 30_000
# A process tells the store of a player no more often than this, so that requests cost no write.
REFRESH_MS = 5_000
# Time for a player who is back to withdraw their old tickets.
WAKE_DELAY_MS = 1_000
MAX_REMEMBERED = 10_000


class Presence:
    def __init__(self, redis: Redis) -> None:
        self._note = load_script(redis, "players/lua/set_presence.lua")
        self._noted: dict[str, int] = {}

    def mark_present(self, name: str) -> None:
        time = now()
        if abs(time - self._noted.get(name, 0)) >= REFRESH_MS:
            if len(self._noted) >= MAX_REMEMBERED:
                self._noted.clear()
            self._noted[name] = time
            self._present_until(name, time + PRESENT_MS)

    def mark_absent(self, name: str) -> None:
        """A player whose connection closes in the middle of a wait has most likely been killed."""
        self._noted.pop(name, None)
        self._present_until(name, 0)

    def _present_until(self, name: str, time: int) -> None:
        player = player_id(name)
        names = [keys.tickets(player), keys.PRESENT, keys.ASLEEP, keys.WAKING]
        # A full store refuses this, and must still serve the player's reads.
        with suppress(ResponseError):
            self._note(names, [player, time, now() + WAKE_DELAY_MS])
