"""Counts the AIs' faults, over all workers."""

from typing import Any, NamedTuple

from redis import Redis

from doubloon.store import keys


class AiFault(NamedTuple):
    game: str
    level: str
    cause: str
    """`error`, `overrun` or `illegal_move`."""


class Faults:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def count(self, fault: AiFault) -> None:
        self._redis.hincrby(keys.AI_FAULTS, " ".join(fault))

    def totals(self) -> dict[AiFault, int]:
        fields: Any = self._redis.hgetall(keys.AI_FAULTS)
        return {AiFault(*name.decode().split()): int(total) for name, total in fields.items()}
