"""Charges each request to its address and its key, and refuses it once either is over a rate."""

from collections.abc import Collection, Hashable, Mapping
from typing import NamedTuple

from doubloon.limits.buckets import Buckets
from doubloon.limits.rates import Rate
from doubloon.matches.refusals import Code, RefusedError

# A request that fails has created none of these, so their cost is refunded.
CREATIONS = ("matches", "players", "invitations", "analyses", "tournaments")
ONCE_AN_HOUR = Rate(1, 3600)


class _Limit(NamedTuple):
    name: str
    per_key: bool
    rate: Rate


class RateLimiter:
    """The rates, grouped by the resource that they count. Without rates, nothing is limited."""

    def __init__(self, rates: Mapping[str, Rate], buckets: Buckets) -> None:
        self.buckets = buckets
        self.limits: dict[str, list[_Limit]] = {}
        for name, rate in rates.items():
            resource, _, payer = name.partition("_per_")
            self.limits.setdefault(resource, []).append(_Limit(name, payer == "key", rate))


class RequestCharges:
    """Charges one request's costs, and remembers them so that they can be refunded."""

    def __init__(self, limiter: RateLimiter, address: str, key: str | None) -> None:
        self._limits = limiter.limits
        self._buckets = limiter.buckets
        self._address = address
        self._key = key
        self._paid: list[tuple[str, Hashable, Rate, int]] = []

    def charge(self, costs: Mapping[str, int], recipient: str = "") -> None:
        """Raises `rate_limited`, so call it before changing anything.

        A key is charged as well as its address, so inventing keys gains a client nothing. Each
        `recipient` has its own buckets.
        """
        refusals = []
        for resource, amount in costs.items():
            for name, per_key, rate in self._limits.get(resource, ()):
                if per_key and not self._key:
                    continue
                bucket = (name, self._key if per_key else self._address, recipient)
                if seconds := self._take(resource, bucket, rate, amount):
                    refusals.append((seconds, name, rate))
        if refusals:
            raise over_rate(*max(refusals))

    def charge_matches(self, name: str, rate: Rate, count: int) -> None:
        """Charges new matches to the address, against a rate that is worked out at run time."""
        if seconds := self._take("matches", (name, self._address, ""), rate, count):
            raise over_rate(seconds, name, rate)

    def charge_afterwards(self, resource: str, amount: int) -> None:
        """Charges for work whose size was not known beforehand. It never refuses."""
        self.refund(resource, -amount)

    def is_first_request(self, resource: str, subject: Hashable) -> bool:
        """Whether no request for `subject` has succeeded in the last hour, from any client."""
        return bool(self._limits) and not self._take(resource, (resource, subject), ONCE_AN_HOUR, 1)

    def commit(self) -> None:
        """Makes the charges so far final, for a socket, whose requests share their charges."""
        self._paid.clear()

    def refund(self, resource: str, amount: int) -> None:
        """Gives back a part of what was charged, even after `commit`."""
        for name, per_key, rate in self._limits.get(resource, ()):
            if payer := self._key if per_key else self._address:
                self._buckets.refund((name, payer, ""), rate, amount)

    def refund_all(self) -> None:
        self._refund(self._limits)

    def refund_creations(self) -> None:
        self._refund(CREATIONS)

    def _take(self, resource: str, bucket: Hashable, rate: Rate, amount: int) -> int:
        """Returns 0 if the amount was taken, or else the seconds to wait."""
        if not (seconds := self._buckets.take(bucket, rate, amount)):
            self._paid.append((resource, bucket, rate, amount))
        return seconds

    def _refund(self, resources: Collection[str]) -> None:
        for resource, bucket, rate, amount in self._paid:
            if resource in resources:
                self._buckets.refund(bucket, rate, amount)
        self._paid.clear()


def over_rate(seconds: int, name: str, rate: Rate) -> RefusedError:
    detail = (
        f"You are over the limit {name}, which is {rate.amount:,} in {rate.seconds:,} s. "
        f"Nothing was done. Send it again in {seconds:,} s."
    )
    return RefusedError(Code.RATE_LIMITED, detail, limit=name, retry_after=seconds)
