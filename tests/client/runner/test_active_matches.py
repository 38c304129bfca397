"""An error in one of `run`'s matches is reported, and raised once the others are played."""

import pytest

from doubloon_client import IllegalMoveError, InternalError, NotFoundError, VerificationError, run
from tests.client.sockets import (
    ForgingTransport,
    SocketInterceptor,
    refuse,
)
from tests.client.support import (
    GAME,
    dive,
    invite,
    once_each,
    problem,
)
from tests.support.client import AI, TAKE
from tests.support.players import seat_of
from tests.support.waiting import eventually


class UnreadableMatchTransport(SocketInterceptor):
    """Once `match` is set, that match is refused as a deleted or a damaged one is."""

    def __init__(self, status, code):
        super().__init__("move", self._answer_move, self._withhold)
        self.match, self._refusal = None, (status, code)

    def handle_request(self, request):
        if self.match and self.match in request.url.path:
            return problem(*self._refusal)
        return super().handle_request(request)

    def _answer_move(self, request, forward):
        if request["match"] == self.match:
            return refuse(*self._refusal)(request, forward)
        return forward(request)

    def _withhold(self, push):
        return [] if push["match"]["id"] == self.match else [push]


def seated(player, ticket):
    return eventually(lambda: player.enqueue(GAME, 2, ticket=ticket, fill_after=0)["match"])


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    for constant in (
        "loop.TICK_SECONDS",
        "active_matches.DAMAGED_AFTER_SECONDS",
        "active_matches.RETRY_SECONDS",
        "tracked_match.RATED_RECHECK_SECONDS",
    ):
        monkeypatch.setattr(f"doubloon_client.runner.{constant}", 0.05)


@pytest.fixture
def finished():
    return []


@pytest.fixture
def play_rated(player, name, finished):
    def play(bot, **settings):
        defaults = {"matches": 3, "concurrency": 2, "fill_after": 0, "on_finish": finished.append}
        return run(bot, GAME, name=name, url=player.url, **defaults | settings)

    return play


@pytest.mark.parametrize(
    ("refusal", "error"),
    [((404, "not_found"), NotFoundError), ((500, "internal_error"), InternalError)],
)
def test_a_deleted_or_damaged_match_fails_alone(play_rated, finished, caplog, refusal, error):
    transport = UnreadableMatchTransport(*refusal)

    def bot(match):
        transport.match = transport.match or match["id"]
        return dive(match)

    with pytest.raises(error) as caught:
        play_rated(bot, transport=transport)
    assert transport.match in caught.value.__notes__[0]
    assert f"Error in match {transport.match}" in caplog.text
    assert len({it["id"] for it in finished} - {transport.match}) == 2


def test_a_match_that_answers_500_for_a_moment_is_not_given_up(play_rated):
    transport = SocketInterceptor("follow", once_each(refuse(500, "internal_error")))
    assert len(play_rated(dive, matches=1, transport=transport)) == 1


def test_a_match_whose_log_stays_unreadable_is_given_up(play_rated):
    with pytest.raises(InternalError, match="seems to be damaged"):
        play_rated(
            dive, matches=1, transport=SocketInterceptor("follow", refuse(500, "internal_error"))
        )


def test_more_matches_than_downloads_end_at_once(play_rated, monkeypatch):
    monkeypatch.setattr("doubloon_client.runner.logs.MAX_LOGS", 1)
    assert len(play_rated(dive, matches=5, concurrency=5)) == 5


def test_a_damaged_match_of_an_earlier_run_does_not_block_a_new_one(player, name, play_rated):
    transport = UnreadableMatchTransport(500, "internal_error")
    transport.match = invite(player, seat_of(name), AI)
    assert len(play_rated(dive, matches=1, transport=transport)) == 1


def test_a_match_that_fails_verification_fails_alone(player, play_rated, finished):
    forged = seated(player, "t")
    with pytest.raises(VerificationError, match=forged):
        play_rated(dive, transport=ForgingTransport(player, only=forged))
    assert len({it["id"] for it in finished} - {forged}) == 2


def test_a_server_that_fails_every_match_is_not_played_for_ever(player, play_rated):
    with pytest.raises(VerificationError) as caught:
        play_rated(dive, transport=ForgingTransport(player))
    assert sum(note.startswith("Also, in match") for note in caught.value.__notes__) == 2
    assert len(list(player.own_matches())) == 3


@pytest.mark.parametrize(
    ("fail", "error"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: TAKE, IllegalMoveError)]
)
def test_a_bot_that_fails_plays_out_the_other_matches_and_begins_no_new_one(
    player, name, play_rated, finished, fail, error
):
    broken = invite(player, seat_of(name), AI)
    asked = []

    def bot(match):
        if match["id"] != broken:
            return dive(match)
        asked.append(match["seq"])
        return fail()

    for ticket in "ab":
        seated(player, ticket)
    with pytest.raises(error):
        play_rated(bot, matches=None)
    assert (asked, len(finished), player.tickets()) == ([0], 2, [])
    assert len(list(player.own_matches())) == 3


def test_an_error_of_on_finish_lets_the_other_match_end(player, play_rated):
    with pytest.raises(ZeroDivisionError):
        play_rated(dive, matches=None, on_finish=lambda match: 1 / 0)
    assert [it["status"] for it in player.own_matches()] == ["finished"] * 2


@pytest.mark.parametrize("culprit", ["bot", "accept"])
def test_a_bot_error_in_an_invited_match_does_not_stop_the_run(
    name, rival, play_rated, finished, caplog, culprit
):
    invite(rival, seat_of(name), AI, AI)

    def for_two_seats(match):
        _, _ = match["seats"]
        return True

    accept = for_two_seats if culprit == "accept" else None
    with pytest.raises(ValueError, match="unpack"):
        play_rated(lambda match: for_two_seats(match) and dive(match), accept=accept)
    assert len(finished) == 3
    assert "in for_two_seats" in caplog.text
