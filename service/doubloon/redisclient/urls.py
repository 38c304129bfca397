"""Parses Redis URLs. No error quotes any part of a URL, as that part may be a password."""

import os
import re
import ssl
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from redis import RedisError

FORMS = (
    "redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], unix:///PATH, "
    "redis+sentinel://HOST:PORT,.../NAME or redis+cluster://HOST:PORT,..., with rediss for TLS"
)
CREDENTIALS = ("username", "password")
SENTINEL_CREDENTIALS = ("sentinel_username", "sentinel_password")
TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
TLS_CHOICES: dict[str, dict[str, Any]] = {
    "ssl_cert_reqs": {"required": "required", "optional": "optional", "none": "none"},
    "ssl_check_hostname": {"true": True, "false": False},
}
TLS_PARAMETERS = (*TLS_FILES, "ssl_password", *TLS_CHOICES)
PARAMETERS = ("db", *CREDENTIALS, *SENTINEL_CREDENTIALS, *TLS_PARAMETERS)

_HOST = r"(?:\[[0-9a-f:.]+\]|(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)(?::[0-9]{1,5})?"
_HOSTS = rf"(?P<hosts>{_HOST}(?:,\s*{_HOST})*)"
_DB = r"(?:/(?P<db>[0-9]{1,9}))?/?"
_SCHEME = r"(?:redis|valkey)(?P<tls>s)?"


class Kind(StrEnum):
    SERVER = "server"
    SENTINEL = "sentinel"
    CLUSTER = "cluster"


def _url_pattern(scheme: str, place: str) -> re.Pattern[str]:
    # The credentials end at the first @ after which the rest makes sense, so they need no escapes.
    login, query = r"(?:(?P<login>.*?)@)??", r"(?:\?(?P<query>[a-z_]+=.*)?)?"
    whole = rf"(?P<scheme>{scheme})://{login}(?P<place>{place}){query}"
    return re.compile(whole, re.IGNORECASE | re.ASCII)


_URL_PATTERNS = (
    (Kind.SERVER, _url_pattern(_SCHEME, rf"(?P<hosts>{_HOST}){_DB}")),
    (Kind.SERVER, _url_pattern("unix", r"(?P<path>(?![^?]*password=)/[^?]+)")),
    (Kind.SENTINEL, _url_pattern(rf"{_SCHEME}\+sentinel", rf"{_HOSTS}/(?P<name>[\w.%-]+){_DB}")),
    (Kind.CLUSTER, _url_pattern(rf"{_SCHEME}\+cluster", rf"{_HOSTS}{_DB}")),
)


class InvalidUrlError(RedisError):
    """The URL cannot be used. The message says how to correct it."""


class Node(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, repr=False)
class Target:
    """A parsed URL."""

    kind: Kind
    address: str
    """The URL without its credentials and parameters."""
    nodes: list[Node]
    """The server, the sentinels, or some nodes of the cluster. Empty with a `socket_path`."""
    socket_path: str | None
    primary_name: str
    db: int
    login: dict[str, bytes]
    sentinel_login: dict[str, bytes]
    tls: dict[str, Any] | None

    @property
    def has_password(self) -> bool:
        key_password = self.tls and self.tls["ssl_password"]
        return bool(key_password) or "password" in self.login | self.sentinel_login


def parse(url: str) -> Target:
    kind, parts = _split(url.strip())
    given = _parameters(parts["query"] or "")
    if kind is not Kind.SENTINEL and given.keys() & SENTINEL_CREDENTIALS:
        raise InvalidUrlError("sentinel_username and sentinel_password need redis+sentinel://")
    if not parts.get("tls") and given.keys() & TLS_PARAMETERS:
        raise InvalidUrlError("its ssl_ parameters need a URL that starts with rediss")
    db = given.get("db") or parts.get("db") or "0"
    if not re.fullmatch("[0-9]{1,9}", db):
        raise InvalidUrlError("its db is no number")
    if kind is Kind.CLUSTER and int(db):
        raise InvalidUrlError("a cluster has database 0 alone")
    port = 26379 if kind is Kind.SENTINEL else 6379
    return Target(
        kind,
        address=f"{parts['scheme']}://{parts['place']}",
        nodes=[_node(it, port) for it in re.findall(r"[^,\s]+", parts.get("hosts", ""))],
        socket_path=unquote(parts.get("path", ""), errors="surrogateescape") or None,
        primary_name=unquote(parts.get("name", "")),
        db=int(db),
        login=_login(parts["login"] or "", *map(given.get, CREDENTIALS)),
        sentinel_login=_login("", *map(given.get, SENTINEL_CREDENTIALS)),
        tls=_tls(given) if parts.get("tls") else None,
    )


def _split(url: str) -> tuple[Kind, dict[str, Any]]:
    for kind, pattern in _URL_PATTERNS:
        if found := pattern.fullmatch(url):
            return kind, found.groupdict()
    raise InvalidUrlError(f"write it as {FORMS}")


def _parameters(query: str) -> dict[str, str]:
    """Returns the values still escaped. A + is not a space, as a password may contain one."""
    pairs = [it.partition("=") for it in query.split("&") if it]
    if any(name not in PARAMETERS or not equals for name, equals, _ in pairs):
        raise InvalidUrlError(
            f"its parameters can be {', '.join(PARAMETERS)}. In a password, write & as %26, "
            "? as %3F and @ as %40"
        )
    return {name: value for name, _, value in pairs if value}


def _node(text: str, default_port: int) -> Node:
    host, colon, port = text.rpartition(":")
    if not colon or text.endswith("]"):
        host, port = text, str(default_port)
    if not 0 < int(port) < 2**16:
        raise InvalidUrlError("a port is a number from 1 to 65535")
    return Node(host.strip("[]"), int(port))


def _login(before_at: str, username: str | None, password: str | None) -> dict[str, bytes]:
    first, colon, second = before_at.partition(":")
    if not colon and not password:
        # As for redis-cli, one word alone is the password.
        first, second = "", first
    login = {"username": first or username, "password": second or password}
    return {name: unquote_to_bytes(os.fsencode(it)) for name, it in login.items() if it}


def _tls(given: dict[str, str]) -> dict[str, Any]:
    # Without a password, OpenSSL would prompt on the terminal if the key is encrypted.
    options: dict[str, Any] = {"ssl_password": unquote(given.get("ssl_password", ""))}
    for name in given.keys() & TLS_FILES:
        # Unlike Path's methods, these never raise.
        path = options[name] = os.path.expanduser(unquote(given[name]))  # noqa: PTH111
        if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
            raise InvalidUrlError(f"its {name} names no file that can be read")
    if "ssl_certfile" in given:
        _check_certificate(options)
    elif "ssl_keyfile" in given:
        raise InvalidUrlError("its ssl_keyfile needs an ssl_certfile")
    for name in given.keys() & TLS_CHOICES:
        if given[name].lower() not in TLS_CHOICES[name]:
            raise InvalidUrlError(f"its {name} can be {' or '.join(TLS_CHOICES[name])}")
        options[name] = TLS_CHOICES[name][given[name].lower()]
    return options


def _check_certificate(options: dict[str, Any]) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_cert_chain(
            options["ssl_certfile"], options.get("ssl_keyfile"), options["ssl_password"]
        )
    except (OSError, ValueError):
        raise InvalidUrlError(
            "its ssl_certfile and ssl_keyfile are no pair in PEM form, or ssl_password is wrong"
        ) from None
