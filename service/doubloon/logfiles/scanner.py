"""Reads JSON values one at a time from a stream of text, in bounded memory.

The standard library parses each value, but only from a string that holds all of it. This module
keeps such a window over the stream, as a backup may be larger than memory.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from doubloon.logfiles.decoder import MAX_LOG_BYTES, TruncatedError, too_large
from doubloon.logfiles.strict_json import MAX_DEPTH, decode_entry, describe_error, is_too_deep
from doubloon.matches.entries import GARBLED_NAME_HINT, LogTooLargeError, UnreadableLogError
from doubloon.tournaments.entries import RECORD as TOURNAMENT_RECORD

MAX_VALUE_LENGTH = 256 * 1024
# One entry pairs a whole round robin: 20,000 names, each of up to 768 characters once escaped.
MAX_TOURNAMENT_VALUE_LENGTH = 16 * 2**20
MAX_TOURNAMENT_BYTES = 256 * 2**20
MAX_VALUES = 300_000

# Concatenated files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
SPACE = re.compile(r"[\s\ufeff\x1a]*")
# The rest of a text that was truncated inside a literal, a number or an escape.
_PARTIAL_TOKEN = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\\?u[0-9a-fA-F]{0,4})?\s*")


class Scanner:
    """A position in a stream of text. The size limits count from the last `reset_limits`."""

    def __init__(self, pieces: Iterable[str], *, tournaments: bool = True) -> None:
        """With `tournaments`, a tournament's entries and its log have their own, higher limits."""
        self._tournaments = tournaments
        self._pieces = iter(pieces)
        self._text = ""
        self._at = 0
        self._ended = False
        # An error from `pieces`, which is raised only once the text before it has been read.
        self._pending_error: UnreadableLogError | None = None
        self._dropped = self._dropped_lines = self._dropped_columns = 0
        self._started = False
        self.reset_limits()

    def reset_limits(self) -> None:
        self._log_start, self._max_bytes = self._dropped + self._at, MAX_LOG_BYTES
        self._values = 0

    def peek(self, skip: re.Pattern[str] = SPACE) -> str:
        """Skips what matches `skip`, and returns the next character, or "" at the end."""
        while self._consume(skip):
            pass
        if self._at == len(self._text) and self._pending_error:
            raise self._pending_error
        return self._text[self._at : self._at + 1]

    def looking_at(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self._text, self._at) is not None

    def skip_to(self, pattern: re.Pattern[str]) -> bool:
        """Advances to the next match of a short pattern, and returns whether there is one."""
        self._at = min(self._at + 1, len(self._text))
        while True:
            self.reset_limits()
            self._fill()
            if found := pattern.search(self._text, self._at):
                self._at = found.start()
                return True
            if self._ended:
                return False
            self._at = len(self._text) - MAX_VALUE_LENGTH

    def expect(self, characters: str) -> str:
        """Consumes and returns the next character, which must be one of `characters`."""
        character = self.peek()
        if not character:
            raise TruncatedError
        if character not in characters:
            raise self.syntax_error(f"expecting {' or '.join(map(repr, characters))}")
        self._at += 1
        if character in "[{":
            self._count_value()
        return character

    def read_value(self) -> Any:
        self.peek()
        self._count_value()
        try:
            value, end = self._decode()
        except RecursionError:
            raise self._too_deep() from None
        except json.JSONDecodeError as error:
            raise self._explain(error) from None
        except ValueError as error:
            raise self.syntax_error(describe_error(error)) from None
        if self._tournaments and type(value) is dict and value.get("record") == TOURNAMENT_RECORD:
            self._max_bytes = MAX_TOURNAMENT_BYTES
        elif end - self._at > MAX_VALUE_LENGTH:
            raise self._too_long()
        source = self._text[self._at : end]
        if source.count("{") + source.count("[") > MAX_DEPTH and is_too_deep(value):
            raise self._too_deep()
        self._at, self._started = end, True
        return value

    def syntax_error(self, what: str, at: int | None = None) -> UnreadableLogError:
        return UnreadableLogError(f"The log is not valid JSON: {what} at {self._location(at)}.")

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                return decode_entry(self._text, self._at)
            except json.JSONDecodeError as error:
                held = len(self._text) - self._at
                may_grow = (
                    self._tournaments and not self._ended and held < MAX_TOURNAMENT_VALUE_LENGTH
                )
                if not (may_grow and self._ran_out(error)):
                    raise
                self._read_ahead(min(2 * held, MAX_TOURNAMENT_VALUE_LENGTH))

    def _ran_out(self, error: json.JSONDecodeError) -> bool:
        unterminated = error.msg.startswith("Unterminated")
        return unterminated or _PARTIAL_TOKEN.fullmatch(self._text, error.pos) is not None

    def _consume(self, pattern: re.Pattern[str]) -> str:
        self._fill()
        found = pattern.match(self._text, self._at)
        if found is None:
            return ""
        self._at = found.end()
        return found[0]

    def _fill(self) -> None:
        """Reads ahead until `_text` has room for a match's longest entry, or the stream ends."""
        if self._dropped + self._at - self._log_start > self._max_bytes:
            raise too_large(self._max_bytes)
        if not self._ended and len(self._text) - self._at <= MAX_VALUE_LENGTH:
            self._read_ahead(2 * MAX_VALUE_LENGTH)

    def _read_ahead(self, length: int) -> None:
        self._dropped_lines, self._dropped_columns = self._lines_and_columns(self._at)
        self._dropped += self._at
        pieces = [self._text[self._at :]]
        size = len(pieces[0])
        try:
            while size <= length:
                pieces.append(next(self._pieces))
                size += len(pieces[-1])
        except StopIteration:
            self._ended = True
        except UnreadableLogError as error:
            self._ended, self._pending_error = True, error
        self._text, self._at = "".join(pieces), 0

    def _count_value(self) -> None:
        self._values += 1
        if self._values > MAX_VALUES:
            limit = f"{MAX_VALUES:,} entries, texts, arrays and pages"
            raise LogTooLargeError(f"The log is over the limit of {limit}.")

    def _explain(self, error: json.JSONDecodeError) -> UnreadableLogError:
        """Tells apart a file that is not JSON, a value too long, truncation and bad syntax."""
        start = self._text[self._at :][:40]
        if not self._started and start[:1] not in ("{", ""):
            return UnreadableLogError(
                f"This is no log: it starts with {start!r}, not with JSON or gzip data."
            )
        ran_out = self._ran_out(error)
        limit = MAX_TOURNAMENT_VALUE_LENGTH if self._tournaments else MAX_VALUE_LENGTH
        if (len(self._text) if ran_out else error.pos) - self._at > limit:
            return self._too_long(limit)
        if ran_out:
            return self._pending_error or TruncatedError()
        failure = self.syntax_error(describe_error(error), error.pos)
        if self._text[self._at : error.pos].isascii():
            return failure
        # A double-byte code page can swallow the quote that ends a name.
        return UnreadableLogError(f"{failure} {GARBLED_NAME_HINT}")

    def _too_long(self, length: int = MAX_VALUE_LENGTH) -> LogTooLargeError:
        limit = f"{length:,} characters"
        return LogTooLargeError(f"The entry at {self._location()} is over the limit of {limit}.")

    def _too_deep(self) -> UnreadableLogError:
        limit = f"nested more than {MAX_DEPTH} deep"
        return UnreadableLogError(f"The entry at {self._location()} is over the limit: {limit}.")

    def _location(self, at: int | None = None) -> str:
        lines, columns = self._lines_and_columns(self._at if at is None else at)
        return f"line {lines + 1}, column {columns + 1}"

    def _lines_and_columns(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        columns = at - self._text.rfind("\n", 0, at) - 1
        return self._dropped_lines + lines, columns + (0 if lines else self._dropped_columns)
