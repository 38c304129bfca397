"""The loop of a process that outlasts the store's failures."""

import logging
import time
from collections.abc import Callable
from typing import NoReturn

from doubloon.store import StoreError

logger = logging.getLogger(__name__)


def repeat(chore: Callable[[], object], pause_seconds: float) -> NoReturn:
    """A run of failures is told once."""
    failing = False
    while True:
        try:
            chore()
            failing = False
        except (StoreError, OSError) as error:
            if not failing:
                what = "store" if isinstance(error, StoreError) else "disk"
                logger.warning("waiting for the %s: %s", what, error)
            failing = True
        time.sleep(pause_seconds)
