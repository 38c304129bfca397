"""The second opinion in docs/log-format.md, which shares no code with the audit."""

import pytest

from doubloon.matches import orders
from doubloon.matches.chance import secret_from_seed
from doubloon.matches.orders import Order
from tests.support.logs import (
    GAME_IDS,
    Writer,
    aborted_logs,
    eventful,
    finished,
    forked,
    ndjson,
    rechained,
    slept_through,
)
from tests.support.manual import verified

OTHER_SECRET = secret_from_seed("another")


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_it_passes_a_match_and_a_fork_of_a_fork(game_id, tmp_path):
    for log, match_id in [(finished(game_id), "a" * 24), (eventful(game_id), "c" * 24)]:
        verdict = verified(ndjson(log), tmp_path)
        assert verdict.endswith(f"match {match_id} are sound, up to {log[-1]['hash']}")


@pytest.mark.parametrize("log", [slept_through(), *aborted_logs().values()])
def test_it_passes_the_clocks_entries_and_aborts(log, tmp_path):
    assert "are sound" in verified(ndjson(log), tmp_path)


def test_it_takes_no_nonce_with_an_abort(tmp_path):
    *log, declined = aborted_logs()["declined"]
    forged = rechained([*log, {**declined, "nonce": "new"}])
    assert "the server's nonce" in verified(ndjson(forged), tmp_path)


def test_it_agrees_on_the_hash_of_any_text(tmp_path):
    name = 'A "\\/\u00e9\u00a0\U0001f988\uffff'
    writer = Writer(secret_from_seed("logs"), finished()[:1]).add(orders.join(1, name))
    assert "are sound" in verified(
        ndjson(writer.add(orders.resign(0)).add(orders.resign(1)).entries), tmp_path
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
    order = Order("ai", entry["seat"], entry["command"], "lucky")
    return Writer(secret_from_seed("logs"), log[: entry["seq"]]).add(order).play().entries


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
    ],
)
def test_it_stops_at_a_forgery(forge, cause, tmp_path):
    assert cause in verified(ndjson(forge(finished())), tmp_path)
