"""The standalone verifier in docs/log-format.md, which shares no code with the audit."""

import pytest

from doubloon.matches import commands, referee
from doubloon.matches.chance import secret_from_seed
from doubloon.matches.commands import Command
from tests.support.logs import (
    GAME_IDS,
    Writer,
    aborted_logs,
    begun,
    eventful,
    finished,
    forked,
    ndjson,
    rechained,
    reseeded,
    timed_out_log,
)
from tests.support.manual import run_manual_verifier

OTHER_SECRET = secret_from_seed("another")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_the_verifier_passes_a_match_and_a_fork_of_a_fork(game_id, tmp_path):
    for log, match_id in [(finished(game_id), "a" * 24), (eventful(game_id), "c" * 24)]:
        verdict = run_manual_verifier(ndjson(log), tmp_path)
        assert verdict.endswith(f"match {match_id} are sound, up to {log[-1]['hash']}")


@pytest.mark.parametrize("log", [timed_out_log(), *aborted_logs().values()])
def test_the_verifier_passes_the_clocks_entries_and_aborts(log, tmp_path):
    assert "are sound" in run_manual_verifier(ndjson(log), tmp_path)


@pytest.mark.parametrize(("at", "reseeds"), [(9, []), (15, [10]), (25, [10, 20])])
def test_the_verifier_passes_format_2_and_names_each_reseed(at, reseeds, tmp_path):
    log = forked(reseeded(), at, "b" * 24, listed=False).play().entries
    *notes, verdict = run_manual_verifier(ndjson(log), tmp_path).splitlines()
    assert notes == [f"The server replaced the secret at entry {seq}" for seq in reseeds]
    assert f"match {'b' * 24} are sound" in verdict


def test_the_verifier_passes_a_fork_or_a_reseed_that_fills_the_log(tmp_path, monkeypatch):
    parent = finished()
    monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", 11)
    for writer in (forked(parent, 9, "b" * 24), begun().play(until=10).reseed()):
        assert "are sound" in run_manual_verifier(ndjson(writer.entries), tmp_path)


def test_the_verifier_takes_no_nonce_with_an_abort(tmp_path):
    *log, declined = aborted_logs()["declined"]
    forged = rechained([*log, {**declined, "nonce": "new"}])
    assert "the server's nonce" in run_manual_verifier(ndjson(forged), tmp_path)


def test_the_verifier_agrees_on_the_hash_of_any_text(tmp_path):
    name = 'A "\\/\u00e9\u00a0\U0001f988\uffff'
    writer = Writer(secret_from_seed("logs"), finished()[:1]).add(commands.join(1, name))
    assert "are sound" in run_manual_verifier(
        ndjson(writer.add(commands.resign(0)).add(commands.resign(1)).entries), tmp_path
    )


def edited(log):
    log[7]["at"] += 1
    return log


def other_dice(log):
    forged = Writer(OTHER_SECRET, log[:2]).play().entries
    forged[-1]["events"][-1]["secret"] = log[-1]["events"][-1]["secret"]
    return rechained(forged)


def servers_nonce(log):
    entry = next(entry for entry in log if entry["by"] == "ai")
    command = Command("ai", entry["seat"], entry["command"], "lucky")
    return Writer(secret_from_seed("logs"), log[: entry["seq"]]).add(command).play().entries


def old_dice_after_a_reseed(log):
    writer = Writer(secret_from_seed("logs"), log[:10]).reseed()
    fresh, writer.secret = writer.secret, secret_from_seed("logs")
    writer.play().entries[-1]["events"][-1]["secret"] = fresh.hex()
    return rechained(writer.entries)


def newer(log):
    log[0]["events"][0]["format"] = 3
    return rechained(log)


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (edited, "entry 7: a wrong hash"),
        (lambda log: log[:7] + log[8:], "entry 7: out of place"),
        (lambda log: rechained([*log, log[-2]]), "out of place"),
        (lambda log: log[:-1], "incomplete"),
        (lambda log: forked(log, 9, "b" * 24).entries, "incomplete"),
        (other_dice, "is not the secret's"),
        (lambda log: forked(other_dice(log), 19, "b" * 24).play().entries, "entry 20: draw"),
        (lambda log: Writer(OTHER_SECRET, log[:2]).play().entries, "another secret"),
        (servers_nonce, "the server's nonce"),
        (lambda log: Writer(OTHER_SECRET, log[:10]).reseed().entries, "entry 10: another secret"),
        (old_dice_after_a_reseed, "is not the secret's"),
        (newer, "a newer format"),
        (lambda log: log + log, "one log, not several"),
        (lambda log: [{"record": "backup"}, *log], "one log, not several"),
    ],
)
def test_the_verifier_stops_at_a_forgery(forge, cause, tmp_path):
    assert cause in run_manual_verifier(ndjson(forge(finished())), tmp_path)
