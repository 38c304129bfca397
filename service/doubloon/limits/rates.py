"""The default rate limits, and the parser of `--rate-limits`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

MAX_AMOUNT = 10**9
MAX_SECONDS = 86400
_UNITS = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hour": 3600}
_SETTING = re.compile(r"([\w-]+) *= *(\d{1,12}) */ *(\d{0,12}) *([a-z]+)", re.ASCII)


class Rate(NamedTuple):
    """A burst of `amount` is allowed, and the bucket then refills evenly over `seconds`."""

    amount: int
    seconds: int


DEFAULT_RATES: Mapping[str, Rate] = {
    "requests_per_address": Rate(30_000, 10),
    "requests_per_key": Rate(15_000, 10),
    "moves_per_address": Rate(300_000, 10),
    "moves_per_key": Rate(150_000, 10),
    "matches_per_address": Rate(6000, 60),
    "matches_per_key": Rate(3000, 60),
    "players_per_address": Rate(1000, 600),
    "tournaments_per_address": Rate(300, 600),
    "webhooks_per_address": Rate(1000, 600),
    "invitations_per_address": Rate(300, 600),
    "analyses_per_address": Rate(60, 60),
    "entries_per_address": Rate(1_000_000, 10),
}


def parse_rates(text: str) -> dict[str, Rate]:
    """Returns the default rates, overridden by those in `text`. Raises ValueError."""
    rates = dict(DEFAULT_RATES)
    for part in filter(None, map(str.strip, re.split("[,\n]", text.lower()))):
        found = _SETTING.fullmatch(part)
        unit = found and (_UNITS.get(found[4]) or _UNITS.get(found[4].removesuffix("s")))
        if not found or not unit or found[4] == "ms":
            raise ValueError(f"{part!r} is not like requests_per_key=100/s, =50/10min or =9/h.")
        name, rate = found[1].replace("-", "_"), Rate(int(found[2]), int(found[3] or 1) * unit)
        if name not in rates:
            raise ValueError(f"There is no rate {name!r}. There are: {', '.join(rates)}.")
        if not (1 <= rate.amount <= MAX_AMOUNT and 1 <= rate.seconds <= MAX_SECONDS):
            raise ValueError(f"{name} takes 1 to {MAX_AMOUNT:,}, in 1 second to 24 hours.")
        rates[name] = rate
    return rates
