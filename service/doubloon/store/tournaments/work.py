"""The tournaments' outbox: those that are due, and their unconfirmed matches.

Every step of a tournament is a compare-and-append, or creates a match under an id that is logged.
So two workers may take the same step, and none needs a lease.
"""

from typing import Any

from redis import Redis

from doubloon.store import keys
from doubloon.store.log.records import now
from doubloon.store.lua import load_script


class TournamentWork:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._settle = load_script(redis, "tournaments/lua/settle.lua")

    def due(self, limit: int) -> list[str]:
        """Those that have waited longest."""
        due: Any = self._redis.zrangebyscore(keys.TOURNAMENTS_DUE, "-inf", now(), 0, limit)
        return [it.decode() for it in due]

    def longest_wait(self) -> int:
        """In milliseconds."""
        first: Any = self._redis.zrange(keys.TOURNAMENTS_DUE, 0, 0, withscores=True)
        return max(0, now() - int(first[0][1])) if first else 0

    def unconfirmed(self, tournament_id: str, limit: int) -> dict[bytes, str]:
        """Match ids, each under the token that `confirm` takes."""
        found: Any = self._redis.srandmember(keys.tournament_work(tournament_id)[1], limit)
        return {it: it.decode().partition(" ")[0] for it in found}

    def confirm(self, tournament_id: str, tokens: list[bytes]) -> None:
        if tokens:
            self._redis.srem(keys.tournament_work(tournament_id)[1], *tokens)

    def settle(self, tournament_id: str, seq: int, entry_hash: str, due_at: int | None) -> bool:
        """Says that nothing is due until `due_at`. Returns False if there is new work already."""
        args: list[Any] = [seq, entry_hash, tournament_id, "" if due_at is None else due_at]
        return bool(self._settle(keys.tournament_work(tournament_id), args))

    def postpone(self, tournament_id: str, milliseconds: int) -> None:
        """Any append that makes work due ends the pause."""
        self._redis.zadd(keys.TOURNAMENTS_DUE, {tournament_id: now() + milliseconds}, xx=True)

    def drop(self, tournament_id: str) -> None:
        self._redis.delete(keys.tournament_work(tournament_id)[1])
        self._redis.zrem(keys.TOURNAMENTS_DUE, tournament_id)
