"""What a command says on standard error while it goes through many matches."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from doubloon.games.toolkit import pluralize
from doubloon.matches.entries import printable

Item = TypeVar("Item")

# Away from a terminal, progress is a line for each so many matches.
MATCHES_PER_LINE = 1000


def progress(label: str, items: Iterable[Item], total: int | None = None) -> Iterator[Item]:
    if sys.stderr.isatty():
        with click.progressbar(items, total, label, show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    for number, item in enumerate(items, 1):
        yield item
        if number % MATCHES_PER_LINE == 0 or number == total:
            click.echo(f"{label}: {number}{'' if total is None else f' of {total}'}", err=True)


def warn(message: str) -> None:
    # On a terminal, it takes the place of the progress bar, which is drawn again below it.
    click.echo(("\r\x1b[K" if sys.stderr.isatty() else "") + printable(message), err=True)


def matches(number: int) -> str:
    return pluralize(number, "match", "matches")
