"""Logs as people really keep them, and files that are none."""

import bz2
import gzip
import json

import pytest

from doubloon.logfiles import UnreadableLogError, read_log
from doubloon.logfiles.decoding import MOST_BYTES
from doubloon.logfiles.scanner import LONGEST_VALUE, MOST_VALUES
from doubloon.matches.audit import audit
from doubloon.matches.audit.auditor import MOST_DRAWS, MOST_ENTRIES
from doubloon.matches.entries import LogTooLargeError
from tests.support.log_forms import CLEAN, FORMS, LOG, PRETTY, TEXT, page
from tests.support.logs import NAME, ndjson


def read(content):
    return list(read_log(content))


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_like_the_clean_file(form):
    assert read(FORMS[form]) == LOG


@pytest.mark.parametrize("form", ["bom", "utf-16", "gzip in parts, padded"])
def test_it_does_not_matter_how_the_bytes_arrive(form):
    content = FORMS[form]
    assert list(read_log(content[n : n + 1] for n in range(len(content)))) == LOG


def test_a_garbled_name_is_repaired_only_to_what_was_hashed():
    edited = TEXT.replace(NAME, "Zo\u00e9").encode().decode("cp437").encode("utf-16")
    assert audit(read(edited)).fault.seq == 0


def test_a_byte_that_is_no_text_is_a_fault_of_its_entry():
    assert audit(read(CLEAN.replace(b'"Bo"', b'"B\xff"'))).fault.seq == 1


@pytest.mark.parametrize("form", ["clean", "utf-16", "gzip", "pretty array", "events"])
def test_a_file_that_breaks_off_is_never_a_finished_match(form):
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


def test_a_line_may_be_torn_at_any_character():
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
        (b"\0\0\0\x18ftypmp42", "no log: it is not text"),
        (b"[1, 2]", "no log: its first JSON value is no entry"),
        (b"null", "no log"),
        (b'{"name": "a package", "seq": 1}', "no log"),
        (b'{"entries": 98, "valid": true}', "no log"),
        (b'{"code": "not_found", "detail": "No such match."}', 'error reply, "No such match."'),
        (b'{"id": "x", "legal_moves": []}', "it is a match, whose log is at"),
        (b'{"record": "backup"}', "it is a backup"),
        (bz2.compress(CLEAN), "packed with bzip2"),
        (b"PK\3\4", "packed with zip"),
        (gzip.compress(CLEAN)[:-8] + b"\1" * 8, "gzip data is damaged"),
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
    padded = CLEAN.ljust(MOST_BYTES)
    assert read(padded) == LOG
    with pytest.raises(LogTooLargeError, match=r"32 MiB.*\nIf the file holds several matches"):
        read(padded + b" ")


@pytest.mark.parametrize("chunk", [CLEAN, gzip.compress(CLEAN * 20), gzip.compress(b"") * 50])
def test_an_endless_file_is_refused_before_its_first_entry(chunk):
    with pytest.raises(LogTooLargeError, match="over the limit"):
        next(read_log(iter(lambda: chunk, None)))


@pytest.mark.parametrize(
    ("piece", "times", "limit"),
    [
        (b'{"a": "%s"}' % (b"x" * LONGEST_VALUE), 1, "262,144 characters"),
        (b'{"a": "%s"}' % (b"x" * 9 * LONGEST_VALUE), 1, "262,144 characters"),
        (b'{"a": [%s0]}' % (b"0," * 9 * LONGEST_VALUE), 1, "262,144 characters"),
        (b"[]", MOST_VALUES, "300,000 entries, texts, arrays and pages"),
        (b"{}", MOST_ENTRIES, "100,000 entries"),
        (ndjson([{**LOG[3], "draws": [[2, 0]] * 1000}]), MOST_DRAWS // 1000, "200,000 draws"),
    ],
    ids=["long", "longer", "wide", "arrays", "entries", "draws"],
)
def test_the_other_limits_are_named(piece, times, limit):
    with pytest.raises(LogTooLargeError, match=limit):
        audit(read(CLEAN + piece * times))
