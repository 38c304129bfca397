"""Builds the keys and arguments of the Lua scripts that append to a log and that remove one."""

from collections.abc import Callable, Iterable
from typing import Any

import orjson

from doubloon.games import Json
from doubloon.store import keys
from doubloon.store.feed.items import FEED_TOPIC, item_id, new_items
from doubloon.store.indexes.lists import list_changes
from doubloon.store.indexes.updates import index_changes
from doubloon.store.log.draft import Draft
from doubloon.store.log.notifications import Notifications
from doubloon.store.log.records import REMATCH_OF_FIELD, Record, blocks_of
from doubloon.store.log.watch import MAX_RECENT_LINES
from doubloon.store.webhooks.deliveries import DELIVERY_TOPIC
from doubloon.store.webhooks.events import Event, new_events
from doubloon.store.work.outbox import Work

ScriptInput = tuple[list[str], list[Any]]
"""A script's KEYS and ARGV."""


def head(known: Record | None) -> list[Any]:
    """The first ARGV of every script on a log: the last entry that the caller knows."""
    return [known.match.seq, known.match.hash] if known else [-1, ""]


def append_input(draft: Draft, lines: list[bytes], notifications: Notifications) -> ScriptInput:
    """The input of append.lua. `lines` are the draft's entries, encoded."""
    script_keys, plan = _append_plan(draft)
    # Private fields are never published, so other processes must read a match whose fields change.
    public = not draft.private and len(lines) <= MAX_RECENT_LINES
    notification = notifications.of_append(draft.match.id, lines if public else ())
    return script_keys, [*head(draft.base), keys.APPEND_CHANNEL, notification, plan, *lines]


def _append_plan(draft: Draft) -> tuple[list[str], bytes]:
    """Returns the script's keys, and as JSON what it must write besides the entries."""
    before, match = draft.base.match if draft.base else None, draft.match
    script_keys = keys.log_and_private(match.id)
    changes, notifications = index_changes(before, draft.record)
    changes += draft.extra_index_changes
    resized = blocks_of(match) != blocks_of(before)
    events = _webhook_events(draft)
    # Most moves change nothing but their log. Whatever adds to the feed changes a list too.
    if not (changes or events or draft.private or resized or match.over):
        return script_keys, b""

    def add_key(key: str) -> int:
        """Returns the key's index in Lua's KEYS."""
        script_keys.append(key)
        return len(script_keys)

    script_keys += [change.key for change in changes]
    bucket = keys.bucket_of(match.id)
    plan: Json = {
        "private": draft.private,
        "sets": [(change.action, change.member, str(change.score)) for change in changes],
        "notifications": notifications,
        "even_if_full": bool(before) and (match.over or not draft.entries),
    }
    if resized:
        plan |= {"owner_sizes": add_key(keys.live_blocks(bucket)), "blocks": blocks_of(match)}
    if match.over:
        plan["ended"] = {"set_aside": add_key(keys.set_aside(bucket)), "match": match.id}
    if draft.reservation:
        key, value, seconds = draft.reservation
        plan["reservation"] = add_key(key), value, seconds
    if original := draft.private.get(REMATCH_OF_FIELD):
        plan["rematch"] = {"of": add_key(keys.private(original)), "id": match.id}
    if items := new_items(before, match, draft.entries):
        plan["feed"] = _feed_plan(draft, items, add_key)
        notifications.append(f"{FEED_TOPIC} {match.game.id}")
    if events:
        plan["webhooks"] = _webhook_plan(bucket, events, add_key)
    return script_keys, orjson.dumps(plan)


def _feed_plan(draft: Draft, items: list[Json], add_key: Callable[[str], int]) -> Json:
    """Each item has the arguments of feed/lua/add.lua."""
    match_id, saved = draft.match.id, draft.imported and draft.imported.feed_positions
    return {
        "keys": [add_key(key) for key in keys.feed(keys.bucket_of(match_id))],
        "items": [
            (
                item_id(match_id, item["type"]),
                orjson.dumps(item).decode(),
                saved is not None and str(saved.get(item["type"], "")),
            )
            for item in items
        ],
    }


def _webhook_events(draft: Draft) -> list[Event]:
    before, match = draft.base.match if draft.base else None, draft.match
    events = [*new_events(before, match)] if draft.entries else []
    if draft.imported is None:
        return events
    if draft.record.foreign:
        return []
    # A restore must not announce the end of every match that a player has ever played.
    is_history = before is None and match.over
    return [it for it in events if not is_history or it.seat in draft.imported.untold_seats]


def _webhook_plan(bucket: int, events: list[Event], add_key: Callable[[str], int]) -> Json:
    return {
        "wanted": add_key(keys.webhook_events(bucket)),
        "due": add_key(keys.deliveries_due(bucket)),
        "channel": keys.DELIVERY_CHANNEL,
        "notification": f"{DELIVERY_TOPIC} {bucket}",
        "events": [
            (add_key(keys.deliveries(bucket, it.player)), it.player, it.type, it.body.decode())
            for it in events
        ],
    }


def remove_input(
    match_id: str, record: Record | None, analysis_requests: Iterable[str], to_archive: bool
) -> ScriptInput:
    """The input of remove.lua. `analysis_requests` are the match's members of the by-owner set."""
    bucket = keys.bucket_of(match_id)
    changes, _ = index_changes(None, record) if record else ([], [])
    players = record.match.players if record and not record.match.over else ()
    kept = list_changes(None, record) if record and to_archive else []
    # A worker can read the result in the archive, and its tournament must still get it.
    kept_work = keys.outbox(bucket, Work.RESULT) if to_archive else None
    memberships = [
        *((it.key, it.member) for it in changes if it not in kept and it.key != kept_work),
        *((key, match_id) for work in Work if (key := keys.outbox(bucket, work)) != kept_work),
        *((keys.outbox_by_owner(bucket, Work.ANALYSIS), it) for it in analysis_requests),
    ]
    plan = {
        "match": match_id,
        "topics": [match_id, *players],
        "channel": keys.APPEND_CHANNEL,
        "archived": to_archive,
        "members": [member for _, member in memberships],
    }
    script_keys = [
        *keys.log_and_private(match_id),
        keys.set_aside(bucket),
        keys.archived(bucket),
        keys.analysis(match_id),
        keys.live_blocks(bucket),
        *(key for key, _ in memberships),
    ]
    return script_keys, [*head(None if record and record.archived else record), orjson.dumps(plan)]
