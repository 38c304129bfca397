"""Waits that end."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

POLL_SECONDS = 0.05

T = TypeVar("T")


class HarnessError(Exception):
    """The run cannot go on. The message is one line that names the cause."""


async def within(seconds: float, probe: Callable[[], T], every: float = POLL_SECONDS) -> T:
    """The first true value that `probe` gives, or its last when the time is up."""
    deadline = time.monotonic() + seconds
    while not (value := probe()) and time.monotonic() < deadline:
        await asyncio.sleep(every)
    return value
