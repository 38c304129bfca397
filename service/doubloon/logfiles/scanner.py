"""Takes JSON values one by one from text of any length, in bounded memory."""

import json
import re
from collections.abc import Iterable
from typing import Any

from doubloon.logfiles.decoding import MOST_BYTES, CutOffError, too_large
from doubloon.logfiles.garbling import ungarbled
from doubloon.logfiles.strict_json import ENTRY_DECODER, MAX_DEPTH, describe_error, is_too_deep
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

LONGEST_VALUE = 256 * 1024
MOST_VALUES = 300_000

# Files that were joined hold byte-order marks in their middle, and DOS ends one with Ctrl-Z.
SPACE = re.compile(r"[\s\ufeff\x1a]*")
# What is left where the text ends inside a word, a number or an escape.
_TORN = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\\?u[0-9a-fA-F]{0,4})?\s*")


class Scanner:
    """The limits on size count from the start, and again from each `renew`."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._pieces = iter(pieces)
        self._text = ""
        self._at = 0
        self._ended = False
        # It is raised only once the text before it has been read.
        self._break: UnreadableLogError | None = None
        self._dropped = self._dropped_lines = self._dropped_columns = 0
        self._started = False
        self.renew()

    def renew(self) -> None:
        self._last_allowed = self._dropped + self._at + MOST_BYTES
        self._values = 0

    def peek(self, gap: re.Pattern[str] = SPACE) -> str:
        """The next character past `gap`, or "" at the end."""
        while self.take(gap):
            pass
        if self._at == len(self._text) and self._break:
            raise self._break
        return self._text[self._at : self._at + 1]

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self._text, self._at) is not None

    def take(self, pattern: re.Pattern[str]) -> str:
        self._fill()
        found = pattern.match(self._text, self._at)
        if found is None:
            return ""
        self._at = found.end()
        return found[0]

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        """Moves on to the next place that fits a short pattern, if there is one."""
        self._at = min(self._at + 1, len(self._text))
        while True:
            self.renew()
            self._fill()
            if found := pattern.search(self._text, self._at):
                self._at = found.start()
                return True
            if self._ended:
                return False
            self._at = len(self._text) - LONGEST_VALUE

    def expect(self, signs: str) -> str:
        """Takes one of `signs`."""
        sign = self.peek()
        if not sign:
            raise CutOffError
        if sign not in signs:
            raise self.fault(f"expecting {' or '.join(map(repr, signs))}")
        self._at += 1
        if sign in "[{":
            self._count_value()
        return sign

    def value(self) -> Any:
        self.peek()
        self._count_value()
        try:
            value, end = ENTRY_DECODER.raw_decode(self._text, self._at)
        except RecursionError:
            raise self._too_deep() from None
        except json.JSONDecodeError as error:
            raise self._broken(error) from None
        except ValueError as error:
            raise self.fault(describe_error(error)) from None
        if end - self._at > LONGEST_VALUE:
            raise self._too_long()
        source = self._text[self._at : end]
        if source.count("{") + source.count("[") > MAX_DEPTH and is_too_deep(value):
            raise self._too_deep()
        self._at, self._started = end, True
        return value if source.isascii() else ungarbled(value, source)

    def fault(self, what: str, at: int | None = None) -> UnreadableLogError:
        return UnreadableLogError(f"The log is not valid JSON: {what} at {self._place(at)}.")

    def _fill(self) -> None:
        """Any value that is not too long then lies whole in `_text`."""
        if self._dropped + self._at > self._last_allowed:
            raise too_large()
        if self._ended or len(self._text) - self._at > LONGEST_VALUE:
            return
        self._dropped_lines, self._dropped_columns = self._lines_and_columns(self._at)
        self._dropped += self._at
        pieces = [self._text[self._at :]]
        size = len(pieces[0])
        try:
            while size <= 2 * LONGEST_VALUE:
                pieces.append(next(self._pieces))
                size += len(pieces[-1])
        except StopIteration:
            self._ended = True
        except UnreadableLogError as error:
            self._ended, self._break = True, error
        self._text, self._at = "".join(pieces), 0

    def _count_value(self) -> None:
        self._values += 1
        if self._values > MOST_VALUES:
            limit = f"{MOST_VALUES:,} entries, texts, arrays and pages"
            raise LogTooLargeError(f"The log is over the limit of {limit}.")

    def _broken(self, error: json.JSONDecodeError) -> UnreadableLogError:
        start = self._text[self._at :][:40]
        if not self._started and start[:1] not in ("{", ""):
            return UnreadableLogError(f"This is no log: it starts with {start!r}, not with JSON.")
        ran_out = error.msg.startswith("Unterminated") or _TORN.fullmatch(self._text, error.pos)
        if (len(self._text) if ran_out else error.pos) - self._at > LONGEST_VALUE:
            return self._too_long()
        if ran_out:
            return self._break or CutOffError()
        return self.fault(describe_error(error), error.pos)

    def _too_long(self) -> LogTooLargeError:
        limit = f"{LONGEST_VALUE:,} characters"
        return LogTooLargeError(f"The entry at {self._place()} is over the limit of {limit}.")

    def _too_deep(self) -> UnreadableLogError:
        limit = f"nested more than {MAX_DEPTH} deep"
        return UnreadableLogError(f"The entry at {self._place()} is over the limit: {limit}.")

    def _place(self, at: int | None = None) -> str:
        lines, columns = self._lines_and_columns(self._at if at is None else at)
        return f"line {lines + 1}, column {columns + 1}"

    def _lines_and_columns(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        columns = at - self._text.rfind("\n", 0, at) - 1
        return self._dropped_lines + lines, columns + (0 if lines else self._dropped_columns)
