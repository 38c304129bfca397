"""JSON decoders that reject what parsers disagree on: repeated keys, NaN and Infinity.

They read 3.0 as the integer 3, as Godot and other tools have only one type of number.
"""

import json
import math
from collections import Counter
from typing import Any, NoReturn

import orjson

from doubloon.games import Json
from doubloon.games.fields import MAX_SAFE_INTEGER

MAX_DEPTH = 32
# Bounds what is wasted on each value of a file that has many on a line.
MAX_QUICK_LINE_LENGTH = 8192


class RepeatedKeyError(ValueError):
    """An object repeats a key. Parsers differ in which of the two values they keep."""

    def __init__(self, key: str) -> None:
        super().__init__(f"the key `{key}` is given twice")
        self.key = key


class InvalidNumberError(ValueError):
    """NaN, Infinity or an overflowing float, which Python's parser accepts by default."""


def _unique_object(pairs: list[tuple[str, Any]]) -> Json:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(repeated, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise RepeatedKeyError(repeated)
    return members


def _reject_constant(name: str) -> NoReturn:
    raise InvalidNumberError(f"{name} is no JSON value")


def parse_number(digits: str) -> float:
    """Returns an int if the number is whole, however it is written."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) <= MAX_SAFE_INTEGER else number


def _parse_logged_number(digits: str) -> float:
    """Returns an int only for a fraction of zeros, so that no rounding can hide a change."""
    number = float(digits)
    if math.isinf(number):
        raise InvalidNumberError("a number is too large")
    return parse_number(digits) if digits.rstrip("0").endswith(".") else number


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_object, parse_constant=_reject_constant, parse_float=parse_number
)
# Unlike `loads`, rejects 1e999, which is hashed as null and so could replace a null unnoticed.
_ENTRY_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique_object,
    parse_constant=_reject_constant,
    parse_float=_parse_logged_number,
)


def loads(content: bytes) -> Any:
    """Parses one JSON value in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return _DECODER.decode(content.decode(json.detect_encoding(content), "surrogatepass"))


def decode_entry(text: str, start: int) -> tuple[Any, int]:
    """Parses the value at `start`, and returns it with its end."""
    # orjson accepts repeated keys, but a line that it encodes back unchanged has none. That is how
    # we write logs, and this saves a fifth of `replay(read_log(…))`.
    end = text.find("\n", start, start + MAX_QUICK_LINE_LENGTH)
    if end > start and ".0" not in (line := text[start:end]):
        try:
            value = orjson.loads(line)
            if orjson.dumps(value).decode() == line:
                return value, end
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            pass
    return _ENTRY_DECODER.raw_decode(text, start)


def describe_error(error: ValueError) -> str:
    """Describes a decoder's error for the user, without its line and column."""
    if isinstance(error, RepeatedKeyError | InvalidNumberError):
        return str(error)
    if not isinstance(error, json.JSONDecodeError):
        return "a number has thousands of digits"
    what = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    if error.doc[error.pos : error.pos + 1] in ("'", "\u201c", "\u201d"):
        return f'{what} (JSON takes only plain double quotes: ")'
    return what


def is_too_deep(value: Any) -> bool:
    """Whether arrays and objects are nested more than MAX_DEPTH deep."""
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
        if not level:
            return False
    return any(isinstance(inner, dict | list) for inner in level)
