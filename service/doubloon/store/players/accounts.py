"""Players' accounts: a name, and the hash of a key."""

from collections.abc import Iterator, Sequence
from typing import Any

import orjson
from redis import Redis

from doubloon.logfiles.backups import Account
from doubloon.matches.players import player_id
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.batcher import Batcher
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.errors import unwrap
from doubloon.store.log.records import now, token_field
from doubloon.store.lua import load_script


class KeyInUseError(Exception):
    """Another player has this key."""


class Players:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._save = load_script(redis, "players/lua/save_account.lua")
        self._names_by_key: Batcher[str, Any] = Batcher(self._read_names)

    def find(self, name: str) -> Account | None:
        account = self.find_including_deleted(name)
        return account if account and account.key_hash else None

    def deleted(self, names: Sequence[str]) -> set[str]:
        """Returns those of `names` whose players have been deleted."""
        found: Any = self._redis.hmget(keys.ACCOUNTS, list(map(player_id, names))) if names else []
        pairs = zip(names, found, strict=True)
        return {name for name, stored in pairs if stored and not orjson.loads(stored)["key_hash"]}

    def find_including_deleted(self, name: str) -> Account | None:
        stored: Any = self._redis.hget(keys.ACCOUNTS, player_id(name))
        return Account(**orjson.loads(stored)) if stored else None

    def name_for(self, key: str) -> str | None:
        """Returns the key's player. It is not cached, so a replaced key stops working at once."""
        name = unwrap(self._names_by_key.submit([token_field(key)])[0])
        return name.decode() if name else None

    def _read_names(self, key_hashes: list[str]) -> Any:
        return self._redis.hmget(keys.NAMES_BY_KEY, key_hashes)

    def count(self) -> int:
        """Counts all accounts, including deleted ones."""
        return int(self._redis.hlen(keys.ACCOUNTS))

    def all(self) -> Iterator[Account]:
        for _, stored in self._redis.hscan_iter(keys.ACCOUNTS, count=KEYS_PER_SCAN):
            yield Account(**orjson.loads(stored))

    def register(self, name: str, key: str) -> Account:
        """Creates an account. Registering the same name and key again returns that account."""
        time = now()
        account = Account(name, time, token_field(key), time)
        while not (current := self.find_including_deleted(name)):
            if self.save(None, account):
                return account
        if current.key_hash != account.key_hash:
            raise name_taken(current.name)
        return current

    def replace_key(self, name: str, old: str, new: str) -> bool:
        """Returns False if `old` has been replaced meanwhile."""
        current = self.find(name)
        if current is None or current.key_hash != token_field(old):
            return False
        return self.save(current, _with_key(current, token_field(new)))

    def reset_key(self, name: str, key: str) -> bool:
        """Replaces whatever key the player has. Returns False if there is no such player."""
        while current := self.find(name):
            if self.save(current, _with_key(current, token_field(key))):
                return True
        return False

    def delete(self, name: str) -> Account | None:
        """Revokes the player's key.

        The name stays taken, because a new holder would get the seats that it has in the logs.
        """
        while current := self.find(name):
            self.save(current, _with_key(current, None))
        return self.find_including_deleted(name)

    def save(self, current: Account | None, account: Account) -> bool:
        """Compare-and-set: returns False if the stored account is not `current`.

        Raises KeyInUseError if another player has the key.
        """
        outcome = self._save(
            [keys.ACCOUNTS, keys.NAMES_BY_KEY],
            [
                player_id(account.name),
                account.name,
                *(orjson.dumps(it._asdict()) if it else "" for it in (current, account)),
                (current and current.key_hash) or "",
                account.key_hash or "",
            ],
        )
        if outcome == b"key in use":
            raise KeyInUseError
        return bool(outcome == b"saved")

    def rebuild(self) -> tuple[int, int]:
        """Rebuilds the index of names by key. Returns how many entries it added and removed."""
        added = removed = 0
        for key_hash, name in self._redis.hscan_iter(keys.NAMES_BY_KEY, count=KEYS_PER_SCAN):
            account = self.find(name.decode(errors="replace"))
            if account is None or account.key_hash != key_hash.decode(errors="replace"):
                removed += self._redis.hdel(keys.NAMES_BY_KEY, key_hash)
        for account in self.all():
            if account.key_hash and not self._redis.hexists(keys.NAMES_BY_KEY, account.key_hash):
                added += self.save(account, account)
        return added, removed


def _with_key(account: Account, key_hash: str | None) -> Account:
    return account._replace(key_hash=key_hash, keyed_at=max(now(), account.keyed_at + 1))


def name_taken(name: str) -> RefusedError:
    return RefusedError(Code.NAME_TAKEN, f"The name {name} is taken. Choose another.")
