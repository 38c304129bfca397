"""Undoes what Windows does to text outside ASCII, where the entry's hash proves the repair."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from doubloon.logfiles.strict_json import ENTRY_DECODER
from doubloon.matches.entries import fits_its_hash

CODE_PAGES = ("cp437", "cp850", "cp852", "cp866", "cp1252", "cp1250", "cp1251", "latin-1")


def ungarbled(value: Any, source: str) -> Any:
    """`value` was parsed from `source`."""
    if not isinstance(value, dict) or "hash" not in value or fits_its_hash(value):
        return value
    for text in _readings(source):
        with suppress(ValueError):
            if fits_its_hash(repaired := ENTRY_DECODER.decode(text)):
                return repaired
    return value


def _readings(source: str) -> Iterator[str]:
    for code_page in CODE_PAGES:
        with suppress(UnicodeError):
            # A redirect in PowerShell reads UTF-8 in the console's code page.
            yield source.encode(code_page).decode()
    try:
        source.encode()
    except UnicodeEncodeError:
        for code_page in CODE_PAGES:
            with suppress(UnicodeError):
                # An editor saved it as "ANSI".
                yield source.encode(errors="surrogateescape").decode(code_page)
