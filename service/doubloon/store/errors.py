"""Classifies the store's errors."""

from redis import OutOfMemoryError, ReadOnlyError, RedisError

from doubloon.redisclient.primary import NotPrimaryError
from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.store.log.archive import ArchiveError


def describe_failure(error: RedisError) -> str:
    """Returns a phrase that completes "The store ...", and is safe to show to any client."""
    if isinstance(error, OutOfMemoryError) or "used memory > 'maxmemory'" in str(error):
        return "is out of memory"
    if isinstance(error, TooFewReplicasError) or "NOREPLICAS" in str(error):
        return "has too few replicas"
    if "MISCONF" in str(error):
        return "cannot write to its disk"
    if isinstance(error, ReadOnlyError | NotPrimaryError):
        return "is read-only"
    return "does not answer"


def is_outage(outcome: object) -> bool:
    """Returns whether `outcome` is an error that would affect requests for other matches too."""
    return isinstance(outcome, RedisError) and not isinstance(outcome, ArchiveError)
