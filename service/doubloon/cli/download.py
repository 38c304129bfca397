"""Downloads a log, receipts or keys for a command."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException, HTTPResponse
from urllib import request
from urllib.error import HTTPError, URLError

from doubloon import __version__
from doubloon.logfiles.decoder import CHUNK_BYTES
from doubloon.matches.entries import UnreadableLogError

READ_TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_SECONDS = 300


def download(url: str) -> Iterator[bytes]:
    deadline = time.monotonic() + MAX_DOWNLOAD_SECONDS
    opener = http_opener(request.ProxyHandler(), request.HTTPRedirectHandler())
    try:
        reply: HTTPResponse
        with opener.open(url, timeout=READ_TIMEOUT_SECONDS) as reply:
            while chunk := reply.read1(CHUNK_BYTES):
                if time.monotonic() > deadline:
                    raise UnreadableLogError(
                        f"The download took over {MAX_DOWNLOAD_SECONDS} seconds."
                    )
                paused_at = time.monotonic()
                yield chunk
                # A large file is audited as it arrives, and that time is not the download's.
                deadline += time.monotonic() - paused_at
            if reply.length:
                raise UnreadableLogError("The download broke off.")
    except HTTPError as error:
        raise UnreadableLogError(f"The server answered {error.code}: {_detail(error)}") from None
    except URLError as error:
        raise UnreadableLogError(f"Cannot fetch it: {error.reason}.") from None
    except UnreadableLogError:
        raise
    except (HTTPException, ValueError) as error:
        raise UnreadableLogError(f"Cannot fetch it: {error!r}.") from None


def http_opener(*handlers: request.BaseHandler) -> request.OpenerDirector:
    """Returns an opener for HTTP only, as urllib's default follows a redirect to FTP."""
    opener = request.OpenerDirector()
    opener.addheaders = [("User-Agent", f"doubloon/{__version__}")]
    for handler in (
        request.UnknownHandler(),
        request.HTTPHandler(),
        request.HTTPSHandler(),
        request.HTTPDefaultErrorHandler(),
        request.HTTPErrorProcessor(),
        *handlers,
    ):
        opener.add_handler(handler)
    return opener


def _detail(error: HTTPError) -> str:
    with error, suppress(ValueError, LookupError, TypeError, RecursionError, HTTPException):
        return str(json.loads(error.read(CHUNK_BYTES))["detail"])
    return error.reason
