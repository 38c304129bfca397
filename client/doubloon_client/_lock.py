"""Keeps a second `run` on this machine from playing the same seats as the first."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from doubloon_client._errors import DoubloonError
from doubloon_client._places import place

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

# lockf, unlike flock, does not live on in the forked children of a killed bot.
# But it does not keep threads apart, which this does.
_HOLDERS: dict[tuple[int, Path], object] = {}


@contextmanager
def sole_run(url: str, name: str, game: str) -> Iterator[None]:
    """Where no lock can be made, the bot plays without one."""
    path = place("locks", url, name) / game
    taken = DoubloonError(
        f"Another `run` on this machine already plays {game} as {name} at {url}. "
        "Stop it, or give this bot another name."
    )
    key, holder = (os.getpid(), path), object()
    if _HOLDERS.setdefault(key, holder) is not holder:
        raise taken
    with ExitStack() as stack:
        stack.callback(_HOLDERS.pop, key)
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _try_lock(stack.enter_context(path.open("ab")).fileno()):
                raise taken
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
