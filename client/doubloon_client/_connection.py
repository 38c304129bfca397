"""HTTP: credentials, replies as errors, and the retries that are safe."""

import json
import os
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from doubloon_client._backoff import Backoff
from doubloon_client._errors import (
    DoubloonError,
    RateLimitedError,
    UnreachableError,
    is_passing,
    refusal,
)
from doubloon_client._pool import Pool, Transport
from doubloon_client._shapes import Json

DEFAULT_URL = "http://127.0.0.1:8000"
CONNECT_SECONDS = 5
REPLY_SECONDS = 30
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


class Connection:
    def __init__(self, url: str | None, patience: float, transport: Transport | None) -> None:
        address = _address(url or os.environ.get("DOUBLOON_URL") or DEFAULT_URL)
        self.url = str(address).rstrip("/")
        self._patience = patience
        self._answered = False
        self._http = Pool(address, transport)

    def close(self) -> None:
        self._http.close()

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
        patient: bool = True,
    ) -> Any:
        """The reply's JSON, or the list of an NDJSON reply's lines. None values are left out."""
        query = given(query or {})
        headers = {"Authorization": f"Bearer {checked(credential)}"} if credential else {}
        request = self._http.build_request(
            method,
            path,
            params=query,
            json=given(body) if isinstance(body, dict) else None,
            content=body if isinstance(body, bytes) else None,
            headers=headers
            | given({"X-Access-Key": access_key, "Idempotency-Key": idempotency_key}),
            timeout=httpx.Timeout(REPLY_SECONDS + query.get("wait", 0), connect=CONNECT_SECONDS),
        )
        backoff, limit, may_exist = Backoff(), None, False
        while True:
            try:
                return self._send(request)
            except DoubloonError as error:
                # From the first failure, as a long wait may be cut at its very end.
                limit = limit or time.monotonic() + (self._patience if patient else 0)
                pause = backoff.pause_after(error)
                # Even a client's first request is repeated if its reply held a match's tokens.
                may_exist = may_exist or (idempotency_key is not None and _lost_reply(error))
                retry = is_passing(error) if may_exist else self._may_retry(error, repeatable)
                if not retry or time.monotonic() + pause > limit:
                    raise
            time.sleep(pause)

    def _may_retry(self, error: DoubloonError, repeatable: bool) -> bool:
        harmless = isinstance(error, RateLimitedError) or isinstance(error.__cause__, _NEVER_SENT)
        # A server that has never answered is more likely a wrong URL than a restart.
        return self._answered and is_passing(error) and (repeatable or harmless)

    def _send(self, request: httpx.Request) -> Any:
        try:
            reply = self._http.send(request)
        except httpx.RequestError as error:
            cause = str(error).rstrip(".") or type(error).__name__
            # The frames of httpx are long, and say nothing that the message does not.
            error.__traceback__ = error.__cause__ = error.__context__ = None
            raise self._unreachable(f"does not answer: {cause}.") from error
        failure: DoubloonError
        match _decoded(reply):
            case dict() | list() as content if reply.is_success:
                self._answered = True
                return content
            case {"code": str()} as problem:
                self._answered = True
                failure = refusal({**problem, "status": reply.status_code})
            case _:
                failure = self._unreachable(f"answers {reply.status_code}, but not as Doubloon.")
        failure.retry_after = _retry_after(reply.headers.get("Retry-After", ""))
        raise failure

    def _unreachable(self, what: str) -> UnreachableError:
        advice = " Start a server with `make run`, or name one with url= or DOUBLOON_URL."
        return UnreachableError(f"{self.url} {what}{'' if self._answered else advice}")


def given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def checked(credential: str) -> str:
    """httpx would refuse a bad header too, but its error quotes the value."""
    if not re.fullmatch("[!-~]+", credential):
        raise ValueError("A key or token is ASCII, without spaces or line breaks.")
    return credential


def _lost_reply(error: DoubloonError) -> bool:
    cause = error.__cause__
    return isinstance(cause, httpx.RequestError) and not isinstance(cause, _NEVER_SENT)


def _address(url: str) -> httpx.URL:
    with suppress(httpx.InvalidURL):
        address = httpx.URL(url)
        # A user and password would replace the Authorization header, and show in messages.
        if address.scheme in ("http", "https") and address.host and not address.userinfo:
            return address
    raise ValueError(f"A server's URL is like {DEFAULT_URL}, without a user or password.")


def _decoded(reply: httpx.Response) -> Any:
    with suppress(ValueError):
        if "ndjson" in reply.headers.get("Content-Type", ""):
            return [json.loads(line) for line in reply.content.splitlines()]
        return reply.json()
    return None


def _retry_after(header: str) -> float | None:
    if header.isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
