"""The pulse, by whose silence the store knows an outage."""

import pytest

from doubloon.store import keys, uptime
from doubloon.store.records import now

pytestmark = pytest.mark.both_stores

HOUR = 3_600_000


def pulse_after(store, redis, last):
    redis.set(keys.PULSE, last)
    store.uptime.pulse()
    return store.uptime.outages


def test_a_silence_is_an_outage_from_the_last_pulse_to_the_next(store, redis):
    last = now() - HOUR
    [(down, back)] = pulse_after(store, redis, last)
    assert (down, store.uptime.read()) == (last, (back, [(down, back)]))
    assert last + HOUR <= back <= now()


def test_a_pulse_in_time_is_none(store, redis, monkeypatch):
    monkeypatch.setattr(uptime, "SILENCE_MS", 2 * HOUR)
    assert pulse_after(store, redis, now() - HOUR) == []


def test_a_server_that_keeps_falling_over_has_one_outage(store, redis):
    back = now() - HOUR
    redis.rpush(keys.OUTAGES, f"5 {back}")
    assert [down for down, _ in pulse_after(store, redis, back + 29_000)] == [5]


def test_only_the_latest_outages_are_kept(store, redis, monkeypatch):
    monkeypatch.setattr(uptime, "MOST_OUTAGES", 2)
    redis.rpush(keys.OUTAGES, "1 2", "3 4")
    last = now() - HOUR
    assert [down for down, _ in pulse_after(store, redis, last)] == [3, last]
