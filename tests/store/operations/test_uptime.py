"""The pulse, by whose silence the store knows an outage."""

import pytest

from doubloon.store import StoreError, keys
from doubloon.store.log.records import now
from doubloon.store.operations import uptime
from tests.support.round_trips import watch_round_trips

pytestmark = pytest.mark.both_stores

HOUR = 3_600_000


def pulse_after(store, redis, last):
    redis.set(keys.HEARTBEAT, last)
    store.uptime.send_heartbeat()
    return store.uptime.outages


def test_a_silence_is_an_outage_from_the_last_pulse_to_the_next(store, redis):
    last = now() - HOUR
    [(down, back)] = pulse_after(store, redis, last)
    assert (down, store.uptime.read()) == (last, (back, [(down, back)]))
    assert last + HOUR <= back <= now()


def test_a_pulse_in_time_is_none(store, redis, monkeypatch):
    monkeypatch.setattr(uptime, "SILENCE_MS", 2 * HOUR)
    assert pulse_after(store, redis, now() - HOUR) == []


def test_a_server_that_keeps_falling_over_is_up_in_between(store, redis):
    back = now() - HOUR
    redis.rpush(keys.OUTAGES, f"5 {back}")
    assert [down for down, _ in pulse_after(store, redis, back + 1)] == [5, back + 1]


def test_the_shortest_of_the_older_outages_is_forgotten(store, redis, monkeypatch):
    monkeypatch.setattr(uptime, "MAX_OUTAGES", 4)
    redis.rpush(keys.OUTAGES, "100 190", "200 205", "300 310", "400 401")
    last = now() - HOUR
    assert [down for down, _ in pulse_after(store, redis, last)] == [100, 300, 400, last]


@pytest.mark.parametrize("failing", ["a request", "a pulse"])
def test_after_a_failure_any_silence_is_an_outage(api, store, redis, monkeypatch, failing):
    def fail(*_, **__):
        raise StoreError("the store is away")

    monkeypatch.setattr(uptime, "SILENCE_MS", 2 * HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(redis, "execute_command", fail)
        if failing == "a request":
            assert api.get("/v1/players/Ada").status_code == 503
        else:
            with pytest.raises(StoreError):
                store.uptime.send_heartbeat()
    last = now() - HOUR
    for _ in range(2):
        assert [down for down, _ in pulse_after(store, redis, last)] == [last]


def test_it_is_read_without_a_transaction_which_a_full_redis_7_0_refuses(store, redis, monkeypatch):
    store.uptime.send_heartbeat()
    sent = watch_round_trips(redis, monkeypatch)
    store.uptime.read()
    assert sent == [["GET", "LRANGE"]]
