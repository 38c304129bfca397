"""Making a move, alone or in a batch: validate it, append it, and recognise a retry."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.commands import Command
from doubloon.matches.entries import Entry
from doubloon.matches.refusals import RefusedError
from doubloon.services.caller import Seat
from doubloon.services.context import Context
from doubloon.services.validation import validated
from doubloon.store.errors import is_outage, try_each, unwrap
from doubloon.store.log.draft import Draft
from doubloon.store.log.event_store import EventStore, MatchCommand, StaleSeqError


class Appended(NamedTuple):
    match: Match
    entries: list[Entry]
    """From the caller's own entry to the match's last."""


class BatchItem(NamedTuple):
    match_id: str | None
    token: str | None
    """Used in place of the request's credential."""
    body: Json | RefusedError
    """The validated item, or why it is invalid."""

    @classmethod
    def of(cls, sent: Any, body: Json | RefusedError) -> "BatchItem":
        """Takes the match and the token from what was sent, even if the rest is invalid."""
        fields = sent if isinstance(sent, dict) else {}
        match_id, token = fields.get("match"), fields.get("token")
        return cls(
            match_id if isinstance(match_id, str) else None,
            token if isinstance(token, str) else None,
            body,
        )


def make_move(ctx: Context, seat: Seat, body: Json) -> Appended:
    """Returns once the move is in the log. `body` has the fields of a batch's item."""
    return unwrap(_execute(ctx.store.events, _validate(ctx, seat, body)))


def make_moves(ctx: Context, items: Sequence[BatchItem]) -> list[Appended | Exception]:
    """Does what `make_move` does for each item in order, but in shared round trips to the store."""
    events = ctx.store.events
    if len(items) == 1:
        # Most of a socket's batches are of one move, and the grouping below would cost them 8%.
        return try_each(_make_item, [(ctx, items[0])])
    load_errors = _preload(ctx, [item.match_id for item in items if item.match_id])
    moves = try_each(_validate_item, ((ctx, item, load_errors) for item in ctx.yielding(items)))
    outcomes: dict[int, Appended | Exception] = {
        index: move for index, move in enumerate(moves) if isinstance(move, Exception)
    }
    outage = next(filter(is_outage, outcomes.values()), None)
    for group in _groups(moves):
        # After an outage, each further group would wait for the store's timeout again.
        if outage:
            outcomes.update(dict.fromkeys(group, outage))
            continue
        executed = zip(group.values(), events.execute([*group.values()], ctx.yielding), strict=True)
        results = try_each(_appended_or_retried, ((events, *it) for it in executed))
        outcomes.update(zip(group, results, strict=True))
        outage = next(filter(is_outage, results), None)
    return [outcomes[index] for index in range(len(items))]


def _validate(ctx: Context, seat: Seat, body: Json) -> MatchCommand:
    """Checks the move's shape against its game's schema. The referee checks that it is legal."""
    move = validated(seat.game.schemas.move, body["move"], under="move")
    if body.get("receipt"):
        # Reading the key can fail, which must not happen once the move is stored.
        ctx.store.signing_keys.current()
    if ctx.limits.per_client and (record := ctx.store.events.cache.get(seat.match_id)):
        ctx.store.capacity.throttle_if_far_over_share(record)
    command = Command("player", seat.number, move, body.get("nonce"))
    return MatchCommand(seat.match_id, command, body.get("seq"))


def _make_item(ctx: Context, item: BatchItem) -> Appended | Exception:
    return _execute(ctx.store.events, unwrap(_validate_item(ctx, item, {})))


def _execute(events: EventStore, move: MatchCommand) -> Appended | Exception:
    return _appended_or_retried(events, move, events.execute_one(move))


def _appended_or_retried(
    events: EventStore, move: MatchCommand, outcome: Draft | Exception
) -> Appended | Exception:
    """A stale seq is no error if the entry after it is this same move: the client is retrying."""
    if isinstance(outcome, Draft):
        return Appended(outcome.match, outcome.entries)
    if isinstance(outcome, StaleSeqError):
        match, seq, command = outcome.match, outcome.expected_seq, move.command
        # In a fork, the entries before `first_seq` were made by the parent's seats.
        if match.first_seq <= seq < match.seq:
            sent = command.by, command.seat, command.body
            for entry in events.entries(match.id, seq, seq + 1):
                if (entry["by"], entry["seat"], entry["command"]) == sent:
                    return Appended(match, [entry, *events.entries(match.id, seq + 1, match.seq)])
    return outcome


def _preload(ctx: Context, match_ids: list[str]) -> dict[str, Exception]:
    """Loads the uncached matches in one round trip, and returns the errors by match id."""
    events = ctx.store.events
    uncached = [it for it in match_ids if not events.cache.get(it)]
    loaded = zip(uncached, events.load_all(uncached, ctx.yielding), strict=True)
    return {match_id: outcome for match_id, outcome in loaded if isinstance(outcome, Exception)}


def _validate_item(
    ctx: Context, item: BatchItem, load_errors: Mapping[str, Exception]
) -> MatchCommand | Exception:
    """As for a single move, a missing match or a wrong credential is reported before a bad body."""
    if item.match_id is None:
        assert isinstance(item.body, RefusedError), "a valid item names its match"
        raise item.body
    if error := load_errors.get(item.match_id):
        # Raising an outage would skip the later items, and hide their own errors.
        return error
    seat = ctx.caller_with(item.token).require_seat(item.match_id)
    return _validate(ctx, seat, unwrap(item.body))


def _groups(moves: list[MatchCommand | Exception]) -> Iterator[dict[int, MatchCommand]]:
    """Splits the valid moves, by their index, into consecutive groups with no match twice."""
    group: dict[int, MatchCommand] = {}
    match_ids: set[str] = set()
    for index, move in enumerate(moves):
        if isinstance(move, MatchCommand):
            if move.match_id in match_ids:
                yield group
                group, match_ids = {}, set()
            group[index] = move
            match_ids.add(move.match_id)
    yield group
