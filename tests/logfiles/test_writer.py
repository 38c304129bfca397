"""Escaping stored lines for download."""

import json

import orjson
import pytest

from doubloon.logfiles import read_log
from doubloon.logfiles.writer import escape_non_ascii, to_ndjson
from tests.support.log_forms import CLEAN, LOG, RECODINGS


@pytest.mark.parametrize(
    "name", ["Ada", "Zo\u00eb", "\u6d77\u8cca \U0001f988", '\\\u00eb"\u00eb\\u00eb', "\ufffd\ufeff"]
)
def test_a_line_is_escaped_as_the_standard_library_would_write_it(name):
    value = {"name": name, "seq": 1}
    escaped = escape_non_ascii(orjson.dumps(value))
    assert escaped == json.dumps(value, separators=(",", ":")).encode()


def test_the_invalid_bytes_of_a_damaged_line_stay_as_they_are():
    assert escape_non_ascii(b'{"name":"\xff\xc3\xab\xc3') == b'{"name":"\xff\\u00eb\xc3'


@pytest.mark.parametrize("recoding", RECODINGS)
def test_no_recoding_garbles_a_download(recoding):
    download = to_ndjson(CLEAN.splitlines())
    assert list(read_log(RECODINGS[recoding](download))) == LOG
