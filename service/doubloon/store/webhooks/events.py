"""Works out the webhook events that go with an append."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

import orjson

from doubloon.games import Json
from doubloon.matches import Match


class Event(NamedTuple):
    type: str
    player: str
    """The player's id."""
    seat: int
    body: bytes
    """What is sent. It never changes, so it identifies the event too."""


def new_events(before: Match | None, after: Match) -> Iterator[Event]:
    """The events for the players of a match that has gone from `before` to `after`."""
    for player, seat in after.players.items():
        if after.over:
            result = {"result": after.result} if after.result else {}
            yield _event("ended", player, seat, after, result)
        elif after.awaits(seat):
            yield _event("turn", player, seat, after, {"continued": _awaited(before, seat)})
        elif before is None and "reserved" in after.seats[seat]:
            yield _event("invited", player, seat, after, {})


def _awaited(match: Match | None, seat: int) -> bool:
    return match is not None and match.awaits(seat)


def _event(event_type: str, player: str, seat: int, match: Match, more: Json) -> Event:
    data = {
        "match": match.id,
        "game": match.game.id,
        "seat": seat,
        "seq": match.seq,
        "status": match.status,
        **more,
    }
    time = datetime.fromtimestamp(match.at / 1000, UTC)
    body = {"type": event_type, "timestamp": time, "data": data}
    return Event(event_type, player, seat, orjson.dumps(body, option=orjson.OPT_UTC_Z))
