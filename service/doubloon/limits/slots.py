"""Caps how many of something a process holds open, and how many of them one address may have."""

from collections import Counter

from doubloon.matches.refusals import Code, RefusedError

# An address may have four for each free slot: four fifths of what the others have left.
MAX_TAKEN_PER_FREE_SLOT = 4


class Slots:
    def __init__(self, size: int, what: str, address_limit: str, per_address: bool) -> None:
        """`what` is a plural noun, and `address_limit` the name of the limit on an address."""
        self._free = size
        self._what = what
        self._address_limit = address_limit
        self._per_address = per_address
        self._by_address: Counter[str] = Counter()

    def take(self, address: str) -> None:
        """Raises `unavailable` if none is free, and `rate_limited` if the address has its share."""
        own, what, limit = self._by_address[address], self._what, self._address_limit
        if self._free <= 0:
            detail = f"This server holds as many {what} as it can. Try again later."
            raise RefusedError(Code.UNAVAILABLE, detail)
        if self._per_address and own >= MAX_TAKEN_PER_FREE_SLOT * self._free:
            detail = f"Your address has {own:,} {what} open, its share by the limit {limit}."
            raise RefusedError(Code.RATE_LIMITED, f"{detail} Close some first.", limit=limit)
        self._free -= 1
        self._by_address[address] += 1

    def release(self, address: str) -> None:
        self._free += 1
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
