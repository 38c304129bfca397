"""Opens a command's output: a file, or standard output."""

import gzip
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import click

from doubloon.atomic_files import atomic_write
from doubloon.logfiles.writer import GZIP_LEVEL

OWNER_ONLY = 0o600


def private_output(name: str) -> AbstractContextManager[BinaryIO]:
    """Opens the file `name`, or standard output for "-", so that only its user can read it."""
    return _output(name, _standard_output() if name == "-" else _file(Path(name)))


def public_output(name: str) -> AbstractContextManager[BinaryIO]:
    """Opens the file `name`, or standard output for "-", with the permissions of any new file."""
    return _output(name, click.open_file(name, "wb") if name == "-" else _public_file(Path(name)))


@contextmanager
def _output(name: str, target: AbstractContextManager[Any]) -> Iterator[BinaryIO]:
    """A name that ends in .gz is gzipped."""
    with writing(name), ExitStack() as stack:
        output = stack.enter_context(target)
        if name.lower().endswith(".gz"):
            output = stack.enter_context(gzip.GzipFile("", "wb", GZIP_LEVEL, output))
        yield output
        output.flush()


@contextmanager
def writing(name: str) -> Iterator[None]:
    """Ends the command with one line if the block cannot write to `name`."""
    try:
        yield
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
        make_private(output)
        yield output


def make_private(output: BinaryIO) -> bool:
    """A shell's redirect makes a file that everybody can read. Returns whether it is a file."""
    if is_file := stat.S_ISREG(os.fstat(output.fileno()).st_mode):
        with suppress(OSError):
            os.fchmod(output.fileno(), OWNER_ONLY)
    return is_file


@contextmanager
def _public_file(path: Path) -> Iterator[BinaryIO]:
    with _file(path) as output:
        yield output
    if path.is_file():
        # The mask can be read only by setting it.
        os.umask(mask := os.umask(0))
        # Some file systems have no permissions, such as those of USB sticks.
        with suppress(OSError):
            path.chmod(0o666 & ~mask)


@contextmanager
def _file(path: Path) -> Iterator[BinaryIO]:
    """Writes a regular file atomically, so that a failed run leaves the last backup intact."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    with atomic_write(path.resolve()) as output:
        yield output
