"""What a client is told when the store fails it."""

import logging
import time

from doubloon.api import context
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import StoreError
from doubloon.store.errors import describe_failure
from doubloon.store.log.archive import ArchiveError

WARNING_SECONDS = 1
ADVICE = (
    "so what you sent may or may not have been saved. It is safe to send again if it is a move "
    "with its `seq`, or has an `Idempotency-Key` or a `token`, `key` or `ticket` of yours."
)
STORE_AWAY = RefusedError(Code.UNAVAILABLE, f"The store does not answer, {ADVICE}")
SET_ASIDE = RefusedError(
    Code.INTERNAL_ERROR,
    "This match's stored log is damaged, so it is set aside for the operator. "
    "Its /audit says where, and its /log gives it as it is.",
)

logger = logging.getLogger(__name__)


_warned_at = 0.0


def store_failed(error: StoreError) -> RefusedError:
    # An outage fails every request, and must not fill the disk with its log.
    global _warned_at
    if time.monotonic() > _warned_at + WARNING_SECONDS:
        _warned_at = time.monotonic()
        logger.warning("the store failed: %s", error)
    if isinstance(error, ArchiveError):
        # That is no outage, and must not stop the clocks.
        return RefusedError(Code.UNAVAILABLE, "The archived match's file cannot be read.")
    context.current().store.uptime.record_failure()
    return RefusedError(Code.UNAVAILABLE, f"The store {describe_failure(error)}, {ADVICE}")
