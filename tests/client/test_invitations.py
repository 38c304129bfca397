"""What invitations can and cannot make `run` do."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from doubloon_client import run
from doubloon_client._progress import Progress
from doubloon_client._workload import Workload
from tests.client.support import GAME, dive, invite
from tests.support.client import AI, DOWN, GUEST, OPEN
from tests.support.players import seat_of
from tests.support.waiting import PATIENCE_SECONDS, eventually

MONTH = 30 * 86400


@pytest.fixture
def tune(monkeypatch):
    def tune(**constants):
        for name, value in constants.items():
            monkeypatch.setattr(f"doubloon_client._{name.replace('__', '.')}", value)

    tune(table__IDLE_SECONDS=0.1, loop__SHORT_WAIT_SECONDS=0.02)
    return tune


@pytest.fixture
def start(player, name, rival, tune):
    """Runs the bot in a thread. It stops with the test, whatever it is waiting for."""

    def stop(match):
        if match["seats"][-1].get("name") == "Stop":
            raise SystemExit
        return True

    with ThreadPoolExecutor() as pool:
        usual = {"name": name, "url": player.url, "queue": False, "accept": stop}
        yield lambda bot=dive, **settings: pool.submit(run, bot, GAME, **usual | settings)
        invite(rival, seat_of(name), GUEST | {"name": "Stop"})


def live(player):
    return set(player.turns()["live"])


def test_an_invitation_with_a_long_clock_does_not_keep_it_from_returning(
    player, name, rival, start
):
    stalled = invite(rival, GUEST, seat_of(name), turn_seconds=MONTH)
    [match] = start(queue=True, fill_after=0).result(PATIENCE_SECONDS)
    assert (match["rated"], live(player)) == (True, {stalled})


def test_it_stays_for_a_short_clock_but_not_without_end(player, name, rival, start, tune):
    tune(loop__MAX_STAY_SECONDS=0.7)
    stalled = invite(rival, GUEST, seat_of(name), turn_seconds=60)
    ended = []
    running = start(queue=True, fill_after=0, on_finish=lambda _: ended.append(time.monotonic()))
    running.result(PATIENCE_SECONDS)
    assert time.monotonic() - ended[0] >= 0.7
    assert live(player) == {stalled}


@pytest.mark.parametrize("other", [GUEST, OPEN])
@pytest.mark.parametrize("clock", [None, MONTH])
def test_a_flood_is_not_accepted_and_blocks_no_later_invitation(
    player, name, rival, start, tune, other, clock
):
    tune(invitations__MAX_ACCEPTED=3, invitations__UNPLAYED_SECONDS=0.2)
    flood = {invite(rival, other, seat_of(name), turn_seconds=clock) for _ in range(12)}
    running = start()
    eventually(lambda: len(live(player)) == 3)
    time.sleep(0.3)
    honest = invite(rival, seat_of(name), AI)
    assert [it["id"] for it in running.result(PATIENCE_SECONDS)] == [honest]
    assert (len(live(player) & flood), len(player.invitations())) == (2, 9)


def test_a_stalled_match_ages_between_runs(player, name, rival, start, tune, monkeypatch):
    tune(invitations__MAX_ACCEPTED=1)
    stalled = invite(rival, GUEST, seat_of(name))
    with monkeypatch.context() as earlier:
        clock = SimpleNamespace(time=lambda: time.time() - 3600)
        earlier.setattr("doubloon_client._witness.time", clock)
        start(queue=True, fill_after=0).result(PATIENCE_SECONDS)
    assert live(player) == {stalled}
    honest = invite(rival, seat_of(name), AI)
    assert [it["id"] for it in start().result(PATIENCE_SECONDS)] == [honest]


def test_a_match_in_which_the_rival_has_moved_is_given_longer(player, name, rival, start, tune):
    tune(invitations__MAX_ACCEPTED=1, invitations__UNPLAYED_SECONDS=0.1)
    thinking = rival.create_match(GAME, [GUEST, seat_of(name)])
    running = start()
    eventually(lambda: live(player))
    rival.move(thinking["id"], DOWN, seq=1, token=thinking["tokens"][0])
    later = invite(rival, seat_of(name), AI)
    time.sleep(0.5)
    assert live(player) == {thinking["id"]}
    tune(invitations__ABANDONED_SECONDS=0.1)
    assert [it["id"] for it in running.result(PATIENCE_SECONDS)] == [later]
    assert player.match(thinking["id"])["result"]["resigned"] == [1]


def test_more_invitations_than_it_has_places_are_all_played_in_turn(name, rival, start, tune):
    tune(invitations__MAX_ACCEPTED=2)
    batch = {invite(rival, seat_of(name), AI) for _ in range(5)}
    assert {it["id"] for it in start(matches=5).result(PATIENCE_SECONDS)} == batch


def test_a_slow_bot_takes_only_the_clocks_that_it_can_meet(player, name, rival, start, monkeypatch):
    record = Workload.record_turn
    monkeypatch.setattr(Workload, "record_turn", lambda self, _, clock: record(self, 100, clock))
    for _ in range(4):
        invite(rival, seat_of(name), AI, turn_seconds=450)
    at_once = set()

    def bot(match):
        at_once.add(len(live(player)))
        return dive(match)

    assert len(start(bot, matches=4).result(PATIENCE_SECONDS)) == 4
    assert max(at_once) == 2


def test_a_rated_match_comes_before_a_shorter_clock(player, name, start):
    rated = eventually(lambda: player.enqueue(GAME, 2, ticket="t", fill_after=0)["match"])
    player.match(rated, wait=PATIENCE_SECONDS)
    invite(player, seat_of(name), AI, turn_seconds=30)
    asked = []
    start(lambda match: asked.append(match["id"]) or dive(match)).result(PATIENCE_SECONDS)
    assert asked[0] == rated


class Seats(dict):
    """A roster of one rated match and one invitation."""

    rated = 1

    def __missing__(self, match_id):
        return SimpleNamespace(witness=SimpleNamespace(invited=match_id == "invited"))


@pytest.mark.parametrize(
    ("thinking", "left", "order"),
    [
        (1, 40, ["invited", "rated"]),
        (1, 30, ["rated", "invited"]),
        (25, 50, ["rated", "invited"]),
        (40, 60, ["rated"]),
    ],
)
def test_a_short_clock_gets_only_the_time_that_a_rated_match_can_spare(thinking, left, order):
    workload = Workload(Seats(), Progress(1, queue=True), 1)
    workload.record_turn(thinking, 60)
    due = [
        {"id": "invited", "rated": False, "turn_seconds": 1, "deadline": 1000},
        {"id": "rated", "rated": True, "turn_seconds": 60, "deadline": 1000 * left},
    ]
    assert [match["id"] for match in workload.in_order(due)] == order


def test_invitations_that_it_cannot_play_leave_room_for_one_more(player, name, rival, start, tune):
    tune(invitations__MAX_UNANSWERED=3)
    oldest = invite(rival, seat_of(name), AI, game="vigo")
    time.sleep(0.002)
    others = {invite(rival, seat_of(name), AI, game="vigo") for _ in range(2)}
    start(queue=True, fill_after=0).result(PATIENCE_SECONDS)
    assert player.match(oldest)["status"] == "aborted"
    assert {it["id"] for it in player.invitations()} == others
