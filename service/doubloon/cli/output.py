"""Opens a command's output so that only its user can read it."""

import gzip
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

import click

from doubloon.atomic_files import atomic_write
from doubloon.logfiles.writer import GZIP_LEVEL

OWNER_ONLY = 0o600


@contextmanager
def private_output(name: str) -> Iterator[BinaryIO]:
    """Opens the file `name`, or standard output for "-". A name that ends in .gz is gzipped."""
    try:
        with ExitStack() as stack:
            output = stack.enter_context(_standard_output() if name == "-" else _file(Path(name)))
            if name.lower().endswith(".gz"):
                compressor = gzip.GzipFile("", "wb", GZIP_LEVEL, output)
                output = cast(BinaryIO, stack.enter_context(compressor))
            yield output
    except BrokenPipeError:
        # click exits quietly on this, which is right when `head` has read enough.
        raise
    except OSError as error:
        where = "standard output" if name == "-" else name
        raise click.ClickException(f"cannot write {where}: {error.strerror}") from None


def keep_previous(name: str, suffix: str) -> Path | None:
    """Copies the file that `private_output` is about to replace, unless an older copy exists."""
    path, kept = Path(name), Path(name + suffix)
    if name == "-" or not path.is_file():
        return None
    if not kept.exists():
        with path.open("rb") as previous, atomic_write(kept) as copy:
            shutil.copyfileobj(previous, copy)
    return kept


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    with os.fdopen(sys.stdout.fileno(), "wb", closefd=False) as output:
        if output.isatty():
            raise click.UsageError("name a FILE to write, or redirect standard output")
        # A shell's redirect makes a file that everybody can read.
        if stat.S_ISREG(os.fstat(output.fileno()).st_mode):
            with suppress(OSError):
                os.fchmod(output.fileno(), OWNER_ONLY)
        yield output


@contextmanager
def _file(path: Path) -> Iterator[BinaryIO]:
    """Writes a regular file atomically, so that a failed run leaves the last backup intact."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    with atomic_write(path.resolve()) as output:
        yield output
