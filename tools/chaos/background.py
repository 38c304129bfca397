"""Tasks that run beside a block of code."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

Start = Callable[[Coroutine[Any, Any, None]], asyncio.Task[None]]


@asynccontextmanager
async def background() -> AsyncIterator[Start]:
    """They end with the block, and an error in one of them ends the block."""
    running: set[asyncio.Task[None]] = set()

    def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = group.create_task(work)
        running.add(task)
        task.add_done_callback(running.remove)
        return task

    async with asyncio.TaskGroup() as group:
        try:
            yield start
        finally:
            for task in running:
                task.cancel()
