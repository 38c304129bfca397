"""The check that an external Redis cannot lose writes. These tests use real servers."""

import pytest

from doubloon.redisclient.urls import parse
from doubloon.store import connect
from doubloon.store.operations.durability import check_durability
from doubloon.store.operations.server_checks import UnsuitableStoreError
from tests.support.processes import ExternalStore

SAFE = "--appendonly yes --appendfsync always"
HIDDEN = "--rename-command CONFIG hidden"


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("", "appendonly yes appendfsync always"),
        ("--appendfsync always", "appendonly yes"),
        ("--appendonly yes", "appendfsync always"),
        (f"{SAFE} --no-appendfsync-on-rewrite yes", "no-appendfsync-on-rewrite no"),
        (f"{SAFE} --maxmemory-policy allkeys-lru", "maxmemory-policy noeviction"),
        (HIDDEN, "appendonly yes"),
        (f"{HIDDEN} {SAFE} --maxmemory-policy volatile-lru", "maxmemory-policy noeviction"),
    ],
)
def test_settings_that_can_lose_writes_are_refused_with_their_remedy(short_dir, options, remedy):
    with ExternalStore(short_dir, *options.split()) as running, connect(running.url) as redis:
        with pytest.raises(UnsuitableStoreError, match=f"`CONFIG SET {remedy}` on the primary"):
            check_durability(redis, parse(running.url))
        redis.execute_command("hidden" if HIDDEN in options else "CONFIG", "SET", *remedy.split())
        check_durability(redis, parse(running.url))


def test_settings_that_only_config_shows_get_a_warning_where_it_is_hidden(short_dir, caplog):
    options = f"{HIDDEN} {SAFE}".split()
    with ExternalStore(short_dir, *options) as running, connect(running.url) as redis:
        check_durability(redis, parse(running.url))
        assert "it has appendfsync always no-appendfsync-on-rewrite no" in caplog.text
        redis.execute_command("ACL", "SETUSER", "default", "-info")
        with pytest.raises(UnsuitableStoreError, match="neither CONFIG nor INFO"):
            check_durability(redis, parse(running.url))
