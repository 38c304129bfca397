"""Finding the client's address behind proxies."""

import pytest

from doubloon.limits.addresses import Proxies, parse_networks


@pytest.mark.parametrize(
    ("hops", "client"),
    [
        ("198.51.100.7, 192.0.2.1,10.1.1.1", "192.0.2.1"),
        ("10.2.2.2, 10.1.1.1", "10.2.2.2"),
        ("junk, 192.0.2.1:4711, ", "192.0.2.1"),
        ("[2001:db8::1]:4711", "2001:db8::1"),
        ("2001:db8::1%any text", "2001:db8::1"),
        ("192.0.2.1, unknown, 10.1.1.1", "10.1.1.1"),
        ("192.0.2.1, []", "10.0.0.1"),
        (",\xff,", "10.0.0.1"),
    ],
)
def test_the_client_is_the_rightmost_hop_that_is_not_trusted(hops, client):
    proxies = Proxies(parse_networks(" 10.0.0.1/8,[::1] "))
    assert proxies.client("10.0.0.1", hops) == client
