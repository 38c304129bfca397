"""gunicorn's own sources of settings, and its limits as docs/limits.md gives them."""

import socket
from http.client import HTTPResponse

import pytest

from tests.support.processes import Server
from tests.support.waiting import PATIENCE_SECONDS

FOR_OTHERS = {"SCRIPT_NAME": "/app", "WEB_CONCURRENCY": "auto", "FORWARDED_ALLOW_IPS": "proxy"}
LINE = b"GET /healthz HTTP/1.1"


@pytest.fixture(scope="module")
def status_of(tmp_path_factory):
    def ask(*lines):
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as connection:
            connection.sendall(b"\r\n".join([*lines, b"", b""]))
            with HTTPResponse(connection) as reply:
                reply.begin()
                return reply.status

    options = ["--web-workers", 1, "--ai-workers", 0]
    with Server(tmp_path_factory.mktemp("gunicorn"), *options, **FOR_OTHERS) as server:
        yield ask


@pytest.mark.parametrize("version", [b"1.1", b"1.0"])
def test_neither_its_variables_nor_its_proxy_headers_have_any_effect(status_of, version):
    at_odds = [b"X-Forwarded-Proto: https", b"X-Forwarded-Ssl: off"]
    assert status_of(b"GET /healthz HTTP/" + version, *at_odds) == 200


@pytest.mark.parametrize(
    ("head", "most", "refused"),
    [
        (lambda size: [b"GET /healthz?".ljust(size - 9, b"x") + b" HTTP/1.1"], 4094, 414),
        (lambda size: [LINE, b"X: ".ljust(size - len(b"\r\n"), b"x")], 8190, 431),
        (lambda count: [LINE, *(b"X%d: x" % number for number in range(count))], 100, 431),
    ],
    ids=["request line", "header with its line break", "headers"],
)
def test_a_head_may_reach_each_limit_but_not_pass_it(status_of, head, most, refused):
    assert [status_of(*head(most)), status_of(*head(most + 1))] == [200, refused]
