"""The operator's settings for rate limits, trusted proxies, the access key and webhooks."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from doubloon.destinations import Destinations
from doubloon.limits.rates import DEFAULT_RATES, Rate

MAX_ACCESS_KEY_LENGTH = 256


@dataclass(frozen=True, kw_only=True)
class Policy:
    rate_limits: Mapping[str, Rate] = field(default_factory=lambda: DEFAULT_RATES)
    no_rate_limit: bool = False
    trusted_proxies: Sequence[str] = ()
    access_key: str | None = field(default=None, repr=False)
    webhook_networks: Sequence[str] = ()

    @property
    def destinations(self) -> Destinations:
        return Destinations(self.webhook_networks)


def parse_access_key(text: str) -> str:
    """Raises ValueError, whose message never quotes the key."""
    key = text.strip()
    if not re.fullmatch("[!-~]+", key) or len(key) > MAX_ACCESS_KEY_LENGTH:
        raise ValueError(f"It takes 1 to {MAX_ACCESS_KEY_LENGTH} ASCII characters without spaces.")
    return key
