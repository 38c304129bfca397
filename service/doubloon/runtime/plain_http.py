"""Reads the requests that are plain beyond doubt, and writes their usual replies.

gunicorn takes ten times as long over them. It still gets every other request, and so it alone
refuses one, applies the limits, and knows chunks, `Expect` and HTTP/1.0.
"""

import re
import time
from collections.abc import Iterable
from email.utils import formatdate
from functools import lru_cache
from io import BytesIO
from typing import Any

from gunicorn import SERVER
from gunicorn.http.body import Body, LengthReader
from gunicorn.http.unreader import Unreader

# Too short to be over gunicorn's limit for the request line, or for a header.
MOST_HEAD_BYTES = 4094
_HEAD = re.compile(
    r"(GET|POST|DELETE) (/[-./0-9A-Z_a-z]*)(?:\?([!$-~]*))? HTTP/1\.1"
    r"((?:\r\n[-0-9A-Za-z]+:[ -~]*){0,100})"
)
_NOT_PLAIN = ("TRANSFER_ENCODING", "EXPECT")


class PlainRequest:
    """Has what gunicorn's Response and our worker use of gunicorn's Request."""

    __slots__ = ("body", "method", "must_close")
    version = (1, 1)

    def __init__(self, method: str, body: Body | None, must_close: bool) -> None:
        self.method = method
        self.body = body
        """None if it came whole with the head, and so leaves nothing to drain."""
        self.must_close = must_close

    def force_close(self) -> None:
        self.must_close = True

    def should_close(self) -> bool:
        return self.must_close


def read(
    data: bytes, shared: dict[str, Any], unreader: Unreader
) -> tuple[PlainRequest, dict[str, Any], bytes] | None:
    """The request that `data` begins with, its environ, and the bytes that follow it.

    `shared` is the connection's part of the environ. `unreader` gives a body that is yet to come.
    """
    end = data.find(b"\r\n\r\n", 0, MOST_HEAD_BYTES)
    head = _HEAD.fullmatch(data[:end].decode("latin-1")) if end > 0 else None
    if head is None:
        return None
    method, path, query, lines = head.groups("")
    environ = shared.copy()
    for line in lines.split("\r\n")[1:]:
        name, _, value = line.partition(":")
        key = _environ_key(name)
        if key is None or key in environ:
            return None
        environ[key] = value.strip()
    length = environ.get("CONTENT_LENGTH", "0")
    if not length.isdigit() or len(length) > 9:
        return None
    environ["REQUEST_METHOD"], environ["PATH_INFO"], environ["QUERY_STRING"] = method, path, query
    start, body = end + 4, None
    stop = start + int(length)
    if stop > len(data):
        unreader.unread(data[start:])
        body = Body(LengthReader(unreader, int(length)))
    environ["wsgi.input"] = body or BytesIO(data[start:stop])
    must_close = environ.get("HTTP_CONNECTION", "").lower() == "close"
    return PlainRequest(method, body, must_close), environ, data[stop:]


@lru_cache(256)
def _environ_key(name: str) -> str | None:
    key = name.upper().replace("-", "_")
    if key in _NOT_PLAIN:
        return None
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"


def reply(status: str, headers: Iterable[tuple[str, str]], content: bytes, last: bool) -> bytes:
    """The headers are taken on trust, and must give the length of `content`."""
    lines = "\r\n".join(map(": ".join, headers))
    return f"{_opening(status, last, int(time.time()))}{lines}\r\n\r\n".encode("latin-1") + content


@lru_cache(16)
def _opening(status: str, last: bool, second: int) -> str:
    date, connection = formatdate(second, usegmt=True), "close" if last else "keep-alive"
    return f"HTTP/1.1 {status}\r\nServer: {SERVER}\r\nDate: {date}\r\nConnection: {connection}\r\n"
