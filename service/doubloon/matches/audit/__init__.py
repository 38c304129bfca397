"""Checks a log with nothing but the log. docs/log-format.md says what that proves."""

from doubloon.matches.audit.auditor import audit
from doubloon.matches.audit.report import Fault, Report

__all__ = ["Fault", "Report", "audit"]
