"""Sets up logging to standard error: one line for each event, as JSON or as text."""

import logging
import os
import sys
from datetime import UTC, datetime
from typing import Any

import orjson

from doubloon.log_context import log_context

LEVEL_VARIABLE, FORMAT_VARIABLE = "DOUBLOON_LOG_LEVEL", "DOUBLOON_LOG_FORMAT"
LEVELS = ("debug", "info", "warning", "error")
FORMATS = ("auto", "json", "text")

_OUR_LOGGERS = ("doubloon", "doubloon_workers", "__main__")
# Any other attribute of a record came from `extra`.
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class _JsonFormatter(logging.Formatter):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role

    def fields(self, record: logging.LogRecord) -> dict[str, Any]:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "role": self._role,
            "pid": record.process,
            "message": _encodable(record.getMessage()),
            **log_context.get(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info:
            fields["traceback"] = _encodable(self.formatException(record.exc_info))
        return fields

    def format(self, record: logging.LogRecord) -> str:
        return orjson.dumps(self.fields(record), default=str).decode()


class _TextFormatter(_JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = self.fields(record)
        traceback = fields.pop("traceback", "").splitlines()
        words = [fields.pop(name) for name in ("time", "role", "level", "message")]
        line = " ".join([*words, *(f"{name}={value}" for name, value in fields.items())])
        # Indented and escaped, so that text from a user cannot forge a log line.
        return "\n  ".join(map(_printable, [line, *traceback]))


def log_to_stderr(role: str, default_format: str = "auto") -> None:
    """Sets up logging. Libraries log only warnings and errors, as the rest can quote our data."""
    chosen = os.environ.get(FORMAT_VARIABLE, "").lower() or default_format
    as_text = chosen == "text" or (chosen == "auto" and sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(_TextFormatter(role) if as_text else _JsonFormatter(role))
    named = os.environ.get(LEVEL_VARIABLE, "").upper()
    level = logging.getLevelNamesMapping().get(named, logging.WARNING)
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING))
    for name in _OUR_LOGGERS:
        logging.getLogger(name).setLevel(level)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
