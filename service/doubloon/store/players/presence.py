"""Which players have made a request lately. Only their tickets are seated."""

from contextlib import suppress

from redis import Redis, ResponseError

from doubloon.matches.players import player_id
from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.lua import load_script

PRESENT_MS = 30_000
# A process writes a player's presence at most this often, so that most requests need no write.
REFRESH_MS = 5_000
# A player who returns has this long to withdraw their suspended tickets before they resume.
RESUME_DELAY_MS = 1_000
MAX_REMEMBERED_PLAYERS = 10_000


class Presence:
    def __init__(self, redis: Redis) -> None:
        self._set_presence = load_script(redis, "players/lua/set_presence.lua")
        self._written_at: dict[str, int] = {}

    def mark_present(self, name: str) -> None:
        time = now()
        if abs(time - self._written_at.get(name, 0)) >= REFRESH_MS:
            if len(self._written_at) >= MAX_REMEMBERED_PLAYERS:
                self._written_at.clear()
            self._written_at[name] = time
            self._write(name, time + PRESENT_MS)

    def mark_absent(self, name: str) -> None:
        """Called when a connection closes during a long poll: the bot has probably been killed."""
        self._written_at.pop(name, None)
        self._write(name, 0)

    def _write(self, name: str, time: int) -> None:
        player = player_id(name)
        script_keys = [keys.tickets(player), keys.PRESENT, keys.SUSPENDED, keys.RESUMING]
        # A full store refuses this write, but must still serve the player's reads.
        with suppress(ResponseError):
            self._set_presence(script_keys, [player, time, now() + RESUME_DELAY_MS])
