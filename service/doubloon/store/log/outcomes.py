"""Helpers for working on many matches at once, where each succeeds or fails on its own."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from doubloon.store.errors import is_outage

Result = TypeVar("Result")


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
