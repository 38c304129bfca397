"""The socket goes wherever the client's requests go, or fails at once and says why."""

import logging
import re
import shutil
import ssl
import subprocess

import httpx
import pytest

from doubloon.runtime.embedded_store.conda import fetch_program
from doubloon_client import Client, DoubloonError, UnreachableError, play, run
from tests.client.proxy import proxy
from tests.client.support import GAME, Interceptor, dive, once_each, problem, reply_with
from tests.support.client import AI, GUEST

HOST = "doubloon.test"


@pytest.fixture(params=["run", "play"])
def finish_match(request, server, name):
    def finish(url, transport=None):
        if request.param == "run":
            [match] = run(dive, GAME, name=name, url=url, fill_after=0, transport=transport)
        else:
            with Client(server.url) as client:
                made = client.create_match(GAME, [GUEST, AI])
            token = made["tokens"][0]
            match = play(dive, made["id"], seat=0, token=token, url=url, transport=transport)
        assert match["status"] == "finished"

    return finish


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """The file of a self-signed certificate, and a server's TLS settings that use it."""
    folder = tmp_path_factory.mktemp("tls")
    words = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 -subj /CN=test "
        f"-keyout key -out crt -addext subjectAltName=IP:127.0.0.1,DNS:{HOST}"
    )
    command = [fetch_program("openssl"), *words.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "crt", folder / "key")
    return str(folder / "crt"), tls


@pytest.fixture
def use_proxy(monkeypatch):
    def use(port):
        for scheme in ("http", "https", "all", "no"):
            monkeypatch.delenv(f"{scheme.upper()}_PROXY", raising=False)
            monkeypatch.setenv(f"{scheme}_proxy", f"http://127.0.0.1:{port}" * (scheme != "no"))

    return use


@pytest.mark.parametrize("as_function", [False, True])
def test_a_transports_tls_settings_hold(finish_match, server, certificate, as_function):
    file, tls = certificate

    def transport():
        return httpx.HTTPTransport(verify=ssl.create_default_context(cafile=file))

    with proxy(server.port, tls=tls) as port:
        with pytest.raises(UnreachableError, match="CERTIFICATE_VERIFY_FAILED"):
            finish_match(f"https://127.0.0.1:{port}")
        finish_match(f"https://127.0.0.1:{port}", transport if as_function else transport())


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_environments_proxy_and_ca_hold(
    finish_match, server, certificate, use_proxy, monkeypatch, scheme
):
    file, tls = certificate
    monkeypatch.setenv("SSL_CERT_FILE", file)
    with proxy(server.port, tls=tls if scheme == "https" else None) as port:
        use_proxy(port)
        finish_match(f"{scheme}://{HOST}")


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
def test_the_environments_ca_holds_on_loopback(
    finish_match, server, certificate, monkeypatch, tmp_path, variable
):
    file, tls = certificate
    shutil.copy(file, tmp_path / "ca.pem")
    subprocess.run([fetch_program("openssl"), "rehash", tmp_path], check=True)
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv(variable, file if variable == "SSL_CERT_FILE" else str(tmp_path))
    with proxy(server.port, tls=tls) as port:
        finish_match(f"https://127.0.0.1:{port}")


def test_loopback_uses_no_proxy(finish_match, server, use_proxy):
    with proxy(server.port, lambda data: None) as port:
        use_proxy(port)
        finish_match(server.url)


def test_a_url_may_have_a_path(finish_match, server):
    def mount(data):
        return None if b" /v1/" in data else data.replace(b" /games/v1/", b" /v1/")

    with proxy(server.port, mount) as port:
        finish_match(f"http://127.0.0.1:{port}/games/")


def test_a_transport_that_reads_every_reply_is_named_and_not_bypassed(finish_match, server, sleeps):
    def read(request, forward):
        reply = forward(request)
        reply.read()
        return reply

    with pytest.raises(DoubloonError, match=r"cannot open their WebSocket.*`transport`.*unread"):
        finish_match(server.url, Interceptor("GET", "", read))
    assert sleeps == []


@pytest.mark.parametrize("reply", [httpx.Response(101), httpx.Response(404), problem(404, "x")])
def test_a_mock_transport_is_named(finish_match, server, sleeps, reply):
    with pytest.raises(DoubloonError, match=r"`transport` must .* unlike a mock"):
        finish_match(server.url, Interceptor("GET", "/socket", reply_with(reply)))
    assert sum(sleeps) < 1


def test_a_wsgi_transport_is_named(app, name, sleeps):
    with pytest.raises(DoubloonError, match=r"`transport` must .* WSGI"):
        run(dive, GAME, name=name, url=f"http://{HOST}", transport=httpx.WSGITransport(app))
    assert sum(sleeps) < 1


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda data: re.sub(rb"Upgrade: websocket\r\n", b"", data),
        lambda data: None if b"Upgrade: websocket" in data else data,
    ],
    ids=["drops the header", "hangs up"],
)
def test_a_proxy_that_blocks_the_upgrade_is_named(finish_match, server, sleeps, rewrite):
    with proxy(server.port, rewrite) as port, pytest.raises(DoubloonError, match="each proxy"):
        finish_match(f"http://127.0.0.1:{port}")
    assert sum(sleeps) < 1


def test_a_redirect_of_the_upgrade_is_shown(finish_match, server):
    redirect = httpx.Response(308, headers={"Location": f"https://{HOST}/v1/socket"})
    transport = Interceptor("GET", "/socket", reply_with(redirect))
    with pytest.raises(DoubloonError, match=f"WebSocket.*redirects to https://{HOST}/v1/socket"):
        finish_match(server.url, transport)
    assert len(transport.requests) == 1


def test_a_server_without_the_socket_is_named(finish_match, server):
    old = Interceptor("GET", "/socket", reply_with(problem(404, "not_found")))
    with pytest.raises(DoubloonError, match=r"has no WebSocket.*Upgrade the server"):
        finish_match(server.url, old)
    assert len(old.requests) == 1


def test_a_busy_servers_refusal_of_the_upgrade_is_waited_out(finish_match, server, sleeps):
    busy = reply_with(problem(503, "unavailable", **{"Retry-After": "40"}))
    finish_match(server.url, Interceptor("GET", "/socket", once_each(*[busy] * 4)))
    assert sleeps == [40] * 4


def test_no_logger_shows_a_key_or_a_nonce(server, name, keys, caplog):
    caplog.set_level(logging.DEBUG)
    [match] = run(dive, GAME, name=name, url=server.url, fill_after=0)
    with Client(server.url) as client:
        nonces = {entry["nonce"][:12] for entry in client.log(match["id"])} - {""}
    [file] = keys.iterdir()
    assert "/v1/socket" in caplog.text
    assert [it for it in (file.read_text().strip(), *nonces) if it in caplog.text] == []
