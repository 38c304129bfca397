"""The kinds of fault. Each returns the time at which it hit, or None if it missed."""

import asyncio
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

import psutil
from redis import RedisError
from redis.asyncio import Redis

from doubloon.redisclient.pools import TIMEOUT_SECONDS
from doubloon.store.work.outbox import LEASE_SECONDS
from tools.chaos.deployment import Deployment
from tools.chaos.processes import (
    Command,
    children,
    is_connected,
    is_gone,
    is_paused,
    kill_tree,
    process_tree,
)
from tools.chaos.record import Record, Span
from tools.chaos.tasks import poll_until

PAUSE_SECONDS = (0.2, 1.5)
_MAX_TIMEOUT = max(TIMEOUT_SECONDS, LEASE_SECONDS)
HANG_SECONDS = (_MAX_TIMEOUT + 0.5, _MAX_TIMEOUT + 1.5)
DOWN_SECONDS = (0, 1)
SEARCH_SECONDS = 5
END_SECONDS = 60

WEB = "doubloon.runtime.web"
WORKERS = {
    "quick worker": "quick",
    "search worker": "search",
    "background worker": "background",
    "sweeper": "doubloon_workers.processes.sweeper",
}
TARGETS = ("web worker", "instance", *WORKERS, "all workers", "store", "queue")

# For each link, the bytes that identify each kind of request whose reply is cut.
_APPEND, _PAIRING = b'"prev":', b"{queue}:pairings"
CUTS = {
    ("clients", "web"): {
        "move": b"/moves?",
        "batch": b"POST /v1/moves",
        "creation": b"POST /v1/matches ",
        "join": b"/join ",
        "ticket": b"POST /v1/queue",
        "tournament": b"POST /v1/tournaments ",
        "entry": b"/entries ",
        "start": b"/start ",
        "decline": b"/decline ",
        "cancellation": b"DELETE /v1/tournaments/",
        "socket move": b'"status":200,"seq":',
    },
    ("readers", "web"): {"stream": b"text/event-stream", "push": b'{"push":'},
    ("web", "store"): {"append": _APPEND, "pairing": _PAIRING, "notification": b"SUBSCRIBE"},
    ("workers", "store"): {
        "append": _APPEND,
        "claim": b":outbox:",
        "rating": b'{"place":',
        "round": b'"type":"paired"',
        "invitation": b'"type":"invited"',
        "scheduled match": b'"join_seconds":',
        "result": b'"type":"result"',
    },
    ("web", "queue"): {"enqueue": b"RPUSH"},
    ("workers", "queue"): {"enqueue": b"RPUSH", "dequeue": b"LPOP"},
}


class FaultContext(NamedTuple):
    deployment: Deployment
    record: Record
    rng: Random


class Victim(NamedTuple):
    process: psutil.Process
    command: Command | None = None
    """Set if the harness started the process. The fault then hits its descendants too."""
    port: int | None = None
    """The port of the instance that the process belongs to."""


Fault = Callable[[FaultContext], Awaitable[float | None]]


async def stop(target: str, context: FaultContext, *, graceful: bool) -> float | None:
    if not (victim := await _pick_victim(target, context)):
        return None
    (process, command, _), hit = victim, time.monotonic()
    try:
        if command:
            async with command.held_down(graceful=graceful):
                await _await_exit(target, process, context.record)
                await asyncio.sleep(context.rng.uniform(*DOWN_SECONDS))
            await context.deployment.until_up(command)
        else:
            process.send_signal(signal.SIGTERM if graceful else signal.SIGKILL)
            await _await_exit(target, process, context.record)
    except psutil.NoSuchProcess:
        return None
    return hit


async def pause(
    target: str, context: FaultContext, *, seconds: tuple[float, float]
) -> float | None:
    if not (victim := await _pick_victim(target, context)):
        return None
    paused, hit = [], time.monotonic()
    try:
        with suppress(psutil.NoSuchProcess):
            for process in process_tree(victim.process) if victim.command else [victim.process]:
                process.suspend()
                paused.append(process)
        stopped = await poll_until(SEARCH_SECONDS, partial(is_paused, victim.process))
        await asyncio.sleep(context.rng.uniform(*seconds))
    finally:
        for process in paused:
            with suppress(psutil.NoSuchProcess):
                process.resume()
    if victim.port:
        context.record.web_pauses.append(Span(victim.port, hit, time.monotonic()))
    return hit if stopped else None


async def cut(link: tuple[str, str], context: FaultContext) -> float | None:
    """Cuts the next reply to each kind of request.

    Returns after the first, leaving the rest set.
    """
    deployment, times = context.deployment, list[float]()
    proxy = (
        context.rng.choice(deployment.web_proxies) if link[1] == "web" else deployment.links[link]
    )

    def count(name: str) -> None:
        context.record.cuts[f"{'-'.join(link)} {name}"] += 1
        times.append(time.monotonic())

    proxy.pending_cuts |= {mark: partial(count, name) for name, mark in CUTS[link].items()}
    return times[0] if await poll_until(SEARCH_SECONDS, lambda: times) else None


async def flush_scripts(context: FaultContext) -> float | None:
    with suppress(RedisError):
        async with Redis.from_url(context.deployment.direct_url("store")) as redis:
            cached = (await redis.info("memory"))["number_of_cached_scripts"]
            await redis.script_flush()
            return time.monotonic() if cached else None
    return None


async def wipe_queue(context: FaultContext) -> float | None:
    with suppress(RedisError):
        async with Redis.from_url(context.deployment.direct_url("queue")) as redis:
            held = await redis.dbsize()
            await redis.flushall()
            return time.monotonic() if held else None
    return None


FAULTS: dict[str, Fault] = {
    **{f"kill {target}": partial(stop, target, graceful=False) for target in TARGETS},
    **{f"restart {target}": partial(stop, target, graceful=True) for target in TARGETS},
    **{f"pause {target}": partial(pause, target, seconds=PAUSE_SECONDS) for target in TARGETS},
    **{f"hang {target}": partial(pause, target, seconds=HANG_SECONDS) for target in TARGETS},
    **{f"cut {'-'.join(link)}": partial(cut, link) for link in CUTS},
    "flush scripts": flush_scripts,
    "wipe queue": wipe_queue,
}


async def _await_exit(target: str, process: psutil.Process, record: Record) -> None:
    if not await poll_until(END_SECONDS, partial(is_gone, process)):
        record.recovery_failures.append(
            f"the {target} still ran {END_SECONDS} s after the signal to end"
        )
        kill_tree(process)


async def _pick_victim(target: str, context: FaultContext) -> Victim | None:
    # Exactly one draw however long the search takes, so that the seed decides the later draws.
    draw = context.rng.random()
    found = await poll_until(
        SEARCH_SECONDS, partial(_candidates, target, context.deployment), every=0.25
    )
    return found[int(draw * len(found))] if found else None


def _candidates(target: str, deployment: Deployment) -> list[Victim]:
    """Lists the target's processes, except those paused or not yet connected to a store."""
    instances = list(zip(deployment.instances, deployment.ports, strict=True))
    commands = {
        "all workers": deployment.workers,
        "store": deployment.store,
        "queue": deployment.queue,
    }
    if target == "web worker":
        found = [
            Victim(worker, None, port)
            for instance, port in instances
            for master in children(instance.process, WEB)
            for worker in children(master, WEB)
        ]
    elif target == "instance":
        found = [Victim(it.process, it, port) for it, port in instances if it.process]
    elif target in WORKERS:
        found = list(map(Victim, children(deployment.workers.process, WORKERS[target])))
    else:
        found = [Victim(it.process, it) for it in [commands[target]] if it.process]
    return [
        it for it in found if _is_awake(it.process) and (it.command or is_connected(it.process))
    ]


def _is_awake(process: psutil.Process) -> bool:
    return not is_gone(process) and not is_paused(process)
