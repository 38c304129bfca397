"""Sends HTTP requests, raises error replies as exceptions, and retries where that is safe."""

import json
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

import httpx

from doubloon_client.backoff import Backoff
from doubloon_client.downloads import Download
from doubloon_client.encoding import plain, to_json
from doubloon_client.errors import (
    DoubloonError,
    RateLimitedError,
    RedirectError,
    UnreachableError,
    api_error,
    is_transient,
)
from doubloon_client.models import Json
from doubloon_client.pool import Pool, Transport

DEFAULT_URL = "http://127.0.0.1:8000"
CONNECT_TIMEOUT_SECONDS = 5
REPLY_TIMEOUT_SECONDS = 30
HURRIED_TIMEOUT_SECONDS = 8
UPGRADE_TIMEOUT_SECONDS = 10
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


class Connection:
    def __init__(self, url: str | None, retry_seconds: float, transport: Transport | None) -> None:
        base_url = _parse_url(url or os.environ.get("DOUBLOON_URL") or DEFAULT_URL)
        self.url = str(base_url).rstrip("/")
        self.has_own_transport = transport is not None
        self.is_hurried = False
        """Whether waiting long on a dead connection would forfeit a match."""
        self._retry_seconds = float(retry_seconds)
        self._has_answered = False
        self._pool = Pool(base_url, transport)

    def close(self) -> None:
        self._pool.close()

    def request(
        self,
        method: str,
        path: str,
        *,
        query: Json | None = None,
        body: Json | bytes | None = None,
        credential: str | None = None,
        access_key: str | None = None,
        idempotency_key: str | None = None,
        repeatable: bool = True,
        retry: bool = True,
        download: Download | None = None,
    ) -> Any:
        """Returns the reply's JSON, or a list of an NDJSON reply's lines, unless it is a download.

        Fields of `query` and `body` that are None are not sent. A request that is not `repeatable`
        is retried only if it certainly had no effect.
        """
        query = plain(without_none(query or {}))
        headers = {"X-Access-Key": access_key, "Idempotency-Key": idempotency_key}
        headers["Accept"] = download.media_type if download else None
        if isinstance(body, dict):
            body, headers["Content-Type"] = to_json(without_none(body)).encode(), "application/json"
        seconds = HURRIED_TIMEOUT_SECONDS if self.is_hurried else REPLY_TIMEOUT_SECONDS
        request = self._pool.build_request(
            method,
            path,
            params=query,
            content=body,
            headers=_authorization(credential) | without_none(headers),
            timeout=httpx.Timeout(seconds + query.get("wait", 0), connect=CONNECT_TIMEOUT_SECONDS),
        )
        backoff, deadline, maybe_created = Backoff(), None, False
        while True:
            try:
                return self._download(request, download) if download else self._send(request)
            except DoubloonError as error:
                # The time counts from the first failure, as a long poll may fail at its very end.
                deadline = deadline or time.monotonic() + (self._retry_seconds if retry else 0)
                delay = backoff.delay_after(error)
                # A lost reply may hold a new match's tokens, so even a first request is retried.
                maybe_created |= idempotency_key is not None and _is_lost_reply(error)
                again = is_transient(error) if maybe_created else self._may_retry(error, repeatable)
                if not again or time.monotonic() + delay > deadline:
                    raise
            time.sleep(delay)

    def upgrade(self, path: str, headers: dict[str, str], credential: str | None) -> httpx.Response:
        """Returns the 101 reply, which holds the connection until it is closed. No retries."""
        request = self._pool.build_request(
            "GET",
            path,
            headers=headers | _authorization(credential),
            timeout=httpx.Timeout(UPGRADE_TIMEOUT_SECONDS, connect=CONNECT_TIMEOUT_SECONDS),
        )
        reply = self._reply_to(request, self._pool.upgrade)
        if reply.status_code != 101:
            raise self._failure(reply)
        return reply

    def _may_retry(self, error: DoubloonError, repeatable: bool) -> bool:
        harmless = isinstance(error, RateLimitedError) or isinstance(error.__cause__, _NEVER_SENT)
        # A server that has never answered is more likely a wrong URL than a restart.
        return self._has_answered and is_transient(error) and (repeatable or harmless)

    def _send(self, request: httpx.Request) -> Any:
        reply = self._reply_to(request, self._pool.send)
        content = (
            {} if (request.method, reply.status_code) == ("DELETE", 204) else _parse_body(reply)
        )
        if reply.is_success and isinstance(content, dict | list):
            self._has_answered = True
            return content
        raise self._failure(reply)

    def _download(self, request: httpx.Request, download: Download) -> None:
        reply = self._reply_to(request, partial(self._pool.stream, read=download.read))
        if not download.takes(reply):
            raise self._failure(reply)
        self._has_answered = True

    def _reply_to(
        self, request: httpx.Request, send: Callable[[httpx.Request], httpx.Response]
    ) -> httpx.Response:
        try:
            return send(request)
        # httpx parses a redirect's `Location`, though it does not follow it.
        except (httpx.RequestError, httpx.InvalidURL) as error:
            cause = str(error).rstrip(".") or type(error).__name__
            # Drops httpx's traceback, which is long and adds nothing to the message.
            error.__traceback__ = error.__cause__ = error.__context__ = None
            raise self._unreachable(f"does not answer: {cause}.") from error

    def _failure(self, reply: httpx.Response) -> DoubloonError:
        failure: DoubloonError
        match _parse_body(reply):
            case {"code": str()} as problem:
                self._has_answered = True
                failure = api_error({**problem, "status": reply.status_code})
            case _ if reply.next_request:
                failure = self._redirect(reply, reply.next_request.url)
            case _:
                failure = self._unreachable(f"answers {reply.status_code}, but not as Doubloon.")
        failure.retry_after = _parse_retry_after(reply.headers.get("Retry-After", ""))
        return failure

    def _redirect(self, reply: httpx.Response, location: httpx.URL) -> RedirectError:
        asked, target = (str(it).partition("?")[0] for it in (reply.url, location))
        server = target.removesuffix(asked.removeprefix(self.url))
        moved = server not in (target, self.url)
        advice = f" If the server is there, give {server} as url= or DOUBLOON_URL." if moved else ""
        return RedirectError(
            f"{asked} redirects to {location} ({reply.status_code}). The client follows no "
            f"redirect, so that its key goes nowhere else.{advice}"
        )

    def _unreachable(self, what: str) -> UnreachableError:
        advice = " Start a server with `make run`, or name one with url= or DOUBLOON_URL."
        return UnreachableError(f"{self.url} {what}{'' if self._has_answered else advice}")


def without_none(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def check_credential(credential: str) -> str:
    """Returns the credential if it is valid in a header. httpx's own error would reveal it."""
    if not re.fullmatch("[!-~]+", credential):
        raise ValueError("A key or token is ASCII, without spaces or line breaks.")
    return credential


def _authorization(credential: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {check_credential(credential)}"} if credential else {}


def _is_lost_reply(error: DoubloonError) -> bool:
    cause = error.__cause__
    return isinstance(cause, httpx.RequestError) and not isinstance(cause, _NEVER_SENT)


def _parse_url(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        address = httpx.URL(url)
        # A user and password would replace the Authorization header, and show in messages.
        extras = address.userinfo or "?" in url or "#" in url
        if address.scheme in ("http", "https") and address.host and not extras:
            return address
    raise ValueError(
        f"A server's URL is like {DEFAULT_URL} or https://example.com/games, "
        "without a user, password, query or fragment."
    )


def _parse_body(reply: httpx.Response) -> Any:
    with suppress(ValueError):
        if "ndjson" in reply.headers.get("Content-Type", ""):
            return [json.loads(line.decode()) for line in reply.content.splitlines()]
        return reply.json()
    return None


def _parse_retry_after(header: str) -> float | None:
    if header.isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
