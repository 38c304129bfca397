"""One request: its signature, where it may go, and what a receiver can do to it."""

import asyncio
import base64
import gc
import ssl
from itertools import chain, repeat
from threading import Thread

import psutil
import pytest
import trustme
from aiohttp import AsyncResolver
from standardwebhooks import WebhookVerificationError

from doubloon.destinations import Destinations
from doubloon_workers.webhooks import sender
from doubloon_workers.webhooks.sender import BAD_REPLY, BAD_TLS, TIMED_OUT, UNREACHABLE, Sender
from tests.deployment.dns import NameServer
from tests.support.receivers import HANG

SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()
BODY = '{"name":"Åsa"}'.encode()
LOOPBACK = ["127.0.0.1/32"]
PUBLIC = "1.2.3.4"


async def sending(url, networks=LOOPBACK):
    return await Sender(Destinations(networks)).send(url, SECRET, "msg_1", BODY)


def send(url, networks=LOOPBACK):
    return asyncio.run(sending(url, networks))


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return authority


def tls_for(authority, host="127.0.0.1"):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(host).configure_cert(context)
    return context


def test_the_standard_webhooks_library_verifies_it(receiver):
    hook = receiver()
    assert send(f"{hook.url}?token=a%20b") is None
    [call] = hook.calls
    assert call.verified(SECRET) == {"name": "Åsa"}
    assert (call.id, call.path) == ("msg_1", "/hook?token=a%20b")
    assert call.headers["Content-Type"] == "application/json"
    with pytest.raises(WebhookVerificationError):
        call.verified("whsec_" + base64.b64encode(bytes(32)).decode())


def test_the_path_and_the_query_are_sent_as_they_were_given(receiver):
    hook, signed = receiver(), "/h%7Ex/../a%2Fb?sig=a%2Fb%3D%3a&x=%7e"
    assert send(f"{hook.url}{signed}&name=\u00c5sa#fragment") is None
    assert hook.calls[0].path == f"/hook{signed}&name=%C3%85sa"


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.0.0.1", "169.254.1.1", "0.0.0.0", "::1", "::ffff:10.0.0.1", "64:ff9b::a00:1"],
)
def test_no_connection_is_made_to_an_address_that_is_not_public(network, address):
    network.names["hook.example"] = [address]
    assert send("https://hook.example/", networks=[]) == UNREACHABLE
    literal = f"[{address}]" if ":" in address else address
    assert "public host" in send(f"https://{literal}/", networks=[])
    assert network.asked == []


def test_of_a_names_addresses_only_the_public_ones_are_tried(network):
    network.names["hook.example"] = ["10.0.0.1", PUBLIC, "127.0.0.1"]
    send("https://hook.example/", networks=[])
    assert set(network.asked) == {PUBLIC}


def test_a_name_whose_address_changes_is_checked_again(network, receiver):
    url = f"http://hook.example:{receiver().port}/"

    async def twice():
        one, outcomes = Sender(Destinations(LOOPBACK)), []
        for address in ("127.0.0.1", "10.0.0.1"):
            network.names["hook.example"] = [address]
            outcomes.append(await one.send(url, SECRET, "msg_1", BODY))
        return outcomes

    assert asyncio.run(twice()) == [None, UNREACHABLE]
    assert network.asked == ["127.0.0.1"]


def test_plain_http_never_goes_to_a_public_address(network):
    network.names["hook.example"] = [PUBLIC]
    assert send("http://hook.example/") == UNREACHABLE
    assert network.asked == []


@pytest.mark.parametrize("host", ["2130706433", "127.1", "0x7f.1", "[::1", "a:b"])
def test_an_odd_host_from_a_backup_reaches_nothing(network, host):
    assert send(f"https://{host}/", networks=[]) == "The URL's host or port is not valid."
    assert network.asked == []


def test_a_failure_does_not_tell_which_names_exist_in_the_operators_network(network):
    network.names |= {"private.example": ["10.0.0.1"], "closed.example": [PUBLIC]}
    hosts = ("private.example", "closed.example", "missing.example")
    assert {send(f"https://{host}/") for host in hosts} == {UNREACHABLE}


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_a_failure_and_is_not_followed(network, receiver, status):
    hook = receiver(f"HTTP/1.1 {status} Moved\r\nLocation: {receiver().url}\r\n\r\n".encode())
    failure = send(hook.url)
    assert failure == f"The receiver answered with status {status}. Redirects are not followed."
    assert len(network.asked) == 1


def test_a_proxy_in_the_environment_is_not_used(receiver, monkeypatch):
    hook, proxy = receiver(), receiver()
    for variable in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(variable, proxy.url)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    assert send(hook.url) is None
    assert (len(hook.calls), proxy.calls) == (1, [])


def test_tls_is_verified_against_the_authorities_of_ssl_cert_file(receiver, authority):
    assert send(receiver(tls=tls_for(authority)).url) is None
    for context in (tls_for(authority, "other.example"), tls_for(trustme.CA())):
        hook = receiver(tls=context)
        assert (send(hook.url), hook.calls) == (BAD_TLS, [])


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (b"HTTP/1.1 500 Private\r\nA: private\r\n\r\n", "The receiver answered with status 500."),
        (b"SSH-2.0-private\r\n", BAD_REPLY),
        (b"", BAD_REPLY),
        (b"HTTP/1.1 200 OK\r\nSet-Cookie: pri,vate=1\r\nSet-Cookie: \xff[]=\x80\r\n\r\n", None),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nprivate", None),
        (b"HTTP/1.1 204 OK\r\n\r\nHTTP/1.1 500 Private\r\n\r\n", None),
        (
            b"HTTP/1.1 101 Up\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\nprivate",
            "The receiver answered with status 101.",
        ),
        (b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 2\r\n\r\nno", None),
        (b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 202 Accepted\r\n\r\n", None),
    ],
)
def test_only_a_replys_status_counts(receiver, caplog, reply, failure):
    assert send(receiver(reply).url) == failure
    gc.collect()
    assert caplog.text == ""


@pytest.mark.parametrize("secure", [False, True])
@pytest.mark.parametrize(
    ("start", "again", "failure"),
    [
        (b"HTTP/1.1 200 OK\r\n\r\n", b"body", None),
        (b"HTTP/1.1 200 OK\r\n", b"A: b\r\n", BAD_REPLY),
        (b"", b"HTTP/1.1 102 Processing\r\n\r\n", BAD_REPLY),
    ],
    ids=["body", "headers", "interim replies"],
)
def test_an_endless_reply_is_cut_off(receiver, authority, secure, start, again, failure):
    tls = tls_for(authority) if secure else None
    assert send(receiver(chain([start], repeat(again * 100)), tls).url) == failure


def test_a_receiver_that_hangs_is_given_up(receiver, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.05)
    assert send(receiver(HANG).url) == TIMED_OUT


def test_a_name_server_that_hangs_is_given_up(network, monkeypatch):
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(network, "resolve", lambda *_, **__: asyncio.Event().wait())
    assert send("https://hook.example/") == TIMED_OUT


def test_names_that_get_no_answer_hold_up_no_other(receiver, monkeypatch):
    """With the real resolver, and a name server of our own that answers only for `api`."""
    monkeypatch.setattr(sender, "TIMEOUT_SECONDS", 3600)
    port, names = receiver().port, NameServer()
    names.replicas = ["127.0.0.1"]
    names.verify_request = lambda request, _: b"\x03api\x00" in request[0]
    ours = {"nameservers": [f"127.0.0.1:{names.server_address[1]}"], "domains": [], "flags": 0}
    monkeypatch.setattr("aiohttp.AsyncResolver", lambda: AsyncResolver(**ours, timeout=5, tries=20))

    async def beside_slow_names():
        one = Sender(Destinations(LOOPBACK))
        urls = [*(f"http://slow{number}.example/" for number in range(50)), f"http://api:{port}/"]
        *slow, quick = [asyncio.create_task(one.send(it, SECRET, "msg_1", BODY)) for it in urls]
        outcome = await quick, any(it.done() for it in slow)
        await one.close()
        return outcome

    with names:
        Thread(target=names.serve_forever, args=[0.01], daemon=True).start()
        assert asyncio.run(beside_slow_names()) == (None, False)
        names.shutdown()


def test_a_receiver_that_never_ends_its_tls_keeps_no_socket_of_ours(receiver, authority):
    def answer_and_stay():
        yield b"HTTP/1.1 204 No Content\r\n\r\n"
        hook.released.wait()

    hook = receiver(answer_and_stay(), tls_for(authority))

    async def sockets_left():
        assert await sending(hook.url) is None
        for _ in range(10):
            await asyncio.sleep(0)
        return [it for it in psutil.Process().net_connections() if it.raddr == hook.server_address]

    assert [it for it in asyncio.run(sockets_left()) if it.status == "ESTABLISHED"] == []
