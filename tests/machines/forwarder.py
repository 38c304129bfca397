"""A TCP proxy that puts one address in front of several servers, as a hosted Redis has."""

import select
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

from tests.machines.servers import HOST


class Forwarder(ThreadingTCPServer):
    """New connections go to `node`. Old ones stay where they are."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, node):
        super().__init__((HOST, 0), _Handler)
        self.node = node
        self.url = f"redis://{HOST}:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection((HOST, self.server.node.port)) as server:
            other = {self.request: server, server: self.request}
            for end in other:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(other, [], [])[0]:
                    if not (data := end.recv(2**16)):
                        return
                    other[end].sendall(data)
