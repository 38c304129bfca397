"""Reads players' names from a class list: one name a line, or a spreadsheet's CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from marshmallow import ValidationError

from doubloon.csv_text import from_cell
from doubloon.matches.command_schemas import player_name
from doubloon.matches.players import AI_PREFIX, is_player_name, normalize_name, player_id

MAX_FAULTS = 10
MAX_QUOTED = 80
# If several split as many lines, the first is taken, as a cell may hold "Last, First".
DELIMITERS = "\t;|,"

# Headings, without case, spaces and punctuation.
_WHOLE_NAME = re.compile(
    "(full|display|nick|user)?names?|(player|bot|team|student|participant)(s|s?name)?|login"
    "|last(name)?first(name)?"
)
_FIRST_NAME = re.compile("first|(first|given|fore)names?|vorname|prénom")
_LAST_NAME = re.compile("last|(last|family|sur)names?|nachname|nom")
# Excel reads the delimiter from a line like "sep=;".
_COMMENT = re.compile("# .|sep=.?$")
_SUMMARY = re.compile("(grand)?totals?|sum|average|mean|pointspossible")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


class ClassListError(ValueError):
    """The list cannot be read for certain."""


class ClassList(NamedTuple):
    names: list[str]
    source: str
    """Where in the file the names were, as a phrase."""
    notes: list[str]
    """What was changed or left out."""


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """Without the empty ones at its end."""
    width: int = 1
    """The number of cells with those."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_class_list(text: str, wanted: Sequence[str] = ()) -> ClassList:
    """`wanted` has the headings or numbers of the columns that together make a name."""
    rows = _rows(text)
    header = _header(rows, wanted)
    rows = [it for it in rows if not header or (it.line > header.line and it.cells != header.cells)]
    if not rows:
        raise ClassListError("It has no names.")
    # In a plain list, a comma and a space are a part of the name.
    if not (header and len(header.cells) > 1) and not re.search(r'["\t;|]|,\S|,$', text, re.M):
        rows = [_Row(it.line, [", ".join(it.cells)]) for it in rows]
    columns = [_chosen_column(it, header) for it in wanted] or _name_columns(header, rows)
    if header:
        source = f"under {_quoted(map(header.cell, columns), ' and ')} in line {header.line}"
        _check_fit(header, rows, columns)
    else:
        source = f"in column {' and '.join(str(it + 1) for it in columns)}, without a heading"
    names, notes = _names(rows, columns)
    return ClassList(names, source, notes)


def checked_name(name: str) -> str:
    """Returns the name as the server would have it, or raises ClassListError."""
    try:
        return str(player_name().deserialize(name))
    except ValidationError as error:
        why = " ".join(error.messages)
        raise ClassListError(f"{_quoted([name])} is no player's name. {why}") from None


def _rows(text: str) -> list[_Row]:
    """The rows that are neither blank nor a comment."""
    readings = [_split(text, delimiter) for delimiter in DELIMITERS]
    rows = max(readings, key=lambda rows: sum(it.width > 1 for it in rows))
    return [it for it in rows if it.cells and not _COMMENT.match(it.cells[0])]


def _split(text: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for written in reader:
            cells = [it.strip() for it in written]
            while cells and not cells[-1]:
                cells.pop()
            rows.append(_Row(line, cells, len(written)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ClassListError(f"Line {line}: {error}.") from None
    return rows


def _header(rows: list[_Row], wanted: Sequence[str]) -> _Row | None:
    """The first row that has the wanted headings or, if there are none, a heading of names."""
    if headings := {_folded(it) for it in wanted if not it.isdecimal()}:
        header = next((it for it in rows if headings <= set(map(_folded, it.cells))), None)
        if header is None:
            usual = _header(rows, ())
            hint = f" Line {usual.line} has {_quoted(usual.cells)}." if usual else ""
            raise ClassListError(f"No line has the heading {_quoted(wanted, ' and ')}.{hint}")
        return header
    header = next((it for it in rows if _candidates(it)), None)
    if header and header is not rows[0] and all(len(it.cells) == 1 for it in rows):
        if wanted:
            return None
        raise ClassListError(
            f"Line {header.line}: {_quoted(header.cells)} may be a name, or the heading of the "
            f"names below. Give --column 1 for a name, or --column {_quoted(header.cells)}."
        )
    return header


def _candidates(header: _Row) -> list[list[int]]:
    """Each column, or pair of a first and a last name, whose heading says that it has names."""
    whole, first, last = (
        [number for number, it in enumerate(header.cells) if kind.fullmatch(_folded(it))]
        for kind in (_WHOLE_NAME, _FIRST_NAME, _LAST_NAME)
    )
    if len(first) == len(last) == 1:
        return [*([it] for it in whole), first + last]
    return [[it] for it in sorted(whole + first + last)]


def _name_columns(header: _Row | None, rows: list[_Row]) -> list[int]:
    filled = sorted({number for row in rows for number, it in enumerate(row.cells) if it})
    candidates = _candidates(header) if header else [[it] for it in filled]
    if len(candidates) == 1:
        return candidates[0]
    example = header or max(rows, key=lambda it: len(it.cells))
    raise ClassListError(
        f"Which column has the players' names? Line {example.line} has {_quoted(example.cells)}. "
        "Give its heading or its number as --column, or two for a first and a last name."
    )


def _chosen_column(wanted: str, header: _Row | None) -> int:
    if wanted.isdecimal():
        if not 0 < int(wanted[:9]) < 10**8:
            raise ClassListError(f"There is no column {wanted}. The first is 1.")
        return int(wanted) - 1
    assert header
    first, *others = [n for n, it in enumerate(header.cells) if _folded(it) == _folded(wanted)]
    if others:
        numbers = f"{first + 1} and {others[0] + 1}"
        raise ClassListError(f"Columns {numbers} have the heading {wanted!r}. Give a number.")
    return first


def _check_fit(header: _Row, rows: list[_Row], columns: list[int]) -> None:
    for row in rows:
        if len(row.cells) > header.width:
            raise ClassListError(
                f"Line {row.line} has more cells than line {header.line} has headings. "
                "Give each column a heading, and put a name with a comma in quotes."
            )
        if len(row.cells) > 1 and all(row.cell(it) == header.cell(it) != "" for it in columns):
            raise ClassListError(
                f"Lines {header.line} and {row.line} both have {_quoted([row.cell(columns[0])])}, "
                "so that is no heading. Put the columns' headings in the first line."
            )


def _names(rows: list[_Row], columns: list[int]) -> tuple[list[str], list[str]]:
    found: dict[str, tuple[str, int]] = {}
    notes, faults, turned = [], [], []
    for row in rows:
        written = " ".join(from_cell(row.cell(it)) for it in columns).strip()
        is_summary = len(row.cells) > 1 and _SUMMARY.fullmatch(_folded(written))
        if not written or written.startswith(AI_PREFIX) or is_summary:
            notes.append(f"Line {row.line} is left out, as it has no player: {_quoted(row.cells)}.")
            continue
        try:
            name = checked_name(_first_name_first(written))
        except ClassListError as error:
            faults.append(f"Line {row.line}: {error}")
            continue
        if not all(map(row.cell, columns)):
            notes.append(f"Line {row.line} has only a part of a name: {name}.")
        if "," in written:
            turned.append(f"{written!r} in line {row.line} is {name}")
        if earlier := found.get(player_id(name)):
            notes.append(f"Line {row.line} repeats {earlier[0]} of line {earlier[1]}: one player.")
        found.setdefault(player_id(name), (name, row.line))
    if faults:
        more = [f"And {len(faults) - MAX_FAULTS} more."] if len(faults) > MAX_FAULTS else []
        raise ClassListError("\n".join([*faults[:MAX_FAULTS], *more]))
    if not found:
        raise ClassListError("That column has no names.")
    if turned:
        notes.insert(0, f'A name with a comma is read as "Last, First": {turned[0]}.')
    return [name for name, _ in found.values()], notes


def _first_name_first(name: str) -> str:
    if len(name.splitlines()) > 1:
        raise ClassListError(f"{_quoted([name])} has several lines. Is a quote missing?")
    match [it.strip() for it in name.split(",")]:
        case [last, first] if _is_name(first + last) and not _SUFFIX.fullmatch(first):
            return f"{first} {last}"
    return name


def _is_name(text: str) -> bool:
    return is_player_name(normalize_name(text))


def _folded(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold())) or heading


def _quoted(cells: Iterable[str], separator: str = ", ") -> str:
    return separator.join(repr(it[:MAX_QUOTED]) for it in cells)
