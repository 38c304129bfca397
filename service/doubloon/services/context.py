"""What a use case is given: the store, the limits, and who is calling."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from doubloon.limits.buckets import Buckets
from doubloon.limits.concurrency import ConcurrencyLimit, yielding
from doubloon.limits.policy import Policy
from doubloon.limits.rate_limiter import RateLimiter, RequestCharges
from doubloon.limits.slots import Slots
from doubloon.services.caller import Caller
from doubloon.store import Store
from doubloon.store.owners import Owner

Item = TypeVar("Item")

MAX_FOLLOWS = 50_000


class Limits:
    """The limits that all requests of one process share."""

    def __init__(self, policy: Policy, buckets: Buckets) -> None:
        self.per_client = not policy.no_rate_limit
        """If false, only the limits that protect the server as a whole apply."""
        self.rates = RateLimiter(policy.rate_limits if self.per_client else {}, buckets)
        self.uploads = ConcurrencyLimit("uploads", per_address=self.per_client)
        self.downloads = ConcurrencyLimit("downloads", per_address=self.per_client)
        self.replays = ConcurrencyLimit("audits and replays", per_address=self.per_client)
        self.destinations = policy.destinations
        self.follows = Slots(MAX_FOLLOWS, "follows", "follows_per_address", self.per_client)


class Context:
    """Made for each request. `credential` is a seat's token or a player's key."""

    def __init__(self, store: Store, limits: Limits, address: str, credential: str | None) -> None:
        self.store = store
        self.limits = limits
        self.address = address
        self.caller = Caller(store, credential)
        self.charges = RequestCharges(limits.rates, address, credential)
        self._callers: dict[str | None, Caller] = {None: self.caller}

    def renewed(self, credential: str | None) -> "Context":
        """A context for the same client's next request, which looks its credential up again."""
        return Context(self.store, self.limits, self.address, credential)

    def caller_with(self, token: str | None) -> Caller:
        """The caller whose `token` stands in for the request's credential, if there is one."""
        if token not in self._callers:
            self._callers[token] = Caller(self.store, token)
        return self._callers[token]

    @cached_property
    def owner(self) -> Owner:
        """Whose share of the store and of the workers the request's matches count against."""
        return Owner.of(self.address, self.caller.player)

    def yielding(self, items: Iterable[Item]) -> Iterator[Item]:
        """Iterates over `items`, letting other requests run every few milliseconds."""
        return yielding(items, self.address)
