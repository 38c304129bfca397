"""Where a player's files are kept, and the key file that makes each run the same player."""

import hashlib
import os
import re
import secrets
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

MIN_KEY_LENGTH = 32


def player_path(kind: str, url: str, name: str) -> Path:
    """The path of a player's "keys", "journals" or "locks" for one server.

    The name's case does not matter, nor whether the server is called localhost or 127.0.0.1.
    """
    server = re.sub(r"//localhost(?=[:/]|$)", "//127.0.0.1", url)
    player = unicodedata.normalize("NFKC", name).casefold()
    digest = hashlib.sha256(f"{server} {player}".encode()).hexdigest()[:16]
    label = re.sub("[^a-z0-9]+", "-", f"{player[:32]} {digest}").lstrip("-")
    return config_folder(kind) / label


def config_folder(kind: str) -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "doubloon" / kind


def new_key() -> str:
    return secrets.token_urlsafe(32)


class KeyFile:
    """An append-only file with one key a line, so that no crash or race can lose the valid key."""

    def __init__(self, url: str, name: str) -> None:
        self.path = player_path("keys", url, name)

    def keys(self) -> list[str]:
        """The keys, newest first. Skips a line that a crash left too short to be a key."""
        lines = self.path.read_text("ascii").split() if self.path.exists() else []
        return [key for key in reversed(lines) if len(key) >= MIN_KEY_LENGTH]

    def add(self, key: str) -> str:
        """Appends the key, syncs it to the disk, and returns it."""
        created = [path for path in (self.path, *self.path.parents) if not path.exists()]
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            # A crash or an editor may have left the last line without a line break.
            ended = self.path.read_bytes()[-1:] in (b"", b"\n")
            file.write(f"{key}\n" if ended else f"\n{key}\n")
            file.flush()
            _sync(descriptor)
        for path in created:
            _sync_directory(path.parent)
        return key


def _sync(descriptor: int) -> None:
    # On macOS fsync stops at the drive's cache. F_FULLFSYNC flushes that, where supported.
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_directory(path: Path) -> None:
    # Windows and some network file systems cannot sync a directory.
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
