"""Whatever counts as a plain request, gunicorn would have read in just the same way."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from gunicorn.config import Config
from gunicorn.http import wsgi
from gunicorn.http.message import Request
from gunicorn.http.unreader import IterUnreader

from doubloon.runtime import plain_http

PEER = ("127.0.0.1", 1)
METHODS = [b"GET", b"POST", b"DELETE"] * 4 + [b"HEAD", b"get", b"\r\nGET"]
TARGETS = [b"/", b"/v1/a-b_c.d", b"//a/../b", b"/a?", b"/a?b=%20&c=?/[]"] * 3
TARGETS += [b"/a%2Fb", b"/a#b", b"/a?b#c", b"/a;b", b"http://x/a", b"*", b"/\xe9"]
VERSIONS = [b"HTTP/1.1"] * 9 + [b"HTTP/1.0", b"HTTP/1.1 "]
USUAL = [b"Host: x", b"host:y ", b"Authorization:  Bearer a:b", b"Content-Type: a/b", b"X-Empty:"]
USUAL += [b"Content-Length: 2", b"content-length: 007 ", b"Content-Length: 0", b"X-A: 1", b"x-a: 2"]
USUAL += [b"Connection: Close", b"Connection: keep-alive", b"Connection: close, x"]
ODD = [b"Transfer-Encoding: chunked", b"transfer-encoding:", b"Expect: 100-continue", b"Expect: x"]
ODD += [b"Content-Length: " + it for it in (b"", b"+2", b"-1", b"2, 2", b"1_0", b"\xb2", b"0x2")]
ODD += [b"Content_Length: 5", b"X_A: 3", b"Content-Length : 5", b" folded", b"X: a\nY: b", b"X"]
ODD += [b"X-Forwarded-Proto: https", b"X-Forwarded-Ssl: off", b"X: \ta\t", b"X: a\rb", b": x"]
READ = re.compile("HTTP_.*|CONTENT_.*|REQUEST_METHOD|PATH_INFO|QUERY_STRING")


@pytest.fixture(scope="module")
def cfg():
    config = Config()
    config.set("http_parser", "python")
    config.set("forwarded_allow_ips", "")
    return config


def some_request(rng):
    line = b" ".join(map(rng.choice, (METHODS, TARGETS, VERSIONS)))
    headers = [rng.choice(ODD if rng.random() < 0.2 else USUAL) for _ in range(rng.randrange(5))]
    data = bytearray(b"\r\n".join([line, *headers, b"", b"{}GET / HTTP/1.1\r\n\r\n"]))
    if rng.random() < 0.3:
        data[rng.randrange(len(data))] = rng.choice([*b"\r\n\0\t :_\x7f\x85", rng.randrange(256)])
    return bytes(data)


def understood(request, environ, unreader, unread=b""):
    body = environ["wsgi.input"].read()
    rest = unread + b"".join(iter(unreader.read, b""))
    facts = {key: value for key, value in environ.items() if READ.fullmatch(key)}
    return facts, body, rest, request.method, request.version, request.should_close()


def test_a_plain_request_is_read_as_gunicorn_reads_it(cfg):
    rng, plain = Random(1), 0
    for _ in range(20_000):
        data = some_request(rng)
        arrived = len(data) - rng.randrange(24)
        ours, theirs = IterUnreader([data[arrived:]]), IterUnreader([data])
        if found := plain_http.read(data[:arrived], {}, ours):
            plain += 1
            request = Request(cfg, theirs, PEER)
            _, environ = wsgi.create(request, None, PEER, PEER, cfg)
            assert understood(*found[:2], ours, found[2]) == understood(request, environ, theirs)
        else:
            assert ours.take_buffered() == b""
    assert plain > 2000


@pytest.mark.parametrize(
    "head",
    [
        b"GET /%s HTTP/1.1" % (b"x" * 4090),
        b"GET / HTTP/1.1\r\nX: %s" % (b"x" * 8190),
        b"GET / HTTP/1.1" + b"".join(b"\r\nX%d: x" % number for number in range(101)),
    ],
    ids=["request line", "header", "headers"],
)
def test_a_head_past_a_limit_is_not_plain(head):
    assert plain_http.read(head + b"\r\n\r\n", {}, IterUnreader([])) is None


@pytest.mark.parametrize("last", [False, True])
def test_a_reply_is_written_as_gunicorn_writes_it(cfg, monkeypatch, last):
    headers, sent = [("Content-Length", "3"), ("X-A", "b, c")], []
    request = plain_http.PlainRequest("GET", None, last)
    for now in (1e9, 1e9 + 0.5, 1e9 + 1):
        monkeypatch.setattr("time.time", lambda now=now: now)
        sent.clear()
        response = wsgi.Response(request, SimpleNamespace(sendall=sent.append), cfg)
        response.start_response("200 OK", headers)(b"{}\n")
        assert plain_http.reply("200 OK", headers, b"{}\n", last) == b"".join(sent)
