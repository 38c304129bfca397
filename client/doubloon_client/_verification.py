"""The `chain` and `chance` checks of docs/log-format.md, held against what a player saw."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Sequence

from doubloon_client._errors import VerificationError
from doubloon_client._shapes import Entry, Json, Match, Submission

FORMAT = 1
NO_HASH = "0" * 64
_ENDINGS = ("match_finished", "match_aborted")
_NOT_MOVES = ("create", "fork", "join", "resign", "score", "abort")


class _FaultError(Exception):
    pass


def verify(
    match: Match,
    log: Sequence[Entry],
    *,
    hashes: Iterable[str] = (),
    sent: Iterable[Submission] = (),
) -> None:
    """Raises VerificationError unless `log` is the whole, fair log of the ended `match`.

    It must hold all the `hashes` that you saw of this match, and the moves and nonces that you
    `sent` and the server accepted. The game's rules are not checked: `doubloon audit` does that.
    """
    try:
        _check_chain(log)
        start = _check_chance(log)
        _check_identity(match, log[start]["events"][0], log[-1])
        _check_hashes(set(hashes), log, start)
        for submission in sent:
            _check_sent(submission, log)
    except _FaultError as fault:
        raise VerificationError(f"The log of match {match['id']} is unsound: {fault}.") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise VerificationError(f"The log of match {match['id']} is malformed.") from error


def is_players_move(entry: Entry) -> bool:
    return entry["by"] == "player" and entry["command"]["type"] not in _NOT_MOVES


def _check_chain(log: Sequence[Entry]) -> None:
    head = NO_HASH
    for seq, entry in enumerate(log):
        if (entry["seq"], entry["prev"]) != (seq, head):
            raise _FaultError(f"entry {seq} is out of place")
        content = {field: value for field, value in entry.items() if field != "hash"}
        text = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        head = hashlib.sha256(text.encode()).hexdigest()
        if entry["hash"] != head:
            raise _FaultError(f"entry {seq} has a wrong hash")


def _check_chance(log: Sequence[Entry]) -> int:
    """Gives the seq at which the log's own match begins: its last fork's, or 0."""
    terms, start, nonce = log[0]["events"][0], 0, ""
    for seq, entry in enumerate(log):
        first, last = entry["events"][0], entry["events"][-1]
        if entry["nonce"] != nonce and not is_players_move(entry):
            raise _FaultError(f"the server changed the nonce in entry {seq}")
        nonce = entry["nonce"]
        if first["type"] == "match_forked":
            _check_draws(log[start:seq], terms, first["parent_secret"])
            terms, start = first, seq
        if (last["type"] in _ENDINGS) != (seq == len(log) - 1):
            raise _FaultError("it does not end where the match does")
    _check_draws(log[start:], terms, log[-1]["events"][-1]["secret"])
    return start


def _check_draws(entries: Sequence[Entry], terms: Json, shown: str) -> None:
    if terms["format"] != FORMAT:
        raise _FaultError(f"it has format {terms['format']}, which needs a newer doubloon_client")
    secret = bytes.fromhex(shown)
    if hashlib.sha256(secret).hexdigest() != terms["commitment"]:
        raise _FaultError("the secret is not the one that was promised")
    for entry in entries:
        for n, (k, value) in enumerate(entry["draws"]):
            digest = hmac.digest(secret, f"{entry['seq']}:{n}:{entry['nonce']}".encode(), "sha256")
            if int.from_bytes(digest, "big") % k != value:
                raise _FaultError(f"draw {n} of entry {entry['seq']} is not the secret's")


def _check_identity(match: Match, terms: Json, last: Entry) -> None:
    if terms["match"] != match["id"]:
        raise _FaultError("it belongs to another match")
    if last["hash"] != match["hash"] or last["events"][-1].get("result") != match["result"]:
        raise _FaultError("it does not end as the match that the server shows")


def _check_hashes(seen: set[str], log: Sequence[Entry], start: int) -> None:
    if missing := seen - {entry["hash"] for entry in log}:
        raise _FaultError(f"it lacks the hash {min(missing)}, which the server showed earlier")
    # Else a server could pass off a change of secret in mid-match as a fork.
    if any(entry["hash"] in seen for entry in log[:start]):
        raise _FaultError(f"entry {start} changes the secret after you had seen the match")


def _check_sent(submission: Submission, log: Sequence[Entry]) -> None:
    seq = submission["seq"] + 1
    if seq >= len(log) or not is_players_move(log[seq]):
        raise _FaultError(f"entry {seq} is not your move, which the server accepted")
    nonce = submission.get("nonce", log[seq - 1]["nonce"])
    if (log[seq]["command"], log[seq]["nonce"]) != (submission["move"], nonce):
        raise _FaultError(
            f"entry {seq} has another move or nonce than you sent. "
            "The server changed it, or a second process plays your seat"
        )
