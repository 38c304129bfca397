"""Private: all that knows Redis. The logs, their cache and indexes, the outbox and the jobs."""

from redis import RedisError

from doubloon.redisclient.connection import connect as connect
from doubloon.store.store import Store as Store

StoreError = RedisError
