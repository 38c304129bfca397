"""Charges each request to its address and its key, and refuses it when either has had enough."""

from collections.abc import Hashable, Mapping

from flask import request

from doubloon.api.messages import current_request
from doubloon.api.validation import read_token
from doubloon.limits.addresses import subscriber
from doubloon.limits.buckets import Buckets
from doubloon.limits.rates import Rate
from doubloon.matches.refusals import Code, RefusedError

# A request that fails has made none of these, and does not pay for them.
PRODUCTS = ("matches", "players", "invitations", "analyses")
ONCE_AN_HOUR = Rate(1, 3600)
_PAID = "doubloon.paid"


def own_address() -> str:
    return subscriber(current_request().remote_addr or "")


class Allowances:
    """Without rates, everything is free."""

    def __init__(self, rates: Mapping[str, Rate], buckets: Buckets) -> None:
        self._buckets = buckets
        self._limits: dict[str, list[tuple[str, bool, Rate]]] = {}
        for name, rate in rates.items():
            what, _, payer = name.partition("_per_")
            self._limits.setdefault(what, []).append((name, payer == "key", rate))

    def spend(self, costs: Mapping[str, int], toward: str = "") -> None:
        """Call it before anything is changed. Each `toward` has an allowance of its own.

        A key's allowance is on top of the address's, so a made-up key buys nothing.
        """
        if not self._limits:
            return
        address, key = own_address(), read_token()
        paid = current_request().environ.setdefault(_PAID, [])
        refusals = []
        for what, amount in costs.items():
            for name, by_key, rate in self._limits.get(what, ()):
                if by_key and not key:
                    continue
                owner = (name, key if by_key else address, toward)
                if seconds := self._buckets.take(owner, rate, amount):
                    refusals.append((seconds, name, rate))
                else:
                    paid.append((what, owner, rate, amount))
        if refusals:
            raise over_rate(*max(refusals))

    def spend_at(self, name: str, rate: Rate) -> None:
        """One new match, against a rate of the address that the store's size sets."""
        owner = (name, own_address(), "")
        if seconds := self._buckets.take(owner, rate, 1):
            raise over_rate(seconds, name, rate)
        request.environ.setdefault(_PAID, []).append(("matches", owner, rate, 1))

    def owe(self, what: str, amount: int) -> None:
        """For work that is done, and whose size was not known before."""
        for name, _, rate in self._limits.get(what, ()):
            self._buckets.give_back((name, own_address(), ""), rate, -amount)

    def is_new(self, what: str, subject: Hashable) -> bool:
        """Whether nobody has asked for this lately, with success."""
        owner = (what, subject)
        if not self._limits or self._buckets.take(owner, ONCE_AN_HOUR, 1):
            return False
        request.environ.setdefault(_PAID, []).append((what, owner, ONCE_AN_HOUR, 1))
        return True

    def refund_all(self) -> None:
        self._refund(tuple(self._limits))

    def refund_products(self) -> None:
        self._refund(PRODUCTS)

    def _refund(self, kinds: tuple[str, ...]) -> None:
        for what, *payment in request.environ.pop(_PAID, ()):
            if what in kinds:
                self._buckets.give_back(*payment)


def over_rate(seconds: int, name: str, rate: Rate) -> RefusedError:
    detail = (
        f"You are over the limit {name}, which is {rate.amount:,} in {rate.seconds:,} s. "
        f"Nothing was done. Send it again in {seconds:,} s."
    )
    return RefusedError(Code.RATE_LIMITED, detail, limit=name, retry_after=seconds)
