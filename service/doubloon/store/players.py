"""Players' accounts: a name, and the hash of a key."""

from collections.abc import Iterator
from typing import Any

import orjson
from redis import Redis

from doubloon.logfiles.backups import Account
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import keys
from doubloon.store.connection import KEYS_PER_SCAN, script
from doubloon.store.records import now, token_field


class KeyInUseError(Exception):
    """Another player has this key."""


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._save = script(redis, "player")

    def find(self, name: str) -> Account | None:
        stored: Any = self._redis.hget(keys.ACCOUNTS, player_id(name))
        return Account(**orjson.loads(stored)) if stored else None

    def name_for(self, key: str) -> str | None:
        """Never cached, so that a replaced key stops working at once in every process."""
        name: Any = self._redis.hget(keys.NAMES_BY_KEY, token_field(key))
        return name.decode() if name else None

    def all(self) -> Iterator[Account]:
        for _, stored in self._redis.hscan_iter(keys.ACCOUNTS, count=KEYS_PER_SCAN):
            yield Account(**orjson.loads(stored))

    def register(self, name: str, key: str) -> Account:
        """The same name and key again is a retry."""
        time = now()
        account = Account(name, time, token_field(key), time)
        while not (held := self.find(name)):
            if self.save(None, account):
                return account
        if held.key_hash != account.key_hash:
            raise name_taken(held.name)
        return held

    def replace_key(self, name: str, old: str, new: str) -> bool:
        """False if `old` has been replaced meanwhile."""
        held = self.find(name)
        if held is None or held.key_hash != token_field(old):
            return False
        keyed_at = max(now(), held.keyed_at + 1)
        return self.save(held, held._replace(key_hash=token_field(new), keyed_at=keyed_at))

    def save(self, held: Account | None, account: Account) -> bool:
        """False if the store no longer has `held`. Raises KeyInUseError."""
        outcome = self._save(
            [keys.ACCOUNTS, keys.NAMES_BY_KEY],
            [
                player_id(account.name),
                account.name,
                *(orjson.dumps(it._asdict()) if it else "" for it in (held, account)),
                held.key_hash if held else "",
                account.key_hash,
            ],
        )
        if outcome == b"key in use":
            raise KeyInUseError
        return bool(outcome == b"saved")

    def rebuild(self) -> tuple[int, int]:
        """Derives the names by key from the accounts, and counts those added and removed."""
        added = removed = 0
        for key_hash, name in self._redis.hscan_iter(keys.NAMES_BY_KEY, count=KEYS_PER_SCAN):
            account = self.find(name.decode(errors="replace"))
            if account is None or account.key_hash.encode() != key_hash:
                removed += self._redis.hdel(keys.NAMES_BY_KEY, key_hash)
        for account in self.all():
            if not self._redis.hexists(keys.NAMES_BY_KEY, account.key_hash):
                added += self.save(account, account)
        return added, removed


def name_taken(name: str) -> RefusedError:
    return RefusedError(Code.NAME_TAKEN, f"The name {name} is taken. Choose another.")
