"""A match whose log is damaged or whose work always fails is set aside, and harms no other."""

import itertools

import httpx
import pytest

from doubloon.api import create_app
from doubloon.store import Store, keys
from doubloon.store.work import outbox
from doubloon.store.work.outbox import Work
from doubloon_workers.analysis import job
from doubloon_workers.jobs import ai_moves, attempts, handlers
from tests.support.client import AI, DOWN, GUEST, Api, ok, refusal
from tests.support.metrics import metric_value

pytestmark = pytest.mark.both_stores

FAILING_AI = {"kind": "ai", "level": "random"}


class Crash(BaseException):
    """Stands for a crash such as a segmentation fault, which no handler catches."""


def throw():
    raise ZeroDivisionError("a fault that no fallback handles")


def spin():
    for _ in itertools.count():
        sum(range(1000))


def crash():
    raise Crash


@pytest.fixture
def fail_with(monkeypatch):
    """Returns a function that makes every move of a FAILING_AI fail, and lists the attempts."""
    original, tried = ai_moves.safe_move, []

    def set_failure(failure):
        def choose(game, state, level, *rest):
            if level == "random" and failure:
                tried.append(level)
                failure()
            return original(game, state, level, *rest)

        monkeypatch.setattr(ai_moves, "safe_move", choose)
        return tried

    return set_failure


@pytest.fixture
def run_batches(store, monkeypatch):
    """Returns a function that processes batches of AI work. Leases end at once."""
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 0)
    monkeypatch.setattr(attempts, "MAX_ATTEMPT_CPU_SECONDS", 0.5)

    def run(count):
        for _ in range(count):
            try:
                handlers.process_batch(store, Work.AI)
            except Crash:
                continue

    return run


@pytest.mark.parametrize(
    ("failure", "tries", "cause"),
    [(throw, 3, "ZeroDivisionError"), (spin, 1, "seconds of CPU"), (crash, 3, "died or hung")],
)
def test_work_that_always_fails_is_set_aside_and_reported_once(
    api, store, fail_with, run_batches, caplog, failure, tries, cause
):
    tried = fail_with(failure)
    broken, healthy = api.create(FAILING_AI, GUEST), [api.create(AI, GUEST) for _ in range(20)]
    run_batches(20)
    assert [table.get()["turn"] for table in [broken, *healthy]] == [0] + [1] * 20
    [notice] = store.set_aside.all()
    assert (notice.match, len(tried)) == (broken.id, tries)
    assert cause in notice.cause
    assert caplog.messages.count("a match is set aside") == 1
    assert not store.outbox.has_due(Work.AI)
    assert metric_value(api, "matches_set_aside") == 1
    assert metric_value(api, "job_failures_total", work="ai") == (1 if failure is crash else tries)


@pytest.mark.parametrize(("failure", "cause"), [(spin, "seconds of CPU"), (crash, "died or hung")])
def test_a_log_that_stops_every_reader_is_set_aside_and_the_rest_of_its_batch_is_not(
    api, store, run_batches, monkeypatch, failure, cause
):
    fatal, load = api.create(AI, GUEST), store.events.load_all
    healthy = [api.create(AI, GUEST) for _ in range(20)]
    monkeypatch.setattr(
        store.events,
        "load_all",
        lambda ids, *rest: failure() if fatal.id in ids else load(ids, *rest),
    )
    run_batches(20)
    assert [table.get()["turn"] for table in healthy] == [1] * 20
    [notice] = store.set_aside.all()
    assert notice.match == fatal.id
    assert cause in notice.cause


def test_work_that_fails_twice_and_then_succeeds_is_not_set_aside(
    api, store, fail_with, run_batches
):
    fail_with(crash)
    table = api.create(FAILING_AI, GUEST)
    run_batches(2)
    fail_with(None)
    run_batches(3)
    assert (table.get()["turn"], store.set_aside.count()) == (1, 0)


def test_a_match_that_is_set_aside_gets_one_try_after_each_pause(
    api, store, fail_with, run_batches
):
    tried, table = fail_with(crash), api.create(FAILING_AI, GUEST)
    run_batches(9)
    store.outbox.postpone(Work.AI, table.id, 0)
    run_batches(9)
    assert (len(tried), store.set_aside.count()) == (4, 1)
    fail_with(None)
    store.outbox.postpone(Work.AI, table.id, 0)
    run_batches(3)
    assert (table.get()["turn"], store.set_aside.count()) == (1, 0)


def test_resigning_ends_a_match_that_is_set_aside_and_takes_it_off_the_list(
    api, store, fail_with, run_batches
):
    fail_with(throw)
    table = api.create(FAILING_AI, GUEST)
    run_batches(5)
    assert store.set_aside.count() == 1
    assert ok(table.resign(1))["status"] == "finished"
    assert store.set_aside.count() == 0


def rewrite_log(redis, match_id, change):
    rows = redis.xrange(keys.log(match_id))
    redis.delete(keys.log(match_id))
    for number, line in enumerate(change([fields[b"entry"] for _, fields in rows])):
        redis.xadd(keys.log(match_id), {"entry": line}, f"{number}-1")


DAMAGES = {
    "no JSON": lambda redis, it: rewrite_log(redis, it, lambda log: [*log[:-1], log[-1][:40]]),
    "an edit that would replay": lambda redis, it: rewrite_log(
        redis, it, lambda log: [log[0].replace(b"Ada", b"Eve"), *log[1:]]
    ),
    "a gap": lambda redis, it: rewrite_log(redis, it, lambda log: [log[0], *log[2:]]),
    "no start": lambda redis, it: rewrite_log(redis, it, lambda log: log[1:]),
    "another type": lambda redis, it: redis.set(keys.log(it), "no stream"),
    "no secret": lambda redis, it: redis.hdel(keys.private(it), "secret"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_log_is_set_aside_and_reported_once(
    api, redis, store, run_batches, caplog, damage
):
    # Another instance creates the match, so that this one has not cached it.
    with Api(transport=httpx.WSGITransport(create_app(Store(redis)))) as other_instance:
        broken = other_instance.create({**GUEST, "name": "Ada"}, AI)
        ok(broken.move(0, DOWN))
        ok(broken.move(0, {"type": "pass"}))
    broken.api = api
    DAMAGES[damage](redis, broken.id)
    healthy = [api.create(AI, GUEST) for _ in range(20)]
    run_batches(5)
    assert [table.get()["turn"] for table in healthy] == [1] * 20
    assert not store.outbox.has_due(Work.AI)
    for reply in (api.get(broken.path), broken.move(0, DOWN)):
        assert refusal(reply) == (500, "internal_error")
        assert "set aside" in reply.json()["detail"]
    assert len(ok(api.get("/v1/matches?limit=99"))["matches"]) == 20
    assert [notice.match for notice in store.set_aside.all()] == [broken.id]
    assert caplog.messages == ["a match is set aside"]


def test_an_analysis_that_crashes_its_workers_fails_in_the_end(
    api, store, run_batches, monkeypatch
):
    monkeypatch.setattr(job, "Analysis", lambda *_: crash())
    path = f"{api.short_match().path}/analysis"
    assert api.get(path).status_code == 202
    for _ in range(3):
        with pytest.raises(Crash):
            job.analyse(store)
    job.analyse(store)
    assert refusal(api.get(path)) == (500, "internal_error")
    assert not store.outbox.has_due(Work.ANALYSIS)


def test_a_pairing_that_cannot_be_seated_holds_up_no_other(store, redis, fake_time, ada, caplog):
    redis.hset(keys.PAIRINGS, "a" * 24, "rubbish")
    ticket = ada.queue(fill_after=0)["ticket"]
    for _ in range(3):
        fake_time.now += 400 * 86_400_000
        ada.tickets()
        fake_time.run_workers()
    assert ada.queue(ticket=ticket)["match"]
    assert [notice.match for notice in store.set_aside.all()] == ["a" * 24]
    assert caplog.messages == ["a match is set aside"]
