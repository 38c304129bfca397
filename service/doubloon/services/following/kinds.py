"""The three ways to follow a match. Each knows when a push is due, and what it holds."""

from bisect import bisect
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Literal, NamedTuple

from doubloon.matches.entries import decode, has_valid_hash
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services.caller import WRONG_TOKEN
from doubloon.services.context import Context
from doubloon.store import Store
from doubloon.store.errors import is_outage
from doubloon.store.log.records import Record
from doubloon.store.log.watch import Watch

MAX_ENTRIES_PER_PUSH = 1000
# Some WebSocket clients refuse a message of over 1 MiB by default.
MAX_ENTRY_BYTES_PER_PUSH = 512 * 1024


class MatchPush(NamedTuple):
    kind: Literal["match", "invitation"]
    watch: Watch
    record: Record
    text: bool
    seqs: range | None = None
    """Those of the entries, or None for a push without entries."""
    lines: Sequence[bytes] = ()


class Follow:
    """It watches its match from its creation until it is closed."""

    def __init__(self, store: Store, match_id: str, text: bool) -> None:
        self.match_id = match_id
        self.text = text
        self._pushed_hash = ""
        self._on_due: Callable[[Follow], None] | None = None
        self._watcher = store.events.watcher
        self.watch = self._watcher.add(match_id, self.check)

    def start(self, on_due: Callable[["Follow"], None]) -> None:
        """From now on, calls `on_due` whenever there is a push to make or a failure to report."""
        self._on_due = on_due
        self.check()

    def close(self) -> None:
        self._watcher.remove(self.watch, self.check)

    def check(self) -> None:
        record, error = self.watch.record, self.watch.error
        if self._on_due and ((record and self.is_due(record)) or (error and not is_outage(error))):
            self._on_due(self)

    def is_due(self, record: Record) -> bool:
        return record.match.hash != self._pushed_hash

    def next_push(self, ctx: Context, record: Record) -> MatchPush:
        self._pushed_hash = record.match.hash
        return MatchPush("match", self.watch, record, self.text)


class EntriesFollow(Follow):
    """Pushes the match after each append, with every entry past `sent_seq` once and in order."""

    sent_seq = -1

    def is_due(self, record: Record) -> bool:
        return self.sent_seq < record.match.seq or super().is_due(record)

    def next_push(self, ctx: Context, record: Record) -> MatchPush:
        after = min(self.sent_seq, record.match.seq)
        until = min(record.match.seq, after + MAX_ENTRIES_PER_PUSH)
        lines = self.watch.recent_lines(after, until) or self._stored_lines(ctx, after, until)
        if len(lines) > 1:
            del lines[bisect(list(accumulate(map(len, lines))), MAX_ENTRY_BYTES_PER_PUSH, 1) :]
        seqs = range(after + 1, after + 1 + len(lines))
        self.sent_seq, self._pushed_hash = max(self.sent_seq, seqs.stop - 1), record.match.hash
        return MatchPush("match", self.watch, record, self.text, seqs, lines)

    def _stored_lines(self, ctx: Context, after: int, until: int) -> list[bytes]:
        """Checks them, as a damaged one would spoil the message, and with it the whole socket."""
        lines = ctx.store.events.lines(self.match_id, after, until)
        with suppress(ValueError):
            entries = list(map(decode, lines))
            # Any JSON can be passed on, but only a real entry can be described.
            if len(lines) == until - after and (not self.text or all(map(has_valid_hash, entries))):
                return lines
        # This raises the cause if the log is damaged or gone.
        ctx.store.events.load_uncached(self.match_id)
        raise RefusedError(Code.UNAVAILABLE, "The log has changed. Follow the match again.")


class TurnsFollow(Follow):
    """Pushes the match when one of some seats is to move, and when it is over."""

    def __init__(self, store: Store, match_id: str, text: bool) -> None:
        self.tokens: dict[int, str | None] = {}
        """By seat. None stands for the socket's own credential."""
        super().__init__(store, match_id, text)

    def is_due(self, record: Record) -> bool:
        match, seat = record.match, record.match.turn
        to_move = seat is not None and seat in self.tokens and match.awaits(seat)
        return (to_move or match.over) and super().is_due(record)

    def next_push(self, ctx: Context, record: Record) -> MatchPush:
        seat = record.match.turn
        # Unlike a guest's token, a player's credentials stop working when the key is replaced.
        if (
            seat is not None
            and record.match.seats[seat]["kind"] == "player"
            and ctx.caller_with(self.tokens[seat]).find_seat(record) != seat
        ):
            raise RefusedError(Code.UNAUTHORIZED, WRONG_TOKEN)
        return super().next_push(ctx, record)


class OwnFollow(Follow):
    """Pushes one of a player's matches: its invitation, the player's turns, and its end."""

    seat = -1

    def is_due(self, record: Record) -> bool:
        match = record.match
        if match.over or match.awaits(self.seat):
            return super().is_due(record)
        return not (self._pushed_hash or match.started) and self.seat in match.reserved_seats

    def next_push(self, ctx: Context, record: Record) -> MatchPush:
        push = super().next_push(ctx, record)
        is_invitation = not (record.match.started or record.match.over)
        return push._replace(kind="invitation") if is_invitation else push
