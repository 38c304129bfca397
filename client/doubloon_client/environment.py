"""The default transport, with the proxy and the CAs that the environment names for one server.

httpx would set up every proxy in the environment, and fail on one that this server does not use.
"""

import os
import ssl
from urllib.request import getproxies

import httpx

from doubloon_client.errors import DoubloonError

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


def default_transport(url: httpx.URL) -> httpx.HTTPTransport:
    # Plain HTTP has no use for the CAs, which take 20 ms to load.
    verify = url.scheme == "https" and _trusted_cas()
    proxies = getproxies()
    scheme = next((it for it in (url.scheme, "all") if proxies.get(it)), None)
    exempt = any(_names(entry, url) for entry in proxies.get("no", "").split(","))
    # A proxy cannot reach this machine's loopback.
    if not scheme or exempt or url.host in _LOOPBACK:
        return httpx.HTTPTransport(verify=verify)
    proxy = proxies[scheme] if "://" in proxies[scheme] else f"http://{proxies[scheme]}"
    try:
        return httpx.HTTPTransport(verify=verify, proxy=proxy)
    except ImportError:
        fault = "names a SOCKS proxy, which needs a package. Run `pip install 'httpx[socks]'`"
    except (ValueError, httpx.InvalidURL):
        # The value is not shown, as it may hold a password.
        fault = "is no proxy's URL. Give one that starts with http://, https:// or socks5://"
    raise DoubloonError(f"{scheme.upper()}_PROXY {fault}, or add {url.host} to NO_PROXY.")


def _trusted_cas() -> ssl.SSLContext:
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        if not (file := os.environ.get("SSL_CERT_FILE")):
            raise
        raise DoubloonError(f"SSL_CERT_FILE names {file}, which cannot be used: {error}") from None


def _names(entry: str, url: httpx.URL) -> bool:
    """Whether an entry of NO_PROXY is `*`, or the URL's host or a domain above it."""
    scheme, _, name = entry.strip().lower().rpartition("://")
    hosts = (url.host, f"{url.host}:{url.port or (443 if url.scheme == 'https' else 80)}")
    domain = f".{name.lstrip('*.').replace('[', '').replace(']', '')}"
    matches = name == "*" or (domain != "." and any(f".{it}".endswith(domain) for it in hosts))
    return matches and scheme in ("", "all", url.scheme)
