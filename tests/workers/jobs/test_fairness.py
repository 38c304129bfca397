"""Workers are shared between those who ask for their work."""

from collections import Counter

import pytest

from doubloon.api.routes import matches
from doubloon.store import keys
from doubloon.store.owners import Owner
from doubloon.store.work import analyses
from doubloon.store.work.outbox import Work
from doubloon.store.work.round_robin import Candidate, RoundRobin
from doubloon_workers.jobs import handlers
from tests.support.client import AI, GUEST, OPEN, Table, bearer, ok, refusal
from tests.support.logs import EXPERT
from tests.support.players import Player

pytestmark = pytest.mark.both_stores


def next_two(store, work):
    return [lease.match_id for _ in range(2) for lease in store.outbox.claim(work, 1)[0]]


@pytest.mark.parametrize(
    ("seats", "work"),
    [((AI, GUEST), Work.AI), ((EXPERT, GUEST), Work.EXPERT), ((AI, EXPERT), Work.AI_ONLY)],
)
def test_a_newcomer_waits_for_one_of_a_crowds_matches_at_most(api, other_api, store, seats, work):
    for _ in range(40):
        api.create(*seats)
    assert other_api.create(*seats).id in next_two(store, work)


def test_players_at_one_address_take_turns_too(api, store, ada, bo):
    for _ in range(20):
        ada.create(AI, ada.seat)
    assert bo.create(AI, bo.seat).id in next_two(store, Work.AI)


def test_a_match_from_the_queue_is_its_players(api, other_api, store):
    for _ in range(20):
        api.create(AI, GUEST)
    di = Player(other_api, "Di")
    while not (late := [it for it in di.history() if store.events.load(it).match.ai_to_move]):
        di.queue(fill_after=0)
        store.matchmaker.process_due()
    assert late[0] in next_two(store, Work.AI)


def test_a_crowd_of_missed_deadlines_holds_up_nobody_elses_clock(api, other_api, store, times):
    for _ in range(40):
        api.create(turn_seconds=1)
    times.now += 1
    late = other_api.create(turn_seconds=1)
    claims = [store.outbox.claim(Work.CLOCK, 1, times.now + 1000)[0] for _ in range(3)]
    assert late.id in [lease.match_id for [lease] in claims]


def test_more_keys_win_an_address_no_more_turns():
    crowd = [Owner("a", f"key{number}") for number in range(5)]
    waiting = [
        Candidate(f"{n}", f"{it.address}{n}", it) for it in [*crowd, Owner("b")] for n in range(9)
    ]
    assert Counter(it[0] for it in RoundRobin().choose(waiting, 10)) == {"a": 5, "b": 5}


def test_every_owner_is_served_where_there_are_more_than_a_claim_looks_at(redis, store):
    bucket, ids = 3, []
    while len(ids) < 30:
        if keys.bucket_of(match_id := keys.new_match_id()) == bucket:
            ids.append(match_id)
            member = Candidate("0", match_id, Owner.of(match_id, None)).encode()
            redis.zadd(keys.outbox(bucket, Work.AI), {match_id: 0})
            redis.zadd(keys.outbox_by_owner(bucket, Work.AI), {member: 0})
    served, more = [], True
    while more:
        leases, more = store.outbox.claim(Work.AI, 8, buckets=[bucket])
        for lease in leases:
            served.append(lease.match_id)
            store.outbox.remove(Work.AI, lease.match_id)
    assert sorted(served) == sorted(ids)


@pytest.mark.parametrize("most", [1, 3, 16, 17, 40, 100])
def test_a_batch_has_no_more_than_was_asked_for_and_no_match_comes_twice(api, store, most):
    ids = [api.create(AI, GUEST).id for _ in range(40)]
    served, more = [], True
    while more:
        leases, more = store.outbox.claim(Work.AI, most)
        assert len(leases) <= most
        served += [lease.match_id for lease in leases]
    assert sorted(served) == sorted(ids)


def test_analyses_take_turns_and_one_address_cannot_take_every_place(
    api, other_api, store, monkeypatch
):
    monkeypatch.setattr(analyses, "MAX_WAITING_PER_ADDRESS", 1)
    while (reply := api.get(f"{api.short_match().path}/analysis")).status_code == 202:
        pass
    assert refusal(reply) == (503, "unavailable")
    assert other_api.get(reply.request.url.path).status_code == 202
    assert reply.request.url.path.split("/")[3] in next_two(store, Work.ANALYSIS)


def test_matches_of_ais_alone_have_workers_of_their_own(api, store, work):
    alone, waited_for = api.create(AI, EXPERT), api.create(AI, EXPERT, GUEST)
    work("quick", "search")
    assert (alone.get()["seq"], waited_for.get()["turn"]) == (0, 2)
    ok(waited_for.resign(2))
    work("quick", "search")
    assert waited_for.log()[-1]["command"]["type"] == "resign"
    work("background")
    assert alone.get()["status"] == waited_for.get()["status"] == "finished"
    assert store.events.is_packed(alone.id)


def test_one_owners_matches_of_ais_are_finished_one_by_one(api, store, times, monkeypatch):
    monkeypatch.setattr(handlers, "AI_ONLY_SLICE_SECONDS", 0)
    tables = []
    for _ in range(5):
        tables.append(api.create(AI, AI))
        times.now += 1
    handlers.current_store.set(store)
    for _ in range(6):
        handlers.drain(Work.AI_ONLY, most=1)
    assert [table.get()["seq"] for table in tables] == [6, 0, 0, 0, 0]


def test_one_address_cannot_fill_a_players_invitations(api, other_api, ada, monkeypatch):
    monkeypatch.setattr(matches, "MAX_INVITATIONS_PER_ADDRESS", 2)
    invitation = {"game": "vigo", "seats": [OPEN, ada.seat]}
    first, _ = (Table(api, ok(api.post("/v1/matches", json=invitation))) for _ in range(2))
    assert api.post("/v1/matches", json=invitation).json()["limit"] == "unanswered_per_address"
    ok(other_api.post("/v1/matches", json=invitation))
    ok(api.post(f"{first.path}/join", headers=bearer(ada.key)))
    ok(api.post("/v1/matches", json=invitation))
