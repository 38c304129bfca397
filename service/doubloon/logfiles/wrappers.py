"""Extracts entries from what surrounds them: an array, pages of /events, or an event stream."""

import re
from collections.abc import Iterator
from typing import Any

from doubloon.logfiles.scanner import SPACE, Scanner

# What an event stream has between entries: comments, ids, `text` events and the word `data`.
_BETWEEN_ENTRIES = re.compile(
    rf"{SPACE.pattern}(?:(?::|id:|event: ?text\r?\ndata:).*\n{SPACE.pattern}|data:)*"
)
_PAGE = re.compile(r'\{\s*(?:"next"\s*:|"(?:entries|texts)"\s*:\s*\[)')


def unwrap(scanner: Scanner) -> Iterator[Any]:
    while sign := scanner.peek(_BETWEEN_ENTRIES):
        for _ in _items(scanner, "[", "]") if sign == "[" else [None]:
            if scanner.looking_at(_PAGE):
                yield from _page(scanner)
            else:
                yield scanner.read_value()


def _items(scanner: Scanner, opening: str, closing: str) -> Iterator[None]:
    """Yields before each item of an array or object. The caller must then read that item."""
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
        field = scanner.read_value()
        if not isinstance(field, str) or field in seen:
            raise scanner.syntax_error("expecting a page's fields, once each,")
        seen.add(field)
        scanner.expect(":")
        if field not in ("entries", "texts"):
            scanner.read_value()
            continue
        for _ in _items(scanner, "[", "]"):
            item = scanner.read_value()
            if field == "entries":
                yield item
