"""Reads a game's rules in words from its page of the manual, so that they are written once."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel has a copy of docs/games, which pyproject.toml asks for.
_COPY = _PACKAGE / "game_pages"
PAGES = _COPY if _COPY.is_dir() else _PACKAGE.parent.parent / "docs" / "games"

_SECTION = re.compile(r"^## How to play\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def how_to_play(game_id: str) -> str | None:
    """The "How to play" section of the game's page, in Markdown, if it has one."""
    page = PAGES / f"{game_id}.md"
    section = _SECTION.search(page.read_text(encoding="utf-8")) if page.exists() else None
    return section[1].strip() if section else None
