"""Attempts each delivery that is due, on one event loop. The store is called on threads."""

import asyncio
import logging
import random
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from doubloon.destinations import Destinations
from doubloon.logfiles.backups import Webhook
from doubloon.store import Store, StoreError
from doubloon.store.log.records import now
from doubloon.store.webhooks.deliveries import Delivery, Failure, Queue
from doubloon_workers.webhooks.lanes import Lanes

if TYPE_CHECKING:
    from doubloon_workers.webhooks.sender import Sender

# Polling finds the retries, and whatever a lost notification was about.
POLL_SECONDS = 0.5
# Longer than a request may take.
LEASE_SECONDS = 15
RETRY_SECONDS = (1, 5, 15, 60, 300, 900, 1800, *[3600] * 24)
# Spreads out the retries of deliveries that failed together.
JITTER = 0.1

logger = logging.getLogger(__name__)


@dataclass
class _Backlog:
    """A player's queues that have work. Each has one attempt at a time, to keep a match's order."""

    waiting: dict[Queue, None] = field(default_factory=dict)
    attempting: set[Queue] = field(default_factory=set)


class Deliverer:
    def __init__(self, store: Store, destinations: Destinations) -> None:
        self._store = store
        self._destinations = destinations
        self._lanes = Lanes()
        self._backlogs: defaultdict[str, _Backlog] = defaultdict(_Backlog)
        self._resources = AsyncExitStack()
        self._tasks = asyncio.TaskGroup()
        self._outcomes: Counter[str] = Counter()
        self._due: asyncio.Queue[Queue] = asyncio.Queue()

    async def run(self) -> None:
        """Runs until it is cancelled. The attempts that this cuts short are due again at once."""
        loop, deliveries = asyncio.get_running_loop(), self._store.deliveries
        with deliveries.subscribed(lambda it: loop.call_soon_threadsafe(self._due.put_nowait, it)):
            async with self._resources, self._tasks:
                self._tasks.create_task(self._poll())
                while True:
                    queue = await self._due.get()
                    self._backlogs[queue.player].waiting[queue] = None
                    self._start_attempts(queue.player)

    async def _poll(self) -> None:
        failing = False
        while True:
            outcomes, self._outcomes = self._outcomes, Counter()
            try:
                await asyncio.to_thread(self._report, outcomes)
                for queue in await asyncio.to_thread(self._store.deliveries.due):
                    self._due.put_nowait(queue)
                failing = False
            except StoreError as error:
                if not failing:
                    logger.warning("waiting for the store: %s", error)
                failing = True
            await asyncio.sleep(POLL_SECONDS)

    def _report(self, outcomes: Counter[str]) -> None:
        """Only this touches the metrics, which have no lock."""
        for outcome, count in outcomes.items():
            self._store.metrics.count("webhook_attempts", outcome, by=count)
        self._store.metrics.flush_if_due()

    def _start_attempts(self, player: str) -> None:
        backlog = self._backlogs[player]
        for queue in [it for it in backlog.waiting if it not in backlog.attempting]:
            lane = self._lanes.choose(player, is_first=not backlog.attempting)
            if lane is None:
                break
            del backlog.waiting[queue]
            backlog.attempting.add(queue)
            self._tasks.create_task(self._serve(queue, lane))
        if not backlog.attempting:
            del self._backlogs[player]

    async def _serve(self, queue: Queue, lane: asyncio.Semaphore) -> None:
        backlog = self._backlogs[queue.player]
        try:
            async with lane:
                if await self._attempt(queue):
                    backlog.waiting[queue] = None
        except StoreError as error:
            logger.debug("a delivery waits for the store: %s", error)
        except Exception:
            logger.exception("a delivery failed unexpectedly")
        backlog.attempting.remove(queue)
        self._start_attempts(queue.player)

    async def _attempt(self, queue: Queue) -> bool:
        """Attempts the queue's first delivery. Returns whether another one is due."""
        deliveries = self._store.deliveries
        delivery, webhook = await asyncio.to_thread(self._lease, queue)
        if delivery is None:
            return False
        if webhook is None or delivery.event["type"] not in webhook.events:
            return await asyncio.to_thread(deliveries.remove, delivery)
        sender, started = self._sender, time.monotonic()
        try:
            reason = await sender.send(
                webhook.url or "", webhook.secret or "", delivery.id, delivery.body
            )
        except asyncio.CancelledError:
            with suppress(StoreError):
                await asyncio.to_thread(deliveries.postpone, delivery, 0, failed=False)
            raise
        self._lanes.record(queue.player, succeeded=not reason, seconds=time.monotonic() - started)
        if reason is None:
            self._outcomes["delivered"] += 1
            return await asyncio.to_thread(deliveries.remove, delivery)
        is_last = delivery.failed_attempts >= len(RETRY_SECONDS)
        self._outcomes["given_up" if is_last else "failed"] += 1
        return await asyncio.to_thread(self._fail, delivery, webhook, reason, is_last)

    def _lease(self, queue: Queue) -> tuple[Delivery | None, Webhook | None]:
        """Reads the webhook last, so that it is never older than the delivery."""
        delivery = self._store.deliveries.lease(queue, LEASE_SECONDS)
        return delivery, self._store.webhooks.find(queue.player) if delivery else None

    def _fail(self, delivery: Delivery, webhook: Webhook, reason: str, is_last: bool) -> bool:
        deliveries = self._store.deliveries
        what = "gave up a webhook" if is_last else "a webhook failed"
        logger.info("%s: %s", what, reason, extra={"player": webhook.player, "id": delivery.id})
        deliveries.record_failure(delivery.queue.player, webhook.created_at, Failure(now(), reason))
        if is_last:
            return deliveries.remove(delivery)
        seconds = RETRY_SECONDS[delivery.failed_attempts] * random.uniform(1, 1 + JITTER)
        return deliveries.postpone(delivery, seconds, failed=True)

    @cached_property
    def _sender(self) -> "Sender":
        # A server without webhooks is spared aiohttp's import and memory.
        from doubloon_workers.webhooks.sender import Sender

        sender = Sender(self._destinations)
        self._resources.push_async_callback(sender.close)
        return sender
