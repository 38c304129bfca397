"""A minimal HTTP client for loopback, because httpx uses more CPU for a request than the server."""

import asyncio
from collections.abc import AsyncIterator, Mapping

import h11

from tools.chaos.proxy import LOOPBACK

# A timeout is an OSError too.
NO_ANSWER = (OSError, h11.RemoteProtocolError)


class Connection:
    """Connects when first needed, and again after a reply that was not read to its end."""

    def __init__(self, port: int, timeout: float) -> None:
        self.port = port
        self._timeout = timeout
        self._http = h11.Connection(h11.CLIENT)
        self._writer: asyncio.StreamWriter | None = None

    async def send(self, request: str, headers: Mapping[str, str], body: bytes = b"") -> int:
        """Sends `request`, a method and a path, and returns the reply's status."""
        if self._writer and self._http.states == {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
            self._http.start_next_cycle()
        else:
            self.close()
            self._http = h11.Connection(h11.CLIENT)
            self._reader, self._writer = await asyncio.open_connection(LOOPBACK, self.port)
        method, path = request.split()
        fields = {"Host": LOOPBACK, "Content-Length": str(len(body)), **headers}
        head = h11.Request(method=method, target=path, headers=list(fields.items()))
        self._writer.write(self._http.send(head) + body)
        self._http.send(h11.Data(body))
        self._http.send(h11.EndOfMessage())
        response = await self._next_event()
        assert isinstance(response, h11.Response)
        return response.status_code

    async def chunks(self) -> AsyncIterator[bytes]:
        while isinstance(event := await self._next_event(), h11.Data):
            yield event.data

    async def read(self) -> bytes:
        return b"".join([chunk async for chunk in self.chunks()])

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    async def _next_event(self) -> object:
        while (event := self._http.next_event()) is h11.NEED_DATA:
            async with asyncio.timeout(self._timeout):
                self._http.receive_data(await self._reader.read(1 << 16))
        return event
