"""Token buckets in a fixed-size table in shared memory, which forked processes inherit.

There is no lock, because a killed process would never release it. So when two processes charge one
bucket in the same microsecond, one of the charges may be lost.
"""

import math
import mmap
import time
from collections.abc import Hashable

from doubloon.limits.rates import Rate

MAX_BUCKETS = 2**17
# The table is set-associative: a key's hash picks a group of so many slots.
WAYS = 4
ROUNDING_SECONDS = 1e-6


class Buckets:
    """Stores only the time at which each bucket will be full again, so a full one needs no slot."""

    def __init__(self, slots: int = MAX_BUCKETS) -> None:
        self._groups = slots // WAYS
        self._key_hashes = memoryview(mmap.mmap(-1, 8 * slots)).cast("q")
        self._full_at = memoryview(mmap.mmap(-1, 8 * slots)).cast("d")
        self._blocked_until = memoryview(mmap.mmap(-1, 8 * slots)).cast("d")

    def take(self, key: Hashable, rate: Rate, amount: int) -> int:
        """Returns 0 if `amount` was taken, or else the seconds after which it can be.

        A bucket with at least one token grants any amount, and goes into debt. After a refusal it
        refuses everything until the time it named, so that the retry finds a token.
        """
        now, slot = time.monotonic(), self._slot(hash(key))
        if now < self._blocked_until[slot]:
            return math.ceil(self._blocked_until[slot] - now)
        full_at, step = max(self._full_at[slot], now), rate.seconds / rate.amount
        shortfall = full_at - now + step - rate.seconds
        if shortfall > ROUNDING_SECONDS:
            seconds = math.ceil(shortfall)
            self._blocked_until[slot] = now + seconds
            return seconds
        self._full_at[slot] = full_at + amount * step
        return 0

    def refund(self, key: Hashable, rate: Rate, amount: int) -> None:
        """A negative amount is a charge that cannot be refused."""
        slot = self._slot(hash(key))
        full_at = max(self._full_at[slot], time.monotonic())
        self._full_at[slot] = full_at - amount * rate.seconds / rate.amount

    def _slot(self, key_hash: int) -> int:
        first = key_hash % self._groups * WAYS
        if self._key_hashes[first] == key_hash:
            return first
        group = range(first, first + WAYS)
        for slot in group:
            if self._key_hashes[slot] == key_hash:
                return slot
        # Evicts the fullest bucket, so that a flood of new keys does not erase anybody's debt.
        slot = min(group, key=self._full_at.__getitem__)
        self._key_hashes[slot] = key_hash
        self._full_at[slot] = self._blocked_until[slot] = 0.0
        return slot
