"""Edge cases of parsing bodies and queries. test_bad_input.py has the usual mistakes."""

import gzip
import json
import zlib

import pytest

from doubloon.api.parsing import read_body, read_query
from doubloon.api.schemas import queries
from doubloon.logfiles.strict_json import MAX_DEPTH
from doubloon.matches.refusals import RefusedError

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
PLAYER = b'{"name": "Ada"}'


@pytest.fixture
def read(app):
    def read(content):
        with app.test_request_context(method="POST", data=content):
            return read_body()

    return read


def nested(depth):
    return b'{"a":%s}' % (b"[" * (depth - 1) + b"]" * (depth - 1))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1", 1),
        ("1.0", 1),
        ("-0.0", 0),
        ("1e2", 100),
        ("1.5", 1.5),
        ("1e300", 1e300),
        ("true", True),
        (str(2**64), 2**64),
        (str(-(10**30)), -(10**30)),
        (r'"\u00e9 \ud83e\udd88"', "é 🦈"),
        ('"%s"' % ("{[" * MAX_DEPTH), "{[" * MAX_DEPTH),
    ],
)
def test_a_value_keeps_every_digit_and_a_whole_number_is_an_integer(read, written, value):
    parsed = read(f'{{"a": {written}}}')["a"]
    assert (type(parsed), parsed) == (type(value), value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize(("text", "body"), [("", {}), (" \r\n", {}), ('{"é": 1}\r\n', {"é": 1})])
def test_every_unicode_encoding_is_read_and_a_blank_body_is_empty(read, encoding, text, body):
    assert read(text.encode(encoding)) == body


def test_nesting_may_reach_its_limit(read):
    assert list(read(nested(MAX_DEPTH))) == ["a"]


@pytest.mark.parametrize(
    ("content", "detail"),
    [
        (rb'{"a": 1, "\u0061": 1}', "a: Must not be given twice."),
        (b'{"a": [{"b": 1, "b": 2}]}', "b: Must not be given twice."),
        (rb'{"a": ["\ud800"]}', "a.0: Must not hold a lone surrogate."),
        (rb'{"a": {"\udc00": 1}}', "a: Must not hold a lone surrogate."),
        (b'{"a": "\xed\xa0\x80"}', "a: Must not hold a lone surrogate."),
        (b'{"a": 01}', "line 1, column 8"),
        (b'{"a": "\t"}', "invalid control character"),
        (b"\f{}", "line 1, column 1"),
        ("{}".encode("utf-16")[:-1], "is not UTF-16"),
        *((nested(depth), f"{MAX_DEPTH} deep") for depth in (MAX_DEPTH + 1, 256, 1030)),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refusal_names_its_cause(read, content, detail):
    with pytest.raises(RefusedError) as caught:
        read(content)
    assert detail in caught.value.detail


def test_a_query_depends_on_neither_earlier_requests_nor_other_schemas(app):
    for _ in range(2):
        with app.test_request_context("/?text=1"):
            assert read_query(queries.TEXT) == {"text": True}
            assert read_query(queries.MOVE).pop("wait") == 0
        with app.test_request_context("/?text=0"):
            assert read_query(queries.TEXT) == {"text": False}


@pytest.mark.parametrize(
    ("content", "headers", "cause"),
    [
        (gzip.compress(PLAYER), {"Content-Encoding": "gzip"}, "Content-Encoding is gzip"),
        (zlib.compress(PLAYER), FORM | {"Content-Encoding": "deflate"}, "Encoding is deflate"),
        (b"name=Ada", FORM, "sent as application/x-www-form-urlencoded"),
        (b"json=%7B%7D", FORM, "sent as application/x-www-form-urlencoded"),
        (b"<name>Ada</name>", {"Content-Type": "text/xml"}, "sent as text/xml"),
        (b"\x81\xa4name\xa3Ada", {"Content-Type": "application/msgpack"}, "application/msgpack"),
        (b"--b\r\n\r\n{}\r\n--b--", {"Content-Type": "multipart/form-data"}, "multipart form"),
        (b'{"name": "Zo\xeb"}', {"Content-Type": "text/plain; charset=ISO-8859-1"}, "ISO-8859-1"),
        (b"'{name:Ada}'", FORM, "Windows shell"),
        (b"{name: Ada}", FORM, "Windows shell"),
        (b"[object Object]", {}, "near `[object Object]`"),
        (b"@player.json", {}, "near `@player.json`"),
        (b'{"name": None}', {}, 'near `{"name": None}`'),
        (b'\x1b"\xed\xa0\x80', {}, r'near `\x1b"\ud800`'),
        (json.dumps(PLAYER.decode()), {}, "encoded twice"),
        (b"", FORM, "The body is empty. name: Missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_was_sent_by_mistake_is_told_the_mistake(api, content, headers, cause):
    reply = api.post("/v1/players", content=content, headers=headers)
    assert reply.status_code in (400, 422)
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_slip_in_json_is_not_blamed_on_curls_default_label(api, encoding):
    reply = api.post("/v1/players", content='{"name": "Ada",}'.encode(encoding), headers=FORM)
    assert reply.json()["detail"].endswith('near `{"name": "Ada",}`.')
