"""Experts and analysis on a real server."""

from doubloon.matches.audit import audit
from doubloon.matches.entries import decode
from doubloon_workers.arena.contest import Contest
from tests.support.client import AI, GUEST, ok
from tests.support.logs import EXPERT
from tests.support.waiting import TIMEOUT_SECONDS, eventually


def moves_and_events(log):
    return [(entry["by"], entry["command"], entry["events"]) for entry in log[1:]]


def test_a_seeded_match_plays_as_in_the_arena_and_its_analysis_can_be_awaited(server):
    table = server.api.create(EXPERT, AI, seed="4")
    assert table.get(wait=TIMEOUT_SECONDS)["status"] == "finished"
    assert audit(table.log()).fault is None
    contest = Contest("deep-sea", ("expert", "casual"), table.created["options"], keep_logs=True)
    assert moves_and_events(table.log()) == moves_and_events(
        [*map(decode, contest.outcome(4).log.splitlines())]
    )
    analysis = ok(server.api.get(f"{table.path}/analysis", params={"wait": TIMEOUT_SECONDS}))
    assert len(analysis["chances"]) == len(table.log())


def test_scoring_clocks_and_casual_ais_go_on_while_a_search_never_ends(server):
    searcher = server.child("search worker")
    searcher.suspend()
    try:
        stuck = server.api.create(EXPERT, GUEST)
        server.api.get(f"{server.api.short_match().path}/analysis")
        casual, timed = server.api.create(AI, AI), server.api.create(turn_seconds=1)
        assert casual.get(wait=TIMEOUT_SECONDS)["status"] == "finished"
        eventually(lambda: timed.log()[-1]["by"] == "clock", "the clock")
        assert stuck.get()["seq"] == 0
    finally:
        searcher.resume()
    assert stuck.get(1, wait=TIMEOUT_SECONDS)["turn"] == 1
