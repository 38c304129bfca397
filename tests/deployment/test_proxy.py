"""nginx.conf, in front of replicas that record what they are sent."""

import json
import re
import socket
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from doubloon.api import problems
from doubloon.api.routes.bots import MAX_BATCH_BYTES
from doubloon.api.schemas.queries import MAX_WAIT_SECONDS
from doubloon.api.socket.session import IDLE_SECONDS
from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.runtime.web.connections import Phase
from doubloon.runtime.web.worker import TIMEOUTS
from tests.deployment.stack import Stack, serving
from tests.support import ROOT
from tests.support.client import bearer, refusal
from tests.support.waiting import TIMEOUT_SECONDS, eventually

NGINX_CONF = ROOT / "docker/nginx.conf"
REPLICAS = ["127.8.1.1", "127.8.1.2"]
NOT_LISTENING = "127.8.1.3"
CLIENT = "127.8.2.1"
CHUNKED = "POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked"


class Replica(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self)
        self.close_connection = "/crash" in self.path
        if not self.close_connection:
            self.send_response(200)
            self.send_header("Content-Length", "0")
            self.send_header("Replica", self.server.server_address[0])
            self.send_header("Peer-Port", str(self.client_address[1]))
            self.end_headers()

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


def start_replicas(stack):
    """Starts the replicas, and returns the list in which they record their requests."""
    seen = []
    for address in REPLICAS:
        replica = ThreadingHTTPServer((address, stack.ports["8000"]), Replica)
        replica.seen = seen
        stack.enter_context(serving(replica))
    stack.dns.replicas = REPLICAS
    return seen


def answering(api):
    return {api.get("/").headers.get("Replica") for _ in range(8)}


@pytest.fixture(scope="module")
def running(host):
    with Stack(host) as stack:
        seen = start_replicas(stack)
        nginx = stack.create("proxy").start().await_health()
        api = stack.client(nginx, "8080", address=CLIENT)
        yield SimpleNamespace(nginx=nginx, api=api, seen=seen, dns=stack.dns)


@pytest.fixture
def proxy(running):
    running.dns.replicas = REPLICAS
    eventually(lambda: answering(running.api) == set(REPLICAS), "both replicas")
    running.seen.clear()
    return running


def test_its_timeouts_fit_the_servers():
    seconds = dict(re.findall(r"(\w+_timeout) (\d+)s;", NGINX_CONF.read_text()))
    assert int(seconds["proxy_read_timeout"]) > max(MAX_WAIT_SECONDS, IDLE_SECONDS)
    assert int(seconds["keepalive_timeout"]) < TIMEOUTS[Phase.IDLE]


@pytest.mark.parametrize("headers", [{}, {"Connection": "Upgrade", "Upgrade": "h2c"}])
def test_it_keeps_its_connections_to_the_replicas(proxy, headers):
    ports = {proxy.api.get("/", headers=headers).headers["Peer-Port"] for _ in range(10)}
    assert len(ports) == len(REPLICAS)
    assert {request.headers["Connection"] for request in proxy.seen} == {None}


def test_it_follows_the_replicas_as_they_come_and_go(proxy):
    proxy.dns.replicas = REPLICAS[:1]
    eventually(lambda: answering(proxy.api) == {REPLICAS[0]}, "one replica")
    proxy.dns.replicas = []
    eventually(lambda: answering(proxy.api) == {None}, "no replica")
    reply = proxy.api.get("/")
    assert refusal(reply) == (503, "unavailable")
    assert reply.headers["Retry-After"] == "1"
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert not proxy.nginx.healthy()


def test_a_post_that_a_replica_never_got_goes_to_another(proxy):
    proxy.dns.replicas = [NOT_LISTENING, REPLICAS[0]]

    def passed_on():
        assert proxy.api.post("/", json={}).status_code == 200
        return re.search(rf'"upstream":"{NOT_LISTENING}:\d+, {REPLICAS[0]}', proxy.nginx.output)

    eventually(passed_on, "a refused connection")


def test_a_post_that_a_replica_got_is_not_sent_again_but_a_get_is(proxy):
    # This POST has no body, like a resignation. nginx can never resend a body that it streamed.
    assert refusal(proxy.api.post("/crash")) == (503, "unavailable")
    assert len(proxy.seen) == 1
    assert refusal(proxy.api.get("/crash")) == (503, "unavailable")
    assert {request.server.server_address[0] for request in proxy.seen[1:]} == set(REPLICAS)


def test_it_replaces_the_clients_own_x_forwarded_for(proxy):
    proxy.api.get("/", headers={"X-Forwarded-For": "192.0.2.1"})
    assert proxy.seen[0].headers.get_all("X-Forwarded-For") == [CLIENT]


def test_its_real_ip_settings_trust_only_the_named_proxy(host, tmp_path):
    text = re.sub("# (set_real_ip|real_ip)", r"\1", NGINX_CONF.read_text())
    (tmp_path / "nginx.conf").write_text(text.replace("192.0.2.1", CLIENT))
    with Stack(host) as stack:
        stack.services["proxy"]["volumes"][0]["source"] = tmp_path / "nginx.conf"
        seen = start_replicas(stack)
        nginx = stack.create("proxy").start().await_health()
        for sender, named in [(CLIENT, "192.0.2.9"), ("127.8.2.2", "127.8.2.2")]:
            api = stack.client(nginx, "8080", address=sender)
            api.get("/", headers={"X-Forwarded-For": "192.0.2.8, 192.0.2.9"})
            assert seen[-1].headers["X-Forwarded-For"] == named


@pytest.mark.parametrize(
    ("sent", "passed"), [("my-id.1", r"my-id\.1"), ("", "[0-9a-f]{32}"), ('a "b', "[0-9a-f]{32}")]
)
def test_a_request_has_one_id_in_its_log_and_at_the_replica(proxy, sent, passed):
    proxy.api.get("/v1/games", headers={"X-Request-Id": sent})
    request_id = proxy.seen[0].headers["X-Request-Id"]
    assert re.fullmatch(passed, request_id)
    [line] = eventually(lambda: proxy.nginx.logged(request_id))
    assert (line["method"], line["status"], line["address"]) == ("GET", "200", CLIENT)


@pytest.mark.parametrize(("end", "size"), [("moves", 1), ("crash", 1), ("big", 2**20)])
def test_its_log_has_no_credential_path_or_query(proxy, end, size):
    headers = bearer("secret-1") | {"Referer": "/secret-2", "X-Request-Id": f"log-{end}"}
    proxy.api.post(f"/v1/matches/secret-3/{end}?a=secret-4", headers=headers, content=b" " * size)
    eventually(lambda: proxy.nginx.logged(f"log-{end}"), "its line")
    assert "secret" not in proxy.nginx.output


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "/metrics?a", "//metrics", "/%6detrics"])
def test_the_metrics_are_not_public(proxy, path):
    url = proxy.api.base_url.copy_with(raw_path=path.encode())
    assert refusal(proxy.api.get(url)) == (404, "not_found")
    assert proxy.seen == []


@pytest.mark.parametrize(
    ("path", "max_bytes"), [("/v1/moves", MAX_BATCH_BYTES), ("/v1/audits", MAX_LOG_BYTES)]
)
def test_it_passes_the_largest_body_that_the_server_takes(proxy, path, max_bytes):
    assert proxy.api.post(path, content=bytes(max_bytes)).status_code == 200
    assert refusal(proxy.api.post(path, content=bytes(max_bytes + 1))) == (413, "too_large")


@pytest.mark.parametrize(
    ("head", "status", "code"),
    [
        (f"GET /{'a' * 9000} HTTP/1.1\r\nHost: x", 414, "too_large"),
        (f"GET / HTTP/1.1\r\nHost: x\r\nCookie: {'a' * 9000}", 431, "too_large"),
        ("GET / HTTP/1.1\r\nHost: x" + f"\r\nA: {'a' * 5000}" * 7, 431, "too_large"),
        ("GET /%zz HTTP/1.1\r\nHost: x", 400, "malformed_request"),
        ("GET /a b.html HTTP/1.1\r\nHost: x", 400, "malformed_request"),
        ("GET /../a HTTP/1.1\r\nHost: x", 400, "malformed_request"),
        ("GET / HTTP/1.1", 400, "malformed_request"),
        ("GET / HTTP/2.0\r\nHost: x", 400, "malformed_request"),
        ("\x16\x03\x01", 400, "malformed_request"),
        ("POST / HTTP/1.1\r\nHost: x\r\nContent-Length: x", 400, "malformed_request"),
        (f"{CHUNKED}\r\n\r\nx", 400, "malformed_request"),
        ("POST / HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: gzip", 501, "malformed_request"),
        ("TRACE / HTTP/1.1\r\nHost: x", 405, "method_not_allowed"),
        ("GET /.problem HTTP/1.1\r\nHost: x", 404, "not_found"),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_each_of_its_own_errors_is_a_problem_document(proxy, head, status, code):
    address = proxy.api.base_url.host, proxy.api.base_url.port
    with socket.create_connection(address, TIMEOUT_SECONDS) as client:
        client.sendall(f"{head}\r\n\r\n".encode())
        with HTTPResponse(client) as reply:
            reply.begin()
            assert reply.headers["Content-Type"] == problems.MEDIA_TYPE
            problem = json.load(reply)
    assert (reply.status, problem["status"], problem["code"]) == (status, status, code)
    assert problem["title"] == problems.TITLES[status]
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" not in reply.headers
    [line] = eventually(lambda: proxy.nginx.logged(reply.headers["X-Request-Id"]))
    assert line["status"] == str(status)


def test_a_large_post_without_a_replica_is_unavailable_and_logged_as_a_post(proxy):
    proxy.dns.replicas = []
    eventually(lambda: answering(proxy.api) == {None}, "no replica")
    reply = proxy.api.post("/v1/audits", content=bytes(2**21))
    assert refusal(reply) == (503, "unavailable")
    [line] = eventually(lambda: proxy.nginx.logged(reply.headers["X-Request-Id"]))
    assert line["method"] == "POST"
