"""Deadlines, what the workers do when they pass, and outages, which pause the clocks."""

import pytest

from doubloon.matches.clocks import DAY_SECONDS
from doubloon.store.work.outbox import Work
from tests.support.client import AI, DOWN, GUEST, OPEN, PASS, ok, refusal
from tests.support.logs import ALL_OK, GAME_IDS
from tests.support.players import queued

pytestmark = pytest.mark.both_stores


def clock_entries(table):
    return [entry for entry in table.log() if entry["by"] == "clock"]


def checks(table):
    return ok(table.api.get(f"{table.path}/audit"))["checks"]


def take_turn(table, seat):
    match = table.get()
    while match["turn"] == seat:
        match = ok(table.move(seat, match["legal_moves"][-1]))


def test_a_deadline_covers_a_whole_turn(api, times):
    start = times.now
    table = api.create(turn_seconds=60)
    assert table.created["deadline"] == start + 60_000
    times.go_on(50)
    assert ok(table.move(0, DOWN))["deadline"] == start + 60_000
    times.go_on(5)
    assert ok(table.move(0, PASS))["deadline"] == start + 115_000
    assert table.get(at=1)["deadline"] == start + 60_000


def test_the_clock_runs_only_while_a_guest_or_player_is_to_move(api, times):
    assert api.create().created["deadline"] is None
    assert api.create(AI, GUEST, turn_seconds=60).created["deadline"] is None
    table = api.create(GUEST, OPEN, turn_seconds=60)
    assert table.created["deadline"] is None
    times.go_on(3600)
    assert ok(table.join())["deadline"] == times.now + 60_000


@pytest.mark.parametrize("game", GAME_IDS)
def test_at_the_deadline_a_worker_plays_out_the_turn_and_says_so(api, times, game):
    table = api.create(game=game, turn_seconds=60)
    times.go_on(59.999)
    assert table.get()["seq"] == 0
    times.go_on(0.001)
    entries, match = table.log()[1:], table.get()
    assert {(it["by"], it["seat"], it["deadline"]) for it in entries} == {("clock", 0, times.now)}
    assert entries[0]["events"][0] == {"type": "turn_timed_out", "seat": 0, "deadline": times.now}
    assert (match["turn"], match["deadline"]) == (1, times.now + 60_000)
    assert match["seats"] == [{**GUEST, "timeouts": 1}, GUEST]
    assert refusal(table.move(0, table.created["legal_moves"][0], seq=0)) == (409, "stale_seq")
    assert checks(table)["rules"] == "ok"


def test_the_clock_finishes_a_turn_that_was_begun(api, times):
    table = api.create(turn_seconds=60)
    ok(table.move(0, DOWN, nonce="mine"))
    times.go_on(60)
    assert [(it["seq"], it["nonce"]) for it in clock_entries(table)] == [(2, "mine")]
    texts = ok(api.get(f"{table.path}/events?text=1"))["texts"]
    assert texts[2].startswith("Seat 0 is out of time, and the clock plays the turn.")


def test_three_late_turns_in_a_row_resign_the_seat_and_the_result_shows_it(api, times):
    # The seed is fixed because with other dice a dive may end, which changes the order of turns.
    table = api.create(turn_seconds=60, seed="late")
    for late in (True, True, False, True, True):
        if late:
            times.go_on(60)
        else:
            take_turn(table, 0)
        times.let_workers_run()
        take_turn(table, 1)
        times.let_workers_run()
        assert table.get()["status"] == "playing"
    times.go_on(60)
    result = table.get()["result"]
    assert (result["ranks"], result["resigned"], result["timeouts"]) == ([2, 1], [0], [5, 0])
    assert clock_entries(table)[-1]["command"] == {"type": "resign"}
    assert checks(table) == ALL_OK


def test_a_rated_match_that_everybody_leaves_ends_and_counts(api, ada, bo, cy, times, redis):
    table = queued(ada, bo, cy, game="vigo")
    for _ in range(9):
        times.go_on(60)
    result = table.get()["result"]
    assert (result["ranks"], result["timeouts"]) == ([3, 2, 1], [3, 3, 2])
    assert [player.get("/v1/me")["record"]["matches"] for player in (ada, bo, cy)] == [1, 1, 1]
    assert checks(table) == ALL_OK
    assert redis.keys("*outbox*") == redis.keys("*agenda*") == []


@pytest.mark.parametrize(("used", "left"), [(10, 50), (59, 30)])
def test_an_outage_stops_the_clock_and_leaves_time_to_come_back(api, times, used, left):
    table = api.create(turn_seconds=60)
    times.go_on(used)
    times.be_down(3600)
    deadline = times.now + 1000 * left
    assert table.get()["deadline"] == deadline
    times.go_on(left - 1)
    assert clock_entries(table) == []
    times.go_on(1)
    assert {entry["deadline"] for entry in clock_entries(table)} == {deadline}
    assert checks(table)["rules"] == "ok"


def test_a_job_that_runs_during_an_outage_enforces_nothing(api, store, times, work):
    table = api.create(turn_seconds=60)
    times.go_on(10)
    times.now += 3_600_000
    store.queues.notify(Work.CLOCK)
    work()
    assert clock_entries(table) == []


def test_an_outage_before_a_turn_adds_nothing_to_it(api, times):
    times.be_down(3600)
    assert api.create(turn_seconds=5).created["deadline"] == times.now + 5000


@pytest.mark.parametrize(
    ("seats", "act", "days", "reason"),
    [
        ([GUEST, OPEN, OPEN], lambda table: table.join(), 7, "unjoined"),
        ([GUEST, AI], lambda table: table.move(0, DOWN), 30, "abandoned"),
    ],
    ids=["unjoined", "abandoned"],
)
def test_an_idle_match_is_aborted_and_reveals_its_secret(api, times, seats, act, days, reason):
    table = api.create(*seats)
    times.go_on(days * DAY_SECONDS - 1)
    ok(act(table))
    times.be_down(100)
    times.go_on(days * DAY_SECONDS - 1)
    assert clock_entries(table) == []
    times.go_on(1)
    [entry] = clock_entries(table)
    assert (table.get()["status"], entry["events"][0]["reason"]) == ("aborted", reason)
    assert checks(table) == ALL_OK


def test_a_fork_has_a_clock_of_its_own(api, times):
    parent = api.short_match(turn_seconds=5)
    times.go_on(3600)
    terms = {"at": 1, "seats": [GUEST, GUEST]}
    assert ok(api.post(f"{parent.path}/forks", json=terms))["deadline"] is None
    timed = ok(api.post(f"{parent.path}/forks", json={**terms, "turn_seconds": 9}))
    assert timed["deadline"] == times.now + 9000


@pytest.mark.parametrize("seconds", [0, -1, 1.5, "60", True, 30 * DAY_SECONDS + 1])
def test_turn_seconds_is_a_whole_number_within_limits(api, seconds):
    body = {"game": "vigo", "seats": [GUEST, GUEST], "turn_seconds": seconds}
    assert list(api.post("/v1/matches", json=body).json()["fields"]) == ["turn_seconds"]
