"""Reads logs as people really keep them. docs/audit.md lists the forms and the limits."""

from doubloon.logfiles.reading import read_log
from doubloon.matches.entries import UnreadableLogError

__all__ = ["UnreadableLogError", "read_log"]
