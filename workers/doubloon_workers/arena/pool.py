"""Spreads work over the machine's cores.

Each process has a pipe of its own. With ProcessPoolExecutor's shared one, a process that is killed
while it sends a result leaves the parent waiting for the rest for ever.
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
Hands = dict[Connection, deque[int]]
"""By each process's pipe, the numbers of the tasks that it holds."""

# Enough that one long match leaves no core idle.
TASKS_AHEAD = 16
# So that a process has its next task while the parent is busy with a result.
TASKS_IN_HAND = 2


class ProcessDiedError(Exception):
    pass


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, on `jobs` processes. One job runs in this process, in reach of a debugger."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    with ExitStack() as stack:
        hands: Hands = {_started(work, stack): deque() for _ in range(jobs)}
        numbered = enumerate(tasks)
        done: dict[int, tuple[Result, Exception | None]] = {}
        due = 0
        while True:
            try:
                _deal(numbered, hands, TASKS_AHEAD * jobs - len(done))
                if not any(hands.values()):
                    return
                busy = [pipe for pipe, hand in hands.items() if hand]
                for pipe in cast(list[Connection], wait(busy)):
                    done[hands[pipe].popleft()] = pipe.recv()
            except (EOFError, OSError):
                raise ProcessDiedError from None
            while due in done:
                result, error = done.pop(due)
                if error:
                    raise error
                yield result
                due += 1


def _deal(numbered: Iterator[tuple[int, Task]], hands: Hands, room: int) -> None:
    """Gives out up to `room` tasks, to the emptiest hands first."""
    free = [pipe for held in range(TASKS_IN_HAND) for pipe in hands if len(hands[pipe]) <= held]
    for pipe, (number, task) in zip(free[: max(0, room)], numbered, strict=False):
        pipe.send(task)
        hands[pipe].append(number)


def _started(work: Callable[[Task], Result], stack: ExitStack) -> Connection:
    # Not forked, as a user's bot may have loaded a library with threads.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    stack.enter_context(ours)
    process = context.Process(target=_serve, args=(work, theirs))
    with theirs, _interrupts_held():
        process.start()
        stack.callback(process.join)
        stack.callback(process.kill)
    return ours


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot break into its imports."""
    # Left to the first process, the tracker's start would unblock the signal.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Task], Result], pipe: Connection) -> None:
    # Ctrl-C is the parent's to handle, and its death is ours.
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
