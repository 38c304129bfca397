"""The archive: a directory with one gzipped NDJSON log for each match that has left Redis."""

import fcntl
import gzip
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from redis import RedisError

from doubloon.atomic_files import TEMP_FILE_GLOB, atomic_write, fsync_directory
from doubloon.logfiles.writer import GZIP_LEVEL
from doubloon.matches.entries import MATCH_ID
from doubloon.store.log.cache import DamagedLogError

SUFFIX = ".ndjson.gz"
# An empty file with this suffix marks a match that came from a data set.
FOREIGN_SUFFIX = ".foreign"
OWNER_ONLY = 0o700
# This file tells the archive from an empty directory, such as an unmounted mount point.
MARK = "doubloon-archive"


class ArchiveError(RedisError):
    """A RedisError, so that callers treat it like any other temporary failure of the store."""


class Archive:
    def __init__(self, directory: Path | None) -> None:
        """Without a directory, the archive is empty."""
        self.directory = directory

    def of_tournaments(self) -> "Archive":
        """The folder that holds tournaments' logs in the same way."""
        return Archive(self.directory and self.directory / "tournaments")

    def exists(self) -> bool:
        return self.directory is not None and self.directory.is_dir()

    def create(self) -> None:
        assert self.directory
        if not self.exists():
            self.directory.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
            fsync_directory(self.directory.parent)

    def free_bytes(self) -> int:
        """The free space on the disk that holds the archive, or that will hold it."""
        assert self.directory
        nearest = next(it for it in (self.directory, *self.directory.parents) if it.exists())
        return shutil.disk_usage(nearest).free

    def is_marked(self) -> bool:
        return self.directory is not None and (self.directory / MARK).exists()

    def mark(self) -> None:
        assert self.directory
        (self.directory / MARK).touch(0o600)
        fsync_directory(self.directory)

    def holds(self, match_id: str) -> bool:
        # Unlike Path.exists, this never raises.
        return self.directory is not None and os.path.exists(self._path(match_id))  # noqa: PTH110

    def is_foreign(self, match_id: str) -> bool:
        return self.holds(match_id) and self._path(match_id, FOREIGN_SUFFIX).exists()

    def read(self, match_id: str) -> list[bytes]:
        """The encoded entries, or an empty list if the match is not here."""
        if self.directory is None:
            return []
        try:
            return gzip.decompress(self._path(match_id).read_bytes()).splitlines()
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DamagedLogError(f"Its file in the archive is damaged ({error}).") from error
        except OSError as error:
            raise ArchiveError(f"cannot read {error.filename}: {error.strerror}") from error

    def write(self, match_id: str, lines: list[bytes], *, foreign: bool) -> None:
        path = self._path(match_id)
        if not path.parent.is_dir():
            path.parent.mkdir(OWNER_ONLY)
            fsync_directory(path.parent.parent)
        # The marker is written first. Writing the log then syncs the directory, for both.
        if foreign:
            self._path(match_id, FOREIGN_SUFFIX).touch(0o600)
        else:
            self._path(match_id, FOREIGN_SUFFIX).unlink(missing_ok=True)
        with atomic_write(path, self.directory) as file:
            file.write(gzip.compress(b"\n".join([*lines, b""]), GZIP_LEVEL, mtime=0))

    def remove(self, match_id: str) -> None:
        if self.directory and self._path(match_id).exists():
            self._path(match_id).unlink()
            self._path(match_id, FOREIGN_SUFFIX).unlink(missing_ok=True)
            fsync_directory(self._path(match_id).parent)

    def match_ids(self) -> list[str]:
        # Unlike glob, this does not silently skip an unreadable folder.
        folders = self.directory.iterdir() if self.directory and self.exists() else ()
        paths = (
            path for it in folders if len(it.name) == 2 and it.is_dir() for path in it.iterdir()
        )
        ids = (path.name.removesuffix(SUFFIX) for path in paths)
        return [it for it in ids if MATCH_ID.fullmatch(it) and self._path(it).exists()]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the archive, so that a match is not archived and deleted at the same time."""
        with ExitStack() as stack:
            if self.directory and self.exists():
                lock = os.open(self.directory / "lock", os.O_RDWR | os.O_CREAT, 0o600)
                stack.callback(os.close, lock)
                fcntl.flock(lock, fcntl.LOCK_EX)
                # Removes the temporary files of a writer that was killed.
                for path in self.directory.glob(TEMP_FILE_GLOB):
                    path.unlink()
            yield

    def _path(self, match_id: str, suffix: str = SUFFIX) -> Path:
        assert self.directory
        return self.directory / match_id[:2] / f"{match_id}{suffix}"
