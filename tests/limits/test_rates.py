"""Rates as an operator writes them."""

import pytest

from doubloon.limits.rates import DEFAULT_RATES, parse_rates


def test_rates_are_read_as_people_write_them():
    rates = parse_rates(" Requests-per-key = 5/S, players_per_address=7 / 10 minutes,")
    changed = {"requests_per_key": (5, 1), "players_per_address": (7, 600)}
    assert rates == DEFAULT_RATES | changed


@pytest.mark.parametrize("rate", ["5", "0/s", "5/0s", "5/25h", "-1/s", "5/ms", "1.5/s", "9" * 5000])
def test_a_bad_rate_is_refused_by_name(rate):
    with pytest.raises(ValueError, match="moves_per_key"):
        parse_rates(f"moves_per_key={rate}")
