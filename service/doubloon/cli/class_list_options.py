"""The options that name a class list, and what a command says of the list that it read."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from doubloon.cli.class_list import ClassListError, read_class_list
from doubloon.cli.progress import warn
from doubloon.cli.tables import listed
from doubloon.games.toolkit import pluralize
from doubloon.matches.entries import printable

MAX_FILE_BYTES = 2**20
# Names are too short to tell the other encodings apart.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# charset-normalizer's default of 0.2 takes many a list of accented names for garbage, and 0.6
# takes some Cyrillic for Windows-1252.
MAX_CHAOS = 0.4
SPREADSHEET_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def class_list_options(command: Callable[..., Any]) -> Any:
    command = click.option(
        "--encoding",
        metavar="NAME",
        show_default="UTF-8, UTF-16 or Windows-1252",
        help="The class list's, such as windows-1250.",
    )(command)
    command = click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADING",
        help="The class list's column of names, or its number. Give two for first and last names.",
    )(command)
    return click.option(
        "--class-list",
        metavar="FILE",
        help="The players: one name a line, or a spreadsheet's CSV. - is standard input.",
    )(command)


def names_in(file: str | None, columns: Sequence[str], encoding: str | None) -> list[str]:
    """Returns the names, if there is a list, and says on standard error what was read."""
    if file is None:
        if columns or encoding:
            raise click.UsageError("--column and --encoding need a --class-list.")
        return []
    label = "standard input" if file == "-" else printable(file)
    try:
        text, encoding = _decoded(_content(file), encoding)
        found = read_class_list(text, columns)
    except ClassListError as error:
        raise click.ClickException(f"{label}: {error}") from None
    count = pluralize(len(found.names), "name")
    click.echo(f"{label} ({encoding}) has {count} {found.source}: {listed(found.names)}", err=True)
    for note in found.notes:
        warn(note)
    return found.names


def _content(file: str) -> bytes:
    try:
        with click.open_file(file, "rb") as opened:
            content: bytes = opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ClassListError(f"Cannot read it: {error.strerror}.") from None
    if content.startswith(SPREADSHEET_MAGIC):
        raise ClassListError('It is a workbook. Save it as "CSV UTF-8".')
    if len(content) > MAX_FILE_BYTES:
        raise ClassListError(f"It is over the limit of {MAX_FILE_BYTES >> 20} MiB.")
    return content


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Returns the text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, ValueError) as error:
            raise ClassListError(f"Cannot read it as {encoding!r}: {error}.") from None
    if (best := from_bytes(content, threshold=MAX_CHAOS, cp_isolation=ENCODINGS).best()) is None:
        raise ClassListError(
            'Its encoding is unclear. Save it as "CSV UTF-8", or give one like '
            "--encoding windows-1252."
        )
    return str(best), best.encoding.replace("_", "-")
