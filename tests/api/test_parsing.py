"""Edge cases of parsing bodies and queries. test_bad_input.py has the usual mistakes."""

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
        ("1.0", 1.0),
        ("1e2", 100.0),
        ("true", True),
        (str(2**64), 2**64),
        (str(-(10**30)), -(10**30)),
        (r'"\u00e9 \ud83e\udd88"', "é 🦈"),
        ('"%s"' % ("{[" * MAX_DEPTH), "{[" * MAX_DEPTH),
    ],
)
def test_a_value_keeps_its_type_and_every_digit(read, written, value):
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
