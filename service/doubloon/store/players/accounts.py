"""Players' accounts: a name, and the hash of a key."""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from redis import Redis

from doubloon.logfiles.backups import Account
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.records import now, token_field
from doubloon.store.lua import load_script


class KeyInUseError(Exception):
    """Another player has this key."""


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._save = load_script(redis, "players/lua/save_account.lua")

    def find(self, name: str) -> Account | None:
        account = self.find_including_deleted(name)
        return account if account and account.key_hash else None

    def deleted(self, names: Sequence[str]) -> set[str]:
        """Those of `names` whose players have been deleted."""
        found: Any = self._redis.hmget(keys.ACCOUNTS, list(map(player_id, names))) if names else []
        pairs = zip(names, found, strict=True)
        return {name for name, stored in pairs if stored and not orjson.loads(stored)["key_hash"]}

    def find_including_deleted(self, name: str) -> Account | None:
        """A deleted player's too."""
        stored: Any = self._redis.hget(keys.ACCOUNTS, player_id(name))
        return Account(**orjson.loads(stored)) if stored else None

    def name_for(self, key: str) -> str | None:
        """Never cached, so that a replaced key stops working at once in every process."""
        name: Any = self._redis.hget(keys.NAMES_BY_KEY, token_field(key))
        return name.decode() if name else None

    def count(self) -> int:
        """Deleted ones too."""
        return int(self._redis.hlen(keys.ACCOUNTS))

    def all(self) -> Iterator[Account]:
        for _, stored in self._redis.hscan_iter(keys.ACCOUNTS, count=KEYS_PER_SCAN):
            yield Account(**orjson.loads(stored))

    def register(self, name: str, key: str) -> Account:
        """The same name and key again is a retry."""
        time = now()
        account = Account(name, time, token_field(key), time)
        while not (held := self.find_including_deleted(name)):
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
        return self.save(held, _rekeyed(held, token_field(new)))

    def delete(self, name: str) -> Account | None:
        """The name stays taken, or its next holder would get the seats that it has in the logs."""
        while held := self.find(name):
            self.save(held, _rekeyed(held, None))
        return self.find_including_deleted(name)

    def save(self, held: Account | None, account: Account) -> bool:
        """False if the store no longer has `held`. Raises KeyInUseError."""
        outcome = self._save(
            [keys.ACCOUNTS, keys.NAMES_BY_KEY],
            [
                player_id(account.name),
                account.name,
                *(orjson.dumps(it._asdict()) if it else "" for it in (held, account)),
                (held and held.key_hash) or "",
                account.key_hash or "",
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
            if account is None or account.key_hash != key_hash.decode(errors="replace"):
                removed += self._redis.hdel(keys.NAMES_BY_KEY, key_hash)
        for account in self.all():
            if account.key_hash and not self._redis.hexists(keys.NAMES_BY_KEY, account.key_hash):
                added += self.save(account, account)
        return added, removed


def _rekeyed(account: Account, key_hash: str | None) -> Account:
    return account._replace(key_hash=key_hash, keyed_at=max(now(), account.keyed_at + 1))


def name_taken(name: str) -> RefusedError:
    return RefusedError(Code.NAME_TAKEN, f"The name {name} is taken. Choose another.")
