"""Reads and writes saved logs and backups. docs/audit.md lists the forms and the limits."""

from doubloon.logfiles.reader import read_log
from doubloon.matches.entries import UnreadableLogError

__all__ = ["UnreadableLogError", "read_log"]
