"""Classifies the store's errors, and keeps each item's error apart in a batch."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from redis import OutOfMemoryError, ReadOnlyError, RedisError

from doubloon.redisclient.primary import NotPrimaryError
from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.store.log.archive import ArchiveError

Result = TypeVar("Result")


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


def try_each(
    function: Callable[..., Result | Exception], calls: Iterable[tuple[Any, ...]]
) -> list[Result | Exception]:
    """Calls `function` with each tuple of arguments, and returns each result or error.

    Once a call raises because the store is down, the remaining calls are skipped and get the same
    error, as each of them would wait for its own timeout.
    """
    outcomes: list[Result | Exception] = []
    outage = None
    for arguments in calls:
        try:
            outcomes.append(outage or function(*arguments))
        except Exception as error:  # noqa: BLE001
            outcomes.append(error)
            outage = error if is_outage(error) else None
    return outcomes


def unwrap(outcome: Result | Exception) -> Result:
    """Returns a result, and raises an error."""
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
