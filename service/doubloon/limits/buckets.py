"""Token buckets in a table of fixed size, which the processes forked after its making share.

There is no lock, which a killed process could keep. So when two processes charge one bucket in
the same microsecond, one of the charges may be lost.
"""

import math
import mmap
import time
from collections.abc import Hashable

from doubloon.limits.rates import Rate

MAX_BUCKETS = 2**17
# An owner has one of so many neighbouring slots.
WAYS = 4
ROUNDING_SECONDS = 1e-6


class Buckets:
    """A bucket is the time at which it will be full again, so a full one needs no slot."""

    def __init__(self, slots: int = MAX_BUCKETS) -> None:
        self._groups = slots // WAYS
        self._owners = memoryview(mmap.mmap(-1, 8 * slots)).cast("q")
        self._full_at = memoryview(mmap.mmap(-1, 8 * slots)).cast("d")
        self._shut_until = memoryview(mmap.mmap(-1, 8 * slots)).cast("d")

    def take(self, owner: Hashable, rate: Rate, amount: int) -> int:
        """0 if `amount` was taken, or else the seconds after which it can be.

        A bucket with one token gives any amount, and goes into debt. One that refuses stays shut
        for as long as it said, so that the owner's other requests cannot use up what comes in.
        """
        now, slot = time.monotonic(), self._slot(hash(owner))
        if now < self._shut_until[slot]:
            return math.ceil(self._shut_until[slot] - now)
        full_at, step = max(self._full_at[slot], now), rate.seconds / rate.amount
        lack = full_at - now + step - rate.seconds
        if lack > ROUNDING_SECONDS:
            seconds = math.ceil(lack)
            self._shut_until[slot] = now + seconds
            return seconds
        self._full_at[slot] = full_at + amount * step
        return 0

    def give_back(self, owner: Hashable, rate: Rate, amount: int) -> None:
        """Less than nothing is a debt, which is never refused."""
        slot = self._slot(hash(owner))
        full_at = max(self._full_at[slot], time.monotonic())
        self._full_at[slot] = full_at - amount * rate.seconds / rate.amount

    def _slot(self, owner: int) -> int:
        first = owner % self._groups * WAYS
        if self._owners[first] == owner:
            return first
        group = range(first, first + WAYS)
        for slot in group:
            if self._owners[slot] == owner:
                return slot
        # The fullest goes, so a flood of new owners does not wipe out anybody's debt.
        slot = min(group, key=self._full_at.__getitem__)
        self._owners[slot] = owner
        self._full_at[slot] = self._shut_until[slot] = 0.0
        return slot
