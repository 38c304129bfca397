"""What a receipt is compared with: a log's match, and its hashes as far as its chain is intact."""

from collections.abc import Iterable, Iterator
from typing import Any

from doubloon.matches.audit.boundaries import match_id_created_by
from doubloon.matches.audit.chain import ChainCheck, check_shape
from doubloon.matches.audit.report import FaultError, Report
from doubloon.matches.entries import ends_match


class History:
    """Has a chain check of its own, as an audit's also fails for a `head` that the log lacks."""

    def __init__(self) -> None:
        self.lineage: list[str] = []
        """The matches that the log was forked from, and then its own."""
        self.hashes: list[str] = []
        self.ended_at: int | None = None
        self._chain = ChainCheck()
        self._intact = True

    @property
    def match(self) -> str | None:
        return self.lineage[-1] if self.lineage else None

    def add(self, value: Any) -> None:
        if created := match_id_created_by(value):
            self.lineage.append(created)
        if not self._intact:
            return
        seq = len(self.hashes)
        try:
            self._chain.add(seq, *check_shape(value))
        except FaultError:
            self._intact = False
            return
        self.hashes.append(self._chain.head)
        if self.ended_at is None and ends_match(value):
            self.ended_at = seq

    def recording(self, entries: Iterable[Any]) -> Iterator[Any]:
        for entry in entries:
            self.add(entry)
            yield entry

    def is_sound(self, report: Report) -> bool:
        """Whether the log is valid in itself, whatever hash or id was expected of it."""
        return self._intact and "failed" not in (report.checks["rules"], report.checks["chance"])
