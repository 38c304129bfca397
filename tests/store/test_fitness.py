"""On a real server alone, as fakeredis has no INFO."""

import pytest
from redis import ResponseError

from doubloon.store import connect, keys
from doubloon.store.connection import address
from doubloon.store.fitness import UnfitStoreError, adopt, check_servers, durability_warning
from doubloon.store.topology.urls import parse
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
        ("--no-appendfsync-on-rewrite yes", "no-appendfsync-on-rewrite is yes, not no"),
        ("--maxmemory-policy allkeys-lru", "maxmemory-policy is allkeys-lru, not noeviction"),
        ("--rename-command CONFIG hidden", "hides its settings"),
    ],
)
def test_settings_that_can_lose_moves_are_named(short_dir, options, warning):
    with OutsideStore(short_dir, *options.split()) as running, connect(running.url) as redis:
        given = durability_warning(redis)
    assert warning in given if warning else given is None


class Redis60:
    """Its HELLO needs the protocol's number."""

    def execute_command(self, *words):
        if len(words) < 2:
            raise ResponseError("wrong number of arguments for 'hello' command")
        return [b"version", b"6.0.16", b"mode", b"standalone", b"role", b"master"]


def test_redis_6_0_is_told_that_it_is_too_old():
    with pytest.raises(UnfitStoreError, match=r"version 6\.0\.16, and Doubloon needs 7"):
        check_servers(Redis60(), parse("unix:///old"))


def test_a_user_without_our_channels_is_told_which_right_is_missing(short_dir):
    with OutsideStore(short_dir) as running, connect(running.url) as redis:
        redis.execute_command("ACL", "SETUSER", "default", "resetchannels")
        with pytest.raises(UnfitStoreError, match=r"&doubloon:\*"):
            check_servers(redis, parse(running.url))
        redis.execute_command("ACL", "SETUSER", "default", "&doubloon:*")
        check_servers(redis, parse(running.url))


def test_an_address_shows_no_credentials():
    assert address("rediss://me:p@ss@db.example:6380/2?password=x") == "rediss://db.example:6380/2"
