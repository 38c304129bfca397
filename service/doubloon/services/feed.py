"""Reading the feed. Each item counts against the rate limit on entries."""

from doubloon.services.context import Context
from doubloon.services.validation import invalid
from doubloon.store.feed.cursors import Cursor, decode_cursor
from doubloon.store.feed.feed import START, FeedPage


class FeedReader:
    """Each read goes on where the last one ended."""

    def __init__(self, ctx: Context, after: str | None, limit: int, game: str | None) -> None:
        self._ctx = ctx
        self._cursor = _cursor(ctx, after)
        self._limit = limit
        self._game = game

    def read(self) -> FeedPage:
        page = self._ctx.store.feed.read(self._cursor, self._limit, self._game)
        self._ctx.charges.charge_afterwards("entries", page.scanned)
        self._cursor = page.next
        return page


def _cursor(ctx: Context, after: str | None) -> Cursor:
    if after is None:
        return START
    # A cursor that was saved in a file may have kept its newline, or the quotes of its JSON.
    after = after.strip().strip('"')
    if after == "latest":
        return ctx.store.feed.latest()
    try:
        return decode_cursor(after)
    except ValueError:
        why = "Must be the whole `next` of an earlier page, or `latest`."
        raise invalid({"after": [why]}) from None
