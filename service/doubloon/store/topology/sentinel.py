"""Connections to whichever server the sentinels call the primary.

redis-py's own pool asks only when it connects, so it would go on writing to a primary that has been
replaced, and it believes the first sentinel that answers.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import redis
from redis import Redis

from doubloon.store.topology.pools import Pool, client_for, connection_options, facts, log_in
from doubloon.store.topology.urls import Node, Target
from doubloon.store.topology.watch import ASK_TIMEOUT_SECONDS, Watch


class SentinelPool(Pool):
    def __init__(self, target: Target, timeout: float) -> None:
        options = connection_options(target, None, timeout)
        super().__init__(**{**options, "redis_connect_func": _log_in_to_primary})
        theirs = replace(target, login=target.sentinel_login, db=0)
        sentinels = {it: client_for(theirs, it, ASK_TIMEOUT_SECONDS) for it in target.nodes}
        self._primary = Watch(partial(_newest_primary, sentinels, target.primary_name))

    def ensure_connection(self, connection: Any) -> None:
        primary = self._primary.latest()
        if (connection.host, connection.port) != primary:
            connection.disconnect()
            connection.host, connection.port = primary
        super().ensure_connection(connection)

    def close(self) -> None:
        self._primary.stop()
        super().close()


def _log_in_to_primary(connection: Any) -> None:
    log_in(connection)
    connection.send_command("HELLO", 2)
    if facts(connection.read_response()).get("role") != b"master":
        raise redis.ConnectionError(f"{Node(connection.host, connection.port)} is not the primary")


def _newest_primary(sentinels: dict[Node, Redis], name: str) -> Node:
    """A sentinel that is cut off from the others still names the old one."""
    opinions, failures = [], []
    for node, sentinel in sentinels.items():
        try:
            opinions.append(_opinion(sentinel, name))
        except redis.RedisError as error:
            failures.append(f"sentinel {node}: {_explained(error, name)}")
    if not opinions:
        raise redis.ConnectionError("; ".join(failures))
    return max(opinions)[1]


def _opinion(sentinel: Redis, name: str) -> tuple[int, Node]:
    """The number of the last failover that it knows of, and the primary since then."""
    ask: Any = sentinel.execute_command
    epoch = int(facts(ask("SENTINEL", "MASTER", name))["config-epoch"])
    # Unlike the first reply, this names the new primary before the failover's last steps.
    address = ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
    if address is None:
        raise redis.ResponseError("No such master")
    return epoch, Node(address[0].decode(), int(address[1]))


def _explained(error: redis.RedisError, name: str) -> str:
    if isinstance(error, redis.AuthenticationError):
        return f"{error} (the sentinels' own password goes in ?sentinel_password=)"
    if "No such master" in str(error):
        return f"it watches no primary named {name}"
    if "unknown command" in str(error):
        return "it is no sentinel"
    return str(error)
