"""Checks the store and the job queue's Redis before anything is started on them."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from redis import Redis

from doubloon.redisclient.primary import NotPrimaryError
from doubloon.redisclient.quorum import TooFewReplicasError
from doubloon.redisclient.urls import InvalidUrlError, Kind, Target, parse
from doubloon.runtime.process import StartupError
from doubloon.store import Location, Store, StoreError, connect, keys
from doubloon.store.operations.durability import check_durability
from doubloon.store.operations.migrations import migrate, stored_format
from doubloon.store.operations.server_checks import (
    IS_A_REPLICA,
    UnsuitableStoreError,
    check_clock,
    check_servers,
    require_data,
)
from doubloon.store.signing_keys import SigningKeys

# The errors from a TLS server if the client speaks no TLS, or has no valid certificate.
DISCONNECTS = ("reset by peer", "closed by server", "Broken pipe", "EOF occurred", "_ALERT_")
NO_PASSWORD = ("Authentication required", "with the client already authenticated")

logger = logging.getLogger(__name__)


def check_store(
    location: Location,
    *,
    for_server: bool = True,
    allow_data_loss: bool = False,
    create: bool = True,
    read_only: bool = False,
) -> None:
    """Raises StartupError if the store is unfit for use, and migrates an older format.

    Without `create`, a store that holds no data is refused. A server also needs the job queue, and
    a signing key.
    """
    store = _parse_url(location.url, "the Redis URL")
    queue = _parse_url(location.queue_url, "the queue's Redis URL") if location.queue_url else store
    if queue.kind is Kind.CLUSTER:
        raise StartupError(
            "a cluster cannot hold the job queue: name a Redis outside it with --queue-redis-url"
        )
    with _checked(location.url, "Redis", "the store") as redis:
        if not create:
            require_data(redis)
        if not read_only:
            check_clock(redis)
            if not allow_data_loss:
                check_durability(redis, store)
        # A read-only command can read older formats, which an older server may still be using.
        if stored_format(redis) != keys.STORE_FORMAT and not read_only:
            with closing(Store.at(location)) as opened:
                migrate(redis, opened)
        if for_server:
            # Made now, so that no backup lacks the key of a later receipt.
            SigningKeys(redis).all_or_first()
        if location.replicas != 0:
            with connect(location.url, location.replicas) as replicated:
                replicated.ping()
    if location.queue_url and for_server:
        with _checked(location.queue_url, "the queue's Redis", "the queue's Redis") as redis:
            redis.ping()
    if any(map(_password_is_in_argv, filter(None, (location.url, location.queue_url)))):
        logger.warning(
            "other users can read a password on this command line: "
            "give the URL in DOUBLOON_REDIS_URL or DOUBLOON_QUEUE_REDIS_URL"
        )


def _password_is_in_argv(url: str) -> bool:
    return parse(url).has_password and any(url in word for word in sys.argv)


def check_archive(location: Location) -> None:
    """Only warns of a missing archive, as the server is still useful without it."""
    with suppress(StoreError, OSError), closing(Store.at(location)) as store:
        if why := store.removal.why_no_archive():
            logger.warning(why)


def _parse_url(url: str, name: str) -> Target:
    try:
        return parse(url)
    except InvalidUrlError as error:
        raise StartupError(f"{name} is not valid: {error}") from None


@contextmanager
def _checked(url: str, server: str, purpose: str) -> Iterator[Redis]:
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
        cause = _add_advice(str(error), target)
        raise StartupError(f"cannot reach {server} at {target.address}: {cause}") from None


def _add_advice(cause: str, target: Target) -> str:
    cause = cause.removesuffix(".")
    if any(it in cause for it in NO_PASSWORD) and target.kind is not Kind.SENTINEL:
        return "it wants a password, as in redis://:PASSWORD@HOST"
    if "'info'" in cause.lower():
        return f"{cause}. It takes INFO to find the replicas: allow that, or give --wait-replicas"
    if target.nodes and any(it in cause for it in DISCONNECTS):
        if target.tls is None:
            return f"{cause}. If it speaks TLS, start the URL with rediss"
        return f"{cause}. A certificate for us to show goes in ?ssl_certfile=FILE&ssl_keyfile=FILE"
    if target.tls is not None and "Timeout connecting" in cause:
        return f"{cause}. If it speaks no TLS, start the URL with redis and not rediss"
    if "CERTIFICATE_VERIFY_FAILED" in cause and "mismatch" not in cause:
        return f"{cause}. The authority that signed its certificate goes in ?ssl_ca_certs=FILE"
    return cause
