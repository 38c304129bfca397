"""Sends moves from a thread of its own, so that none waits while the bot thinks of the next."""

from collections.abc import Iterator
from queue import SimpleQueue
from threading import Thread

from doubloon_client._client import Client
from doubloon_client._errors import ApiError
from doubloon_client._shapes import Match, Submission

LARGEST_BATCH = 256

Answer = tuple[Submission, Match | ApiError]


class Courier:
    """Whatever is chosen while one request is under way goes out together in the next."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._outbox: SimpleQueue[Submission | None] = SimpleQueue()
        self._inbox: SimpleQueue[Answer | Exception] = SimpleQueue()
        self._owed = 0
        self._thread = Thread(target=self._deliver, name="doubloon-courier", daemon=True)
        self._thread.start()

    def send(self, submission: Submission) -> None:
        self._owed += 1
        self._outbox.put(submission)

    def answers(self) -> Iterator[Answer | Exception]:
        """One for each move sent. A bare exception is the failure of the move's whole request."""
        while self._owed:
            self._owed -= 1
            yield self._inbox.get()

    def close(self, seconds: float) -> None:
        """Gives the moves that are already chosen this long to get out."""
        self._outbox.put(None)
        self._thread.join(seconds)

    def _deliver(self) -> None:
        while True:
            taken = [self._outbox.get()]
            while len(taken) < LARGEST_BATCH and not self._outbox.empty():
                taken.append(self._outbox.get())
            if batch := [submission for submission in taken if submission]:
                for answer in self._post(batch):
                    self._inbox.put(answer)
            if taken[-1] is None:
                return

    def _post(self, batch: list[Submission]) -> list[Answer] | list[Exception]:
        try:
            return list(zip(batch, self._client.move_many(batch), strict=True))
        except Exception as error:  # noqa: BLE001 (the bot's thread raises it)
            return [error] * len(batch)
