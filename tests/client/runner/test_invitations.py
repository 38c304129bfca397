"""What invitations can and cannot make `run` do."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from doubloon_client import run
from doubloon_client.runner.workload import Workload
from tests.client.support import GAME, dive, invite
from tests.support.client import AI, DOWN, GUEST, OPEN
from tests.support.players import seat_of
from tests.support.waiting import TIMEOUT_SECONDS, eventually

MONTH = 30 * 86400


@pytest.fixture
def set_constants(monkeypatch):
    """Sets constants in a module of the runner. Two waits are short in every test."""

    def set_constants(module, **constants):
        for name, value in constants.items():
            monkeypatch.setattr(f"doubloon_client.runner.{module}.{name}", value)

    set_constants("tracked_match", IDLE_SECONDS=0.1)
    set_constants("loop", TICK_SECONDS=0.02)
    return set_constants


@pytest.fixture
def start(player, name, rival, set_constants):
    """Runs the bot in a thread. After the test, a special invitation makes it exit."""

    def stop(match):
        if match["seats"][-1].get("name") == "Stop":
            raise SystemExit
        return True

    with ThreadPoolExecutor() as pool:
        defaults = {"name": name, "url": player.url, "queue": False, "accept": stop}
        yield lambda bot=dive, **settings: pool.submit(run, bot, GAME, **defaults | settings)
        invite(rival, seat_of(name), GUEST | {"name": "Stop"})


def live(player):
    return set(player.turns()["live"])


def test_an_invitation_with_a_long_clock_does_not_keep_run_from_returning(
    player, name, rival, start
):
    stalled = invite(rival, GUEST, seat_of(name), turn_seconds=MONTH)
    [match] = start(queue=True, fill_after=0).result(TIMEOUT_SECONDS)
    assert (match["rated"], live(player)) == (True, {stalled})


@pytest.mark.parametrize("wanted", [True, False])
def test_a_rematch_is_an_invitation_like_any_other(player, name, rival, start, wanted):
    old = player.create_match(GAME, [GUEST, seat_of(name)])
    player.resign(old["id"])
    new, offered = player.rematch(old["id"], token=old["tokens"][0]), []

    def bot(position):
        rival.resign(new["id"], token=new["token"])
        return dive(position)

    def accept(match):
        offered.append(match["id"])
        return wanted or match["id"] != new["id"]

    running = start(bot if wanted else dive, accept=accept)
    if not wanted:
        eventually(lambda: rival.match(new["id"])["status"] == "aborted")
        invite(rival, seat_of(name), AI)
    [match] = running.result(TIMEOUT_SECONDS)
    assert (offered[0], match["id"] == new["id"]) == (new["id"], wanted)


def test_run_stays_for_a_short_clock_but_only_for_a_limited_time(
    player, name, rival, start, set_constants
):
    set_constants("loop", MAX_STAY_SECONDS=0.7)
    stalled = invite(rival, GUEST, seat_of(name), turn_seconds=60)
    ended = []
    running = start(queue=True, fill_after=0, on_finish=lambda _: ended.append(time.monotonic()))
    running.result(TIMEOUT_SECONDS)
    assert time.monotonic() - ended[0] >= 0.7
    assert live(player) == {stalled}


@pytest.mark.parametrize("other", [GUEST, OPEN])
@pytest.mark.parametrize("clock", [None, MONTH])
def test_a_flood_is_not_accepted_and_blocks_no_later_invitation(
    player, name, rival, start, set_constants, other, clock
):
    set_constants("invitations", MAX_ACCEPTED=3, UNPLAYED_SECONDS=0.2)
    flood = {invite(rival, other, seat_of(name), turn_seconds=clock) for _ in range(12)}
    running = start()
    eventually(lambda: len(live(player)) == 3)
    time.sleep(0.3)
    honest = invite(rival, seat_of(name), AI)
    assert [it["id"] for it in running.result(TIMEOUT_SECONDS)] == [honest]
    assert (len(live(player) & flood), len(player.invitations())) == (2, 9)


def test_a_stalled_match_ages_between_runs(player, name, rival, start, set_constants, monkeypatch):
    set_constants("invitations", MAX_ACCEPTED=1)
    stalled = invite(rival, GUEST, seat_of(name))
    with monkeypatch.context() as earlier:
        clock = SimpleNamespace(time=lambda: time.time() - 3600)
        earlier.setattr("doubloon_client.runner.match_record.time", clock)
        start(queue=True, fill_after=0).result(TIMEOUT_SECONDS)
    assert live(player) == {stalled}
    honest = invite(rival, seat_of(name), AI)
    assert [it["id"] for it in start().result(TIMEOUT_SECONDS)] == [honest]


def test_a_match_in_which_the_rival_has_moved_is_given_longer(
    player, name, rival, start, set_constants
):
    set_constants("invitations", MAX_ACCEPTED=1, UNPLAYED_SECONDS=0.1)
    thinking = rival.create_match(GAME, [GUEST, seat_of(name)])
    running = start()
    eventually(lambda: live(player))
    rival.move(thinking["id"], DOWN, seq=1, token=thinking["tokens"][0])
    later = invite(rival, seat_of(name), AI)
    time.sleep(0.5)
    assert live(player) == {thinking["id"]}
    set_constants("invitations", ABANDONED_SECONDS=0.1)
    assert [it["id"] for it in running.result(TIMEOUT_SECONDS)] == [later]
    assert player.match(thinking["id"])["result"]["resigned"] == [1]


def test_more_invitations_than_slots_are_all_played_in_turn(name, rival, start, set_constants):
    set_constants("invitations", MAX_ACCEPTED=2)
    batch = {invite(rival, seat_of(name), AI) for _ in range(5)}
    assert {it["id"] for it in start(matches=5).result(TIMEOUT_SECONDS)} == batch


def test_a_slow_bot_takes_only_the_clocks_that_it_can_meet(player, name, rival, start, monkeypatch):
    record = Workload.record_turn
    monkeypatch.setattr(Workload, "record_turn", lambda self, _, clock: record(self, 100, clock))
    for _ in range(4):
        invite(rival, seat_of(name), AI, turn_seconds=450)
    concurrently = set()

    def bot(match):
        concurrently.add(len(live(player)))
        return dive(match)

    assert len(start(bot, matches=4).result(TIMEOUT_SECONDS)) == 4
    assert max(concurrently) == 2


def test_a_rated_match_comes_before_a_shorter_clock(player, name, start):
    rated = eventually(lambda: player.enqueue(GAME, 2, ticket="t", fill_after=0)["match"])
    player.match(rated, wait=TIMEOUT_SECONDS)
    invite(player, seat_of(name), AI, turn_seconds=30)
    asked = []
    start(lambda match: asked.append(match["id"]) or dive(match)).result(TIMEOUT_SECONDS)
    assert asked[0] == rated


def test_the_oldest_unplayable_invitation_is_declined_at_the_servers_limit(
    player, name, rival, start, set_constants
):
    set_constants("invitations", MAX_UNANSWERED=3)
    oldest = invite(rival, seat_of(name), AI, game="vigo")
    time.sleep(0.002)
    others = {invite(rival, seat_of(name), AI, game="vigo") for _ in range(2)}
    start(queue=True, fill_after=0).result(TIMEOUT_SECONDS)
    assert player.match(oldest)["status"] == "aborted"
    assert {it["id"] for it in player.invitations()} == others
