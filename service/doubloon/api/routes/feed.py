"""The route of the feed."""

from contextlib import closing

from flask import Response

from doubloon.api.long_poll import TopicPoll
from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import read_query
from doubloon.api.replies import json_reply
from doubloon.api.schemas.feed import FEED, FEED_QUERY
from doubloon.api.state import current_context
from doubloon.games import Json
from doubloon.matches.refusals import Code
from doubloon.services.feed import FeedReader
from doubloon.store.feed.cursors import encode_cursor
from doubloon.store.feed.feed import FeedPage
from doubloon.store.feed.items import FEED_TOPIC

routes = Routes("feed", "Follow all listed matches from a cursor.")


@routes.serve(Operation("GET", "/v1/feed", FEED, query=FEED_QUERY, errors=[Code.CURSOR_EXPIRED]))
def get_feed() -> Response:
    """Get what has happened to listed matches

    Send each page's `next` as `after`, and you miss no match's creation, start or end.
    """
    ctx, query = current_context(), read_query(FEED_QUERY)
    game = query.get("game")
    reader = FeedReader(ctx, query.get("after"), query["limit"], game)

    def done(page: FeedPage) -> bool:
        return bool(page.items) or page.more

    def wakes(details: bytes) -> bool:
        return game is None or details in (b"", game.encode())

    page = reader.read()
    if query["wait"] and not done(page):
        with closing(TopicPoll(ctx, FEED_TOPIC, wakes=wakes)) as poll:
            page = poll.wait_for(reader.read, done, query["wait"])
    return json_reply(feed_json(page))


def feed_json(page: FeedPage) -> Json:
    return {"items": page.items, "next": encode_cursor(page.next), "more": page.more}
