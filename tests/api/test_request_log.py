"""Request ids, and the metrics for Prometheus."""

import re

import pytest

from doubloon.store import Store, StoreError, keys
from doubloon.store.operations import metrics
from doubloon.store.work.outbox import Work
from tests.support.client import AI, DOWN, GUEST, PASS, ok
from tests.support.metrics import metric_value, samples
from tests.support.services import move

MOVES = {"route": "/v1/matches/{id}/moves", "method": "POST"}


@pytest.mark.parametrize("path", ["/healthz", "/nowhere", "/v1/matches/x", "/"])
def test_every_reply_has_an_id_of_its_own(api, path):
    first, second = (api.get(path).headers["X-Request-Id"] for _ in range(2))
    assert re.fullmatch("[0-9a-f]{16}", first)
    assert first != second


@pytest.mark.parametrize(
    ("sent", "kept"), [("trace_1.a-B", True), ("x" * 64, True), ("x" * 65, False), ('a"b', False)]
)
def test_a_clients_own_id_is_kept_if_it_is_plain(api, sent, kept):
    given = api.get("/healthz", headers={"X-Request-Id": sent}).headers["X-Request-Id"]
    assert (given == sent) is kept


@pytest.mark.both_stores
def test_moves_are_counted_once_each_whoever_makes_them(api, work):
    table = api.create(GUEST, AI)
    for _ in range(2):
        ok(table.move(0, DOWN, seq=0))
    assert table.move(0, DOWN).status_code == 422
    table.play_out(work)
    ok(api.post(f"{table.path}/forks", json={"at": 9, "seats": [GUEST, GUEST]}))
    movers = [it["by"] for it in table.log() if it["command"]["type"] not in ("create", "score")]
    for by in ("player", "ai"):
        assert metric_value(api, "moves_total", game="deep-sea", by=by) == movers.count(by) > 0
    assert (
        metric_value(api, "matches_created_total"),
        metric_value(api, "matches_ended_total"),
    ) == (2, 1)
    assert metric_value(api, "requests_total", **MOVES, status="200") == movers.count("player") + 1
    assert metric_value(api, "requests_total", **MOVES, status="422") == 1


def test_latency_leaves_out_the_requests_that_wait(api):
    table = api.create()
    ok(table.move(0, DOWN))
    ok(table.move(0, PASS, {"wait": 0.01}))
    assert metric_value(api, "request_seconds_count", **MOVES) == 1
    assert metric_value(api, "request_seconds_bucket", **MOVES, le="+Inf") == 1
    assert metric_value(api, "request_seconds_sum", **MOVES) > 0


def test_unknown_paths_and_methods_make_no_new_series(api):
    for number in range(3):
        api.request(f"M{number}", f"/nowhere/{number}")
    assert metric_value(api, "requests_total", route="other", method="other") == 3


def test_a_lost_race_is_a_conflict(api, redis):
    table = api.create()
    move(Store(redis), table.id, 0, DOWN, seq=0)
    assert metric_value(api, "conflicts_total") == 0
    ok(table.move(0, DOWN, seq=0))
    assert metric_value(api, "conflicts_total") == 1


@pytest.mark.both_stores
def test_the_outbox_is_as_old_as_its_oldest_work_that_is_due(api, redis, work):
    table, _ = api.create(AI, GUEST), api.create(turn_seconds=600)
    redis.zincrby(keys.outbox(keys.bucket_of(table.id), Work.AI), -3_600_000, table.id)
    assert 3600 <= metric_value(api, "outbox_age_seconds", work="ai") < 7200
    assert metric_value(api, "outbox_age_seconds", work="clock") == 0
    work()
    assert metric_value(api, "outbox_age_seconds") == 0


def test_the_streams_of_a_silent_process_stop_counting(api, redis, monkeypatch):
    other = Store(redis).metrics
    other.adjust_gauge("stream", 3)
    other.flush()
    monkeypatch.setattr(metrics, "GAUGE_TTL_SECONDS", 3600)
    assert metric_value(api, "open_streams") == 3
    monkeypatch.setattr(metrics, "GAUGE_TTL_SECONDS", 0)
    assert metric_value(api, "open_streams") == 0


def test_without_its_store_it_says_so_and_loses_no_count(api, store, redis):
    table, server = api.create(), redis.connection_pool.connection_kwargs["server"]
    server.connected = False
    assert table.move(0, DOWN).status_code == 503
    store.metrics.flush()
    assert metric_value(api, "up") == 0
    server.connected = True
    assert metric_value(api, "up", redis="store") == 1
    assert metric_value(api, "requests_total", status="503") == 1


def test_an_analysis_that_is_moved_to_the_front_does_not_count_as_old(api, store):
    table = api.short_match()
    store.analyses.save_progress(table.id, {}, 0.5)
    assert store.outbox.has_due(Work.ANALYSIS)
    assert metric_value(api, "outbox_age_seconds", work="analysis") == 0


@pytest.mark.both_stores
def test_counts_whose_reply_was_lost_count_once(api, store, redis, monkeypatch):
    def lose_the_reply(*words, **options):
        execute(*words, **options)
        raise StoreError("timed out")

    execute = redis.execute_command
    for _ in range(2):
        api.create()
        store.metrics.flush()
        api.create()
        with monkeypatch.context() as patch:
            patch.setattr(redis, "execute_command", lose_the_reply)
            store.metrics.flush()
    assert metric_value(api, "matches_created_total") == 4


def test_the_series_of_ordinary_play_and_of_failures_exist_from_the_start(api, work, redis):
    def series():
        return {(it.name, *it.labels.values()): it.value for it in samples(api)}

    first = series()
    assert {value for (name, *_), value in first.items() if name.endswith("_total")} == {0}
    assert ("doubloon_job_failures_total", "archive") in first
    assert ("doubloon_socket_requests_total", "move", "500") in first
    table = api.create(AI, GUEST)
    work()
    ok(table.move(1, DOWN))
    ok(table.resign(1))
    server = redis.connection_pool.connection_kwargs["server"]
    server.connected = False
    assert table.move(1, DOWN).status_code == 503
    server.connected = True
    assert series().keys() == first.keys()
