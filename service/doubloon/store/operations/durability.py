"""Checks that an external Redis is configured not to lose acknowledged writes."""

import ipaddress
import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from redis import Redis, RedisError, ResponseError

from doubloon.redisclient.connection import primaries
from doubloon.redisclient.pools import client_for
from doubloon.redisclient.urls import Kind, Node, Target
from doubloon.store.operations.server_checks import UnsuitableStoreError

DURABLE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
REPLICA_TIMEOUT_SECONDS = 1
OPT_OUT = "--allow-data-loss accepts the risk"

logger = logging.getLogger(__name__)


def check_durability(redis: Redis, target: Target) -> None:
    """Refuses the store if a primary, or a replica that could take over, can lose writes."""
    changes: defaultdict[str, list[str]] = defaultdict(list)
    unverified: dict[str, str] = {}
    for name, server in _servers(redis, target):
        settings = _read_settings(server, name)
        unverified |= {it: value for it, value in DURABLE_SETTINGS.items() if it not in settings}
        wrong = {
            it: value for it, value in DURABLE_SETTINGS.items() if settings.get(it, value) != value
        }
        if wrong:
            changes[_as_text(wrong)].append(name)
    if changes:
        steps = "; ".join(f"`CONFIG SET {it}` on {', '.join(on)}" for it, on in changes.items())
        hidden = (
            f" Its CONFIG is hidden, so also see to {_as_text(unverified)}." if unverified else ""
        )
        # The advice is not to restart: with appendonly newly set, Redis would ignore its snapshot.
        raise UnsuitableStoreError(
            f"it can lose acknowledged writes. Run {steps}, and keep that with `CONFIG REWRITE` "
            f"or in the server's own settings.{hidden} {OPT_OUT}"
        )
    if unverified:
        logger.warning("the store hides its CONFIG: make sure that it has %s", _as_text(unverified))


def _as_text(settings: dict[str, str]) -> str:
    return " ".join(f"{name} {value}" for name, value in settings.items())


def _read_settings(server: Redis, name: str) -> dict[str, Any]:
    try:
        shown: Any = server.config_get(*DURABLE_SETTINGS)
    except ResponseError:
        shown = {}
    if shown.keys() >= DURABLE_SETTINGS.keys():
        return dict(shown)
    info = _info(server)
    if not {"aof_enabled", "maxmemory_policy"} <= info.keys():
        raise UnsuitableStoreError(
            f"neither CONFIG nor INFO shows whether {name} has {_as_text(DURABLE_SETTINGS)}: "
            f"add the rights +info +config|get. {OPT_OUT}"
        )
    return {
        "appendonly": "yes" if info["aof_enabled"] else "no",
        "maxmemory-policy": info["maxmemory_policy"],
        **shown,
    }


def _info(server: Redis) -> Any:
    try:
        return server.info()
    except ResponseError:
        return {}


def _servers(redis: Redis, target: Target) -> Iterator[tuple[str, Redis]]:
    for name, primary in primaries(redis).items():
        yield name or "the primary", primary
        info = _info(primary)
        for number in range(info.get("connected_slaves", 0)):
            listed = info.get(f"slave{number}", {})
            if listed.get("port"):
                node = Node(str(listed["ip"]), listed["port"])
                yield from _replica(node, info["master_replid"], target)


def _replica(node: Node, replication_id: str, target: Target) -> Iterator[tuple[str, Redis]]:
    """Yields the replica with a client for it, unless it cannot be promoted or reached."""
    # A loopback address from a remote primary means that machine. Ours must not get the password.
    if not _is_loopback(node) or all(map(_is_loopback, target.nodes)):
        try:
            with client_for(
                replace(target, socket_path=None), node, REPLICA_TIMEOUT_SECONDS
            ) as replica:
                info = _info(replica)
                if info.get("master_replid") == replication_id:
                    if info.get("slave_priority") or target.kind is Kind.CLUSTER:
                        yield f"the replica {node}", replica
                    return
        except RedisError as error:
            logger.debug("cannot reach the replica %s: %s", node, error)
    logger.warning(
        "cannot check the replica %s: make sure that it has %s", node, _as_text(DURABLE_SETTINGS)
    )


def _is_loopback(node: Node) -> bool:
    try:
        return ipaddress.ip_address(node.host).is_loopback
    except ValueError:
        return node.host == "localhost"
