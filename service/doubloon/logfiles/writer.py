"""Writes stored JSON for users to save.

The output is ASCII, because a shell's redirect may recode other text (PowerShell's does), and the
entry would then fail its hash. A hash covers an entry's value, so escaping does not change it.
"""

import json
import re
from collections.abc import Iterable

# The gzip program's default. Python's default takes three times as long.
GZIP_LEVEL = 6
# Leaves out the surrogates that stand for a damaged line's invalid bytes, which stay as they are.
_NON_ASCII = re.compile(r"[^\x00-\x7f\udc80-\udcff]+")


def to_ndjson(lines: Iterable[bytes]) -> bytes:
    return b"".join(escape_non_ascii(line) + b"\n" for line in lines)


def escape_non_ascii(content: bytes) -> bytes:
    """Replaces each non-ASCII character in UTF-8 JSON with its escape, and changes nothing else."""
    if content.isascii():
        return content
    text = content.decode(errors="surrogateescape")
    escaped = _NON_ASCII.sub(lambda found: json.dumps(found[0]).strip('"'), text)
    return escaped.encode(errors="surrogateescape")
