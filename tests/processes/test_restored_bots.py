"""A running bot whose matches are really deleted, damaged or restored from a backup."""

import logging

import pytest

from doubloon.store import connect, keys
from doubloon_client import Client, InternalError, NotFoundError, VerificationError, run
from tests.client.support import GAME, audit_named_in, dive
from tests.support import processes

pytestmark = pytest.mark.usefixtures("keys")


def doubloon(server, *arguments):
    done = processes.run(*arguments, "--data-dir", server.data_dir, cwd=server.data_dir.parent)
    assert done.returncode == 0, done.stderr


def play_three(server, name, interfere, finished):
    """Plays three matches, and calls `interfere(match, count)` before each move in the first."""
    moves = []

    def bot(match):
        if moves[:1] in ([], [match["id"]]):
            moves.append(match["id"])
            interfere(match, len(moves))
        return dive(match)

    settings = {"matches": 3, "concurrency": 3, "fill_after": 0, "on_finish": finished.append}
    run(bot, GAME, name=name, url=server.url, **settings)


def test_a_deleted_match_raises_after_the_others_finish(server, name):
    def delete(match, move):
        if move == 2:
            doubloon(server, "delete", "match", match["id"])

    finished = []
    with pytest.raises(NotFoundError, match="seems to be deleted"):
        play_three(server, name, delete, finished)
    assert len(finished) == 2


def test_a_damaged_match_raises_after_the_others_finish(server, name, monkeypatch, request):
    def damage(match, move):
        if move == 2:
            request.addfinalizer(lambda: doubloon(server, "delete", "match", match["id"]))
            with connect(server.store_url) as redis:
                redis.xadd(keys.log(match["id"]), {"entry": "no entry"}, f"{match['seq'] + 1}-1")

    monkeypatch.setattr("doubloon_client.runner.tracked_match.RATED_RECHECK_SECONDS", 1)
    monkeypatch.setattr("doubloon_client.runner.active_matches.DAMAGED_AFTER_SECONDS", 1)
    finished = []
    with pytest.raises(InternalError, match="seems to be damaged"):
        play_three(server, name, damage, finished)
    assert len(finished) == 2


def test_a_match_that_is_rolled_back_is_played_on_and_raises_at_the_end(server, name):
    def roll_back(match, move):
        if move == 2:
            doubloon(server, "export", "backup")
        if move == 7:
            doubloon(server, "delete", "match", match["id"])
            doubloon(server, "import", "backup")

    finished = []
    with pytest.raises(VerificationError, match="was rolled back") as caught:
        play_three(server, name, roll_back, finished)
    assert "The server signed two histories" in audit_named_in(caught.value).stdout
    with Client(server.url) as client:
        assert [it["status"] for it in client.matches(player=name)] == ["finished"] * 3
    assert len(finished) == 2


def test_an_end_that_is_undone_is_proved_by_its_receipt(server, name):
    def bot(match):
        if not backed_up:
            doubloon(server, "export", "before-the-end")
            backed_up.append(match["id"])
        return dive(match)

    def undo(match):
        if match["id"] == backed_up[0]:
            doubloon(server, "delete", "match", match["id"])
            doubloon(server, "import", "before-the-end")

    backed_up = []
    with pytest.raises(VerificationError, match="it had ended, and is live again") as caught:
        run(bot, GAME, name=name, url=server.url, matches=2, fill_after=0, on_finish=undo)
    assert "The server signed two histories" in audit_named_in(caught.value).stdout


def test_a_match_that_is_restored_without_loss_passes_but_its_new_secret_is_reported(
    server, name, caplog
):
    restored = []

    def restore(match, move):
        if move == 2:
            doubloon(server, "export", "backup")
            doubloon(server, "delete", "match", match["id"])
            doubloon(server, "import", "backup")
            restored.append(match["seq"] + 1)

    caplog.set_level(logging.INFO, "doubloon_client")
    play_three(server, name, restore, [])
    assert f"the server replaced the secret at entry {restored[0]}." in caplog.text
    assert caplog.text.count("Log verified") + caplog.text.count("replaced the secret") == 3
