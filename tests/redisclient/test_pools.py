"""How a pool lends its connections."""

from itertools import count
from queue import Empty

import pytest

from doubloon.redisclient import pools
from doubloon.redisclient.transport import borrow
from doubloon.store import StoreError, connect


@pytest.fixture
def one_connection(real_store, monkeypatch):
    monkeypatch.setattr(pools, "MAX_CONNECTIONS", 1)
    monkeypatch.setattr(pools, "POOL_WAIT_SECONDS", 0.01)
    with connect(real_store.url) as redis:
        yield redis


def test_the_wait_for_a_connection_fails_if_none_is_released(one_connection):
    one_connection.connection_pool.get_connection()
    with pytest.raises(StoreError, match="No connection available"):
        one_connection.ping()


def test_the_wait_goes_on_while_other_callers_are_served(one_connection, monkeypatch):
    pool, waits = one_connection.connection_pool, []
    take = pool.pool.get

    def overtaken(**options):
        waits.append(options)
        if len(waits) > 3:
            return take(**options)
        pool.release(ours)
        take(**options)
        if len(waits) == 3:
            pool.pool.put(ours)
        raise Empty

    ours = pool.get_connection()
    monkeypatch.setattr(pool.pool, "get", overtaken)
    assert (one_connection.ping(), len(waits)) == (True, 4)


def test_a_connection_that_the_server_has_closed_fails_no_command(real_store):
    with connect(real_store.url) as client, connect(real_store.url) as other:
        other.client_kill_filter(client.client_id())
        assert client.ping()


def test_a_cached_result_lasts_until_its_connection_is_replaced(real_store, monkeypatch):
    monkeypatch.setattr(pools, "CACHE_SECONDS", 3600)
    queries = count(1)

    def query(connection):
        return next(queries)

    def cached(pool):
        with borrow(pool) as connection:
            return pool.cached(connection, query)

    with connect(real_store.url) as client, connect(real_store.url) as other:
        assert [cached(client.connection_pool) for _ in range(2)] == [1, 1]
        other.client_kill_filter(client.client_id())
        assert cached(client.connection_pool) == 2
