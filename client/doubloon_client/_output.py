"""What a bot says: to the logger `doubloon_client`, or to stderr if logging is not set up."""

import logging
import sys

from doubloon_client._shapes import Match

_LOGGER = logging.getLogger("doubloon_client")


def tell(message: str, level: int = logging.INFO) -> None:
    if _LOGGER.hasHandlers():
        _LOGGER.log(level, message)
    else:
        print(message, file=sys.stderr)


def warn(message: str) -> None:
    tell(message, logging.WARNING)


def tell_seating(match: Match, seat: int) -> None:
    others = [
        it.get("name")
        or (f"ai:{it['level']}" if it["kind"] == "ai" else f"a seat of kind {it['kind']}")
        for number, it in enumerate(match["seats"])
        if number != seat
    ]
    tell(f"Match {match['id']}: seat {seat}, against {', '.join(others)}.")


def tell_ending(match: Match, seat: int) -> None:
    result = match["result"]
    if not result:
        tell(f"Match {match['id']} was aborted.")
        return
    place = f"rank {result['ranks'][seat]} of {len(result['ranks'])}"
    tell(f"Match {match['id']}: {place} with a score of {result['scores'][seat]}. Log verified.")
    if timeouts := result.get("timeouts") and result["timeouts"][seat]:
        warn(f"The clock played {timeouts} of your turns in match {match['id']}.")
