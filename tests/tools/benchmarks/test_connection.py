import pytest

from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed.connection import Reply, parse_reply

SIZED = b"HTTP/1.1 201 Created\r\nX-Content-Length: 1\r\ncontent-length: 6\r\n\r\nA\r\n\r\nb"
CHUNKED = (
    b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    b"a\r\nA\r\n0\r\n\r\nbc\r\n1\r\nd\r\n0\r\n\r\n"
)


@pytest.mark.parametrize(
    ("data", "reply"),
    [(SIZED, Reply(201, b"A\r\n\r\nb")), (CHUNKED, Reply(200, b"A\r\n0\r\n\r\nbcd"))],
)
def test_a_reply_is_parsed_at_its_last_byte_and_no_sooner(data, reply):
    assert [parse_reply(data[:end]) for end in range(len(data))] == [None] * len(data)
    assert parse_reply(data) == reply


@pytest.mark.parametrize("data", [SIZED + b"x", b"HTTP/1.1 200 OK\r\n\r\n", b"hello\r\n\r\n"])
def test_what_is_not_one_whole_reply_is_refused(data):
    with pytest.raises(BenchmarkError):
        parse_reply(data)
