"""Whether a log gives the grounds for taking a seat from its holder."""

from collections.abc import Sequence

from doubloon_client.models import Entry, Json

TIMEOUTS_TO_RESIGN = 3
_WITHDRAWAL = {"type": "abort", "reason": "withdrawn"}


def seat_lost_in(log: Sequence[Entry], seat: int | None) -> Entry | None:
    """The entry in which the seat resigned or forfeited. `log` begins where the match does."""
    return next((it for it in log if _event(it, "seat_resigned", seat)), None)


def is_forfeit(entry: Entry, seat: int | None) -> bool:
    return bool(_event(entry, "seat_resigned", seat).get("forfeit"))


def has_joined(log: Sequence[Entry], seat: int | None) -> bool:
    return any(_event(it, "seat_joined", seat) for it in log)


def turn_start(log: Sequence[Entry]) -> tuple[Entry, Json] | None:
    """The entry and the event that began the last turn, or None if the match has not started."""
    kinds = ("match_started", "turn_started")
    events = ((entry, it) for entry in reversed(log) for it in reversed(entry["events"]))
    return next(((entry, it) for entry, it in events if it["type"] in kinds), None)


def why_groundless(log: Sequence[Entry], lost: Entry, seat: int | None) -> str | None:
    """What is wrong with the entry `lost`, if anything.

    The log alone cannot refute the player's own command, or their withdrawal from a tournament.
    """
    terms, before = log[0]["events"][0], log[: lost["seq"] - log[0]["seq"]]
    by, command, is_own = lost["by"], lost["command"]["type"], lost["seat"] == seat
    if by == "player" and is_own and command in ("resign", "abort"):
        return None
    if terms.get("tournament") and is_own and (by, lost["command"]) == ("server", _WITHDRAWAL):
        return None
    if not (turn := turn_start(before)):
        if not terms.get("tournament") or has_joined(before, seat):
            return "you had taken it"
        return _why_early(lost, log[0], terms["join_seconds"])
    if not (is_own and command == "resign" and by == "clock"):
        return "it is neither your resignation nor the clock's"
    if terms.get("on_timeout") != "forfeit":
        timeouts = sum(bool(_event(it, "turn_timed_out", seat)) for it in before)
        is_due = timeouts >= TIMEOUTS_TO_RESIGN and not is_forfeit(lost, seat)
        return None if is_due else "the match's terms do not provide for that"
    began, event = turn
    if event.get("seat", seat) != seat:
        return "it was not your turn"
    return _why_early(lost, began, terms["turn_seconds"])


def describe_forfeit(entry: Entry) -> str:
    resigned = entry["command"]["type"] == "resign"
    if entry["by"] == "clock":
        return "your turn ran out of time" if resigned else "you did not join it in time"
    if entry["by"] == "player":
        return "you resigned before it began" if resigned else "you declined it"
    return "you had left its tournament"


def _why_early(lost: Entry, since: Entry, seconds: int) -> str | None:
    is_late = since["at"] + 1000 * seconds <= lost.get("deadline", 0) <= lost["at"]
    return None if is_late and lost["by"] == "clock" else "your time had not run out"


def _event(entry: Entry, kind: str, seat: int | None) -> Json:
    return next((it for it in entry["events"] if it["type"] == kind and it["seat"] == seat), {})
