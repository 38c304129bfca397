"""All that knows Redis: the logs, their cache and indexes, the outbox and the job queue."""

from redis import RedisError as StoreError

from doubloon.store.connection import connect
from doubloon.store.store import Store

__all__ = ["Store", "StoreError", "connect"]
