"""What following costs. tests/server/socket has what it pushes."""

import pytest

from doubloon.services.following import follows
from tests.support.services import context


@pytest.fixture
def archive_dir(tmp_path):
    return tmp_path


@pytest.mark.parametrize(
    ("archived", "after", "cost"),
    [(False, -1, 6), (False, 4, 1), (False, 9, 0), (True, -1, 12), (True, 4, 6), (True, None, 0)],
)
def test_a_catch_up_is_charged_for_each_entry_that_its_pushes_read(
    api, store, monkeypatch, archived, after, cost
):
    monkeypatch.setattr(follows, "MAX_ENTRIES_PER_PUSH", 4)
    table, ctx, charged = api.short_match(), context(store), []
    if archived:
        store.removal.archive(table.id)
    monkeypatch.setattr(ctx.charges, "charge", charged.append)
    following = follows.Follows(ctx, lambda: None)
    following.follow(ctx, table.id, token=None, after=after, only_turns=False, text=False)
    following.close(client_left=True)
    assert charged == [{"entries": cost}]
