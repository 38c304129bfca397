"""The private keys that sign receipts. All instances share them through the store."""

import secrets
import time
from typing import Any

from redis import Redis, RedisError

from doubloon.logfiles.backups import SigningKey
from doubloon.store import keys
from doubloon.store.lua import load_script

KEY_BYTES = 32
MAX_KEYS = 100
# A process may sign with the previous key for this long after a rotation.
CACHE_SECONDS = 5


class SigningKeys:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._create = load_script(redis, "lua/create_signing_key.lua")
        self._current: SigningKey | None = None
        self._current_expires = 0.0

    def current(self) -> SigningKey:
        """The newest key. After its first success this never fails, so a stored move is signed."""
        if self._current is None or time.monotonic() > self._current_expires:
            self._current_expires = time.monotonic() + CACHE_SECONDS
            try:
                self._current = self.all_or_first()[0]
            except RedisError:
                if self._current is None:
                    raise
        return self._current

    def all(self) -> list[SigningKey]:
        """Newest first, without those that a later key has revoked."""
        found: Any = self._redis.zrevrange(keys.SIGNING_KEYS, 0, -1, withscores=True)
        valid: list[SigningKey] = []
        for member, created_at in found:
            private, _, mark = member.decode().partition(" ")
            valid.append(SigningKey(private, int(created_at), revokes_past=bool(mark)))
            if mark:
                break
        return valid

    def all_or_first(self) -> list[SigningKey]:
        """Like `all`, but creates the first key if there is none."""
        if not (found := self.all()):
            self._create_key("first")
        return found or self.all()

    def rotate(self, *, revoke_past: bool) -> SigningKey:
        self._create_key("only" if revoke_past else "next")
        return self.all()[0]

    def add(self, key: SigningKey) -> bool:
        """Returns False if the store has it already, or has revoked the keys of its time."""
        if any(
            it == key or (it.revokes_past and it.created_at > key.created_at) for it in self.all()
        ):
            return False
        member = _member(key.private, revokes_past=key.revokes_past)
        self._redis.zadd(keys.SIGNING_KEYS, {member: key.created_at})
        if key.revokes_past:
            self._redis.zremrangebyscore(keys.SIGNING_KEYS, "-inf", f"({key.created_at}")
        return True

    def _create_key(self, mode: str) -> None:
        member = _member(secrets.token_hex(KEY_BYTES), revokes_past=mode == "only")
        self._create([keys.SIGNING_KEYS], [member, mode])


def _member(private: str, *, revokes_past: bool) -> str:
    return f"{private} revokes-past" if revokes_past else private
