"""Starts the whole service: the embedded store, the web server and the workers."""

import errno
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException

from doubloon.runtime.embedded_store.server import RELEASE_SECONDS, EmbeddedStore
from doubloon.runtime.process import StartupError, python_module
from doubloon.runtime.store_check import check_archive, check_store
from doubloon.runtime.store_settings import StoreSettings, as_environment
from doubloon.runtime.supervisor import Child, Supervisor
from doubloon.runtime.web.settings import WebSettings, web_environment
from doubloon.runtime.worker_processes import worker_children
from doubloon.store import Location

# A stream's client that vanishes without closing is dropped this long after a heartbeat.
DEAD_CLIENT_MS = 60_000
# Without this limit, the kernel would buffer megabytes for a client that does not read.
MAX_UNSENT_BYTES = 128 * 1024


@dataclass(frozen=True)
class Settings(StoreSettings, WebSettings):
    host: str = "127.0.0.1"
    port: int = 8000
    ai_workers: int = 1
    archive_after_days: float | None = None


@contextmanager
def running_service(settings: Settings) -> Iterator[tuple[str, Supervisor]]:
    """Yields the URL and the supervisor once the service is ready, and stops it afterwards."""
    supervisor = Supervisor()
    with ExitStack() as resources:
        # The supervisor owns the socket, so that clients queue up while gunicorn restarts.
        listener = resources.enter_context(_listen(settings.host, settings.port))
        try:
            url = settings.redis_url
            if not url:
                store = EmbeddedStore(settings, resources)
                store.start(supervisor)
                url = store.url
            location = settings.location(url)
            background = worker_children(
                location,
                settings.ai_workers,
                settings.archive_after_days,
                settings.webhook_networks,
            )
            check_store(location, allow_data_loss=settings.allow_data_loss)
            check_archive(location)
            supervisor.start(_web_child(settings, location, listener), *background)

            host, port = listener.getsockname()[:2]
            host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
            probe = "/readyz" if settings.ai_workers else "/healthz"
            supervisor.wait_until(lambda: _is_ready(host, port, probe))
            yield f"http://{f'[{host}]' if ':' in host else host}:{port}", supervisor
        finally:
            listener.close()
            supervisor.stop()


def _web_child(settings: Settings, location: Location, listener: socket.socket) -> Child:
    command = python_module("doubloon.runtime.web", listener.fileno())
    environment = as_environment(location) | web_environment(settings)
    return Child("web server", command, environment, [listener.fileno()])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + RELEASE_SECONDS
    while True:
        try:
            where = socket.getaddrinfo(host.strip("[]"), port, family, socket.SOCK_STREAM)[0][4]
            listener = socket.create_server(where[:2], family=family, backlog=2048)
            if hasattr(socket, "TCP_USER_TIMEOUT"):
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, DEAD_CLIENT_MS)
            if hasattr(socket, "TCP_NOTSENT_LOWAT"):
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES)
            return listener
        except (socket.gaierror, UnicodeError):
            raise StartupError(f"cannot listen on {host}: no such host name or address") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno or 0)
                raise StartupError(f"cannot listen on {host}, port {port}: {cause}") from None
            if time.monotonic() > deadline:
                raise StartupError(
                    f"port {port} on {host} is already in use: choose another with --port"
                ) from None
            time.sleep(0.05)


def _is_ready(host: str, port: int, path: str) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=1)) as connection:
            connection.request("GET", path)
            reply = connection.getresponse()
            # A full store still serves reads, and lets the archiver make room.
            return b"is out of memory" in reply.read() or reply.status == 200
    except (OSError, HTTPException):
        return False
