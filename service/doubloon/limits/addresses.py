"""Works out a client's address, also behind proxies."""

import re
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

MAX_HOPS = 16
# An ISP gives one customer a whole IPv6 network of this size.
IPV6_PREFIX = 64
CACHED_ADDRESSES = 1024
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def parse_networks(text: str) -> tuple[str, ...]:
    """Parses addresses and networks, separated by commas or spaces. Raises ValueError."""
    networks = []
    for part in text.replace(",", " ").split():
        try:
            networks.append(str(ip_network(_address(part) or part, strict=False)))
        except ValueError:
            raise ValueError(f"{part!r} is no address, and no network like 10.0.0.0/8.") from None
    return tuple(networks)


class Proxies:
    def __init__(self, trusted: Sequence[str]) -> None:
        self._networks = [ip_network(network) for network in trusted]

    def client(self, peer: str, forwarded_for: str) -> str:
        """Returns the nearest hop that is not trusted, since it may have forged those before it."""
        hops = list(filter(None, map(str.strip, forwarded_for.split(","))))[-MAX_HOPS:]
        client = _address(peer)
        while client and hops and any(client in network for network in self._networks):
            if not (hop := _address(hops.pop())):
                break
            client = hop
        return str(client or peer)


@lru_cache(CACHED_ADDRESSES)
def limit_address(address: str) -> str:
    """The address that limits count by: an IPv4 address, or an IPv6 address's network."""
    parsed = _address(address)
    if isinstance(parsed, IPv6Address):
        return str(ip_network((parsed, IPV6_PREFIX), strict=False))
    return str(parsed or address)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2] or ""
    try:
        # An IPv6 zone, after the %, can be any text, and is dropped.
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
