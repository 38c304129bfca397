"""The path prefix that a reverse proxy has stripped from a request."""

import re

from flask import request

# Only plain segments, as the prefix goes into HTML and YAML, and `//` would name another host.
_PREFIX = re.compile(r"(/[\w~%@+-][\w~%@+.-]*)*", re.ASCII)


def path_prefix() -> str:
    """Such as "/games", or "". Any client may send it, as it changes only that client's reply."""
    prefix = request.headers.get("X-Forwarded-Prefix", "").rstrip("/")
    return prefix if _PREFIX.fullmatch(prefix) else ""
