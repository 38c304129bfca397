"""The benchmark's clients, on a real server."""

import asyncio
from functools import partial

import pytest

from tests.support.client import ok
from tests.support.waiting import TIMEOUT_SECONDS, eventually
from tools.benchmarks.errors import BenchmarkError
from tools.benchmarks.speed import bots, drivers, empty_route, memory, releases, sockets, store
from tools.benchmarks.speed.connection import connected
from tools.benchmarks.speed.kinds import KINDS
from tools.benchmarks.speed.server import Target, processes, serving
from tools.benchmarks.speed.table import Table
from tools.benchmarks.speed.tally import Tally, running
from tools.benchmarks.speed.websocket import Socket, upgraded


@pytest.fixture(scope="module")
def server():
    with serving() as started:
        yield started


def finished(server):
    return {
        it["id"] for it in ok(server.api.get("/v1/matches?status=finished&limit=200"))["matches"]
    }


def play_one_match(play, port):
    class FirstMatch(Tally):
        def finish(self, match_id, moves):
            super().finish(match_id, moves)
            raise EOFError

    tally = FirstMatch()
    with pytest.raises(EOFError):
        asyncio.run(asyncio.wait_for(play(port, tally), TIMEOUT_SECONDS))
    assert not tally.live
    return tally


@pytest.mark.parametrize(
    "play",
    [
        partial(drivers.play_in_batches, matches=1),
        *(KINDS[kind].play for kind in ("single", "seat", "turns", "entries")),
    ],
)
def test_a_driver_counts_the_moves_that_the_log_has(server, play):
    before = finished(server)
    tally = play_one_match(play, server.port)
    [match] = finished(server) - before
    entries = ok(server.api.get(f"/v1/matches/{match}/events"))["entries"]
    moves = sum(entry["by"] == "player" for entry in entries[1:])
    assert tally.moves == tally.moves_of_matches == moves


def test_the_empty_route_is_served_by_as_many_workers_as_ours(server):
    with empty_route.serving() as empty:
        assert play_one_match(empty_route.play, empty.port).moves == drivers.MOVES_PER_MATCH
        ours = [role for role, _ in processes(server) if role == "web"]
        eventually(lambda: [role for role, _ in empty.processes()] == ours, "its workers")


def test_the_bot_plays_its_matches(server):
    before = finished(server)
    assert bots.play(releases.CURRENT, server, bots.MIN_MATCHES).matches_per_second > 0
    assert len(finished(server) - before) == bots.MIN_MATCHES


def test_a_refusal_ends_the_run_alone_or_in_a_batch(server):
    async def refused():
        async with connected(server.port) as connection:
            table = await Table.create(connection)
            table.match["legal_moves"] = [{"type": "take"}]
            with pytest.raises(BenchmarkError, match="illegal_move"):
                await drivers.move_all(connection, [table])
            async with running([table.move(connection)]):
                await asyncio.sleep(TIMEOUT_SECONDS)

    with pytest.RaisesGroup(pytest.RaisesExc(BenchmarkError, match="illegal_move")):
        asyncio.run(refused())


def test_a_refusal_on_the_socket_ends_the_run(server):
    async def refused():
        async with upgraded(Socket(server.port), server.port) as socket:
            await socket.request("follow", match="a" * 24)

    with pytest.raises(BenchmarkError, match="not_found"):
        asyncio.run(refused())


def test_every_idle_socket_is_counted(server):
    assert asyncio.run(sockets.measure(server, 8, 0.01)).sockets == 8


def test_an_observed_match_agrees_with_its_log(server):
    seen = asyncio.run(memory.observe_match(server.port))
    store.settle(server)
    assert seen.returned
    assert seen.agrees_with(server.api.get(f"{seen.path}/log").content)


def test_a_fill_stores_the_requested_number_of_finished_matches(server):
    before, stored = finished(server), store.stored_matches(server)
    store.fill(server, 3)
    assert len(finished(server) - before) == store.stored_matches(server) - stored == 3


def test_every_process_is_counted(server):
    counted = sorted(process.pid for _, process in processes(server))
    assert counted == sorted([server.process.pid, *(it.pid for it in server.descendants())])
    assert all(Target.of(server).cpu_seconds()[role] for role in memory.WATCHED_ROLES)
