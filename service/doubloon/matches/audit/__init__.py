"""Verifies a log without a server. docs/log-format.md says what an audit proves."""

from doubloon.matches.audit.auditor import audit
from doubloon.matches.audit.report import Fault, Report

__all__ = ["Fault", "Report", "audit"]
