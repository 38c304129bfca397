"""Where a player's files are kept."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path


def place(kind: str, url: str, name: str) -> Path:
    """One path for each server and name, however the two are spelt."""
    server = re.sub(r"//localhost(?=[:/]|$)", "//127.0.0.1", url)
    player = unicodedata.normalize("NFKC", name).casefold()
    digest = hashlib.sha256(f"{server} {player}".encode()).hexdigest()[:16]
    label = re.sub("[^a-z0-9]+", "-", f"{player[:32]} {digest}").lstrip("-")
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return config / "doubloon" / kind / label
