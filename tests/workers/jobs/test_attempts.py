"""A match whose log is damaged or whose work always fails is set aside, and harms no other."""

import itertools

import pytest

from doubloon.store import keys
from doubloon.store.work import outbox, set_aside
from doubloon.store.work.outbox import Work
from doubloon_workers.analysis import job
from doubloon_workers.jobs import attempts, handlers
from tests.support.client import AI, DOWN, GUEST, ok, refusal
from tests.support.metrics import figure

pytestmark = pytest.mark.both_stores

DOOMED = {"kind": "ai", "level": "random"}


class Died(BaseException):
    """Nothing catches it, as nothing would a segmentation fault."""


def throw():
    raise ZeroDivisionError("a fault that no fallback mends")


def spin():
    for _ in itertools.count():
        sum(range(1000))


def die():
    raise Died


@pytest.fixture
def doom(monkeypatch):
    """Makes every move of a DOOMED seat fail. Gives the list of the attempts."""
    sound, tried = handlers.safe_move, []

    def doomed(failure):
        def choose(game, state, level, *rest):
            if level == "random" and failure:
                tried.append(level)
                failure()
            return sound(game, state, level, *rest)

        monkeypatch.setattr(handlers, "safe_move", choose)
        return tried

    return doomed


@pytest.fixture
def drain(store, monkeypatch):
    """Runs the AIs' job so many times, each after the last one's leases have ended."""
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 0)
    monkeypatch.setattr(attempts, "MOST_CPU_SECONDS", 0.5)
    handlers.current_store.set(store)

    def drained(times):
        for _ in range(times):
            try:
                handlers.drain(Work.AI)
            except Died:
                continue

    return drained


@pytest.mark.parametrize(
    ("failure", "tries", "cause"),
    [(throw, 3, "ZeroDivisionError"), (spin, 1, "seconds of CPU"), (die, 3, "died or hung")],
)
def test_work_that_always_fails_is_set_aside_and_reported_once(
    api, store, doom, drain, caplog, failure, tries, cause
):
    tried = doom(failure)
    broken, sound = api.create(DOOMED, GUEST), [api.create(AI, GUEST) for _ in range(20)]
    drain(20)
    assert [table.get()["turn"] for table in [broken, *sound]] == [0] + [1] * 20
    [notice] = store.set_aside.all()
    assert (notice.match, len(tried)) == (broken.id, tries)
    assert cause in notice.cause
    assert caplog.messages.count("a match is set aside") == 1
    assert not store.outbox.has_due(Work.AI)
    assert figure(api, "matches_set_aside") == 1
    assert figure(api, "job_failures_total", work="ai") == (1 if failure is die else tries)


def test_a_log_that_kills_whoever_reads_it_is_set_aside_too(api, store, drain, monkeypatch):
    fatal, load = api.create(AI, GUEST), store.events.load
    sound = [api.create(AI, GUEST) for _ in range(20)]
    monkeypatch.setattr(store.events, "load", lambda it: die() if it == fatal.id else load(it))
    drain(20)
    assert [table.get()["turn"] for table in sound] == [1] * 20
    assert [notice.match for notice in store.set_aside.all()] == [fatal.id]


def test_work_that_fails_twice_and_then_succeeds_is_not_set_aside(api, store, doom, drain):
    doom(die)
    table = api.create(DOOMED, GUEST)
    drain(2)
    doom(None)
    drain(3)
    assert (table.get()["turn"], store.set_aside.count()) == (1, 0)


def test_a_match_that_is_set_aside_gets_one_try_after_each_pause(api, store, doom, drain):
    tried, table = doom(die), api.create(DOOMED, GUEST)
    drain(9)
    store.outbox.postpone(Work.AI, table.id, 0)
    drain(9)
    assert (len(tried), store.set_aside.count()) == (4, 1)
    doom(None)
    store.outbox.postpone(Work.AI, table.id, 0)
    drain(3)
    assert (table.get()["turn"], store.set_aside.count()) == (1, 0)


@pytest.mark.parametrize(("aside_for", "pause"), [(0, 30), (600, 600), (86_400, 3600)])
def test_a_pause_is_as_long_as_the_match_has_been_aside_within_bounds(
    api, store, monkeypatch, aside_for, pause
):
    table, pauses = api.create(AI, GUEST), []
    monkeypatch.setattr(store.outbox, "postpone", lambda *terms: pauses.append(terms[-1]))
    monkeypatch.setattr(set_aside, "now", lambda: 0)
    store.set_aside.add(table.id, "a cause")
    monkeypatch.setattr(set_aside, "now", lambda: 1000 * aside_for)
    store.set_aside.postpone(Work.AI, table.id)
    assert pauses == [1000 * pause]


def test_its_players_can_still_resign_which_takes_it_off_the_list(api, store, doom, drain):
    doom(throw)
    table = api.create(DOOMED, GUEST)
    drain(5)
    assert store.set_aside.count() == 1
    assert ok(table.resign(1))["status"] == "finished"
    assert store.set_aside.count() == 0


def rewrite(redis, match_id, change):
    rows = redis.xrange(keys.log(match_id))
    redis.delete(keys.log(match_id))
    for number, line in enumerate(change([fields[b"entry"] for _, fields in rows])):
        redis.xadd(keys.log(match_id), {"entry": line}, f"{number}-1")


DAMAGES = {
    "no JSON": lambda redis, it: rewrite(redis, it, lambda log: [*log[:-1], log[-1][:40]]),
    "an edit that would replay": lambda redis, it: rewrite(
        redis, it, lambda log: [log[0].replace(b"Ada", b"Eve"), *log[1:]]
    ),
    "a gap": lambda redis, it: rewrite(redis, it, lambda log: [log[0], *log[2:]]),
    "no start": lambda redis, it: rewrite(redis, it, lambda log: log[1:]),
    "another type": lambda redis, it: redis.set(keys.log(it), "no stream"),
    "no secret": lambda redis, it: redis.hdel(keys.private(it), "secret"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_log_is_set_aside_and_reported_once(api, redis, store, drain, caplog, damage):
    broken = api.create({**GUEST, "name": "Ada"}, AI)
    ok(broken.move(0, DOWN))
    ok(broken.move(0, {"type": "pass"}))
    DAMAGES[damage](redis, broken.id)
    store.events._cache.clear()
    sound = [api.create(AI, GUEST) for _ in range(20)]
    drain(5)
    assert [table.get()["turn"] for table in sound] == [1] * 20
    assert not store.outbox.has_due(Work.AI)
    for reply in (api.get(broken.path), broken.move(0, DOWN)):
        assert refusal(reply) == (500, "internal_error")
        assert "set aside" in reply.json()["detail"]
    assert len(ok(api.get("/v1/matches?limit=99"))["matches"]) == 20
    assert [notice.match for notice in store.set_aside.all()] == [broken.id]
    assert caplog.messages == ["a match is set aside"]


def test_an_analysis_that_kills_its_workers_fails_in_the_end(api, store, drain, monkeypatch):
    monkeypatch.setattr(job, "_advance", lambda *_: die())
    path = f"{api.short_match().path}/analysis"
    assert api.get(path).status_code == 202
    for _ in range(3):
        with pytest.raises(Died):
            job.analyse()
    job.analyse()
    assert refusal(api.get(path)) == (500, "internal_error")
    assert not store.outbox.has_due(Work.ANALYSIS)


def test_a_pairing_that_cannot_be_seated_holds_up_no_other(store, redis, times, ada, caplog):
    redis.hset(keys.PAIRINGS, "a" * 24, "rubbish")
    ticket = ada.queue(fill_after=0)["ticket"]
    for _ in range(3):
        times.now += 400 * 86_400_000
        ada.tickets()
        times.let_workers_run()
    assert ada.queue(ticket=ticket)["match"]
    assert [notice.match for notice in store.set_aside.all()] == ["a" * 24]
    assert caplog.messages == ["a match is set aside"]
