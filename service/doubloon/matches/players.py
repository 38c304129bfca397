"""Players' names, and when two of them are the same."""

import hashlib
import re
import unicodedata
from functools import lru_cache

from doubloon.games import Json

NAME_PUNCTUATION = " -_.'"
# No player's name has a colon.
AI_PREFIX = "ai:"
# Unicode's default ignorables among letters and marks, and the joiners that Persian and Hindi need.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180d\u180f\u200c\u200d\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def normalize_name(name: str) -> str:
    """One spelling for a name as keyboards and phones type it."""
    return " ".join(unicodedata.normalize("NFC", name).replace("\u2019", "'").split())


def is_player_name(name: str) -> bool:
    """Such a name is safe as one part of a URL's path."""
    seen = _INVISIBLE.sub("", name)
    kinds = {unicodedata.category(sign)[0] for sign in seen if sign not in NAME_PUNCTUATION}
    return kinds <= {"L", "M", "N"} and bool(kinds - {"M"})


@lru_cache(maxsize=4096)
def player_id(name: str) -> str:
    """The same whatever the case or width of the letters. It is part of the stored format."""
    seen = normalize_name(_INVISIBLE.sub("", name))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).casefold())
    return hashlib.sha256(folded.encode(errors="replace")).hexdigest()[:32]


def rated_name(seat: Json) -> str:
    """Each AI level has a rating, as a player does."""
    return f"{AI_PREFIX}{seat['level']}" if seat["kind"] == "ai" else str(seat["name"])
