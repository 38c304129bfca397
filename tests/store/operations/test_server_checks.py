"""The startup checks of a server's version, clock and permissions."""

import time
from types import SimpleNamespace

import pytest
from redis import ResponseError

from doubloon.redisclient.connection import address
from doubloon.redisclient.urls import parse
from doubloon.store import connect
from doubloon.store.operations import server_checks
from doubloon.store.operations.server_checks import UnsuitableStoreError, check_clock, check_servers
from tests.support.processes import ExternalStore


@pytest.mark.parametrize("skew", [-60, 60])
def test_a_clock_that_differs_from_the_stores_is_refused(real_store, monkeypatch, skew):
    with connect(real_store.url) as redis:
        check_clock(redis)
        monkeypatch.setattr(server_checks, "time", SimpleNamespace(time=lambda: time.time() + skew))
        with pytest.raises(UnsuitableStoreError, match=r"differ by (59|60) seconds"):
            check_clock(redis)


class Redis60:
    """A stand-in for Redis 6.0, whose HELLO requires the protocol version."""

    def execute_command(self, *words):
        if len(words) < 2:
            raise ResponseError("wrong number of arguments for 'hello' command")
        return [b"version", b"6.0.16", b"mode", b"standalone", b"role", b"master"]


def test_redis_6_0_is_told_that_it_is_too_old():
    with pytest.raises(UnsuitableStoreError, match=r"version 6\.0\.16, and Doubloon needs 7"):
        check_servers(Redis60(), parse("unix:///old"))


def test_a_user_without_our_channels_is_told_which_right_is_missing(short_dir):
    with ExternalStore(short_dir) as running, connect(running.url) as redis:
        redis.execute_command("ACL", "SETUSER", "default", "resetchannels")
        with pytest.raises(UnsuitableStoreError, match=r"&doubloon:\*"):
            check_servers(redis, parse(running.url))
        redis.execute_command("ACL", "SETUSER", "default", "&doubloon:*")
        check_servers(redis, parse(running.url))


def test_an_address_shows_no_credentials():
    assert address("rediss://me:p@ss@db.example:6380/2?password=x") == "rediss://db.example:6380/2"
