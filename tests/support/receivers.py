"""A webhook receiver on loopback."""

import json
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from standardwebhooks import Webhook

from tests.support.client import ok
from tests.support.waiting import eventually

HANG = None


@dataclass
class Call:
    path: str
    headers: dict
    body: bytes
    status: int | None = HANG

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def event(self):
        return json.loads(self.body)

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    """`answer` is a status, HANG, a reply's bytes, or a function from the call to one of these."""

    request_queue_size = 1024

    def __init__(self, answer=204, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/hook"
        self.answer = answer
        self.calls = []
        self.released = Event()
        """Once set, hanging calls are closed without a reply."""
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self, player, **terms):
        """Makes this the player's webhook, and returns its secret."""
        reply = player.call("PUT", "/v1/me/webhook", {"url": self.url, **terms})
        self.secret = ok(reply)["secret"]
        return self.secret

    def accepted(self):
        """The verified events that were answered with a success, without repeats."""
        calls = [it for it in list(self.calls) if it.status == 204]
        return list({call.id: call.verified(self.secret) for call in calls}.values())

    def await_accepted(self, count):
        eventually(lambda: len(self.accepted()) >= count, f"{count} webhooks")
        return self.accepted()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """The sender may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        call, answer = Call(self.path, dict(self.headers), body), self.server.answer
        call.status = answer(call) if callable(answer) else answer
        self.server.calls.append(call)
        if call.status is HANG:
            self.server.released.wait()
        elif isinstance(call.status, int):
            self.send_response(call.status)
            self.end_headers()
        else:
            self.wfile.writelines([call.status] if isinstance(call.status, bytes) else call.status)

    def log_message(self, *_):
        pass
