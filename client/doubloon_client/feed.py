"""Follows the feed from a cursor, through outages."""

import time
from collections.abc import Callable, Iterator

from doubloon_client.backoff import Outage
from doubloon_client.errors import DoubloonError
from doubloon_client.models import FeedPage


def follow_pages(first: FeedPage, read_after: Callable[[str], FeedPage]) -> Iterator[FeedPage]:
    """Yields `first`, and then each page that has moved the cursor."""
    # The cursor is read before each yield, as the caller may change the page.
    cursor, outage = first["next"], Outage()
    yield first
    while True:
        try:
            page = read_after(cursor)
        except DoubloonError as error:
            time.sleep(outage.delay_after(error))
            continue
        outage.end()
        # A page of no items counts too: a saved cursor that never moved would expire.
        if page["next"] != cursor:
            cursor = page["next"]
            yield page
