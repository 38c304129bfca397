"""Many moves in one request. Each goes the way of a single move, but all take each step together.

So they share round trips to the store, and a step's code stays in the processor's caches.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from orjson import Fragment, dumps

from doubloon.api import context, problems
from doubloon.api.bodies import check_json
from doubloon.api.creating import require_room_to_grow
from doubloon.api.pacing import paced
from doubloon.api.replies import match_with_entries
from doubloon.api.schemas import requests
from doubloon.api.validation import command_from, validated
from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.commands import Command
from doubloon.matches.entries import Entry
from doubloon.redisclient.group_commit import Steps
from doubloon.services import play
from doubloon.services.caller import Caller
from doubloon.store import Store
from doubloon.store.errors import is_outage


class _Move(NamedTuple):
    match_id: str
    command: Command
    seq: int | None


def results(items: list[Any], caller: Caller, text: bool) -> list[Json]:
    store = context.current().store
    read = store.trips.run_all([_reading(store, item, caller) for item in items], paced)
    outcomes: dict[int, Any] = {n: it for n, it in enumerate(read) if isinstance(it, Exception)}
    away: Any = next(filter(is_outage, read), None)
    for run in _runs(read):
        # Each further try would wait for the store again.
        if away:
            break
        moved = store.trips.run_all([play.moving(store.events, *it) for it in run.values()], paced)
        outcomes.update(zip(run, moved, strict=True))
        away = next(filter(is_outage, moved), None)
    return [_result(outcomes.get(number, away), text) for number in paced(range(len(items)))]


def _reading(store: Store, item: Any, caller: Caller) -> Steps[_Move]:
    sent = item if isinstance(item, dict) else {}
    if isinstance(sent.get("token"), str):
        caller = Caller(store, sent["token"])
    # A missing match and wrong credentials come before any other fault.
    match_id = sent.get("match")
    place = (yield from caller.finding_seat(match_id)) if isinstance(match_id, str) else None
    check_json(item)
    body = validated(requests.BATCH_MOVE, item)
    assert place, "a valid move names its match"
    command = command_from(body, *place)
    require_room_to_grow(body["match"])
    return _Move(body["match"], command, body.get("seq"))


def _runs(read: list[_Move | Exception]) -> Iterator[dict[int, _Move]]:
    """The valid moves by their places, cut so that each follows the one before it in its match."""
    run: dict[int, _Move] = {}
    matches: set[str] = set()
    for number, move in enumerate(read):
        if isinstance(move, _Move):
            if move.match_id in matches:
                yield run
                run, matches = {}, set()
            run[number] = move
            matches.add(move.match_id)
    yield run


def _result(outcome: tuple[Match, list[Entry]] | Exception, text: bool) -> Json:
    if not isinstance(outcome, Exception):
        try:
            # At once, as hundreds of views that are kept alive cost more than their encoding.
            return {"status": 200, "match": Fragment(dumps(match_with_entries(*outcome, text)))}
        except Exception as error:  # noqa: BLE001
            outcome = error
    problem = problems.problem(problems.as_refusal(outcome))
    return {"status": problem["status"], "problem": problem}
