"""Tries the store and the job queue's Redis before anything is started on them."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from redis import Redis

from doubloon.redisclient.primary import NotPrimaryError
from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.redisclient.urls import InvalidUrlError, Kind, Target, parse
from doubloon.runtime.process import StartupError
from doubloon.store import Store, StoreError, connect, keys
from doubloon.store.location import Location
from doubloon.store.operations.durability import check_durability
from doubloon.store.operations.migrations import migrate, stored_format
from doubloon.store.operations.server_checks import (
    IS_A_REPLICA,
    UnsuitableStoreError,
    check_clock,
    check_servers,
    require_data,
)

# What a server that speaks TLS does to a client that does not, or that shows no good certificate.
HANG_UPS = ("reset by peer", "closed by server", "Broken pipe", "EOF occurred", "_ALERT_")
NO_PASSWORD = ("Authentication required", "with the client already authenticated")

logger = logging.getLogger(__name__)


def check_store(
    location: Location,
    *,
    needs_queue: bool = True,
    allow_data_loss: bool = False,
    create: bool = True,
    read_only: bool = False,
) -> None:
    """Without `create`, a store that holds no data is refused."""
    store = _parsed(location.url, "the Redis URL")
    queue = _parsed(location.queue_url, "the queue's Redis URL") if location.queue_url else store
    if queue.kind is Kind.CLUSTER:
        raise StartupError(
            "a cluster cannot hold the job queue: name a Redis outside it with --queue-redis-url"
        )
    with _trying(location.url, "Redis", "the store") as redis:
        if not create:
            require_data(redis)
        if not read_only:
            check_clock(redis)
            if not allow_data_loss:
                check_durability(redis, store)
        # What only reads can do so in any older format, and leaves it to the version that runs.
        if stored_format(redis) != keys.STORE_FORMAT and not read_only:
            with closing(Store.at(location)) as opened:
                migrate(redis, opened)
        if location.replicas != 0:
            with connect(location.url, location.replicas) as replicated:
                replicated.ping()
    if location.queue_url and needs_queue:
        with _trying(location.queue_url, "the queue's Redis", "the queue's Redis") as redis:
            redis.ping()
    if any(map(_shows_a_password, filter(None, (location.url, location.queue_url)))):
        logger.warning(
            "other users can read a password on this command line: "
            "give the URL in DOUBLOON_REDIS_URL or DOUBLOON_QUEUE_REDIS_URL"
        )


def _shows_a_password(url: str) -> bool:
    return parse(url).has_password and any(url in word for word in sys.argv)


def check_archive(location: Location) -> None:
    """A server is of use without its archive, so this only warns."""
    with suppress(StoreError, OSError), closing(Store.at(location)) as store:
        if why := store.removal.why_no_archive():
            logger.warning(why)


def _parsed(url: str, name: str) -> Target:
    try:
        return parse(url)
    except InvalidUrlError as error:
        raise StartupError(f"{name} is not valid: {error}") from None


@contextmanager
def _trying(url: str, server: str, purpose: str) -> Iterator[Redis]:
    target = parse(url)
    try:
        with connect(url) as redis:
            check_servers(redis, target)
            yield redis
    except (UnsuitableStoreError, TooFewReplicasError) as error:
        raise StartupError(f"cannot use {purpose} at {target.address}: {error}") from None
    except StoreError as error:
        if isinstance(error, NotPrimaryError) and target.kind is Kind.SERVER:
            raise StartupError(
                f"cannot use {purpose} at {target.address}: {IS_A_REPLICA}"
            ) from None
        cause = _explained(str(error), target)
        raise StartupError(f"cannot reach {server} at {target.address}: {cause}") from None


def _explained(cause: str, target: Target) -> str:
    cause = cause.removesuffix(".")
    if any(it in cause for it in NO_PASSWORD) and target.kind is not Kind.SENTINEL:
        return "it wants a password, as in redis://:PASSWORD@HOST"
    if "'info'" in cause.lower():
        return f"{cause}. It takes INFO to find the replicas: allow that, or give --wait-replicas"
    if target.nodes and any(it in cause for it in HANG_UPS):
        if target.tls is None:
            return f"{cause}. If it speaks TLS, start the URL with rediss"
        return f"{cause}. A certificate for us to show goes in ?ssl_certfile=FILE&ssl_keyfile=FILE"
    if target.tls is not None and "Timeout connecting" in cause:
        return f"{cause}. If it speaks no TLS, start the URL with redis and not rediss"
    if "CERTIFICATE_VERIFY_FAILED" in cause and "mismatch" not in cause:
        return f"{cause}. The authority that signed its certificate goes in ?ssl_ca_certs=FILE"
    return cause
