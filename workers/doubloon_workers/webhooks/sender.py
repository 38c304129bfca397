"""Sends one webhook to an untrusted receiver, signed as Standard Webhooks specifies."""

import asyncio
import base64
import hmac
import socket
import ssl
import string
import time
from contextlib import ExitStack, suppress
from typing import Any
from urllib.parse import quote, urlsplit

import aiohttp
from yarl import URL

from doubloon import __version__
from doubloon.destinations import Destinations

TIMEOUT_SECONDS = 10
# For each of a host's addresses. They are tried in turn, so that a request holds one socket.
CONNECT_SECONDS = 4
MAX_RECEIVED_BYTES = 64 * 1024

# One text for all three, or a player could find out which names exist in the operator's network.
UNREACHABLE = "The host was not found, has no allowed address, or took no connection."
TIMED_OUT = f"The receiver did not answer within {TIMEOUT_SECONDS} seconds."
BAD_TLS = "The TLS handshake failed, or the certificate is not trusted for this host."
BAD_REPLY = "The receiver closed the connection, or its reply was not valid HTTP."


class Sender:
    def __init__(self, destinations: Destinations) -> None:
        self._destinations = destinations
        # The system's resolver needs threads, all of which a few slow names would hold.
        self._resolver = aiohttp.AsyncResolver()
        self._trusted = ssl.create_default_context()

    async def send(self, url: str, secret: str, message_id: str, body: bytes) -> str | None:
        """Returns why it failed, in words that quote nothing but the reply's status, or None."""
        try:
            # A backup can bring any URL, and the operator's networks may have changed.
            self._destinations.check_url(url)
        except ValueError as error:
            return str(error)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                status = await self._post(url, _headers(secret, message_id, body), body)
        except aiohttp.ClientSSLError:
            return BAD_TLS
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, ValueError):
            return UNREACHABLE
        except TimeoutError:
            return TIMED_OUT
        except (aiohttp.ClientError, OSError):
            return BAD_REPLY
        if 200 <= status < 300:
            return None
        hint = " Redirects are not followed." if 300 <= status < 400 else ""
        return f"The receiver answered with status {status}.{hint}"

    async def close(self) -> None:
        await self._resolver.close()

    async def _post(self, url: str, headers: dict[str, str], body: bytes) -> int:
        """Each request has a session of its own, so no connection or cookie outlives it."""
        tls = url.lower().startswith("https:")

        def open_socket(target: aiohttp.AddrInfoType) -> socket.socket:
            family, kind, protocol, _, address = target
            if not self._destinations.allows(str(address[0]), tls=tls):
                raise PermissionError("the address is not allowed")
            opened = _Socket(family, kind, protocol)
            sockets.callback(opened.hang_up)
            return opened

        connector = aiohttp.TCPConnector(
            resolver=self._resolver,
            socket_factory=open_socket,
            ssl=self._trusted,
            use_dns_cache=False,
            happy_eyeballs_delay=None,
            force_close=True,
        )
        timeout = aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS)
        with ExitStack() as sockets:
            async with (
                aiohttp.ClientSession(
                    connector=connector,
                    timeout=timeout,
                    cookie_jar=aiohttp.DummyCookieJar(),
                    auto_decompress=False,
                ) as session,
                session.post(
                    _as_given(url), data=body, headers=headers, allow_redirects=False
                ) as reply,
            ):
                return reply.status


class _Socket(socket.socket):
    """Ends after MAX_RECEIVED_BYTES. aiohttp would parse interim (1xx) replies without end."""

    _left = MAX_RECEIVED_BYTES

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        data = super().recv(min(size, self._left), flags)
        self._left -= len(data)
        return data

    def recv_into(self, buffer: Any, nbytes: int = 0, flags: int = 0) -> int:
        data = self.recv(nbytes or len(buffer), flags)
        buffer[: len(data)] = data
        return len(data)

    def hang_up(self) -> None:
        """asyncio would keep the socket for 30 seconds, if the receiver ignores the end of TLS."""
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)


def _as_given(url: str) -> URL:
    """aiohttp would respell the path and the query, which a receiver may have signed."""
    parts = urlsplit(url)
    path, query = (quote(it, safe=string.punctuation) for it in (parts.path, parts.query))
    origin = URL(url).origin()
    return URL(f"{origin}{path}{'?' * bool(query)}{query}", encoded=True)


def _headers(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": f"Doubloon/{__version__}",
        "webhook-id": message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
