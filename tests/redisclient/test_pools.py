"""The wait for a connection."""

from queue import Empty

import pytest

from doubloon.redisclient import pools
from doubloon.store import StoreError, connect


@pytest.fixture
def narrow(real_store, monkeypatch):
    monkeypatch.setattr(pools, "MOST_CONNECTIONS", 1)
    monkeypatch.setattr(pools, "POOL_WAIT_SECONDS", 0.01)
    with connect(real_store.url) as redis:
        yield redis


def test_it_fails_if_none_is_given_back(narrow):
    narrow.connection_pool.get_connection()
    with pytest.raises(StoreError, match="No connection available"):
        narrow.ping()


def test_it_goes_on_while_others_are_served(narrow, monkeypatch):
    pool, waits = narrow.connection_pool, []
    take = pool.pool.get

    def overtaken(**terms):
        waits.append(terms)
        if len(waits) > 3:
            return take(**terms)
        pool.release(ours)
        take(**terms)
        if len(waits) == 3:
            pool.pool.put(ours)
        raise Empty

    ours = pool.get_connection()
    monkeypatch.setattr(pool.pool, "get", overtaken)
    assert (narrow.ping(), len(waits)) == (True, 4)


def test_a_connection_that_the_server_has_closed_fails_no_command(real_store):
    with connect(real_store.url) as client, connect(real_store.url) as other:
        other.client_kill_filter(client.client_id())
        assert client.ping()
