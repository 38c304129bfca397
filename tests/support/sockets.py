"""A WebSocket client for tests. Every message is checked against the OpenAPI description."""

import json
from collections import deque
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from tests.support.client import bearer
from tests.support.spec import check
from tests.support.waiting import TIMEOUT_SECONDS

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def handshake(line="GET /v1/socket HTTP/1.1", headers=UPGRADE):
    fields = (f"{name}: {value}" for name, value in {"Host": "x", **headers}.items() if value)
    return "\r\n".join([line, *fields, "", ""]).encode("latin-1")


def text_frame(request):
    """A client's frame that holds these bytes, or this value as JSON."""
    data = request if isinstance(request, bytes) else json.dumps(request).encode()
    return Frame(Opcode.TEXT, data).serialize(mask=True)


class Socket:
    def __init__(self, port, credential=None, host="127.0.0.1", **options):
        self.connection = connect(
            f"ws://{host}:{port}/v1/socket",
            proxy=None,
            open_timeout=TIMEOUT_SECONDS,
            **{
                "max_queue": None,
                "additional_headers": credential and bearer(credential),
                **options,
            },
        )
        self._ids = count(1)
        self._pushes = deque()

    def __enter__(self):
        self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, op, **fields):
        request_id = next(self._ids)
        self.connection.send(json.dumps({"op": op, "id": request_id, **fields}))
        return request_id

    def send_together(self, requests):
        """Sends the requests in one write, so that the server reads them at once."""
        self.connection.socket.sendall(b"".join(map(text_frame, requests)))

    def ask_together(self, requests):
        self.send_together(requests)
        return [self.reply() for _ in requests]

    def ask(self, op, **fields):
        """Sends a request and returns its reply."""
        request_id, reply = self.send(op, **fields), self.reply()
        assert reply["id"] == request_id
        return reply

    def ok(self, op, **fields):
        reply = self.ask(op, **fields)
        assert reply["status"] == 200, reply
        return reply

    def refusal(self, op, **fields):
        reply = self.ask(op, **fields)
        assert reply["status"] == reply["problem"]["status"]
        return reply["status"], reply["problem"]["code"]

    def close_code(self):
        """Reads to the socket's end. Returns the server's close code, or None if it sent none."""
        try:
            while True:
                self._receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def reply(self):
        """The next reply. The pushes before it are kept for `push`."""
        while "push" in (message := self._receive()):
            self._pushes.append(message)
        return message

    def push(self):
        message = self._pushes.popleft() if self._pushes else self._receive()
        assert "push" in message, message
        return message

    def entries_until(self, seq):
        entries = []
        while not entries or entries[-1]["seq"] < seq:
            entries += self.push()["entries"]
        return entries

    def pushes_so_far(self):
        """All that was due when this was called: a reply comes before the pushes of its pass."""
        for _ in range(2):
            self.ok("unfollow", match="")
        pushes = list(self._pushes)
        self._pushes.clear()
        return pushes

    def _receive(self):
        text = self.connection.recv(TIMEOUT_SECONDS)
        assert isinstance(text, str)
        message = json.loads(text)
        name = "SocketPush" if "push" in message else "SocketReply"
        check(message, {"$ref": f"#/components/schemas/{name}"})
        return message
