"""Reading one log in each supported form, and the errors for other files."""

import bz2
import gzip
import json

import pytest

from doubloon.logfiles import UnreadableLogError, decoder, read_log
from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.logfiles.scanner import MAX_VALUE_LENGTH, MAX_VALUES
from doubloon.matches.audit import audit
from doubloon.matches.audit.auditor import MAX_DRAWS, MAX_ENTRIES
from doubloon.matches.entries import GARBLED_NAME_HINT, LogTooLargeError
from tests.support.log_forms import CLEAN, FORMS, LOG, PRETTY, RECODINGS, TEXT, page
from tests.support.logs import NAME, forked, ndjson


def read(content):
    return list(read_log(content))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_like_the_clean_file(form):
    assert read(FORMS[form]) == LOG


@pytest.mark.parametrize("form", ["bom", "utf-16", "gzip in parts, padded"])
def test_it_does_not_matter_how_the_bytes_arrive(form):
    content = FORMS[form]
    assert list(read_log(content[n : n + 1] for n in range(len(content)))) == LOG


@pytest.mark.parametrize("recoding", RECODINGS)
def test_a_garbled_name_fails_the_audit_with_a_hint(recoding):
    fault = audit(read(RECODINGS[recoding](CLEAN))).fault
    assert (fault.seq, fault.check) == (0, "chain")
    assert fault.detail.endswith(GARBLED_NAME_HINT)


def test_every_entry_that_holds_a_name_gets_the_hint_and_no_other():
    log = forked(LOG, 9, "b" * 24).play().entries
    for seq, entry in enumerate(log):
        fault = audit([*log[:seq], entry | {"at": 1}]).fault
        assert (GARBLED_NAME_HINT in fault.detail) == (b'"name"' in ndjson([entry])), seq


def test_a_garbled_name_that_breaks_the_json_gets_the_hint():
    with pytest.raises(UnreadableLogError, match=GARBLED_NAME_HINT):
        read(TEXT.replace(f'{NAME}"', "Zo\uff83\u30fb").encode())


def test_an_invalid_byte_fails_its_own_entry_with_the_hint():
    fault = audit(read(CLEAN.replace(b'"Bo"', b'"B\xff"'))).fault
    assert (fault.seq, fault.detail.endswith(GARBLED_NAME_HINT)) == (1, True)


@pytest.mark.parametrize("form", ["clean", "utf-16", "gzip", "pretty array", "events"])
def test_a_truncated_file_is_never_a_finished_match(form):
    content, sound = FORMS[form], 0
    whole = len(content.rstrip(b"\r\n\0")) if form != "gzip" else len(content)
    for length in [*range(0, whole, whole // 23), *range(whole - 12, whole)]:
        try:
            entries = read(content[:length])
        except UnreadableLogError as error:
            entries, message = None, str(error)
        if entries is None:
            assert "breaks off" in message
        else:
            assert entries == LOG[: len(entries)] != LOG
            sound += 1
    assert sound > 20


def test_a_line_may_be_truncated_at_any_character():
    entry = json.dumps({**LOG[0], "more": [-1, True, False, None, 'a"\\\U0001f988']})
    for length in range(len(entry)):
        assert read(ndjson(LOG[:2]) + entry[:length].encode()) == LOG[:2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no log: it has no entries"),
        (b" \n[]\n", "no log: it has no entries"),
        (b"<!doctype html>", "no log: it starts with '<!doctype html>'"),
        (b"name,score\nAda,3\n", "no log: it starts with 'name,score"),
        (b"\x89PNG\r\n\x1a\n\0\0", "no log: it starts with"),
        (b"\0\0\0\x18ftypmp42", "no log: it starts with"),
        (b"[1, 2]", "no log: its first JSON value is no entry"),
        (b"null", "no log"),
        (b'{"name": "a package", "seq": 1}', "no log"),
        (b'{"entries": 98, "valid": true}', "no log"),
        (b'{"code": "not_found", "detail": "No such match."}', 'error reply, "No such match."'),
        (b'{"id": "x", "legal_moves": []}', "it is a match, whose log is at"),
        (b'{"record": "backup"}', "it is a backup"),
        (bz2.compress(CLEAN), "not with JSON or gzip data"),
        (b"PK\3\4", "not with JSON or gzip data"),
        (gzip.compress(CLEAN, mtime=0)[:-8] + b"\1" * 8, "gzip data is damaged"),
        (gzip.compress(CLEAN, mtime=0)[:10] + b"\xff" * 9, "gzip data is damaged"),
        (CLEAN.replace(b'"seq":2,', b'"seq":2,,'), "at line 3, column 10"),
        (CLEAN.replace(b'"seq":2,', b'"seq":5,"seq":2,'), "`seq` is given twice at line 3"),
        (CLEAN.replace(b'"seq":2,', b'"seq":NaN,'), "NaN is no JSON value"),
        (CLEAN.replace(b'"turn_seconds":null', b'"turn_seconds":1e999'), "a number is too large"),
        (CLEAN.replace(b'"seq":2,', b'"seq":%s,' % (b"9" * 5000)), "thousands of digits"),
        (CLEAN + b"The end", f"at line {len(LOG) + 1}, column 1"),
        (b"\n" * 2**20 + CLEAN + b"  ?", f"at line {2**20 + len(LOG) + 1}, column 3"),
        (PRETTY.replace("},\n  {", "}\n  {").encode(), "expecting ',' or ']'"),
        (page(0).replace('"next"', '"entries"').encode(), "once each"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_an_unreadable_file_gets_a_message_that_says_why(content, cause):
    with pytest.raises(UnreadableLogError) as refusal:
        audit(read(content))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("depth", [32, 100_000])
def test_nesting_has_a_limit(depth):
    def nested(levels):
        return CLEAN + b'{"a":' + b"[" * levels + b"]" * levels + b"}"

    assert len(read(nested(31))) == len(LOG) + 1
    with pytest.raises(UnreadableLogError, match="nested more than 32 deep"):
        read(nested(depth))


def test_a_log_may_fill_its_limit_but_not_pass_it():
    padded = CLEAN.ljust(MAX_LOG_BYTES)
    assert read(padded) == LOG
    with pytest.raises(LogTooLargeError, match=r"32 MiB.*\nIf the file holds several matches"):
        read(padded + b" ")


@pytest.mark.parametrize(
    "chunk", [CLEAN, gzip.compress(CLEAN * 20, mtime=0), gzip.compress(b"") * 50]
)
def test_an_endless_file_is_refused_before_its_first_entry(chunk, monkeypatch):
    monkeypatch.setattr(decoder, "MAX_LOG_BYTES", 2**20)
    with pytest.raises(LogTooLargeError, match="over the limit"):
        next(read_log(iter(lambda: chunk, None)))


@pytest.mark.parametrize(
    ("piece", "times", "limit"),
    [
        (b'{"a": "%s"}' % (b"x" * MAX_VALUE_LENGTH), 1, "262,144 characters"),
        (b'{"a": "%s"}' % (b"x" * 9 * MAX_VALUE_LENGTH), 1, "262,144 characters"),
        (b'{"a": [%s0]}' % (b"0," * 9 * MAX_VALUE_LENGTH), 1, "262,144 characters"),
        (b"[]", MAX_VALUES, "300,000 entries, texts, arrays and pages"),
        (b"{}", MAX_ENTRIES, "100,000 entries"),
        (ndjson([{**LOG[3], "draws": [[2, 0]] * 1000}]), MAX_DRAWS // 1000, "200,000 draws"),
    ],
    ids=["long", "longer", "wide", "arrays", "entries", "draws"],
)
def test_the_other_limits_are_named(piece, times, limit):
    with pytest.raises(LogTooLargeError, match=limit):
        audit(read(CLEAN + piece * times))
