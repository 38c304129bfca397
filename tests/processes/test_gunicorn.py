"""gunicorn's environment variables, its workers' startup, and its limits in docs/limits.md."""

import socket
from http.client import HTTPResponse

import pytest

from tests.support.processes import Server
from tests.support.waiting import TIMEOUT_SECONDS

# Meant for other programs, but gunicorn reads them too.
VARIABLES = {"SCRIPT_NAME": "/app", "WEB_CONCURRENCY": "auto", "FORWARDED_ALLOW_IPS": "proxy"}
LINE = b"GET /healthz HTTP/1.1"
# A sitecustomize.py that makes the second web worker load slowly, and then create a marker file.
SLOW_SECOND_WORKER = """
import pathlib, sys, time
if "doubloon.runtime.web" in sys.orig_argv:
    from doubloon.runtime.web import worker as module
    module.OTHER_WORKERS_TIMEOUT_SECONDS, load = 60, module.Worker.load_wsgi

    def load_late(worker):
        load(worker)
        if worker.age == 2:
            time.sleep(2)
            pathlib.Path(__file__).with_name("loaded").touch()

    module.Worker.load_wsgi = load_late
"""


@pytest.fixture(scope="module")
def status_of(tmp_path_factory):
    def ask(*lines):
        with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
            connection.sendall(b"\r\n".join([*lines, b"", b""]))
            with HTTPResponse(connection) as reply:
                reply.begin()
                return reply.status

    options = ["--web-workers", 1, "--ai-workers", 0]
    with Server(tmp_path_factory.mktemp("gunicorn"), *options, **VARIABLES) as server:
        yield ask


@pytest.mark.parametrize("version", [b"1.1", b"1.0"])
def test_neither_its_variables_nor_its_proxy_headers_have_any_effect(status_of, version):
    conflicting = [b"X-Forwarded-Proto: https", b"X-Forwarded-Ssl: off"]
    assert status_of(b"GET /healthz HTTP/" + version, *conflicting) == 200


@pytest.mark.parametrize(
    ("head", "limit", "refused"),
    [
        (lambda size: [b"GET /healthz?".ljust(size - 9, b"x") + b" HTTP/1.1"], 4094, 414),
        (lambda size: [LINE, b"X: ".ljust(size - len(b"\r\n"), b"x")], 8190, 431),
        (lambda count: [LINE, *(b"X%d: x" % number for number in range(count))], 100, 431),
    ],
    ids=["request line", "header with its line break", "headers"],
)
def test_a_head_may_reach_each_limit_but_not_pass_it(status_of, head, limit, refused):
    assert [status_of(*head(limit)), status_of(*head(limit + 1))] == [200, refused]


def test_the_first_worker_to_load_does_not_take_every_client(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SLOW_SECOND_WORKER)
    with Server(tmp_path, "--ai-workers", 0, PYTHONPATH=str(tmp_path)):
        assert (tmp_path / "loaded").exists()
