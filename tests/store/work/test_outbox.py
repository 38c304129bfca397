"""The outbox leases due work, and shares the workers fairly between owners."""

import pytest

from doubloon.store import keys
from doubloon.store.owners import Owner
from doubloon.store.work import analyses, outbox
from doubloon.store.work.outbox import Lease, Work
from doubloon.store.work.round_robin import Candidate
from tests.support.client import AI, GUEST, refusal
from tests.support.logs import EXPERT
from tests.support.players import Player

pytestmark = pytest.mark.both_stores


def claim_two(store, work):
    return [lease.match_id for _ in range(2) for lease in store.outbox.claim(work, 1)[0]]


@pytest.mark.parametrize(
    ("seats", "work"),
    [((AI, GUEST), Work.AI), ((EXPERT, GUEST), Work.EXPERT), ((AI, EXPERT), Work.AI_ONLY)],
)
def test_a_new_owner_waits_for_at_most_one_of_a_busy_owners_matches(
    api, other_api, store, seats, work
):
    for _ in range(40):
        api.create(*seats)
    assert other_api.create(*seats).id in claim_two(store, work)


def test_players_at_one_address_take_turns_too(api, store, ada, bo):
    for _ in range(20):
        ada.create(AI, ada.seat)
    assert bo.create(AI, bo.seat).id in claim_two(store, Work.AI)


def test_a_match_from_the_queue_is_owned_by_its_player(api, other_api, store):
    for _ in range(20):
        api.create(AI, GUEST)
    di = Player(other_api, "Di")
    while not (ai_to_move := [it for it in di.history() if store.events.load(it).match.ai_to_move]):
        di.queue(fill_after=0)
        store.matchmaker.process_due()
    assert ai_to_move[0] in claim_two(store, Work.AI)


def test_a_backlog_of_missed_deadlines_holds_up_nobody_elses_clock(
    api, other_api, store, fake_time
):
    for _ in range(40):
        api.create(turn_seconds=1)
    fake_time.now += 1
    late = other_api.create(turn_seconds=1)
    claims = [store.outbox.claim(Work.CLOCK, 1, fake_time.now + 1000)[0] for _ in range(3)]
    assert late.id in [lease.match_id for [lease] in claims]


def make_due(redis, bucket, count, address=None):
    """Returns the ids of new AI work in a bucket. Without `address`, each has its own owner."""
    ids = []
    while len(ids) < count:
        if keys.bucket_of(match_id := keys.new_match_id()) == bucket:
            ids.append(match_id)
            member = Candidate("0", match_id, Owner.of(address or match_id, None)).encode()
            redis.zadd(keys.outbox(bucket, Work.AI), {match_id: 0})
            redis.zadd(keys.outbox_by_owner(bucket, Work.AI), {member: 0})
    return ids


def test_notified_work_that_fits_in_the_batch_is_all_leased_once(redis, store, monkeypatch):
    ids, buckets = make_due(redis, 1, 2) + make_due(redis, 2, 1), [1, 2, 3]
    make_due(redis, 4, 1)
    for seconds, is_retry in [(0, False), (3600, True)]:
        monkeypatch.setattr(outbox, "LEASE_SECONDS", seconds)
        leases, more = store.outbox.claim(Work.AI, 6, buckets=buckets)
        assert (sorted(leases), more) == ([Lease(it, is_retry) for it in sorted(ids)], False)
    assert store.outbox.claim(Work.AI, 6, buckets=buckets) == ([], False)


def test_owners_take_turns_in_a_notified_bucket_that_does_not_fit(redis, store):
    few, _ = make_due(redis, 1, 2, "busy"), make_due(redis, 2, 20, "busy")
    [other] = make_due(redis, 2, 1, "other")
    leases, more = store.outbox.claim(Work.AI, 4, buckets=[1, 2])
    assert (len(leases), more) == (4, True)
    assert {*few, other} < {lease.match_id for lease in leases}


def test_every_owner_is_served_where_there_are_more_than_a_claim_looks_at(redis, store):
    bucket = 3
    ids = make_due(redis, bucket, 30)
    served, more = [], True
    while more:
        leases, more = store.outbox.claim(Work.AI, 8, buckets=[bucket])
        for lease in leases:
            served.append(lease.match_id)
            store.outbox.remove(Work.AI, lease.match_id)
    assert sorted(served) == sorted(ids)


@pytest.mark.parametrize("limit", [1, 3, 16, 17, 40, 100])
def test_a_batch_has_no_more_than_was_asked_for_and_no_match_comes_twice(api, store, limit):
    ids = [api.create(AI, GUEST).id for _ in range(40)]
    served, more = [], True
    while more:
        leases, more = store.outbox.claim(Work.AI, limit)
        assert len(leases) <= limit
        served += [lease.match_id for lease in leases]
    assert sorted(served) == sorted(ids)


def test_analyses_take_turns_and_one_address_cannot_fill_the_queue(
    api, other_api, store, monkeypatch
):
    monkeypatch.setattr(analyses, "MAX_WAITING_PER_ADDRESS", 1)
    while (reply := api.get(f"{api.short_match().path}/analysis")).status_code == 202:
        pass
    assert refusal(reply) == (503, "unavailable")
    assert other_api.get(reply.request.url.path).status_code == 202
    assert reply.request.url.path.split("/")[3] in claim_two(store, Work.ANALYSIS)


def test_claimed_work_is_left_alone_until_its_lease_ends(api, store, monkeypatch):
    table = api.create(AI, GUEST)
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 0)
    assert store.outbox.claim(Work.AI, 9) == ([Lease(table.id, is_retry=False)], False)
    monkeypatch.setattr(outbox, "LEASE_SECONDS", 3600)
    assert store.outbox.claim(Work.AI, 9) == ([Lease(table.id, is_retry=True)], False)
    assert store.outbox.claim(Work.AI, 9) == ([], False)
    assert not store.outbox.has_due(Work.AI)
