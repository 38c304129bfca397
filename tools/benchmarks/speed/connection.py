"""A minimal keep-alive HTTP client, which leaves most of the CPU to the server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, cast

import orjson

from tools.benchmarks.errors import BenchmarkError

HOST = "127.0.0.1"
SSE = "Accept: text/event-stream\r\n"


class Reply(NamedTuple):
    status: int
    body: bytes


def parse_reply(data: bytes) -> Reply | None:
    """Returns None until `data` holds the whole reply. Raises if anything follows the reply."""
    end = data.find(b"\r\n\r\n")
    if end < 0:
        return None
    head, body = data[: end + 2].lower(), data[end + 4 :]
    if not head.startswith(b"http/1.1 "):
        raise BenchmarkError(f"not an HTTP reply: {data[:200]!r}")
    status = int(head[9:12])
    _, found, rest = head.partition(b"\r\ncontent-length:")
    if found:
        length = int(rest[: rest.index(b"\r")])
        if len(body) > length:
            raise BenchmarkError(f"bytes after a reply: {body[length : length + 200]!r}")
        return Reply(status, body) if len(body) == length else None
    if b"\r\ntransfer-encoding: chunked\r\n" not in head:
        raise BenchmarkError(f"a reply without a length: {head!r}")
    joined = _unchunked(body)
    return None if joined is None else Reply(status, joined)


def _unchunked(data: bytes) -> bytes | None:
    chunks: list[bytes] = []
    at = 0
    while (end := data.find(b"\r\n", at)) >= 0:
        size = int(data[at:end], 16)
        at = end + 2 + size + 2
        if at > len(data):
            break
        if not size:
            return b"".join(chunks)
        chunks.append(data[end + 2 : at - 2])
    return None


def request(method: str, path: str, body: Any = None, headers: str = "") -> bytes:
    content = b"" if body is None else orjson.dumps(body)
    if content:
        headers += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
    return f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n{headers}\r\n".encode() + content


class Connection(asyncio.Protocol):
    """Sends one request at a time. Any status but the expected one raises BenchmarkError."""

    def __init__(self) -> None:
        self._data = b""
        self._reply: asyncio.Future[Reply] | None = None

    @property
    def own_port(self) -> int:
        return int(self._transport.get_extra_info("sockname")[1])

    async def get(self, path: str, token: str | None = None) -> Any:
        return orjson.loads(await self.send("GET", path, None, token))

    async def post(self, path: str, body: Any, token: str | None = None, expect: int = 200) -> Any:
        return orjson.loads(await self.send("POST", path, body, token, expect))

    async def send(
        self, method: str, path: str, body: Any = None, token: str | None = None, expect: int = 200
    ) -> bytes:
        headers = f"Authorization: Bearer {token}\r\n" if token else ""
        return await self._exchange(request(method, path, body, headers), expect)

    async def follow(self, path: str) -> bytes:
        """Returns the whole of an event stream, once it has ended."""
        return await self._exchange(request("GET", path, headers=SSE), 200)

    async def _exchange(self, sent: bytes, expect: int) -> bytes:
        if self._transport.is_closing():
            raise BenchmarkError(f"the connection was closed before {sent[:80]!r}")
        self._reply = asyncio.get_running_loop().create_future()
        self._transport.write(sent)
        status, content = await self._reply
        if status != expect:
            raise BenchmarkError(f"{sent[:80]!r} was answered {status}: {content[:500]!r}")
        return content

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._data += data
        if reply := parse_reply(self._data):
            self._data = b""
            if self._reply and not self._reply.done():
                self._reply.set_result(reply)

    def connection_lost(self, error: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(BenchmarkError(f"the connection ended: {error or 'closed'}"))


@asynccontextmanager
async def connected(port: int, source: str = HOST) -> AsyncIterator[Connection]:
    loop = asyncio.get_running_loop()
    transport, connection = await loop.create_connection(
        Connection, HOST, port, local_addr=(source, 0)
    )
    try:
        yield connection
    finally:
        transport.close()
