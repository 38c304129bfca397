"""Messages for the user: to the logger `doubloon_client`, or to stderr if logging is not set up."""

import logging
import sys
from collections.abc import Sequence

from doubloon_client.forfeits import describe_forfeit
from doubloon_client.models import Entry, Match

MAX_NAMED_ENTRIES = 50

_NOTES = {"resign": " (a resignation)", "abort": " (a declined invitation)"}
_LOGGER = logging.getLogger("doubloon_client")


def report(message: str, level: int = logging.INFO) -> None:
    if _LOGGER.hasHandlers():
        _LOGGER.log(level, message)
    else:
        print(message, file=sys.stderr)


def warn(message: str) -> None:
    report(message, logging.WARNING)


def report_seat(match: Match, seat: int) -> None:
    others = [
        it.get("name")
        or (f"ai:{it['level']}" if it["kind"] == "ai" else f"a seat of kind {it['kind']}")
        for number, it in enumerate(match["seats"])
        if number != seat
    ]
    report(f"Match {match['id']}: seat {seat}, against {', '.join(others)}.")


def report_result(
    match: Match,
    seat: int,
    unchecked: Sequence[Entry],
    by_clock: Sequence[Entry],
    reseeds: Sequence[Entry],
    forfeit: Entry | None,
) -> None:
    """Reports how the match ended, with "Log verified" only if verification left no doubt."""
    doubts = []
    if unchecked:
        doubts.append(
            "the bot's journal does not cover the whole match, "
            f"so it cannot tell who sent {describe_entries(unchecked)} in your seat"
        )
    if reseeds:
        doubts.append(describe_reseeds(reseeds))
    if result := match["result"]:
        place = f"rank {result['ranks'][seat]} of {len(result['ranks'])}"
        ending = f"Match {match['id']}: {place} with a score of {result['scores'][seat]}."
    else:
        ending = f"Match {match['id']} was aborted."
    if doubts:
        warn(f"{ending} The log is consistent, but {'; and '.join(doubts)}.")
    else:
        report(f"{ending} Log verified." if result else ending)
    if forfeit:
        warn(f"You forfeited match {match['id']}: {describe_forfeit(forfeit)}.")
    if by_clock:
        warn(f"The clock played for you in match {match['id']}, in {describe_entries(by_clock)}.")


def describe_reseeds(reseeds: Sequence[Entry]) -> str:
    return (
        f"the server replaced the secret at {describe_entries(reseeds)}. "
        "A restore from a backup does that, but so could a server that wanted other dice"
    )


def describe_entries(entries: Sequence[Entry]) -> str:
    """Returns a phrase such as "entries 3, 5 and 9 (a resignation)"."""
    *names, last = [f"{it['seq']}{_NOTES.get(it['command']['type'], '')}" for it in entries]
    if len(names) >= MAX_NAMED_ENTRIES:
        names[MAX_NAMED_ENTRIES - 1 :] = [f"{len(entries) - MAX_NAMED_ENTRIES:,} more"]
    return f"entries {', '.join(names)} and {last}" if names else f"entry {last}"
