"""Runs tasks in a pool of processes.

Each process has its own pipe. ProcessPoolExecutor shares one, so a process that is killed while it
sends a result leaves the parent waiting forever for the rest of that result.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeVar, cast

Task = TypeVar("Task")
Result = TypeVar("Result")
Assignments = dict[Connection, deque[int]]
"""The numbers of the unfinished tasks that each process was sent, by its pipe."""

# How far each process may run ahead of the oldest task, so that a long match idles no core.
TASKS_AHEAD = 16
# With two, a process has its next task while the parent is busy with a result.
TASKS_PER_PROCESS = 2


class ProcessDiedError(Exception):
    pass


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` processes. With one job it runs here, where a debugger works."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    with ExitStack() as stack:
        assigned: Assignments = {_start_process(work, stack): deque() for _ in range(jobs)}
        numbered = enumerate(tasks)
        done: dict[int, tuple[Result, Exception | None]] = {}
        next_number = 0
        while True:
            try:
                _assign(numbered, assigned, TASKS_AHEAD * jobs - len(done))
                if not any(assigned.values()):
                    return
                busy = [pipe for pipe, numbers in assigned.items() if numbers]
                for pipe in cast(list[Connection], wait(busy)):
                    done[assigned[pipe].popleft()] = pipe.recv()
            except (EOFError, OSError):
                raise ProcessDiedError from None
            while next_number in done:
                result, error = done.pop(next_number)
                if error:
                    raise error
                yield result
                next_number += 1


def _assign(numbered: Iterator[tuple[int, Task]], assigned: Assignments, room: int) -> None:
    """Sends up to `room` tasks, first to the processes that have the fewest."""
    free = [
        pipe
        for held in range(TASKS_PER_PROCESS)
        for pipe in assigned
        if len(assigned[pipe]) <= held
    ]
    for pipe, (number, task) in zip(free[: max(0, room)], numbered, strict=False):
        pipe.send(task)
        assigned[pipe].append(number)


def _start_process(work: Callable[[Task], Result], stack: ExitStack) -> Connection:
    # Spawned and not forked, because a user's bot may have loaded a library that uses threads.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    stack.enter_context(ours)
    process = context.Process(target=_serve, args=(work, theirs))
    with theirs, _sigint_blocked():
        process.start()
        stack.callback(process.join)
        stack.callback(process.kill)
    return ours


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Blocks SIGINT. A new process inherits that, so Ctrl-C cannot interrupt its imports."""
    # Otherwise the first process would start the tracker, which unblocks the signal.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Task], Result], pipe: Connection) -> None:
    # The parent handles Ctrl-C, and this process exits when the parent dies.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            reply: tuple[Result | None, Exception | None]
            try:
                reply = work(task), None
            except Exception as error:  # noqa: BLE001
                error.add_note(traceback.format_exc())
                reply = None, error
            pipe.send(reply)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
