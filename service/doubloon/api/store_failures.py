"""The errors that a client gets when the store fails."""

import logging
import time

from doubloon.api.state import app_state
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import StoreError
from doubloon.store.errors import describe_failure
from doubloon.store.log.archive import ArchiveError

WARNING_INTERVAL_SECONDS = 1
ADVICE = (
    "so what you sent may or may not have been saved. It is safe to send again if it is a move "
    "with its `seq`, or has an `Idempotency-Key` or a `token`, `key` or `ticket` of yours."
)
STORE_DOWN = RefusedError(Code.UNAVAILABLE, f"The store does not answer, {ADVICE}")
DAMAGED_LOG = RefusedError(
    Code.INTERNAL_ERROR,
    "This match's stored log is damaged, so it is set aside for the operator. "
    "Its /audit says where, and its /log gives it as it is.",
)

logger = logging.getLogger(__name__)


_warned_at = 0.0


def store_refusal(error: StoreError) -> RefusedError:
    # An outage fails every request, so warnings are throttled to keep the log small.
    global _warned_at
    if time.monotonic() > _warned_at + WARNING_INTERVAL_SECONDS:
        _warned_at = time.monotonic()
        logger.warning("the store failed: %s", error)
    if isinstance(error, ArchiveError):
        # One unreadable file is not an outage, and must not pause the turn clocks.
        return RefusedError(Code.UNAVAILABLE, "The archived match's file cannot be read.")
    app_state().store.uptime.record_failure()
    return RefusedError(Code.UNAVAILABLE, f"The store {describe_failure(error)}, {ADVICE}")
