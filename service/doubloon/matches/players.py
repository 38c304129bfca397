"""Validates and normalises players' names, and derives a player's id from the name."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from doubloon.games import Json

NAME_PUNCTUATION = " -_.'"
# A player's name cannot contain a colon, so it never clashes with an AI's.
AI_PREFIX = "ai:"
MAX_CACHED_IDS = 2048
# Unicode's default ignorables among letters and marks, and the joiners that Persian and Hindi need.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180d\u180f\u200c\u200d\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def normalize_name(name: str) -> str:
    """Normalises a name's Unicode form, apostrophes and spaces, which differ between keyboards."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\u2019", "'").split())


def is_player_name(name: str) -> bool:
    """Whether a name is valid for a player. A valid name is safe as one segment of a URL's path."""
    visible = _INVISIBLE.sub("", name)
    kinds = {unicodedata.category(char)[0] for char in visible if char not in NAME_PUNCTUATION}
    return kinds <= {"L", "M", "N"} and bool(kinds - {"M"})


@lru_cache(MAX_CACHED_IDS)
def player_id(name: str) -> str:
    """A hash of the name that ignores the letters' case and width. Stored keys depend on it."""
    visible = normalize_name(_INVISIBLE.sub("", name))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:32]


def rated_name(seat: Json) -> str:
    """The name under which a seat is rated: a player's, or that of an AI level."""
    return f"{AI_PREFIX}{seat['level']}" if seat["kind"] == "ai" else str(seat["name"])
