"""Where webhooks may go: public addresses over HTTPS, and the networks that the operator allows."""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

MAX_URL_LENGTH = 2000
MAX_HOST_LENGTH = 253

# From IANA's special-purpose registries. `is_global` is wrong about several of them, and differs
# between Python's patch releases.
_SPECIAL = [
    ip_network(network)
    for network in (
        "0.0.0.0/8",  # this host
        "10.0.0.0/8",  # private
        "100.64.0.0/10",  # carrier-grade NAT
        "127.0.0.0/8",  # loopback
        "168.63.129.16/32",  # Azure's host agent, which is in no registry
        "169.254.0.0/16",  # link-local
        "172.16.0.0/12",  # private
        "192.0.0.0/24",  # protocol assignments
        "192.0.2.0/24",  # documentation
        "192.88.99.0/24",  # 6to4 relays
        "192.168.0.0/16",  # private
        "198.18.0.0/15",  # benchmarking
        "198.51.100.0/24",  # documentation
        "203.0.113.0/24",  # documentation
        "224.0.0.0/3",  # multicast, reserved and broadcast
        "2001::/23",  # protocol assignments, such as Teredo
        "2001:db8::/32",  # documentation
        "2002::/16",  # 6to4
        "3fff::/20",  # documentation
    )
]
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_LOCAL_SUFFIXES = (".local", ".localdomain", ".internal", ".home.arpa")
_HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")
# Resolvers read a host that ends in a number, such as 0x7f.1 or 2130706433, as an IPv4 address.
_NUMBER = re.compile(r"\d+|0x[0-9a-f]*")


class Destinations:
    def __init__(self, networks: Sequence[str] = ()) -> None:
        """`networks` may be called although they are not public, and over plain HTTP too."""
        self._networks = [ip_network(network) for network in networks]

    def allows(self, address: str, *, tls: bool) -> bool:
        """Returns whether a connection to this IP address may be made."""
        parsed = ip_address(address)
        parsed = getattr(parsed, "ipv4_mapped", None) or parsed
        return any(parsed in network for network in self._networks) or (tls and _is_public(parsed))

    def check_url(self, url: str) -> None:
        """Raises ValueError, with a sentence for the user, if the URL can never be called.

        It looks no name up, as the answer may change: each connection is checked with `allows`.
        """
        host, tls = _parse(url)
        if _is_address(host):
            allowed = self.allows(host, tls=tls)
        elif f".{host}".endswith(".localhost"):
            allowed = self.allows("127.0.0.1", tls=tls) or self.allows("::1", tls=tls)
        else:
            looks_public = "." in host and not host.endswith(_LOCAL_SUFFIXES)
            allowed = bool(self._networks) or (tls and looks_public)
        if not allowed:
            raise ValueError(
                "The URL must start with https:// and have a public host, "
                "unless the server's operator allows its network."
            )


def _parse(url: str) -> tuple[str, bool]:
    """Returns the URL's host in ASCII, and whether it is called over TLS."""
    if len(url) > MAX_URL_LENGTH:
        raise ValueError(f"The URL is longer than {MAX_URL_LENGTH:,} characters.")
    if not url.isprintable() or " " in url or "\\" in url:
        raise ValueError("The URL has a space, a backslash or a control character.")
    if not url.lower().startswith(("https://", "http://")):
        raise ValueError("The URL must start with https://.")
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode().removesuffix(".")
        valid = parts.port != 0 and (_is_address(host) or _is_host_name(host))
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("The URL's host or port is not valid.")
    if "@" in parts.netloc:
        raise ValueError("The URL must have no user name or password. Check the signature instead.")
    return host, parts.scheme == "https"


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return "%" not in host


def _is_host_name(host: str) -> bool:
    if len(host) > MAX_HOST_LENGTH or _NUMBER.fullmatch(host.rpartition(".")[2]):
        return False
    return bool(_HOST_NAME.fullmatch(host))


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    # A host without IPv4 reaches all IPv4 receivers this way.
    if address in _NAT64:
        address = IPv4Address(address.packed[-4:])
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return not any(address in network for network in _SPECIAL)
