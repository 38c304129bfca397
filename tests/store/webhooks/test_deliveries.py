"""Leasing and settling pending deliveries."""

import pytest

from doubloon.matches.players import player_id
from doubloon.store import keys
from doubloon.store.webhooks.deliveries import Failure, Queue
from tests.support.client import DOWN, GUEST, ok
from tests.support.webhook_queues import set_webhook

pytestmark = pytest.mark.both_stores

HOUR = 3600


@pytest.fixture
def table(ada):
    set_webhook(ada)
    return ada.create(ada.seat, GUEST)


@pytest.fixture
def queue(ada, table):
    return Queue(player_id(ada.name), keys.bucket_of(table.id))


def test_a_lease_hides_a_delivery_until_it_runs_out(store, queue):
    deliveries = store.deliveries
    expired = deliveries.lease(queue, 0)
    assert deliveries.due() == [queue]
    assert deliveries.lease(queue, HOUR) == expired
    assert (deliveries.due(), deliveries.lease(queue, HOUR)) == ([], None)
    assert deliveries.count(queue.player) == 1


def test_a_new_event_is_due_while_an_older_one_waits_for_its_retry(store, table, queue):
    deliveries = store.deliveries
    assert not deliveries.postpone(deliveries.lease(queue, 0), HOUR, failed=True)
    assert (deliveries.due(), deliveries.longest_wait()) == ([], 0)
    ok(table.move(0, DOWN))
    assert deliveries.due() == [queue]
    new = deliveries.lease(queue, HOUR)
    assert (new.event["data"]["seq"], new.failed_attempts) == (1, 0)
    assert not deliveries.remove(new)
    assert deliveries.count(queue.player) == 1


def test_the_longest_wait_is_that_of_the_oldest_due_delivery(store, queue):
    store.deliveries.postpone(store.deliveries.lease(queue, 0), -HOUR, failed=False)
    assert store.deliveries.longest_wait() // (1000 * HOUR) == 1


def test_a_new_webhook_has_all_attempts_again_and_none_of_the_old_failures(ada, store, queue):
    deliveries, old = store.deliveries, store.webhooks.find(queue.player)
    first = deliveries.lease(queue, 0)
    deliveries.postpone(first, HOUR, failed=True)
    deliveries.record_failure(queue.player, old.created_at, Failure(1, "Early."))
    assert deliveries.last_failure(queue.player) == (1, "Early.")
    set_webhook(ada)
    deliveries.record_failure(queue.player, old.created_at, Failure(2, "Late."))
    assert deliveries.last_failure(queue.player) is None
    assert (deliveries.lease(queue, 0), deliveries.count(queue.player)) == (first, 1)


@pytest.mark.parametrize("first_due", [1, 2**50], ids=["untried", "waiting for retries"])
def test_a_full_queue_drops_its_oldest_event(redis, table, queue, first_due):
    key = keys.deliveries(queue.bucket, queue.player)
    redis.delete(key)
    # An older event has failed more often, and so waits longer.
    step = 1 if first_due == 1 else -1
    redis.zadd(key, {f"0 {number}": first_due + step * number for number in range(512)})
    ok(table.move(0, DOWN))
    members = redis.zrange(key, 0, -1)
    assert (len(members), b"0 0" in members) == (512, False)
    assert any(table.id.encode() in it for it in members)
