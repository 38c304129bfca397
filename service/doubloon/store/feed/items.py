"""Works out the feed's items that go with an append."""

from doubloon.games import Json
from doubloon.matches import Match
from doubloon.matches.entries import Entry

ITEM_TYPES = ("created", "started", "finished", "aborted")
# The topic of the notifications of new items. Their details are the game's id.
FEED_TOPIC = "feed"


def new_items(before: Match | None, after: Match, entries: list[Entry]) -> list[Json]:
    """The items for `entries`, which lead from `before` to `after`."""
    if not after.listed or (
        before and (before.started, before.over) == (after.started, after.over)
    ):
        return []
    items = [] if before else [_item("created", after, after.created_at)]
    if after.started and not (before and before.started):
        # A fork's log has its parent's start too, so this takes the last.
        start = next(it for it in reversed(entries) if {"type": "match_started"} in it["events"])
        items.append(_item("started", after, start["at"]))
    if after.result:
        items.append({**_item("finished", after, after.at), "result": after.result})
    elif after.aborted:
        items.append(_item("aborted", after, after.at))
    return items


def item_id(match_id: str, item_type: str) -> str:
    return f"{match_id}:{item_type}"


def _item(item_type: str, match: Match, at: int) -> Json:
    return {"type": item_type, "match": match.id, "game": match.game.id, "at": at}
