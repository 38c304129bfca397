import pytest

from doubloon.matches import commands, replay
from doubloon.matches.views import match_view
from doubloon_client import VerificationError, verify
from tests.client.support import player_moves
from tests.support.logs import (
    GAME_IDS,
    begun,
    eventful,
    finished,
    forked,
    rechained,
    reseeded,
    timed_out_log,
)


@pytest.fixture
def log():
    return finished()


def shown(log):
    """The fields of the match that `verify` reads, as a server with this log would show them."""
    created = log[0]["events"][0]
    result = log[-1]["events"][-1].get("result")
    return {"id": created["match"], "hash": log[-1]["hash"], "result": result}


def submission(entry):
    return {"seq": entry["seq"] - 1, "move": entry["command"], "nonce": entry["nonce"]}


def forked_at(log):
    return max(entry["seq"] for entry in log if entry["command"]["type"] == "fork")


def assert_fails(match, log, reason, **seen):
    with pytest.raises(VerificationError, match=reason):
        verify(match, log, **seen)


@pytest.mark.parametrize("game", GAME_IDS)
def test_an_honest_fork_of_a_fork_passes_with_all_its_hashes_and_moves(game):
    log = eventful(game)
    hashes, sent = [entry["hash"] for entry in log[forked_at(log) :]], player_moves(log)
    verify(match_view(replay(log)), log, hashes=hashes, sent=map(submission, sent))


def test_a_fork_in_the_middle_of_the_match_that_was_seen_fails():
    log = eventful("deep-sea")
    seq = forked_at(log)
    reason = f"entry {seq} changes the secret"
    assert_fails(match_view(replay(log)), log, reason, hashes=[log[seq - 1]["hash"]])


def test_a_changed_entry_fails(log):
    log[5]["at"] += 1
    assert_fails(shown(log), log, "entry 5 has a wrong hash")


def test_a_missing_entry_fails(log):
    del log[5]
    assert_fails(shown(log), log, "entry 5 is out of place")


def test_an_entry_from_another_chain_fails(log):
    log[3]["at"] += 1
    log[:5] = rechained(log[:5])
    assert_fails(shown(log), log, "entry 5 is out of place")


def test_a_rewritten_log_fails_only_for_one_who_kept_a_hash(log):
    kept = log[9]["hash"]
    log[5]["at"] += 1
    remade = rechained(log)
    verify(shown(remade), remade)
    assert_fails(shown(remade), remade, f"lacks the hash {kept}", hashes=[kept])


def test_a_loaded_die_fails(log):
    entry = next(entry for entry in log if entry["draws"])
    k, value = entry["draws"][1]
    entry["draws"][1] = [k, (value + 1) % k]
    log = rechained(log)
    assert_fails(shown(log), log, f"draw 1 of entry {entry['seq']} is not the secret's")


def test_a_loaded_die_before_a_fork_fails():
    log = eventful("deep-sea")
    entry = next(entry for entry in log if entry["draws"])
    entry["draws"][0][1] = (entry["draws"][0][1] + 1) % 3
    assert_fails(shown(log), rechained(log), f"draw 0 of entry {entry['seq']}")


def test_another_secret_fails(log):
    log[-1]["events"][-1]["secret"] = "ab" * 32
    log = rechained(log)
    assert_fails(shown(log), log, "not the one that was promised")


@pytest.mark.parametrize(
    "change",
    [{"by": "ai"}, {"by": "clock"}, {"command": {"type": "abort"}}, {"command": {"type": "join"}}],
)
def test_only_a_players_move_may_change_the_nonce(log, change):
    entry = next(it for it in player_moves(log) if it["nonce"] != log[it["seq"] - 1]["nonce"])
    entry.update(change)
    log = rechained(log)
    assert_fails(shown(log), log, f"changed the nonce in entry {entry['seq']}")


def test_a_log_without_its_end_fails(log):
    assert_fails(shown(log), log[:-1], "does not end where")


def test_a_log_that_goes_on_after_a_secret_is_shown_fails(log):
    log = rechained([*log, log[-1]])
    assert_fails(shown(log), log, "does not end where")


def test_the_sound_log_of_another_match_fails(log):
    other = begun(match_id="b" * 24).play().entries
    assert_fails(shown(other) | {"id": shown(log)["id"]}, other, "belongs to another match")


def test_a_fork_does_not_pass_for_its_parent():
    fork = eventful("deep-sea")
    assert_fails(shown(fork), fork, "belongs to another match")


@pytest.mark.parametrize("change", [{"hash": "0" * 64}, {"result": {"winners": [0]}}])
def test_a_match_shown_with_another_hash_or_result_fails(log, change):
    assert_fails(shown(log) | change, log, "does not end as the match")


@pytest.mark.parametrize("change", [{"nonce": "mine"}, {"move": {"type": "other"}}])
def test_another_nonce_or_move_than_was_sent_fails(log, change):
    sent = submission(player_moves(log)[3]) | change
    assert_fails(shown(log), log, "another move or nonce", sent=[sent])


def test_an_accepted_move_that_the_log_gives_to_an_ai_fails(log):
    sent = submission(next(entry for entry in log if entry["by"] == "ai"))
    assert_fails(shown(log), log, "is not your move", sent=[sent])


def test_a_newer_format_is_refused(log):
    log[0]["events"][0]["format"] = 3
    assert_fails(shown(log), rechained(log), "newer doubloon_client")


@pytest.mark.parametrize("garbage", [[], [{}], [None], {"seq": 0}])
def test_a_malformed_log_fails_with_the_same_error(log, garbage):
    assert_fails(shown(log), garbage, "malformed")


def test_moves_and_a_resignation_that_were_never_sent_are_named():
    log = begun().play(until=30).add(commands.resign(0)).play().entries
    *sent, first, second = player_moves(log, 0)
    mine = {"seat": 0, "sent": [submission(entry) for entry in sent]}
    named = rf"entries {first['seq']}, {second['seq']} and 30 \(a resignation\)\."
    assert_fails(shown(log), log, named, **mine)
    mine["unanswered"] = [submission(first), submission(second)]
    assert_fails(shown(log), log, r"in entry 30 \(a resignation\)\.", **mine)
    verify(shown(log), log, resigned=True, **mine)


def test_a_long_list_of_entries_is_cut_short():
    log = finished("vigo")
    moves = player_moves(log, 0)
    named = f"{moves[48]['seq']}, {len(moves) - 50} more and {moves[-1]['seq']}"
    assert_fails(shown(log), log, named, seat=0)


def test_an_unanswered_move_need_not_be_in_the_log(log):
    sent = [submission(entry) for entry in player_moves(log, 0)]
    lost = [sent[0] | {"move": {"type": "other"}}, sent[0] | {"seq": len(log)}]
    verify(shown(log), log, seat=0, sent=sent, unanswered=lost)


def test_what_the_clock_and_then_an_ai_do_in_a_seat_is_no_fault():
    log = timed_out_log()
    assert {entry["by"] for entry in log if entry["seat"] == 1} == {"player", "clock", "ai"}
    verify(shown(log), log, seat=1)


@pytest.mark.parametrize("by", ["ai", "server"])
def test_a_move_that_the_server_makes_in_a_seat_that_has_not_resigned_fails(by):
    log = timed_out_log()
    entry = next(entry for entry in log if entry["by"] == "clock")
    entry["by"] = by
    log = rechained(log)
    assert_fails(shown(log), log, f"the {by} acts in your seat in entry {entry['seq']}", seat=1)


def test_an_accepted_move_that_the_log_gives_to_another_seat_fails(log):
    sent = [submission(entry) for entry in player_moves(log)]
    assert_fails(shown(log), log, "is not your move", seat=0, sent=sent)


def test_the_moves_that_a_fork_inherited_are_not_checked_against_its_player():
    log = forked(finished(), 20, "b" * 24, listed=False).play().entries
    assert (log[21]["events"][0]["format"], bool(player_moves(log[:21], 1))) == (2, True)
    sent = map(submission, player_moves(log[21:], 1))
    verify(match_view(replay(log)), log, seat=1, sent=sent)


def test_a_reseeded_log_passes_with_a_warning_that_names_the_entries(caplog):
    log = reseeded()
    verify(shown(log), log, hashes=[entry["hash"] for entry in log])
    assert "replaced the secret at entries 10 and 20" in caplog.text


@pytest.mark.parametrize("at", [5, 10, 15, 25])
def test_a_fork_of_a_reseeded_log_passes_without_a_warning(at, caplog):
    log = forked(reseeded(), at, "b" * 24).play().entries
    verify(match_view(replay(log)), log)
    assert caplog.text == ""


@pytest.mark.parametrize("part", [slice(0, 10), slice(10, 20), slice(20, None)])
def test_a_loaded_die_under_any_of_the_secrets_fails(part):
    log = reseeded()
    entry = next(entry for entry in log[part] if entry["draws"])
    k, value = entry["draws"][0]
    entry["draws"][0] = [k, (value + 1) % k]
    assert_fails(shown(log), rechained(log), f"draw 0 of entry {entry['seq']} ")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"by": "player"}, "no proper reseed"),
        ({"seat": 0}, "no proper reseed"),
        ({"draws": [[1, 0]]}, "no proper reseed"),
        ({"command": {"type": "score"}}, "no proper reseed"),
        ({"nonce": "the server's"}, "changed the nonce in entry 10"),
    ],
)
def test_an_improper_reseed_fails(change, reason):
    log = reseeded()
    log[10].update(change)
    assert_fails(shown(log), rechained(log), reason)


def test_a_reseed_that_shows_another_secret_fails():
    log = reseeded()
    log[10]["command"]["previous_secret"] = log[10]["events"][0]["previous_secret"] = "ab" * 32
    assert_fails(shown(log), rechained(log), "not the one that was promised")


def test_a_reseed_that_keeps_the_secret_which_it_shows_fails():
    log = reseeded()
    kept = log[0]["events"][0]["commitment"]
    log[10]["command"]["commitment"] = log[10]["events"][0]["commitment"] = kept
    assert_fails(shown(log), rechained(log), "entry 10 commits to a secret that the log has shown")
