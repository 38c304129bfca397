"""Replies that are written to a file as they come."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

import httpx


class Download(NamedTuple):
    media_type: str
    file: BinaryIO

    def takes(self, reply: httpx.Response) -> bool:
        media_type: str = reply.headers.get("Content-Type", "")
        return reply.status_code == 200 and media_type.startswith(self.media_type)

    def read(self, reply: httpx.Response) -> None:
        """Writes the body over that of any earlier attempt. Another reply is read as usual."""
        if not self.takes(reply):
            reply.read()
            return
        self.file.seek(0)
        self.file.truncate()
        self.file.writelines(reply.iter_bytes())


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yields a new file, which takes the target's place only if the block succeeds."""
    path = Path(target).resolve()
    if (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise ValueError(f"{target} must be a regular file, or a new one in a folder that exists.")
    partial = path.with_name(f".doubloon-{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
