"""Keeps a second `run` on this machine from playing the same seats as the first."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from doubloon_client.errors import DoubloonError
from doubloon_client.player_files import player_path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

# The file lock is lockf, because the forked children of a killed bot would keep holding an flock.
# lockf does not exclude other threads of the same process, so this table does.
_HOLDERS: dict[tuple[int, Path], object] = {}


@contextmanager
def run_lock(url: str, name: str, game: str) -> Iterator[None]:
    """Raises DoubloonError if another run holds the lock. If locking is impossible, goes ahead."""
    path = player_path("locks", url, name) / game
    already_running = DoubloonError(
        f"Another `run` on this machine already plays {game} as {name} at {url}. "
        "Stop it, or give this bot another name. That run also plays the matches of any "
        "tournament that the player has entered, as with `Client.enter_tournament`."
    )
    key, holder = (os.getpid(), path), object()
    if _HOLDERS.setdefault(key, holder) is not holder:
        raise already_running
    with ExitStack() as stack:
        stack.callback(_HOLDERS.pop, key)
        with suppress(OSError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _try_lock(stack.enter_context(path.open("ab")).fileno()):
                raise already_running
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
