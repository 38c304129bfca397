"""On a real server alone, as fakeredis has no INFO."""

import pytest

from doubloon.store import connect, keys
from doubloon.store.connection import address
from doubloon.store.fitness import UnfitStoreError, adopt, durability_warning
from tests.support.processes import OutsideStore


@pytest.mark.parametrize("redis", ["real"], indirect=True)
def test_a_store_is_marked_with_its_format_and_a_later_format_is_refused(redis):
    adopt(redis)
    assert redis.get(keys.FORMAT) == b"1"
    redis.set(keys.FORMAT, 2)
    with pytest.raises(UnfitStoreError, match="format 2"):
        adopt(redis)


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("--appendonly yes --appendfsync always", None),
        ("--appendfsync always", "appendonly is no, not yes"),
        ("--appendonly yes", "appendfsync is everysec, not always"),
        ("--maxmemory-policy allkeys-lru", "maxmemory-policy is allkeys-lru, not noeviction"),
        ("--rename-command CONFIG hidden", "hides its settings"),
    ],
)
def test_settings_that_can_lose_moves_are_named(short_dir, options, warning):
    with OutsideStore(short_dir, *options.split()) as running, connect(running.url) as redis:
        given = durability_warning(redis)
    assert warning in given if warning else given is None


def test_an_address_shows_no_credentials():
    assert address("rediss://me:p@ss@db.example:6380/2?password=x") == "rediss://db.example:6380/2"
