"""A small HTTP proxy on loopback, in front of one server. It can be a reverse or a forward one."""

import re
import select
import socket
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


@contextmanager
def proxy(port, rewrite=lambda data: data, tls=None):
    """Yields its own port. `rewrite` changes each read from the client, or gives None to hang up.

    Whatever host a request names, it goes to `port`. With `tls`, a CONNECT is ended here too.
    """

    class Relay(BaseRequestHandler):
        def handle(self):
            with (
                suppress(OSError),
                self._accept() as client,
                socket.create_connection(("127.0.0.1", port)) as server,
            ):
                _relay(client, server, rewrite)

        def _accept(self):
            client = self.request
            if client.recv(8, socket.MSG_PEEK) == b"CONNECT ":
                client.recv(65536)
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return tls.wrap_socket(client, server_side=True) if tls else client

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as listener:
        listener.daemon_threads = True
        Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield listener.server_address[1]
        finally:
            listener.shutdown()


def _relay(client, server, rewrite):
    while True:
        for source in select.select([client, server], [], [])[0]:
            data = source.recv(65536)
            if data and source is client:
                data = rewrite(re.sub(rb"^([A-Z]+) http://[^/]+", rb"\1 ", data))
            if not data:
                return
            (server if source is client else client).sendall(data)
