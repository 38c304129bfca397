"""A light WebSocket client on the sans-I/O protocol of `websockets`, without compression."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any, TypeVar, cast

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from doubloon.games import Json
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import HOST


class WebSocket(asyncio.Protocol):
    """Answers pings, and queues the text messages for one reader."""

    def __init__(self, url: str) -> None:
        self._protocol = ClientProtocol(parse_uri(url))
        self._messages: deque[bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._opened = asyncio.Event()
        self.failure: BenchmarkError | None = None

    async def opened(self) -> None:
        await self._opened.wait()
        if self.failure:
            raise self.failure

    def send(self, text: bytes) -> None:
        if self.failure:
            raise self.failure
        self._protocol.send_text(text)
        self._flush()

    async def receive(self) -> bytes:
        while not self._messages:
            if self.failure:
                raise self.failure
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._messages.popleft()

    def text_received(self, text: bytes) -> None:
        self._messages.append(text)
        self._wake()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        if self._protocol.handshake_exc:
            self._fail(f"the upgrade failed: {self._protocol.handshake_exc}")
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._opened.set()
            elif event.opcode is Opcode.TEXT and event.fin:
                self.text_received(bytes(event.data))
            elif event.opcode not in (Opcode.PING, Opcode.PONG):
                self._fail(f"the socket got {event}")
        self._flush()

    def connection_lost(self, error: Exception | None) -> None:
        self._fail(f"the socket ended: {error or 'closed'}")

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if data:
                self._transport.write(data)
            else:
                self._transport.close()

    def _fail(self, reason: str) -> None:
        self.failure = self.failure or BenchmarkError(reason)
        self._opened.set()
        self._wake()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


class Socket(WebSocket):
    """Doubloon's socket, with one request at a time. A refusal raises BenchmarkError."""

    def __init__(self, port: int) -> None:
        super().__init__(f"ws://{HOST}:{port}/v1/socket")
        self._pushes: deque[Json] = deque()
        self._last_id = 0

    async def request(self, op: str, **fields: Any) -> Json:
        self._last_id += 1
        self.send(orjson.dumps({"op": op, "id": self._last_id, **fields}))
        while "push" in (message := orjson.loads(await self.receive())):
            self._pushes.append(message)
        if (message["id"], message["status"]) != (self._last_id, 200):
            raise BenchmarkError(f"`{op}` with id {self._last_id} was answered {message}")
        return cast(Json, message)

    async def next_push(self, kinds: Collection[str] = ("match",)) -> Json:
        message: Json = (
            self._pushes.popleft() if self._pushes else orjson.loads(await self.receive())
        )
        if message.get("push") not in kinds:
            raise BenchmarkError(f"expected a push of {kinds}, and got {message}")
        return message


S = TypeVar("S", bound=WebSocket)


@asynccontextmanager
async def upgraded(socket: S, port: int) -> AsyncIterator[S]:
    transport, _ = await asyncio.get_running_loop().create_connection(lambda: socket, HOST, port)
    try:
        await socket.opened()
        yield socket
    finally:
        transport.close()
