"""Each player's webhook: its URL, its events and its secret.

Every bucket has a copy of who wants which events, so that an append queues nothing for the others.
"""

from collections.abc import Iterator
from typing import Any

import orjson
from redis import Redis

from doubloon.logfiles.backups import WEBHOOK_EVENTS, Webhook
from doubloon.matches.players import player_id
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.lua import load_script
from doubloon.store.webhooks.deliveries import Deliveries


class Webhooks:
    """A removed webhook stays without a URL, so that an older backup does not bring it back."""

    def __init__(self, redis: Redis, deliveries: Deliveries) -> None:
        self._redis = redis
        self._deliveries = deliveries
        self._save = load_script(redis, "webhooks/lua/save.lua")

    def find(self, player: str) -> Webhook | None:
        """`player` is a player's id."""
        webhook = self.find_including_removed(player)
        return webhook if webhook and webhook.url else None

    def find_including_removed(self, player: str) -> Webhook | None:
        stored: Any = self._redis.hget(keys.WEBHOOKS, player)
        return Webhook(**orjson.loads(stored)) if stored else None

    def all(self) -> Iterator[Webhook]:
        for _, stored in self._redis.hscan_iter(keys.WEBHOOKS, count=KEYS_PER_SCAN):
            yield Webhook(**orjson.loads(stored))

    def save(self, webhook: Webhook) -> bool:
        """Returns False if its player is deleted, or the store has one that is as new or newer."""
        player = player_id(webhook.player)
        if webhook.url:
            # A crash after the next step must not leave a webhook that some buckets ignore.
            self._copy_to_buckets(player, list(WEBHOOK_EVENTS))
        saved = self._save(
            [keys.ACCOUNTS, keys.WEBHOOKS],
            [player, orjson.dumps(webhook._asdict()), webhook.created_at, webhook.url or ""],
        )
        self._sync_buckets(player)
        return bool(saved)

    def delete(self, name: str) -> None:
        """Leaves no trace of a deleted player's webhook."""
        self._redis.hdel(keys.WEBHOOKS, player_id(name))
        self._sync_buckets(player_id(name))

    def rebuild(self) -> None:
        copied: list[Any] = [self._redis.hkeys(keys.webhook_events(it)) for it in keys.BUCKETS]
        players = {player.decode() for bucket in copied for player in bucket}
        for player in players | {player_id(it.player) for it in self.all()}:
            self._sync_buckets(player)

    def _sync_buckets(self, player: str) -> None:
        """Repeats until the webhook has not changed meanwhile, so that the last change wins."""
        webhook = self.find(player)
        while True:
            self._copy_to_buckets(player, webhook.events if webhook else [])
            if webhook is None:
                self._deliveries.remove_player(player)
            copied, webhook = webhook, self.find(player)
            if webhook == copied:
                return

    def _copy_to_buckets(self, player: str, events: list[str]) -> None:
        with self._redis.pipeline(transaction=False) as pipeline:
            for key in map(keys.webhook_events, keys.BUCKETS):
                if events:
                    pipeline.hset(key, player, " ".join(events))
                else:
                    pipeline.hdel(key, player)
            pipeline.execute()
