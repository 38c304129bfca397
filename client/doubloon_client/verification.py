"""Verifies a log: the `chain` and `chance` checks of docs/log-format.md, and what a player saw."""

import hashlib
import hmac
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from doubloon_client import forfeits
from doubloon_client.encoding import plain
from doubloon_client.errors import VerificationError
from doubloon_client.messages import describe_entries, describe_reseeds, warn
from doubloon_client.models import Entry, Json, Match, Submission

FORMATS = (1, 2)
RESEED_FORMAT = 2
NO_HASH = "0" * 64
_ENDINGS = ("match_finished", "match_aborted")
_NOT_MOVES = ("create", "fork", "join", "resign", "score", "abort", "reseed")
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False)


class _FaultError(Exception):
    pass


class Findings(NamedTuple):
    """The entries of a consistent log that the player should be told about."""

    unsent: list[Entry]
    """The seat's moves and resignation that are not among those sent."""
    by_clock: list[Entry]
    reseeds: list[Entry]
    forfeit: Entry | None


def verify(
    match: Match,
    log: Sequence[Entry],
    *,
    hashes: Iterable[str] = (),
    sent: Iterable[Submission] = (),
    seat: int | None = None,
    unanswered: Iterable[Submission] = (),
    resigned: bool = False,
) -> None:
    """Raises VerificationError unless `log` is the whole, fair log of the ended `match`.

    It must hold all the `hashes` that you saw of this match, and the moves and nonces that you
    `sent` and the server accepted. Given your `seat`, it must hold no other move of yours but
    `unanswered` ones, no resignation or declined tournament match unless you `resigned`, and no
    forfeit without grounds. A replaced secret gets a warning.
    The game's rules are not checked: `doubloon audit` does that.
    """
    sent, unanswered = plain(list(sent)), plain(list(unanswered))
    findings = check_log(match, log, hashes, sent, seat, unanswered, resigned)
    reject_unsent(match, findings.unsent)
    if findings.reseeds:
        warn(f"Match {match['id']}: {describe_reseeds(findings.reseeds)}.")


def check_log(
    match: Match,
    log: Sequence[Entry],
    hashes: Iterable[str],
    accepted: Sequence[Submission],
    seat: int | None,
    unanswered: Iterable[Submission],
    resigned: bool,
) -> Findings:
    """Makes the checks of `verify`, but returns unsent entries for the caller to judge."""
    try:
        _check_chain(log)
        start = _check_chance(log)
        _check_identity(match, log[start]["events"][0], log[-1])
        _check_hashes(set(hashes), log, start)
        for submission in accepted:
            _check_sent(submission, log, seat)
        own = [] if seat is None else [it for it in log[start:] if it["seat"] == seat]
        lost = None if seat is None else _check_lost_seat(log[start:], seat)
        forfeit = lost if lost and forfeits.is_forfeit(lost, seat) else None
        return Findings(
            _unsent(own, log, [*accepted, *unanswered], resigned, lost),
            [it for it in own if it["by"] == "clock" and it is not forfeit],
            [it for it in log[start:] if _is_reseed(it)],
            forfeit,
        )
    except _FaultError as fault:
        raise _verification_error(match, str(fault)) from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise VerificationError(f"The log of match {match['id']} is malformed.") from error


def reject_unsent(match: Match, unsent: Sequence[Entry]) -> None:
    if unsent:
        raise _verification_error(
            match,
            f"you did not send what your seat did in {describe_entries(unsent)}. "
            "Either another program has your key or token, or the server forged it",
        )


def reject_forfeit(match: Match, forfeit: Entry, why: str) -> None:
    raise _verification_error(match, _groundless(forfeit, why))


def _groundless(lost: Entry, why: str) -> str:
    return f"entry {lost['seq']} takes your seat from you, but {why}"


def is_player_move(entry: Entry) -> bool:
    return entry["by"] == "player" and entry["command"]["type"] not in _NOT_MOVES


def _verification_error(match: Match, fault: str) -> VerificationError:
    return VerificationError(f"The log of match {match['id']} is unsound: {fault}.")


def _check_chain(log: Sequence[Entry]) -> None:
    head = NO_HASH
    for seq, entry in enumerate(log):
        if (entry["seq"], entry["prev"]) != (seq, head):
            raise _FaultError(f"entry {seq} is out of place")
        content = {field: value for field, value in entry.items() if field != "hash"}
        head = hashlib.sha256(_CANONICAL.encode(content).encode()).hexdigest()
        if entry["hash"] != head:
            raise _FaultError(f"entry {seq} has a wrong hash")


def _check_chance(log: Sequence[Entry]) -> int:
    """Checks nonces and draws. Returns the seq at which this match begins: its last fork, or 0."""
    start, nonce = 0, ""
    commitment, committed_at = _commitment(log[0]), 0
    revealed: set[str] = set()
    for seq, entry in enumerate(log):
        first, last = entry["events"][0], entry["events"][-1]
        if entry["nonce"] != nonce and not is_player_move(entry):
            raise _FaultError(f"the server changed the nonce in entry {seq}")
        nonce = entry["nonce"]
        forks = first["type"] == "match_forked"
        if forks or _is_reseed(entry):
            revealed.add(commitment)
            previous, commitment = commitment, _commitment(entry)
            if forks:
                start = seq
            else:
                _check_reseed(entry, revealed)
            secret = first["parent_secret" if forks else "previous_secret"]
            _check_draws(log[committed_at:seq], previous, secret)
            committed_at = seq
        if (last["type"] in _ENDINGS) != (seq == len(log) - 1):
            raise _FaultError("it does not end where the match does")
    _check_draws(log[committed_at:], commitment, log[-1]["events"][-1]["secret"])
    return start


def _commitment(entry: Entry) -> str:
    event = entry["events"][0]
    if event["format"] not in FORMATS:
        raise _FaultError(f"it has format {event['format']}, which needs a newer doubloon_client")
    return str(event["commitment"])


def _is_reseed(entry: Entry) -> bool:
    return bool(entry["events"][0]["type"] == "match_reseeded")


def _check_reseed(entry: Entry, revealed: set[str]) -> None:
    event = entry["events"][0]
    fields = {name: event[name] for name in ("previous_secret", "commitment")}
    found = entry["by"], entry["seat"], entry["draws"], entry["command"], event["format"]
    if found != ("server", None, [], {"type": "reseed", **fields}, RESEED_FORMAT):
        raise _FaultError(f"entry {entry['seq']} replaces the secret, but is no proper reseed")
    if event["commitment"] in revealed:
        raise _FaultError(f"entry {entry['seq']} commits to a secret that the log has shown")


def _check_draws(entries: Sequence[Entry], commitment: str, secret_hex: str) -> None:
    secret = bytes.fromhex(secret_hex)
    if hashlib.sha256(secret).hexdigest() != commitment:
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
    # Without this check, a server could disguise a change of secret in mid-match as a fork.
    if any(entry["hash"] in seen for entry in log[:start]):
        raise _FaultError(f"entry {start} changes the secret after you had seen the match")


def _check_sent(submission: Submission, log: Sequence[Entry], seat: int | None) -> None:
    seq = submission["seq"] + 1
    if seq >= len(log) or not is_player_move(log[seq]) or seat not in (None, log[seq]["seat"]):
        raise _FaultError(f"entry {seq} is not your move, which the server accepted")
    if not _is_logged(submission, log):
        raise _FaultError(
            f"entry {seq} has another move or nonce than you sent. "
            "The server changed it, or a second process plays your seat"
        )


def _is_logged(submission: Submission, log: Sequence[Entry]) -> bool:
    seq = submission["seq"] + 1
    if seq >= len(log):
        return False
    nonce = submission.get("nonce", log[seq - 1]["nonce"])
    return (log[seq]["command"], log[seq]["nonce"]) == (submission["move"], nonce)


def _check_lost_seat(log: Sequence[Entry], seat: int | None) -> Entry | None:
    """Returns the entry in which the seat resigned or forfeited, if it has."""
    lost = forfeits.seat_lost_in(log, seat)
    if lost and (why := forfeits.why_groundless(log, lost, seat)):
        raise _FaultError(_groundless(lost, why))
    result = log[-1]["events"][-1].get("result", {})
    if seat in result.get("forfeited", ()) and not (lost and forfeits.is_forfeit(lost, seat)):
        raise _FaultError("its result says that you forfeited, but no entry does")
    return lost


def _unsent(
    own: Sequence[Entry],
    log: Sequence[Entry],
    sent: Iterable[Submission],
    resigned: bool,
    lost: Entry | None,
) -> list[Entry]:
    logged = {it["seq"] + 1 for it in sent if _is_logged(it, log)}
    unsent = []
    for entry in own:
        by, seq = entry["by"], entry["seq"]
        if by == "player":
            gives_up = entry is lost or entry["command"]["type"] == "resign"
            if (gives_up and not resigned) or (is_player_move(entry) and seq not in logged):
                unsent.append(entry)
        elif (
            by != "clock" and entry is not lost and not (by == "ai" and lost and lost["seq"] < seq)
        ):
            raise _FaultError(f"the {by} acts in your seat in entry {seq}")
    return unsent
