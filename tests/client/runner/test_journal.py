"""What a bot's journal carries from one run to the next."""

import json
import logging
import shutil

import pytest

from doubloon_client import IllegalMoveError, VerificationError, run
from doubloon_client.runner.receipts import Receipt, claims_of
from tests.client.sockets import (
    ForgingTransport,
    SocketInterceptor,
    swap_nonce,
)
from tests.client.support import (
    GAME,
    Interceptor,
    crash,
    dive,
    once_each,
    player_moves,
    problem,
    reply_with,
)
from tests.support.client import AI, GUEST
from tests.support.players import seat_of
from tests.support.waiting import TIMEOUT_SECONDS


@pytest.fixture
def start(player, name):
    return lambda bot=dive, transport=None: run(
        bot, GAME, name=name, url=player.url, queue=False, transport=transport
    )


@pytest.fixture
def journals(keys):
    return lambda: sorted(keys.with_name("journals").rglob("*.*"))


@pytest.fixture
def interrupted(player, name, start):
    """Plays the first move of a new match, stops, and returns the match's id."""

    def interrupt(transport=None, *, then_end=False):
        match = player.create_match(GAME, [seat_of(name), GUEST if then_end else AI])
        with pytest.raises(EOFError):
            start(lambda match: crash() if match["seq"] else dive(match), transport)
        if then_end:
            player.resign(match["id"], token=match["tokens"][1])
        return match["id"]

    return interrupt


def test_a_move_of_the_last_run_that_arrives_late_is_made_once_and_verifies(
    player, name, start, journals
):
    player.create_match(GAME, [seat_of(name), AI])
    killed = SocketInterceptor("move", crash)
    with pytest.raises(EOFError):
        start(transport=killed)
    [late] = killed.requests

    def overtaken(request, forward):
        forward(late)
        return forward(request)

    transport = SocketInterceptor("move", once_each(overtaken))
    [match] = start(transport=transport)
    assert transport.requests[0] == late
    assert len(player_moves(player.log(match["id"]))) == len(transport.requests)
    assert journals() == []


def test_a_fixed_bot_is_asked_again(player, name, start):
    player.create_match(GAME, [seat_of(name), AI])
    with pytest.raises(IllegalMoveError):
        start(lambda match: {"type": "take"})
    assert start()[0]["status"] == "finished"


def test_a_nonce_that_was_changed_in_the_last_run_is_caught(start, interrupted):
    interrupted(SocketInterceptor("move", swap_nonce))
    with pytest.raises(VerificationError, match="entry 1 has another move or nonce"):
        start()


def test_a_match_that_ended_between_runs_is_verified_but_not_counted(
    player, start, interrupted, short_match, journals, caplog
):
    caplog.set_level(logging.INFO, "doubloon_client")
    missed = interrupted(then_end=True)
    [journal] = journals()
    journal.write_text(journal.read_text() + '\n{"hash": "cut sh')
    new, bot = short_match()
    assert [match["id"] for match in start(bot)] == [new]
    assert f"Match {missed}: rank 1" in caplog.text
    assert (caplog.text.count("Log verified"), journals()) == (2, [])


def test_a_log_that_was_rewritten_between_runs_ends_one_run_and_leaves_the_evidence(
    player, start, interrupted, short_match, journals
):
    forged = interrupted(then_end=True)
    with pytest.raises(VerificationError, match="which the server showed earlier") as caught:
        start(short_match()[1], ForgingTransport(player, only=forged))
    [evidence] = journals()
    assert str(evidence) in caught.value.__notes__[0]
    assert player.log(forged)[0]["hash"] in evidence.read_text()
    new, bot = short_match()
    assert [match["id"] for match in start(bot)] == [new]
    assert journals() == [evidence]


def test_a_match_that_the_server_has_lost_is_reported_and_only_its_receipts_are_kept(
    player, start, interrupted, short_match, journals, keys, caplog
):
    lost = interrupted()
    player.resign(lost)
    start(short_match()[1], Interceptor("GET", lost, reply_with(problem(404, "not_found"))))
    [file] = keys.with_name("evidence").glob("*/receipts.jws")
    assert claims_of(Receipt(1, file.read_text().strip())).hash == player.log(lost)[1]["hash"]
    assert f"no longer has match {lost}" in caplog.text
    assert f"kept in {file.parent}." in caplog.text
    assert journals() == []


def test_a_bot_that_cannot_keep_notes_warns_once_and_plays(start, short_match, keys, caplog):
    keys.with_name("journals").touch()
    assert start(short_match()[1])[0]["status"] == "finished"
    assert caplog.text.count("The next run will not know") == 1


def move_by_hand(player, match_id):
    """Moves without the runner, and returns the seq of the move's entry."""
    match = player.match(match_id, wait=TIMEOUT_SECONDS)
    return player.move(match_id, dive(match), seq=match["seq"])["entries"][0]["seq"]


def test_moves_and_a_resignation_that_the_bot_never_sent_are_named(
    player, start, interrupted, short_match, caplog
):
    caplog.set_level(logging.INFO, "doubloon_client")
    match_id = interrupted()
    moves = ", ".join(str(move_by_hand(player, match_id)) for _ in range(4))
    resigned = player.resign(match_id)["seq"]
    with pytest.raises(VerificationError, match=rf"entries {moves} and {resigned} \(a resign"):
        start(short_match()[1])
    assert f"Match {match_id}: rank" not in caplog.text


def test_a_bot_that_is_killed_before_it_hears_of_its_move_still_verifies(
    player, name, start, caplog
):
    def killed(request, forward):
        forward(request)
        crash()

    caplog.set_level(logging.INFO, "doubloon_client")
    match_id = player.create_match(GAME, [seat_of(name), AI])["id"]
    with pytest.raises(EOFError):
        start(transport=SocketInterceptor("move", killed))
    assert len(player_moves(player.log(match_id))) == 1
    start()
    assert "Log verified" in caplog.text


def test_a_match_that_began_without_the_journal_is_not_called_verified(
    start, interrupted, keys, caplog
):
    caplog.set_level(logging.INFO, "doubloon_client")
    interrupted()
    shutil.rmtree(keys.with_name("journals"))
    assert start()[0]["status"] == "finished"
    assert "does not cover the whole match, so it cannot tell who sent entry 1 " in caplog.text
    assert "Log verified" not in caplog.text


def test_notes_lost_in_a_power_cut_give_a_warning_and_no_error(
    start, interrupted, journals, caplog
):
    interrupted()
    [journal] = journals()
    journal.write_text(journal.read_text().split("\n")[1])
    start()
    assert "cannot tell who sent entry 1 " in caplog.text


def test_a_journal_of_release_1_0_is_resumed(player, name, start, interrupted, journals, caplog):
    caplog.set_level(logging.INFO, "doubloon_client")
    match_id = interrupted()
    created, moved = player.log(match_id)
    sent = {"match": match_id, "move": moved["command"], "seq": 0, "nonce": moved["nonce"]}
    notes = [{"hash": created["hash"]}, {"seq": 0, "nonce": moved["nonce"]}]
    notes += [{"hash": moved["hash"]}, {"accepted": sent}, {"seq": 1, "nonce": "noted"}]
    journals()[0].write_text("".join(f"\n{json.dumps(note)}" for note in notes))
    start()
    assert player.log(match_id)[2]["nonce"] == "noted"
    assert "Log verified" in caplog.text
