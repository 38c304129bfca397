"""The main loop of a process that must survive failures of the store or the disk."""

import logging
import time
from collections.abc import Callable
from typing import NoReturn

from doubloon.store import StoreError

logger = logging.getLogger(__name__)


def repeat(task: Callable[[], object], pause_seconds: float) -> NoReturn:
    """Calls `task` for ever, with a pause between calls. Consecutive failures are logged once."""
    failing = False
    while True:
        try:
            task()
            failing = False
        except (StoreError, OSError) as error:
            if not failing:
                what = "store" if isinstance(error, StoreError) else "disk"
                logger.warning("waiting for the %s: %s", what, error)
            failing = True
        time.sleep(pause_seconds)
