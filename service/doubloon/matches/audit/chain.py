"""The `chain` check: each entry is well-formed, in sequence, and matches its hash."""

from collections.abc import Callable
from typing import Any, cast, get_args

from doubloon.matches.audit.report import FaultError
from doubloon.matches.entries import (
    GARBLED_NAME_HINT,
    HEX_32_BYTES,
    MAX_NONCE_LENGTH,
    NO_HASH,
    NONCE,
    TIMESTAMP_LIMIT,
    By,
    Entry,
    entry_hash,
)


def _is_typed(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("type"), str)


def _is_draw(value: Any) -> bool:
    return isinstance(value, list) and [type(number) for number in value] == [int, int]


def is_hash(value: Any) -> bool:
    return isinstance(value, str) and HEX_32_BYTES.fullmatch(value) is not None


def _is_time(value: Any) -> bool:
    return type(value) is int and 0 <= value < TIMESTAMP_LIMIT


# Checking an entry's shape with a marshmallow schema would make an audit 55% to 85% slower.
_SHAPES: dict[str, tuple[str, Callable[[Any], object]]] = {
    "seq": ("a whole number", lambda seq: type(seq) is int),
    "at": ("milliseconds since the epoch", _is_time),
    "seat": ("a whole number or null", lambda seat: seat is None or type(seat) is int),
    "by": (f"one of {', '.join(get_args(By))}", get_args(By).__contains__),
    "command": ("an object with a type", _is_typed),
    "nonce": (
        f"up to {MAX_NONCE_LENGTH} printable ASCII characters",
        lambda nonce: isinstance(nonce, str) and NONCE.fullmatch(nonce),
    ),
    "draws": (
        "a list of pairs of whole numbers",
        lambda draws: isinstance(draws, list) and all(map(_is_draw, draws)),
    ),
    "events": (
        "a list of one or more objects with a type",
        lambda events: isinstance(events, list) and events and all(map(_is_typed, events)),
    ),
    "prev": ("64 hex digits in lower case", is_hash),
    "hash": ("64 hex digits in lower case", is_hash),
}
_CLOCK_SHAPES = {**_SHAPES, "deadline": _SHAPES["at"]}


def check_shape(value: Any) -> tuple[Entry, str]:
    """Checks the shape of `value`, and returns it as an entry with its computed hash."""
    if not isinstance(value, dict):
        raise FaultError("It is not a JSON object.")
    shapes = _CLOCK_SHAPES if value.get("by") == "clock" else _SHAPES
    for field, (shape, fits) in shapes.items():
        if field not in value:
            raise FaultError(f"It has no `{field}`.")
        if not fits(value[field]):
            raise FaultError(f"Its `{field}` is not {shape}.")
    if len(value) > len(shapes):
        unknown = next(field for field in value if field not in shapes)
        raise FaultError(f"It has the unknown field `{unknown}`.")
    try:
        return cast(Entry, value), entry_hash(value)
    except TypeError:
        raise FaultError("It holds a number past 2^53, or text that is not Unicode.") from None


class ChainCheck:
    def __init__(self) -> None:
        self.head = NO_HASH

    def add(self, seq: int, entry: Entry, computed_hash: str) -> None:
        if entry["seq"] == 0 != seq:
            raise FaultError("A log starts again here. An audit takes the log of one match.")
        if entry["seq"] != seq:
            raise FaultError(
                f"Entry {entry['seq']} stands where entry {seq} belongs: "
                "entries were dropped, added or moved."
            )
        if entry["hash"] != computed_hash:
            # Garbling can leave plain ASCII, such as "?", so any entry with names gets the hint.
            has_names = entry["command"]["type"] in ("create", "fork", "join")
            hint = f" {GARBLED_NAME_HINT}" if has_names else ""
            raise FaultError(f"Its `hash` is not that of its content: it was changed.{hint}")
        if entry["prev"] != self.head:
            before = f"the hash of entry {seq - 1}: one of the two was replaced"
            raise FaultError(f"Its `prev` is not {before if seq else '64 zeros'}.")
        self.head = computed_hash
