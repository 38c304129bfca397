"""Reading matches: one as it is or was, lists of them, a player's turns, and an analysis."""

from itertools import islice
from typing import NamedTuple

from doubloon.games import Json
from doubloon.matches import Match, Status, replay
from doubloon.matches.players import player_id
from doubloon.matches.refusals import NotFoundError
from doubloon.services import logs
from doubloon.services.context import Context
from doubloon.services.validation import invalid
from doubloon.store.errors import unwrap
from doubloon.store.indexes.active_matches import ActiveMatches
from doubloon.store.indexes.live_matches import MINUTE_MS
from doubloon.store.log.reader import UNREADABLE
from doubloon.store.log.records import Record, now
from doubloon.store.work.analyses import Progress

LIVE_MINUTES = 5


class Page(NamedTuple):
    matches: list[Match]
    next_cursor: str | None


class Turns(NamedTuple):
    matches: list[Match]
    """Those in which the player is to move, by their deadline."""
    more: bool
    active: ActiveMatches


def get_match(ctx: Context, match_id: str) -> Match:
    return ctx.store.events.load(match_id).match


def get_record(ctx: Context, match_id: str) -> Record:
    return ctx.store.events.load(match_id)


def get_match_and_seat(ctx: Context, match_id: str) -> tuple[Match, int | None]:
    """Returns the match and the caller's seat, if they have one. A wrong credential is refused."""
    record = ctx.store.events.load(match_id)
    return record.match, ctx.caller.seat_or_spectator(record)


def match_at(ctx: Context, match: Match, seq: int) -> Match:
    """Replays the match up to entry `seq`."""
    logs.require_entry(match, seq)
    with logs.replay_slot(ctx, logs.read_cost(ctx, match, seq + 1)):
        earlier = replay(logs.entries_until(ctx, match.id, seq))
    return earlier._replace(created_by=match.created_by) if earlier.id == match.id else earlier


def list_matches(
    ctx: Context, query: Json, player: str | None, *, include_unlisted: bool = False
) -> Page:
    """Newest first. `query` has `limit`, and may have `game`, `status` and `cursor`."""
    store, status = ctx.store, query.get("status")
    if player and store.players.deleted([player]):
        return Page([], None)
    match_ids, cursor = store.list_page(
        query["limit"], query.get("game"), status, query.get("cursor"), player, include_unlisted
    )
    # A match's status may have changed since the list was read.
    loaded = store.events.load_readable(match_ids, ctx.yielding)
    return Page([it for it in loaded if status in (None, it.status)], cursor)


def list_live_matches(ctx: Context, limit: int) -> tuple[list[Match], bool]:
    """Returns the listed matches that have moved lately, and whether there are more."""
    match_ids = ctx.store.live_matches(now() - LIVE_MINUTES * MINUTE_MS, limit + 1)
    loaded = ctx.store.events.load_readable(match_ids[:limit], ctx.yielding)
    return [it for it in loaded if not it.over], len(match_ids) > limit


def find_matches(ctx: Context, match_ids: list[str]) -> tuple[list[Match], list[str]]:
    """Returns the matches that can be read, and the ids that certainly have no match."""
    found, missing = [], []
    outcomes = ctx.store.events.load_all(match_ids, ctx.yielding)
    for match_id, outcome in zip(match_ids, outcomes, strict=True):
        if isinstance(outcome, NotFoundError):
            missing.append(match_id)
        elif not isinstance(outcome, UNREADABLE):
            found.append(unwrap(outcome).match)
    return found, missing


def get_turns(ctx: Context, player: str, limit: int) -> Turns:
    store, own_id = ctx.store, player_id(player)
    active = store.active_matches(player)
    # Only a page is loaded, unless some of its turns have passed since the index was read.
    pages = (active.turns[at : at + limit + 1] for at in range(0, len(active.turns), limit + 1))
    loaded = (it for page in pages for it in store.events.load_readable(page, ctx.yielding))
    due = (it for it in loaded if it.awaits(it.players[own_id]))
    matches, outages = list(islice(due, limit + 1)), store.uptime.outages_of
    # The index is sorted by deadlines that outages have not yet extended.
    matches.sort(key=lambda it: it.time_limit.deadline(outages(it.game)) if it.time_limit else 0)
    return Turns(matches[:limit], len(matches) > limit, active)


def request_analysis(ctx: Context, match: Match) -> Progress:
    """Returns the analysis's progress. A worker starts or continues it unless it is done."""
    if match.status is not Status.FINISHED:
        why = f"Only a finished match is analysed, and this one is {match.status}."
        raise invalid({"id": [why]})
    return ctx.store.analyses.request(match.id, ctx.owner)
