"""What the append script writes besides a draft's entries."""

from collections.abc import Sequence

import orjson

from doubloon.games import Json
from doubloon.store import keys
from doubloon.store.indexes.updates import index_changes
from doubloon.store.log.records import Draft, Record, blocks_of


def append_plan(draft: Draft, record: Record, own_keys: Sequence[str]) -> tuple[list[str], bytes]:
    """The script's keys, and its plan as JSON. `record` is the draft's."""
    before, match, names = draft.base.match if draft.base else None, record.match, [*own_keys]
    changes, players = index_changes(before, record)
    changes += draft.repairs
    resized = blocks_of(match) != blocks_of(before)
    # Most moves change nothing but their log.
    if not (changes or draft.private or resized or match.over):
        return names, b""

    def numbered(key: str) -> int:
        names.append(key)
        return len(names)

    names += [change.key for change in changes]
    bucket = keys.bucket_of(match.id)
    plan: Json = {
        "private": draft.private,
        "sets": [(change.action, change.member, str(change.score)) for change in changes],
        "players": players,
        "even_if_full": bool(before) and (match.over or not draft.entries),
    }
    if resized:
        plan |= {"totals": numbered(keys.live_blocks(bucket)), "blocks": blocks_of(match)}
    if match.over:
        plan["set_aside"] = numbered(keys.set_aside(bucket))
    if draft.reservation:
        key, value, seconds = draft.reservation
        plan["reservation"] = numbered(key), value, seconds
    return names, orjson.dumps(plan)
