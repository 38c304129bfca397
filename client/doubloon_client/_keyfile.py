"""A player's keys on disk, so that a bot is the same player in its next run."""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from doubloon_client._places import place

if sys.platform != "win32":
    import fcntl

MIN_KEY_LENGTH = 32


def new_key() -> str:
    return secrets.token_urlsafe(32)


class KeyFile:
    """One key a line, only ever added to: no crash or race can lose the one that works."""

    def __init__(self, url: str, name: str) -> None:
        self.path = place("keys", url, name)

    def keys(self) -> list[str]:
        """The newest first, without any that a crash cut too short to be a key."""
        lines = self.path.read_text("ascii").split() if self.path.exists() else []
        return [key for key in reversed(lines) if len(key) >= MIN_KEY_LENGTH]

    def add(self, key: str) -> str:
        """Returns once the key would outlast a power cut."""
        created = [path for path in (self.path, *self.path.parents) if not path.exists()]
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            # A crash or an editor may have left the last line open.
            ended = self.path.read_bytes()[-1:] in (b"", b"\n")
            file.write(f"{key}\n" if ended else f"\n{key}\n")
            file.flush()
            _sync(descriptor)
        for path in created:
            _sync_directory(path.parent)
        return key


def _sync(descriptor: int) -> None:
    # On macOS fsync stops at the drive's cache. Some file systems there offer nothing more.
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_directory(path: Path) -> None:
    # Windows and some network file systems cannot.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
