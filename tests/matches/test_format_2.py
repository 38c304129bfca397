"""What format 2 adds: a reseed, and a fork with a `listed` of its own."""

import gzip
import hashlib
from random import Random

import pytest

from doubloon.logfiles import read_log
from doubloon.matches import Status, commands, match_view, referee, replay
from doubloon.matches.audit import audit
from doubloon.matches.chance import CommittedChance, secret_from_seed, secret_in_force
from doubloon.matches.commands import Command
from doubloon.matches.entries import UnreadableLogError, encode
from doubloon.matches.match import apply
from doubloon.matches.narration import describe_entry
from doubloon.matches.refusals import Code, RefusedError
from doubloon.training import steps
from tests.support import ROOT
from tests.support.logs import (
    ALL_OK,
    GAME_IDS,
    Writer,
    begun,
    finished,
    forked,
    invited,
    rechained,
    reseeded,
    timed_out_log,
)

FIRST, FRESH = secret_from_seed("logs"), secret_from_seed("fresh")


def fault_of(log, **given):
    fault = audit(log, **given).fault
    return fault.seq, fault.check, fault.detail


def test_a_reseed_reveals_the_old_secret_and_commits_to_the_new():
    before = replay(finished()[:12])
    entry, _ = referee.next_entry(before, commands.reseed(FIRST, FRESH), FRESH, 5)
    fields = {"previous_secret": FIRST.hex(), "commitment": hashlib.sha256(FRESH).hexdigest()}
    assert before.nonce
    assert entry == {
        "seq": 12,
        "at": 5,
        "seat": None,
        "by": "server",
        "command": {"type": "reseed", **fields},
        "nonce": before.nonce,
        "draws": [],
        "events": [{"type": "match_reseeded", "format": 2, **fields}],
        "prev": before.hash,
        "hash": entry["hash"],
    }
    assert "replaces the secret" in describe_entry(apply(before, entry), entry)


def test_a_reseed_may_follow_any_entry_and_changes_neither_position_nor_clock():
    log, statuses = timed_out_log(), set()
    for length in range(1, len(log)):
        writer = Writer(FIRST, log[:length])
        before = writer.match
        after = writer.reseed(at=before.at + 30_000).match
        assert match_view(after) == match_view(before) | {"seq": length, "hash": after.hash}
        assert (after.clock, after.enforcing_deadline) == (before.clock, before.enforcing_deadline)
        if before.enforcing_deadline or before.status not in statuses:
            assert audit(writer.entries, secret=writer.secret.hex()).valid
        statuses.add(before.status)
    assert statuses == {Status.WAITING, Status.PLAYING, Status.SCORING}


def test_a_match_that_is_over_takes_no_reseed():
    with pytest.raises(RefusedError) as refusal:
        Writer(FIRST, finished()).reseed()
    assert refusal.value.code is Code.MATCH_OVER


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_reseeds_anywhere_audit_and_each_draw_comes_from_the_secret_in_force(game_id):
    rng, writer, places = Random(game_id), invited(game_id).reseed(), [1]
    writer.add(commands.join(1, "Bo", "player"))
    while not writer.play(until=len(writer.entries) + rng.randrange(12)).match.over:
        places.append(writer.reseed().match.seq)
    log, report = writer.entries, audit(writer.entries)
    assert (report.checks, report.complete, report.reseeds) == (ALL_OK, True, tuple(places))
    assert report.as_json()["reseeds"] == places
    for entry in log:
        chance = CommittedChance(secret_in_force(log, entry["seq"]), entry["seq"], entry["nonce"])
        assert [[k, chance.draw(k)] for k, _ in entry["draws"]] == entry["draws"]


@pytest.mark.parametrize(("at", "kept"), [(9, ()), (10, (10,)), (19, (10,)), (25, (10, 20))])
def test_a_fork_before_at_or_after_a_reseed(at, kept):
    report = audit(forked(reseeded(), at, "b" * 24).play().entries)
    assert (report.checks, report.reseeds) == (ALL_OK, kept)


def test_a_reseeded_fork_and_its_fork():
    child = forked(finished(), 9, "b" * 24).play(until=15).reseed().play().entries
    for at in (5, 12, 20):
        assert audit(forked(child, at, "c" * 24).play().entries).checks == ALL_OK


def test_a_hash_from_before_a_reseed_is_still_the_matchs_own():
    log = reseeded()
    assert audit(log, log[5]["hash"], match_id="a" * 24).valid


def test_only_the_fresh_secret_settles_a_live_log():
    writer = begun().play(until=10).reseed().play(until=20)
    assert audit(writer.entries, secret=writer.secret.hex()).valid
    assert fault_of(writer.entries, secret=FIRST.hex()) == (
        19,
        "chance",
        "The secret is not the one that entry 10 promised.",
    )


def test_a_reseed_must_reveal_the_secret_that_was_promised():
    log = Writer(FRESH, finished()[:10]).reseed().entries
    assert fault_of(log) == (10, "chance", "The secret is not the one that entry 0 promised.")


def test_a_reseed_does_not_excuse_the_draws_before_it():
    writer = Writer(FRESH, finished()[:2]).play(until=20)
    writer.secret = FIRST
    seq, check, _ = fault_of(writer.reseed().entries)
    assert (seq < 20, check) == (True, "chance")


def test_draws_after_a_reseed_must_not_come_from_the_old_secret():
    writer = begun().play(until=10).reseed()
    fresh, writer.secret = writer.secret, FIRST
    seq, check, _ = fault_of(writer.play(until=30).entries, secret=fresh.hex())
    assert (seq > 10, check) == (True, "chance")


def test_a_reseed_to_a_secret_that_the_log_shows():
    writer = begun().reseed()
    writer.add(commands.reseed(writer.secret, FIRST))
    message = "Its new secret is that of entry 0, which the log shows."
    assert fault_of(writer.entries) == (3, "rules", message)


@pytest.mark.parametrize(
    ("change", "check"),
    [({"by": "player"}, "rules"), ({"seat": 0}, "rules"), ({"nonce": "lucky"}, "chance")],
)
def test_only_the_server_reseeds_and_it_keeps_the_nonce(change, check):
    log = begun().add(commands.reseed(FIRST, FRESH)._replace(**change)).entries
    assert fault_of(log)[:2] == (2, check)


def test_a_reseed_that_fills_the_log_ends_the_match_with_the_fresh_secret(monkeypatch):
    monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", 11)
    writer = begun().play(until=10).reseed()
    assert writer.entries[-1]["events"][-1]["secret"] == writer.secret.hex()
    assert audit(writer.entries).checks == ALL_OK


@pytest.mark.parametrize("read", [audit, replay])
def test_a_reseed_of_a_newer_format_asks_for_an_upgrade(read):
    log = reseeded()
    log[10]["events"][0]["format"] = 3
    with pytest.raises(UnreadableLogError, match=r"newer format 3.*Upgrade Doubloon"):
        read(rechained(log))


def test_the_training_steps_of_a_reseeded_log_are_its_moves():
    log = reseeded()
    moves = [entry["seq"] for entry in log[2:] if entry["by"] != "server"]
    result = replay(log).result
    assert [(step.seq, step.result) for step in steps(log)] == [(seq, result) for seq in moves]


@pytest.mark.parametrize("parents", [True, False])
@pytest.mark.parametrize("own", [None, True, False])
def test_a_fork_says_format_2_only_if_its_listed_differs(parents, own):
    writer = forked(begun(listed=parents).play().entries, 9, "b" * 24, listed=own)
    listed = parents if own is None else own
    assert writer.match.listed == listed
    assert writer.entries[-1]["events"][0]["format"] == (1 if listed == parents else 2)
    assert audit(writer.play().entries).checks == ALL_OK


def test_the_logs_of_release_1_0_are_written_again_byte_for_byte():
    folder, forks = ROOT / "tests/compatibility/releases/1.0.0/logs", 0
    for path in folder.iterdir():
        content, match = gzip.decompress(path.read_bytes()), None
        log = list(read_log(content))
        over = replay(log).over
        for entry, line in zip(log, content.splitlines(), strict=True):
            # A live log lacks the secret for its draws.
            if over or not entry["draws"]:
                secret = secret_in_force(log, entry["seq"]) if over else b""
                command = Command(*map(entry.get, ("by", "seat", "command", "nonce", "deadline")))
                assert encode(referee.next_entry(match, command, secret, entry["at"])[0]) == line
                forks += entry["command"]["type"] == "fork"
            match = apply(match, entry)
    assert forks
