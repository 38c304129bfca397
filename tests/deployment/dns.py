"""A stand-in for Docker's name server, which resolves `api` to the address of each replica."""

import socket
import struct
from socketserver import BaseRequestHandler, UDPServer

HEADER_BYTES = 12
QUESTION = b"\x03api\x00" + struct.pack("!2H", 1, 1)
ANSWERED, NO_SUCH_NAME = 0x8180, 0x8183
# The head of an A record: a pointer to the question's name, and Docker's own TTL of 600 seconds.
RECORD = struct.pack("!3HIH", 0xC000 | HEADER_BYTES, 1, 1, 600, 4)


class NameServer(UDPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.replicas = []


class _Answer(BaseRequestHandler):
    def handle(self):
        query, connection = self.request
        question = query[HEADER_BYTES:]
        found = list(self.server.replicas) if question == QUESTION else []
        counts = struct.pack("!5H", ANSWERED if found else NO_SUCH_NAME, 1, len(found), 0, 0)
        records = b"".join(RECORD + socket.inet_aton(address) for address in found)
        connection.sendto(query[:2] + counts + question + records, self.client_address)
