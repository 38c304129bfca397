"""A tournament's id, from whatever was pasted."""

import re

from doubloon_client.session import route

_ID = re.compile(r"\b[a-z2-7]{24}\b")


def tournament_route(pasted: str, *rest: str) -> str:
    """Takes the id, or a URL or line that has it. Other text is left for the server to refuse."""
    if not isinstance(pasted, str) or not pasted.strip():
        raise ValueError(f"A tournament is named by its id or its URL, and not by {pasted!r}.")
    text = pasted.strip()
    return route("tournaments", (_ID.findall(text.lower()) or [text])[-1], *rest)
