"""A match as pure functions: its commands, its log entries, and the fold that gives its state."""

from doubloon.matches.match import Match, Status, replay
from doubloon.matches.views import match_view

__all__ = ["Match", "Status", "match_view", "replay"]
