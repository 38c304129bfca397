"""A player's keys on disk, so that a bot is the same player in its next run."""

import os
import secrets

from doubloon_client._places import place


def new_key() -> str:
    return secrets.token_urlsafe(32)


class KeyFile:
    """One key a line, only ever added to: no crash or race can lose the one that works."""

    def __init__(self, url: str, name: str) -> None:
        self.path = place("keys", url, name)

    def keys(self) -> list[str]:
        """The newest first."""
        return self.path.read_text("ascii").split()[::-1] if self.path.exists() else []

    def add(self, key: str) -> str:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(f"{key}\n")
            file.flush()
            os.fsync(descriptor)
        return key
