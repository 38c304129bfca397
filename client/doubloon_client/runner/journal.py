"""What a bot saw and sent in its unfinished matches, kept on disk for its next run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from doubloon_client.messages import warn
from doubloon_client.models import Json
from doubloon_client.player_files import player_path

SUFFIX = ".ndjson"


class Journal:
    """An append-only file of JSON notes for each match. A disk error causes only a warning."""

    def __init__(self, url: str, name: str, game: str) -> None:
        self._folder = player_path("journals", url, name) / game
        self._warned = False

    def match_ids(self) -> list[str]:
        with self._best_effort():
            return [unquote(path.stem) for path in self._folder.glob(f"*{SUFFIX}")]
        return []

    def read(self, match_id: str) -> list[Json]:
        notes = []
        with self._best_effort(), suppress(FileNotFoundError):
            for line in self._path(match_id).read_bytes().splitlines():
                with suppress(ValueError):
                    notes.append(json.loads(line))
        return notes

    def add(self, match_id: str, note: Json) -> None:
        # The line break comes first, so a note that a crash cut short corrupts no other.
        path, line = self._path(match_id), f"\n{json.dumps(note)}".encode()
        with self._best_effort():
            try:
                _append(path, line)
            except FileNotFoundError:
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                _append(path, line)

    def delete(self, match_id: str) -> None:
        with self._best_effort():
            self._path(match_id).unlink(missing_ok=True)

    def set_aside(self, match_id: str) -> Path | None:
        """Renames the file, so that it is kept as evidence but the next run does not read it."""
        path = self._path(match_id)
        with self._best_effort():
            return path.replace(path.with_suffix(".unsound"))
        return None

    def _path(self, match_id: str) -> Path:
        return _file_in(self._folder, match_id)

    @contextmanager
    def _best_effort(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                warn(f"The next run will not know what this one saw: {error}")
            self._warned = True


# Building the path for each note would cost a quick bot 5% more CPU.
@lru_cache(maxsize=2048)
def _file_in(folder: Path, match_id: str) -> Path:
    return folder / f"{quote(match_id, safe='')}{SUFFIX}"


def _append(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)
