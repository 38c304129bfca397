"""Audits every match of a data set or a backup, with one log in memory, and counts the results."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Literal, NamedTuple, get_args

from doubloon.games import Json
from doubloon.logfiles.backups import Damage, Saved
from doubloon.logfiles.exports import audit_saved, id_of
from doubloon.matches.audit import Fault, Report
from doubloon.matches.audit.history import History
from doubloon.matches.audit.receipts import ReceiptCheck
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError

MAX_MATCHES = 10_000_000
MAX_LISTED = 100

Verdict = Literal["complete", "incomplete", "invalid", "unreadable"]


class BadLog(NamedTuple):
    number: int
    """The log's position in the file, from 1."""
    match: str | None
    fault: Fault


class Summary:
    def __init__(self, head: str | None = None, receipts: ReceiptCheck | None = None) -> None:
        self.head = head
        self._receipts = receipts
        self.head_match: str | None = None
        """The id of the match whose log contains the hash `head`."""
        self.counts: dict[Verdict, int] = dict.fromkeys(get_args(Verdict), 0)
        self.faults: list[BadLog] = []
        self.errors: list[str] = []
        """What could not be read. As with `faults`, only the first MAX_LISTED are kept."""
        self.reseeds: dict[str, tuple[int, ...]] = {}
        self._logs = 0
        self._last_hashes: dict[str, str | None] = {}

    @property
    def matches(self) -> int:
        return sum(self.counts.values())

    @property
    def lacks_head(self) -> bool:
        return self.head is not None and self.head_match is None

    @property
    def valid(self) -> bool:
        return not (self.faults or self.errors or self.lacks_head)

    @property
    def complete(self) -> bool:
        return not self.errors and self.counts["complete"] == self.matches

    def as_json(self) -> Json:
        return {
            "valid": self.valid,
            "complete": self.complete,
            "matches": self.matches,
            "counts": self.counts,
            "head_match": self.head_match,
            "faults": [
                {"log": it.number, "match": it.match, **asdict(it.fault)} for it in self.faults
            ],
            "errors": self.errors,
            "reseeds": {match: list(seqs) for match, seqs in self.reseeds.items()},
        }

    def add_error(self, cause: str) -> None:
        if len(self.errors) < MAX_LISTED:
            self.errors.append(cause)

    def add_log(self, saved: Saved) -> None:
        self._logs += 1
        if self._logs > MAX_MATCHES:
            raise LogTooLargeError(f"The file is over the limit of {MAX_MATCHES:,} matches.")
        try:
            report = audit_saved(saved)
        except UnreadableLogError as error:
            self.counts["unreadable"] += 1
            self.add_error(f"{log_name(self._logs, id_of(saved))} is unreadable. {error}")
            return
        if self._receipts and self._receipts.names(report.match):
            history = History()
            for entry in saved.entries:
                history.add(entry)
            self._receipts.add_log(history, report)
        if report.fault:
            self._add_fault(id_of(saved), report.fault)
        else:
            self._add_valid(saved, report)

    def _add_valid(self, saved: Saved, report: Report) -> None:
        assert report.match
        if report.match in self._last_hashes:
            # Concatenated data sets may repeat a log. If the two differ, one may be forged.
            if self._last_hashes[report.match] != report.head:
                detail = "The file has another log of this match, which ends differently."
                self._add_fault(report.match, Fault(report.entries - 1, "chain", detail))
            return
        self._last_hashes[report.match] = report.head
        self.counts["complete" if report.complete else "incomplete"] += 1
        if report.reseeds:
            self.reseeds[report.match] = report.reseeds
        if self.head and self.head in _own_hashes(saved):
            self.head_match = report.match

    def _add_fault(self, match: str | None, fault: Fault) -> None:
        self.counts["invalid"] += 1
        if len(self.faults) < MAX_LISTED:
            self.faults.append(BadLog(self._logs, match, fault))


def audit_all(
    logs: Iterable[Saved | Damage], head: str | None = None, receipts: ReceiptCheck | None = None
) -> Summary:
    """Audits each log. Raises UnreadableLogError only if the file fails before its first log."""
    summary = Summary(head, receipts)
    try:
        for item in logs:
            if isinstance(item, Saved):
                summary.add_log(item)
            else:
                summary.add_error(str(item))
    except UnreadableLogError as error:
        if not summary.matches:
            raise
        summary.add_error(str(error))
    if receipts and (summary.faults or summary.errors):
        receipts.note_damage()
    return summary


def log_name(number: int, match: str | None) -> str:
    return f"Log {number} (match {match or 'unknown'})"


def _own_hashes(saved: Saved) -> Iterable[str]:
    """Yields the log's hashes, except those of the entries that a fork copied from its parent."""
    for entry in reversed(saved.entries):
        yield entry["hash"]
        if entry["command"]["type"] == "fork":
            return
