"""Takes entries out of what they were saved in: an array, pages of /events, or its stream."""

import re
from collections.abc import Iterator
from typing import Any

from doubloon.logfiles.scanner import SPACE, Scanner

# All of an event stream but its entries: comments, ids, `text` events and the word `data`.
_BETWEEN_ENTRIES = re.compile(
    rf"{SPACE.pattern}(?:(?::|id:|event: ?text\r?\ndata:).*\n{SPACE.pattern}|data:)*"
)
_PAGE = re.compile(r'\{\s*(?:"next"\s*:|"(?:entries|texts)"\s*:\s*\[)')


def unwrapped(scanner: Scanner) -> Iterator[Any]:
    while sign := scanner.peek(_BETWEEN_ENTRIES):
        for _ in _items(scanner, "[", "]") if sign == "[" else [None]:
            if scanner.sees(_PAGE):
                yield from _page(scanner)
            else:
                yield scanner.value()


def _items(scanner: Scanner, opening: str, closing: str) -> Iterator[None]:
    """Stops before each item of an array or object, which the caller must take."""
    scanner.expect(opening)
    if scanner.peek() == closing:
        scanner.expect(closing)
        return
    while True:
        scanner.peek()
        yield
        if scanner.expect(f",{closing}") == closing:
            return


def _page(scanner: Scanner) -> Iterator[Any]:
    seen = set()
    for _ in _items(scanner, "{", "}"):
        field = scanner.value()
        if not isinstance(field, str) or field in seen:
            raise scanner.fault("expecting a page's fields, once each,")
        seen.add(field)
        scanner.expect(":")
        if field not in ("entries", "texts"):
            scanner.value()
            continue
        for _ in _items(scanner, "[", "]"):
            item = scanner.value()
            if field == "entries":
                yield item
