"""Waiting out a server's outage, however long it lasts."""

import time
from collections.abc import Callable
from typing import TypeVar

from doubloon_client.backoff import Outage
from doubloon_client.errors import DoubloonError, InternalError, UnreachableError

T = TypeVar("T")

# An outage gives 503s. A match that gives 500s for this long is taken to be damaged.
DAMAGED_AFTER_SECONDS = 10


def with_retries(attempt: Callable[[], T], *, first_contact: bool = False) -> T:
    """Calls `attempt` until it succeeds, but gives up on a request that keeps getting 500.

    With `first_contact`, a first attempt that gets no reply is not retried: the URL may be wrong.
    """
    outage, give_up_at = Outage(), None
    while True:
        try:
            return attempt()
        except DoubloonError as error:
            if first_contact and isinstance(error, UnreachableError):
                raise
            first_contact = False
            if not isinstance(error, InternalError):
                give_up_at = None
            elif give_up_at is None:
                give_up_at = time.monotonic() + DAMAGED_AFTER_SECONDS
            elif time.monotonic() >= give_up_at:
                raise
            time.sleep(outage.delay_after(error))
