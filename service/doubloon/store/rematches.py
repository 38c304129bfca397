"""The link between a match and its rematch. Both private hashes keep it, even if archived."""

from redis import Redis

from doubloon.store import keys
from doubloon.store.log.records import REMATCH_FIELD, REMATCH_OF_FIELD
from doubloon.store.lua import load_script


def new_rematch_id(match_id: str) -> str:
    """Draws an id in the match's bucket, so that one script can create and link it on a cluster."""
    return keys.new_match_id_in(keys.bucket_of(match_id))


class Rematches:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._link = load_script(redis, "lua/link_rematch.lua")
        self._unlink = load_script(redis, "lua/unlink_rematch.lua")

    def link(self, match_id: str, rematch_id: str) -> None:
        """For an import. It does nothing if the match has another rematch."""
        if keys.bucket_of(match_id) == keys.bucket_of(rematch_id):
            self._link([keys.private(match_id), keys.private(rematch_id)], [match_id, rematch_id])

    def unlink(self, match_id: str) -> None:
        """Removes the match's links to its rematch, and to the match that it is a rematch of."""
        private = keys.private(match_id)
        if self._redis.type(private) != b"hash":
            return
        rematch, original = self._redis.hmget(private, [REMATCH_FIELD, REMATCH_OF_FIELD])
        if isinstance(rematch, bytes):
            self._unlink([private, keys.private(rematch.decode())])
        if isinstance(original, bytes):
            self._unlink([keys.private(original.decode()), private])
