"""A transport to a real server that loses, refuses or changes the socket's messages on demand."""

import json

import httpcore
import httpx
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side, State

from tests.client.support import problem_json
from tests.support.logs import rechained
from tests.support.waiting import TIMEOUT_SECONDS


class SocketInterceptor(httpx.HTTPTransport):
    """`handler(request, forward)` returns the reply to each request of one `op`, or None.

    `on_push` returns the pushes to deliver in place of each one.
    """

    def __init__(self, op="", handler=None, on_push=lambda push: [push]):
        super().__init__()
        self._op, self._handler, self.on_push = op, handler, on_push
        self.requests, self.upgrades = [], 0

    def handle_request(self, request):
        reply = super().handle_request(request)
        if reply.status_code == 101:
            self.upgrades += 1
            reply.extensions["network_stream"] = _Stream(reply.extensions["network_stream"], self)
        return reply

    def answer(self, request, forward):
        if request["op"] != self._op:
            return forward(request)
        self.requests.append({name: it for name, it in request.items() if name != "id"})
        return self._handler(request, forward)


class _Stream(httpcore.NetworkStream):
    def __init__(self, upstream, interceptor):
        self._upstream, self._interceptor = upstream, interceptor
        self._to_client = Protocol(Side.SERVER, state=State.OPEN, max_size=None)
        self._to_server = Protocol(Side.CLIENT, state=State.OPEN, max_size=None)
        self._replies, self._pushes, self._output = [], [], b""

    def write(self, buffer, timeout=None):
        self._to_client.receive_data(buffer)
        for frame in self._to_client.events_received():
            if frame.opcode is Opcode.TEXT:
                request = json.loads(frame.data)
                if reply := self._interceptor.answer(request, self._forward):
                    self._deliver({**reply, "id": request["id"]})
            elif frame.opcode is Opcode.CLOSE:
                self._to_server.send_close()
                self._flush()
        self._deliver_pushes()

    def read(self, max_bytes, timeout=None):
        while not self._output:
            if not self._receive(timeout):
                return b""
            self._deliver_pushes()
        data, self._output = self._output[:max_bytes], self._output[max_bytes:]
        return data

    def get_extra_info(self, info):
        assert info == "is_readable"
        return bool(self._output) or self._upstream.get_extra_info(info)

    def _forward(self, request):
        self._deliver_pushes()
        self._to_server.send_text(json.dumps(request).encode())
        self._flush()
        while not self._replies:
            if not self._receive(TIMEOUT_SECONDS):
                raise httpcore.ReadError("closed")
            # Only a push that came before the reply may be delivered before it.
            if not self._replies:
                self._deliver_pushes()
        return self._replies.pop()

    def _receive(self, timeout):
        if data := self._upstream.read(65536, timeout):
            self._to_server.receive_data(data)
            for frame in self._to_server.events_received():
                if frame.opcode is Opcode.TEXT:
                    message = json.loads(frame.data)
                    if "push" in message:
                        self._pushes.append(message)
                    else:
                        self._deliver_pushes()
                        self._replies.append(message)
            self._flush()
        return bool(data)

    def _flush(self):
        self._upstream.write(b"".join(self._to_server.data_to_send()), TIMEOUT_SECONDS)

    def _deliver_pushes(self):
        while self._pushes:
            for push in self._interceptor.on_push(self._pushes.pop(0)):
                self._deliver(push)

    def _deliver(self, message):
        if self._to_client.state is State.OPEN:
            self._to_client.send_text(json.dumps(message).encode())
            self._output += b"".join(self._to_client.data_to_send())


def cut_before(request, forward):
    raise httpcore.WriteError("lost on the way there")


def cut_after(request, forward):
    forward(request)
    raise httpcore.ReadError("lost on the way back")


def refuse(status, code, **facts):
    return lambda request, forward: {
        "status": status,
        "problem": problem_json(status, code) | facts,
    }


def swap_nonce(request, forward):
    return forward(request | {"nonce": "the server's"})


class ForgingTransport(SocketInterceptor):
    """Rewrites ended matches and their logs, consistently but unlike what the bot saw."""

    def __init__(self, client, only=None):
        super().__init__(on_push=self._forge_push)
        self._client, self._only = client, only

    def handle_request(self, request):
        reply = super().handle_request(request)
        match request.url.path.split("/")[2:]:
            case ["matches", match_id, *rest] if self._only in (None, match_id) and rest != [
                "receipt"
            ]:
                shown = json.loads(reply.read()) if not rest else None
                reply.close()
                return httpx.Response(200, json=self._log(match_id) if rest else self._match(shown))
        return reply

    def _forge_push(self, push):
        match = push["match"]
        if "entries" in push and self._only in (None, match["id"]):
            push = push | {"entries": self._log(match["id"])}
        return [push | {"match": self._match(match)}]

    def _match(self, match):
        if match["result"] and self._only in (None, match["id"]):
            return match | {"hash": self._log(match["id"])[-1]["hash"]}
        return match

    def _log(self, match_id):
        log = self._client.log(match_id)
        log[0]["at"] += 1
        return rechained(log)
