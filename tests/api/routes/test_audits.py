"""Audits over HTTP. What an audit catches is tested in tests/matches."""

import gzip
import zlib

import pytest

from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.store import keys
from tests.support.client import AI, DOWN, GUEST, ok, refusal
from tests.support.logs import ALL_OK, NAME, begun, finished, forked, ndjson, rechained, reseeded
from tests.support.spec import check

NO_SUCH_HASH = "f" * 64


def upload(api, content, **query):
    return api.post("/v1/audits", content=content, params=query)


@pytest.mark.both_stores
def test_a_live_match_is_valid_with_its_chance_pending(api):
    table = api.create()
    now = ok(table.move(0, DOWN, nonce="mine"))
    assert ok(api.get(f"{table.path}/audit")) == {
        "valid": True,
        "complete": False,
        "entries": 2,
        "head": now["hash"],
        "match": table.id,
        "parent": None,
        "checks": ALL_OK | {"chance": "pending"},
        "fault": None,
    }


@pytest.mark.both_stores
def test_both_routes_agree_on_a_played_match_and_on_a_saved_hash(api, work):
    table = api.create(GUEST, AI)
    table.play_out(work)
    log = table.log()
    for head, valid in [("", True), (log[9]["hash"], True), (NO_SUCH_HASH, False)]:
        report = ok(api.get(f"{table.path}/audit", params={"head": head}))
        assert (report["valid"], report["complete"]) == (valid, True)
        assert ok(upload(api, ndjson(log), head=head)) == report


def test_what_the_events_route_gives_audits_like_the_log(api):
    table = api.create()
    ok(table.resign(0))
    report = ok(api.get(f"{table.path}/audit"))
    with table.stream(text=1) as stream:
        saved = [stream.read(), api.get(f"{table.path}/events?text=1").content]
    for content in [*saved, *map(gzip.compress, saved)]:
        assert ok(upload(api, content)) == report


def test_every_way_to_save_a_log_is_ascii_and_audits(api):
    table = api.create({**GUEST, "name": NAME}, GUEST)
    ok(table.resign(0))
    with table.stream() as stream:
        saved = [
            stream.read(),
            *(api.get(f"{table.path}/{it}").content for it in ("events", "log")),
        ]
    for content in saved:
        assert content.isascii()
        assert ok(upload(api, content))["checks"] == ALL_OK


def test_the_entries_of_format_2_fit_the_description():
    for entry in forked(reseeded(), 25, "b" * 24, listed=False).entries:
        check(entry, {"$ref": "#/components/schemas/Entry"})


def test_a_forged_log_is_answered_200_with_its_fault(api):
    log = finished()
    log[-1]["events"][-1]["result"]["scores"][0] += 1
    report = ok(upload(api, ndjson(rechained(log))))
    assert (report["valid"], report["checks"]) == (False, ALL_OK | {"rules": "failed"})
    assert (report["fault"]["seq"], report["fault"]["check"]) == (len(log) - 1, "rules")


@pytest.mark.both_stores
@pytest.mark.parametrize("line", [b"not JSON", b'{"seq": 1}'])
def test_a_stored_log_that_is_too_damaged_to_replay_still_audits(api, redis, line):
    table = api.create()
    redis.xadd(keys.log(table.id), {"entry": line}, "1-1")
    fault = ok(api.get(f"{table.path}/audit"))["fault"]
    assert (fault["seq"], fault["check"]) == (1, "chain")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no log"),
        (b"<html>", "no log"),
        (b'{"game": "deep-sea"}', "no log"),
        (b"[" * 99_999, "nested more than 32 deep"),
        (b'{"events": [{"type": "match_created", "format": 3}]}', "Upgrade Doubloon"),
        (ndjson(finished() + begun(match_id="b" * 24).entries), "several matches. `doubloon audit"),
        (b'{"record": "backup"}', "several matches. `doubloon audit"),
    ],
    ids=["empty", "html", "other JSON", "deep", "newer", "a data set", "a backup"],
)
def test_a_body_that_is_no_log_is_an_invalid_request(api, content, cause):
    reply = upload(api, content)
    assert refusal(reply) == (422, "invalid_request")
    assert cause in reply.json()["fields"]["body"][0]


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_a_log_past_the_limit_is_too_large_compressed_or_not(api, compress):
    log = ndjson(finished())
    assert ok(upload(api, compress(log.ljust(MAX_LOG_BYTES))))["complete"]
    reply = upload(api, compress(log.ljust(MAX_LOG_BYTES + 1)))
    assert refusal(reply) == (413, "too_large")
    assert "If the file holds several matches, `doubloon audit" in reply.json()["detail"]


def test_a_malformed_head_is_refused_and_an_unknown_match_is_not_found(api):
    table = api.create()
    assert refusal(api.get(f"{table.path}/audit?head=abc")) == (422, "invalid_request")
    assert refusal(upload(api, ndjson(table.log()), head="abc")) == (422, "invalid_request")
    assert refusal(api.get(f"/v1/matches/{'a' * 24}/audit?head=abc")) == (404, "not_found")


def test_a_log_in_a_form_or_in_another_encoding_than_gzip_is_told_so(api):
    log = ndjson(finished())
    form = api.post("/v1/audits", files={"file": log})
    assert refusal(form) == (422, "invalid_request")
    assert "It is a multipart form" in form.json()["detail"]
    deflated = {"content": zlib.compress(log), "headers": {"Content-Encoding": "deflate"}}
    assert "Content-Encoding is deflate" in api.post("/v1/audits", **deflated).json()["detail"]
    gzipped = {"content": gzip.compress(b"no log"), "headers": {"Content-Encoding": "gzip"}}
    assert "Content-Encoding" not in api.post("/v1/audits", **gzipped).json()["detail"]
