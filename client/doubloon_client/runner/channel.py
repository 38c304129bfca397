"""Requests, replies and pushes on the WebSocket, which stays alive while the bot thinks."""

import json
import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from threading import Event, Lock, Thread
from typing import NamedTuple

from doubloon_client.client import Client
from doubloon_client.connection import REPLY_TIMEOUT_SECONDS, Connection
from doubloon_client.encoding import to_json
from doubloon_client.errors import (
    ApiError,
    DoubloonError,
    InternalError,
    RedirectError,
    UnreachableError,
    api_error,
)
from doubloon_client.models import Json, Submission
from doubloon_client.runner.websocket import TRANSPORT_RULE, WebSocket, socket_lost

# A queued request waits this long for others, with which it shares a write and a batch.
LINGER_SECONDS = 0.01
KEEPALIVE_SECONDS = 1
# As long as a request keeps a player present in the queue.
AWAY_SECONDS = 30
# With this long for a join or a turn, a dead connection is replaced in time without any hurry.
AMPLE_SECONDS = 60
BUSY_SECONDS = 0.5
# How often the first upgrade may fail while plain requests succeed.
MAX_FAILED_UPGRADES = 3
# The server's `Retry-After` with a 429 or 503 whose problem states no other.
RETRY_AFTER_SECONDS = 1


class Message(NamedTuple):
    body: Json
    request: Json | None
    """The request that this answers, or None for a push."""

    @property
    def error(self) -> ApiError | None:
        if not (problem := self.body.get("problem")):
            return None
        error = api_error(problem)
        usual = RETRY_AFTER_SECONDS if error.status in (429, 503) else None
        error.retry_after = problem.get("retry_after", usual)
        return error


class Channel:
    """A socket that can be opened again after it has failed.

    The bot's thread does the I/O, in `receive`. While it is busy elsewhere, a second thread sends
    its requests, answers pings and collects messages. After AWAY_SECONDS of that, the second thread
    also sends the request `when_away`, unless a tournament's clock may run.
    """

    def __init__(
        self, connection: Connection, credential: str | None, when_away: Json | None
    ) -> None:
        self._connection, self._credential, self._when_away = connection, credential, when_away
        self._socket: WebSocket | None = None
        self._has_opened, self._failed_upgrades = False, 0
        self._ids = count()
        self._unanswered: deque[tuple[Json, float]] = deque()
        self._inbox: list[Message] = []
        self._failure: Exception | None = None
        self._away_at: float | None = None
        self._received_at, self._tournament_clock = math.inf, math.inf
        self.while_busy: Callable[[list[Message]], None] | None = None
        """The second thread shows it the messages that wait for the bot's thread."""
        self._lock, self._queued, self._closed = Lock(), Event(), Event()
        Thread(target=self._keep_alive, name="doubloon-socket", daemon=True).start()

    def open(self) -> bool:
        """Connects if there is no socket, and returns whether it did. A new one follows nothing."""
        if self._socket:
            return False
        try:
            socket = WebSocket(self._connection, self._credential)
        except DoubloonError as error:
            self._diagnose(error)
            raise
        with self._lock:
            self._socket, self._has_opened, self._away_at = socket, True, None
        return True

    def note_tournament_clock(self, seconds: float) -> None:
        """Takes the shortest time for a join or a turn, or infinity outside tournaments."""
        self._tournament_clock = seconds
        self._connection.is_hurried = seconds < AMPLE_SECONDS

    def send(self, request: Json) -> None:
        """Queues a request on the open socket. A failure shows in `receive`."""
        with self._lock:
            self._queue(request)
        if not self._queued.is_set():
            self._queued.set()

    def send_move(self, submission: Submission) -> None:
        self.send({"op": "move", **submission, "receipt": True})

    def receive(self, seconds: float) -> list[Message]:
        """Sends what is queued, and returns what has come, for which it waits up to `seconds`.

        Raises UnreachableError if the socket has failed. Unanswered requests may have had effect.
        """
        with self._lock:
            self._exchange(0 if self._inbox else seconds)
            messages, self._inbox = self._inbox, []
            self._received_at = time.monotonic()
            self._away_at = self._received_at + AWAY_SECONDS
            if (failure := self._failure) and not messages:
                self._disconnect(gracefully=False)
                raise failure
        return messages

    def ask(self, requests: Sequence[Json]) -> list[Message]:
        """Sends requests together and returns their replies. Other messages stay for `receive`."""
        with self._lock:
            if self._socket:
                for request in requests:
                    self._queue(request)
            while self._unanswered and not self._failure:
                self._exchange(KEEPALIVE_SECONDS)
            if self._failure or not self._socket:
                raise self._failure or socket_lost(self._connection.url, "it is not open")
            replies = [it for it in self._inbox if it.request][-len(requests) :]
            taken = set(map(id, replies))
            self._inbox = [it for it in self._inbox if id(it) not in taken]
        return replies

    def close(self) -> None:
        self._closed.set()
        self._queued.set()
        with self._lock:
            self._disconnect(gracefully=not self._failure)

    def _queue(self, request: Json) -> None:
        assert self._socket, "the caller opens the channel first"
        request = {**request, "id": next(self._ids)}
        self._unanswered.append((request, time.monotonic()))
        self._socket.send(to_json(request))

    def _exchange(self, seconds: float) -> None:
        if not self._socket or self._failure:
            return
        try:
            self._inbox += map(self._parse, self._socket.exchange(seconds))
            if (
                self._unanswered
                and time.monotonic() > self._unanswered[0][1] + REPLY_TIMEOUT_SECONDS
            ):
                cause = f"no reply has come for {REPLY_TIMEOUT_SECONDS} seconds"
                raise socket_lost(self._connection.url, cause)
        except Exception as error:  # noqa: BLE001 (the bot's thread raises it)
            self._failure = error

    def _parse(self, data: bytes) -> Message:
        try:
            body = json.loads(data.decode())
            if "push" in body:
                return Message(body, None)
            # Replies come in order. One to a request that the server could not parse has no id.
            if body["id"] in (None, self._unanswered[0][0]["id"]):
                return Message(body, self._unanswered.popleft()[0])
        except (LookupError, TypeError, ValueError):
            pass
        raise socket_lost(self._connection.url, "a message is neither a push nor the next reply")

    def _disconnect(self, *, gracefully: bool) -> None:
        socket, self._socket, self._failure = self._socket, None, None
        self._unanswered.clear()
        if socket:
            socket.close(gracefully=gracefully)

    def _keep_alive(self) -> None:
        while True:
            self._queued.wait(KEEPALIVE_SECONDS)
            if self._closed.wait(LINGER_SECONDS):
                return
            self._queued.clear()
            with self._lock:
                away = self._away_at is not None and time.monotonic() > self._away_at
                if away and self._when_away and self._socket and self._tournament_clock == math.inf:
                    self._away_at = None
                    self._queue(self._when_away)
                self._exchange(0)
                is_busy = time.monotonic() > self._received_at + BUSY_SECONDS
                waiting = [*self._inbox] if is_busy else []
            if waiting and self.while_busy:
                self.while_busy(waiting)

    def _diagnose(self, error: DoubloonError) -> None:
        """Raises an error that is not retried if the server has no socket, or none gets through.

        Once a socket has worked, the same replies are an outage, as from a proxy in a restart.
        """
        url = self._connection.url
        refused = isinstance(error, ApiError) and error.status in (400, 404)
        if self._has_opened:
            if refused:
                raise socket_lost(url, str(error)) from None
            return
        if isinstance(error, RedirectError):
            raise DoubloonError(f"`run` and `play` cannot open their WebSocket. {error}") from None
        hint = f" {TRANSPORT_RULE}" if self._connection.has_own_transport else ""
        if isinstance(error, ApiError) and error.status == 404:
            raise DoubloonError(
                f"{url} has no WebSocket, which `run` and `play` need. Upgrade the server, or use "
                f"release 1.0 of doubloon-client.{hint}"
            ) from error
        if isinstance(error, UnreachableError | InternalError):
            # The failure counts only if this request succeeds.
            failed, self._failed_upgrades = self._failed_upgrades + 1, 0
            self._connection.request("GET", "/v1/games")
            self._failed_upgrades = failed
        if refused or self._failed_upgrades >= MAX_FAILED_UPGRADES:
            raise DoubloonError(
                f"{url} answers requests, but the upgrade to a WebSocket, which `run` and `play` "
                "need, does not get through. Have each proxy on the way use HTTP/1.1 and pass on "
                f"the headers `Upgrade` and `Connection`.{hint}"
            ) from error


class SocketClient(Client):
    """The runner's client. `channel` is not on `Client`, where it would be a public name."""

    def channel(self, *, token: str | None = None, when_away: Json | None = None) -> Channel:
        return Channel(self._connection, token or self._session.key, when_away)
