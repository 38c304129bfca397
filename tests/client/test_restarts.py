"""What one run of a bot hands on to the next."""

import logging

import pytest

from doubloon_client import IllegalMoveError, VerificationError, run
from tests.client.support import (
    GAME,
    Forger,
    Network,
    answer,
    at_first,
    body,
    dive,
    own_moves,
    problem,
    swap_the_nonce,
)
from tests.support.client import AI, GUEST
from tests.support.players import seat_of


@pytest.fixture
def start(player, name):
    return lambda bot=dive, network=None: run(
        bot, GAME, name=name, url=player.url, queue=False, transport=network
    )


@pytest.fixture
def journals(keys):
    return lambda: sorted(keys.with_name("journals").rglob("*.*"))


@pytest.fixture
def short_match(player, name):
    """Makes a match that ends as soon as the bot is asked for a move, and gives that bot."""

    def make():
        match = player.create_match(GAME, [seat_of(name), GUEST])

        def bot(position):
            player.resign(match["id"], token=match["tokens"][1])
            return dive(position)

        return match["id"], bot

    return make


@pytest.fixture
def interrupted(player, name, start):
    """Plays the first move of a new match, stops, and gives the match's id."""

    def interrupt(network=None):
        match_id = player.create_match(GAME, [seat_of(name), AI])["id"]
        with pytest.raises(EOFError):
            start(lambda match: crash() if match["seq"] else dive(match), network)
        return match_id

    return interrupt


def crash(*_):
    raise EOFError


def test_a_move_of_the_last_run_that_arrives_late_is_made_once_and_verifies(
    player, name, start, journals
):
    player.create_match(GAME, [seat_of(name), AI])
    killed = Network("POST", "/moves", crash)
    with pytest.raises(EOFError):
        start(network=killed)
    [late] = killed.requests

    def overtaken(request, forward):
        forward(late)
        return forward(request)

    network = Network("POST", "/moves", at_first(overtaken))
    [match] = start(network=network)
    assert body(network.requests[0]) == body(late)
    assert len(own_moves(player.log(match["id"]))) == len(network.requests)
    assert journals() == []


def test_a_mended_bot_is_asked_again(player, name, start):
    player.create_match(GAME, [seat_of(name), AI])
    with pytest.raises(IllegalMoveError):
        start(lambda match: {"type": "take"})
    assert start()[0]["status"] == "finished"


def test_a_nonce_that_was_changed_in_the_last_run_is_caught(start, interrupted):
    interrupted(Network("POST", "/moves", swap_the_nonce))
    with pytest.raises(VerificationError, match="entry 1 has another move or nonce"):
        start()


def test_a_match_that_ended_between_runs_is_verified_but_not_counted(
    player, start, interrupted, short_match, journals, caplog
):
    caplog.set_level(logging.INFO, "doubloon_client")
    missed = interrupted()
    player.resign(missed)
    [journal] = journals()
    journal.write_text(journal.read_text() + '\n{"hash": "cut sh')
    new, bot = short_match()
    assert [match["id"] for match in start(bot)] == [new]
    assert f"Match {missed}: rank 2" in caplog.text
    assert (caplog.text.count("Log verified"), journals()) == (2, [])


def test_a_log_that_was_remade_between_runs_ends_one_run_and_leaves_the_evidence(
    player, start, interrupted, short_match, journals
):
    forged = interrupted()
    player.resign(forged)
    with pytest.raises(VerificationError, match="which the server showed earlier") as caught:
        start(network=Forger(player))
    [evidence] = journals()
    assert str(evidence) in caught.value.__notes__[0]
    assert player.log(forged)[0]["hash"] in evidence.read_text()
    new, bot = short_match()
    assert [match["id"] for match in start(bot)] == [new]
    assert journals() == [evidence]


def test_a_match_that_the_server_has_lost_is_told_and_forgotten(
    player, start, interrupted, short_match, journals, caplog
):
    lost = interrupted()
    player.resign(lost)
    start(short_match()[1], Network("GET", lost, answer(problem(404, "not_found"))))
    assert f"no longer has match {lost}" in caplog.text
    assert journals() == []


def test_a_bot_that_cannot_keep_notes_warns_once_and_plays(start, short_match, keys, caplog):
    keys.with_name("journals").touch()
    assert start(short_match()[1])[0]["status"] == "finished"
    assert caplog.text.count("The next run will not know") == 1
