"""A reverse proxy that can fail a WebSocket in the ways that real ones and networks do."""

import asyncio
from contextlib import closing, suppress
from threading import Thread

HOST = "127.0.0.1"
UPGRADE = b"Upgrade: websocket\r\n"


class Proxy:
    """Forwards to a local port. With an SSL context, it serves HTTPS."""

    def __init__(self, port, tls=None):
        self.passes_upgrades = True
        self._port = port
        self._sockets, self._silenced = set(), set()
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop, self._stopped = self._runner.get_loop(), asyncio.Event()
        self._thread = Thread(target=self._run)
        self._thread.start()
        starting = asyncio.start_server(self._serve, HOST, 0, ssl=tls)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        port = self._server.sockets[0].getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://{HOST}:{port}"

    def silence_sockets(self):
        """The WebSockets that are open now stay open, and carry nothing more."""
        self._silenced = set(self._sockets)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._server.close)
        self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    def _run(self):
        with self._runner:
            self._runner.run(self._stopped.wait())

    async def _serve(self, from_client, to_client):
        with suppress(asyncio.CancelledError), closing(to_client):
            from_server, to_server = await asyncio.open_connection(HOST, self._port)
            await asyncio.gather(
                self._forward(from_client, to_server, to_client),
                self._forward(from_server, to_client, to_client),
            )

    async def _forward(self, reader, writer, connection):
        with suppress(OSError), closing(writer):
            while data := await reader.read(2**16):
                if not self.passes_upgrades:
                    data = data.replace(UPGRADE, b"")
                if UPGRADE in data:
                    self._sockets.add(connection)
                if connection not in self._silenced:
                    writer.write(data)
