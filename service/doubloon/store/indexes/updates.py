"""Where a match stands in the sorted sets that are derived from the logs."""

from doubloon.matches import Match
from doubloon.store import keys
from doubloon.store.indexes.active_matches import active_match_changes, quota_changes
from doubloon.store.indexes.lists import list_changes
from doubloon.store.log.records import Record, SetChange
from doubloon.store.work.outbox import keeps_deadline, outbox_changes


def index_changes(before: Match | None, record: Record) -> tuple[list[SetChange], list[str]]:
    """What takes the sets from `before` to `record`, and the players whose agendas that changes."""
    after = record.match
    if record.archived:
        return list_changes(before, record), []
    # Most moves change none.
    if keeps_deadline(before, after) and not after.player_names:
        return [], []
    agendas = active_match_changes(before, after)
    changes = [*outbox_changes(before, record), *list_changes(before, record), *agendas.values()]
    changes += quota_changes(before, after, record.owner)
    if after.over and not (before and before.over):
        changes.append(SetChange(keys.ended(keys.bucket_of(after.id)), "add", after.id, after.at))
    return changes, list(agendas)
