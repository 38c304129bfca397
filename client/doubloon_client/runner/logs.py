"""Downloads the logs and receipts of ended matches on the socket, while the bot plays on.

With a request for each of either, a quick bot in 1,000 matches takes a fifth more CPU.
"""

from collections.abc import Iterable

from doubloon_client.errors import ApiError, RateLimitedError, UnavailableError
from doubloon_client.models import Entry, Json, Match
from doubloon_client.runner.channel import Channel

# Bounds the memory, and how long a turn's push waits behind logs.
MAX_LOGS = 16


class Logs:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._arriving: dict[str, list[Entry]] = {}
        self._ready: dict[str, list[Entry] | ApiError] = {}

    def request(self, match_ids: Iterable[str]) -> None:
        """Starts as many of these downloads as there is room for."""
        for match_id in match_ids:
            if len(self._arriving) + len(self._ready) >= MAX_LOGS:
                return
            if match_id not in self._arriving and match_id not in self._ready:
                self._arriving[match_id] = []
                self._channel.send({"op": "follow", "match": match_id, "after": -1})

    def request_receipt(self, match: Match) -> None:
        """Replies come in order, so this one is there before the log."""
        self._channel.send({"op": "receipt", "match": match["id"], "at": match["seq"]})

    def note_push(self, push: Json) -> None:
        if (match_id := push["match"]["id"]) in self._arriving:
            self._arriving[match_id] += push["entries"]
            if not push.get("more"):
                self._ready[match_id] = self._arriving.pop(match_id)

    def note_error(self, match_id: str, error: ApiError | None) -> None:
        if error and self._arriving.pop(match_id, None) is not None:
            self._ready[match_id] = error

    def is_ready(self, match_id: str) -> bool:
        return match_id in self._ready

    def take(self, match_id: str) -> list[Entry]:
        """Returns a log that is ready, or raises the error with which its download failed."""
        outcome = self._ready.pop(match_id)
        if _is_busy(outcome):
            # The caller's one wait serves all that were refused so far.
            self._ready = {key: it for key, it in self._ready.items() if not _is_busy(it)}
        if isinstance(outcome, ApiError):
            raise outcome
        return outcome

    def discard(self, match_id: str) -> None:
        self._arriving.pop(match_id, None)
        self._ready.pop(match_id, None)

    def forget_unanswered(self) -> None:
        """For a new socket."""
        self._arriving.clear()


def _is_busy(outcome: list[Entry] | ApiError) -> bool:
    return isinstance(outcome, RateLimitedError | UnavailableError)
