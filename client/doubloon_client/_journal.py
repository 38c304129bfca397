"""What a bot saw and sent in its unfinished matches, kept on disk for its next run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, unquote

from doubloon_client._output import warn
from doubloon_client._places import place
from doubloon_client._shapes import Json

SUFFIX = ".ndjson"


class Journal:
    """A file of notes for each match. Where it cannot be written, the bot plays on without it."""

    def __init__(self, url: str, name: str, game: str) -> None:
        self._folder = place("journals", url, name) / game
        self._warned = False

    def matches(self) -> list[str]:
        with self._if_possible():
            return [unquote(path.stem) for path in self._folder.glob(f"*{SUFFIX}")]
        return []

    def read(self, match_id: str) -> list[Json]:
        notes = []
        with self._if_possible(), suppress(FileNotFoundError):
            for line in self._path(match_id).read_bytes().splitlines():
                with suppress(ValueError):
                    notes.append(json.loads(line))
        return notes

    def add(self, match_id: str, note: Json) -> None:
        with self._if_possible():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._path(match_id).open("a", encoding="ascii") as file:
                # The line break comes first, so a note that a crash cut short spoils no other.
                file.write(f"\n{json.dumps(note)}")

    def forget(self, match_id: str) -> None:
        with self._if_possible():
            self._path(match_id).unlink(missing_ok=True)

    def set_aside(self, match_id: str) -> Path | None:
        """Keeps the notes as evidence, where the next run does not stumble over them."""
        path = self._path(match_id)
        with self._if_possible():
            return path.replace(path.with_suffix(".unsound"))
        return None

    def _path(self, match_id: str) -> Path:
        return self._folder / f"{quote(match_id, safe='')}{SUFFIX}"

    @contextmanager
    def _if_possible(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._warned:
                warn(f"The next run will not know what this one saw: {error}")
            self._warned = True
