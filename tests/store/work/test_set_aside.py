"""The list of matches that are set aside."""

import pytest

from doubloon.store.work import set_aside
from doubloon.store.work.outbox import Work
from tests.support.client import AI, GUEST

pytestmark = pytest.mark.both_stores


@pytest.mark.parametrize(("aside_for", "pause"), [(0, 30), (600, 600), (86_400, 3600)])
def test_a_pause_is_as_long_as_the_match_has_been_set_aside_within_bounds(
    api, store, monkeypatch, aside_for, pause
):
    table, pauses = api.create(AI, GUEST), []
    monkeypatch.setattr(store.outbox, "postpone", lambda *args: pauses.append(args[-1]))
    monkeypatch.setattr(set_aside, "now", lambda: 0)
    store.set_aside.add(table.id, "a cause")
    monkeypatch.setattr(set_aside, "now", lambda: 1000 * aside_for)
    store.set_aside.postpone(Work.AI, table.id)
    assert pauses == [1000 * pause]
