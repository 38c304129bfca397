"""Migrations from older stored formats. tests/compatibility opens each release's real data."""

import pytest

from doubloon.matches.players import player_id
from doubloon.store import StoreError, keys
from doubloon.store.indexes.active_matches import count_rated
from doubloon.store.operations.migrations import migrate
from doubloon.store.operations.server_checks import UnsuitableStoreError
from doubloon.store.work.outbox import Work
from doubloon_workers.processes.sweeper import sweep
from tests.support.client import AI
from tests.support.players import queued, ranked

pytestmark = pytest.mark.parametrize("redis", ["real"], indirect=True)


def test_a_store_is_marked_with_its_format_and_a_later_format_is_refused(redis, store):
    migrate(redis, store)
    assert redis.get(keys.FORMAT) == b"2"
    redis.set(keys.FORMAT, 3)
    with pytest.raises(UnsuitableStoreError, match="format 3"):
        migrate(redis, store)


@pytest.mark.parametrize("problem", ["none", "interrupted", "full"])
def test_format_1_gets_new_ratings_and_its_work_goes_on(
    api, redis, store, work, ada, bo, cy, monkeypatch, problem
):
    def fail(_):
        raise StoreError("the process ends here")

    ranked(ada, bo, cy)
    work()
    profile, ai_only = ada.get("/v1/me"), api.create(AI, AI)
    queued(ada, bo)
    redis.set(keys.FORMAT, 1)
    redis.hset(keys.ratings("deep-sea"), player_id("Ada"), '{"name": "Ada", "mu": 27.869}')
    redis.delete(*redis.keys("*:by-owner"), *redis.keys("*:agenda:*:rated"))
    redis.rename(*(keys.outbox(keys.bucket_of(ai_only.id), it) for it in (Work.AI_ONLY, Work.AI)))

    if problem == "interrupted":
        with monkeypatch.context() as patch:
            patch.setattr(store.indexes, "repair", fail)
            with pytest.raises(StoreError):
                migrate(redis, store)
        assert redis.get(keys.FORMAT) == b"1"
    redis.config_set("maxmemory", int(problem == "full"))
    try:
        migrate(redis, store)
    finally:
        redis.config_set("maxmemory", 0)
    assert (redis.get(keys.FORMAT), ada.get("/v1/me")) == (b"2", profile)
    assert (count_rated(redis, player_id("Ada")), store.outbox.has_due(Work.AI)) == (1, False)
    sweep(store)
    work()
    assert ai_only.get()["status"] == "finished"
