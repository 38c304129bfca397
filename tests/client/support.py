"""Bots for the tests, and transports that lose, refuse or forge requests on demand."""

import json
import runpy
import shlex
import subprocess
import sys

import httpx

from tests.support import ROOT
from tests.support.processes import environment, run

EXAMPLES = ROOT / "examples"
GAME = "deep-sea"
dive = runpy.run_path(str(EXAMPLES / "bot.py"))["dive"]


def problem(status, code, **headers):
    return httpx.Response(status, json=problem_json(status, code), headers=headers)


def problem_json(status, code):
    return {"status": status, "code": code, "detail": "As the test ordered."}


def body(request):
    return json.loads(request.content)


def player_moves(log, seat=None):
    return [
        entry
        for entry in log
        if entry["by"] == "player"
        and entry["command"]["type"] not in ("create", "fork", "join", "resign")
        and seat in (None, entry["seat"])
    ]


class Interceptor(httpx.HTTPTransport):
    """A transport to a real server, in which `handler(request, forward)` answers one route."""

    def __init__(self, method, path_ending, handler):
        super().__init__()
        self._route, self._handler = (method, path_ending), handler
        self.requests = []

    def handle_request(self, request):
        method, path_ending = self._route
        if request.method != method or not request.url.path.endswith(path_ending):
            return super().handle_request(request)
        self.requests.append(request)
        return self._handler(request, self._forward)

    def _forward(self, request):
        reply = super().handle_request(request)
        if reply.status_code != 101:
            reply.read()
        return reply


def once_each(*handlers):
    """A handler that uses each of `handlers` for one request, and forwards all later requests."""
    left = list(handlers)
    return lambda request, forward: left.pop(0)(request, forward) if left else forward(request)


def let_through(request, forward):
    return forward(request)


def lose_request(request, forward):
    raise httpx.WriteError("lost on the way there")


def lose_reply(request, forward):
    forward(request)
    raise httpx.ReadError("lost on the way back")


def reply_with(reply):
    return lambda request, forward: reply


def crash(*_):
    raise EOFError


def start_example_bot(url, output, **settings):
    """Runs the example bot in a new process, which writes to the file `output`."""
    # A shell starts background jobs, and so perhaps these tests, with Ctrl-C ignored.
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from bot import dive, run; run(dive, {GAME!r}, **{settings!r})"
    )
    with output.open("a") as file:
        return subprocess.Popen(
            [sys.executable, "-B", "-c", script],
            cwd=EXAMPLES,
            env=environment(DOUBLOON_URL=url),
            stdout=file,
            stderr=file,
        )


def command_in(error):
    [note] = [it for it in error.__notes__ if "doubloon audit" in it]
    return shlex.split(note[note.index("doubloon audit") :])


def audit_named_in(error):
    return run(*command_in(error)[1:], cwd=ROOT)


def invite(host, *seats, game=GAME, **terms):
    return host.create_match(game, seats, **terms)["id"]
