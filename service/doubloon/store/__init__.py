"""Private: everything that knows Redis's keys and Lua scripts. `Store` holds the parts."""

from redis import RedisError
from redis import TimeoutError as RedisTimeoutError

from doubloon.redisclient.connection import connect as connect
from doubloon.store.keys import new_match_id as new_match_id
from doubloon.store.store import Location as Location
from doubloon.store.store import Store as Store

StoreError = RedisError
StoreTimeoutError = RedisTimeoutError
