import pytest

from doubloon.matches import replay
from doubloon.matches.views import match_view
from doubloon_client import VerificationError, verify
from tests.client.support import own_moves
from tests.support.logs import GAME_IDS, begun, eventful, finished, rechained


@pytest.fixture
def log():
    return finished()


def shown(log):
    """What a server that stands by this log would show of its match."""
    created = log[0]["events"][0]
    result = log[-1]["events"][-1].get("result")
    return {"id": created["match"], "hash": log[-1]["hash"], "result": result}


def submission(entry):
    return {"seq": entry["seq"] - 1, "move": entry["command"], "nonce": entry["nonce"]}


def forked_at(log):
    return max(entry["seq"] for entry in log if entry["command"]["type"] == "fork")


def refused(match, log, reason, **seen):
    with pytest.raises(VerificationError, match=reason):
        verify(match, log, **seen)


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_honest_fork_of_a_fork_passes_with_all_its_hashes_and_moves(game):
    log = eventful(game)
    hashes, sent = [entry["hash"] for entry in log[forked_at(log) :]], own_moves(log)
    verify(match_view(replay(log)), log, hashes=hashes, sent=map(submission, sent))


def test_a_fork_in_the_middle_of_the_match_that_was_seen_fails():
    log = eventful("deep-sea")
    seq = forked_at(log)
    reason = f"entry {seq} changes the secret"
    refused(match_view(replay(log)), log, reason, hashes=[log[seq - 1]["hash"]])


def test_a_changed_entry_fails(log):
    log[5]["at"] += 1
    refused(shown(log), log, "entry 5 has a wrong hash")


def test_a_missing_entry_fails(log):
    del log[5]
    refused(shown(log), log, "entry 5 is out of place")


def test_an_entry_from_another_chain_fails(log):
    log[3]["at"] += 1
    log[:5] = rechained(log[:5])
    refused(shown(log), log, "entry 5 is out of place")


def test_a_remade_log_fails_only_for_one_who_kept_a_hash(log):
    kept = log[9]["hash"]
    log[5]["at"] += 1
    remade = rechained(log)
    verify(shown(remade), remade)
    refused(shown(remade), remade, f"lacks the hash {kept}", hashes=[kept])


def test_a_loaded_die_fails(log):
    entry = next(entry for entry in log if entry["draws"])
    k, value = entry["draws"][1]
    entry["draws"][1] = [k, (value + 1) % k]
    log = rechained(log)
    refused(shown(log), log, f"draw 1 of entry {entry['seq']} is not the secret's")


def test_a_loaded_die_before_a_fork_fails():
    log = eventful("deep-sea")
    entry = next(entry for entry in log if entry["draws"])
    entry["draws"][0][1] = (entry["draws"][0][1] + 1) % 3
    refused(shown(log), rechained(log), f"draw 0 of entry {entry['seq']}")


def test_another_secret_fails(log):
    log[-1]["events"][-1]["secret"] = "ab" * 32
    log = rechained(log)
    refused(shown(log), log, "not the one that was promised")


@pytest.mark.parametrize(
    "change",
    [{"by": "ai"}, {"by": "clock"}, {"command": {"type": "abort"}}, {"command": {"type": "join"}}],
)
def test_only_a_players_move_may_change_the_nonce(log, change):
    entry = next(it for it in own_moves(log) if it["nonce"] != log[it["seq"] - 1]["nonce"])
    entry.update(change)
    log = rechained(log)
    refused(shown(log), log, f"changed the nonce in entry {entry['seq']}")


def test_a_log_without_its_end_fails(log):
    refused(shown(log), log[:-1], "does not end where")


def test_a_log_that_goes_on_after_a_secret_is_shown_fails(log):
    log = rechained([*log, log[-1]])
    refused(shown(log), log, "does not end where")


def test_the_sound_log_of_another_match_fails(log):
    other = begun(match_id="b" * 24).play().entries
    refused(shown(other) | {"id": shown(log)["id"]}, other, "belongs to another match")


def test_a_fork_does_not_pass_for_its_parent():
    fork = eventful("deep-sea")
    refused(shown(fork), fork, "belongs to another match")


@pytest.mark.parametrize("change", [{"hash": "0" * 64}, {"result": {"winners": [0]}}])
def test_a_match_that_is_shown_otherwise_than_it_ended_fails(log, change):
    refused(shown(log) | change, log, "does not end as the match")


@pytest.mark.parametrize("change", [{"nonce": "mine"}, {"move": {"type": "other"}}])
def test_another_nonce_or_move_than_was_sent_fails(log, change):
    sent = submission(own_moves(log)[3]) | change
    refused(shown(log), log, "another move or nonce", sent=[sent])


def test_an_accepted_move_that_the_log_gives_to_an_ai_fails(log):
    sent = submission(next(entry for entry in log if entry["by"] == "ai"))
    refused(shown(log), log, "is not your move", sent=[sent])


def test_a_newer_format_is_not_guessed_at(log):
    log[0]["events"][0]["format"] = 2
    refused(shown(log), rechained(log), "newer doubloon_client")


@pytest.mark.parametrize("garbage", [[], [{}], [None], {"seq": 0}])
def test_what_is_no_log_fails_with_the_same_error(log, garbage):
    refused(shown(log), garbage, "malformed")
