"""Compares logs with what a server signed. docs/receipts.md says what each outcome proves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from doubloon.games import Json
from doubloon.matches.audit.history import History
from doubloon.matches.audit.report import Report
from doubloon.matches.entries import printable

Status = Literal[
    "holds",
    "other_history",
    "ends_early",
    "parent",
    "other_match",
    "not_compared",
    "bad_signature",
    "unknown_key",
]

_NOTHING_PROVED = "It proves nothing, for or against the server."
_FINDINGS: dict[Status, str] = {
    "holds": "holds: the server signed entries 0 to {seq} of match {match}.",
    "other_history": (
        "shows another history: the server signed the hash {hash} for entry {seq} of match "
        "{match}, and the log has another."
    ),
    "ends_early": (
        "is for entry {seq} of match {match}, and the log stops before that entry: "
        "it was saved earlier or cut short, or the server lost entries."
    ),
    "parent": (
        "is for match {match}. The log is a fork of that match, with new dice, "
        "and the receipt does not vouch for a fork."
    ),
    "other_match": "is for another match, {match}.",
    "not_compared": (
        "is for entry {seq} of match {match}, and there is no valid log to compare it with."
    ),
    "bad_signature": f"has a bad signature: it was changed or made up. {_NOTHING_PROVED}",
    "unknown_key": (
        "names a key that is not among the keys: it is another server's or made up, "
        f"or its key is newer than these or was revoked. {_NOTHING_PROVED}"
    ),
}
_PAST_THE_END = (
    "shows another history: the server signed entry {seq} of match {match}, "
    "and in the log the match ends before that entry."
)


class Claims(NamedTuple):
    match: str
    seq: int
    hash: str
    iat: int


@dataclass(eq=False)
class Receipt:
    file: str
    number: int
    """Its position in the file, from 1."""
    claims: Claims | None
    """None unless the signature is good."""
    status: Status = "other_match"
    past_the_end: bool = False

    def __str__(self) -> str:
        return f"receipt {self.number} of {printable(self.file)}"

    @property
    def detail(self) -> str:
        claims = self.claims._asdict() if self.claims else {}
        finding = _PAST_THE_END if self.past_the_end else _FINDINGS[self.status]
        return f"Receipt {self.number} of {printable(self.file)} {finding.format_map(claims)}"

    def as_json(self) -> Json:
        claims = self.claims._asdict() if self.claims else dict.fromkeys(Claims._fields)
        place = {"file": printable(self.file), "number": self.number}
        return {**place, "status": self.status, **claims, "detail": self.detail}


class Coverage(NamedTuple):
    """The last entry of a log that a receipt holds for, and that receipt."""

    seq: int
    last_seq: int
    receipt: Receipt

    @property
    def whole(self) -> bool:
        return self.seq == self.last_seq


class ReceiptCheck:
    """Gives each receipt its status, as the logs of a file are added."""

    def __init__(self, receipts: Sequence[Receipt], keys: str) -> None:
        self.receipts = receipts
        self.keys = printable(keys)
        """Where the keys came from."""
        self.contradictions: dict[str, str] = {}
        """By match, a sentence that names two receipts which no one log can hold."""
        self._by_match: dict[str | None, list[tuple[Receipt, Claims]]] = defaultdict(list)
        self._compared: set[Receipt] = set()
        self._coverage: dict[str, Coverage] = {}
        first_for_entry: dict[tuple[str, int], tuple[Receipt, Claims]] = {}
        for receipt in receipts:
            if claims := receipt.claims:
                self._by_match[claims.match].append((receipt, claims))
                first, signed = first_for_entry.setdefault(claims[:2], (receipt, claims))
                if signed.hash != claims.hash:
                    self._contradict(claims.match, first, receipt)

    def names(self, match_id: str | None) -> bool:
        return match_id in self._by_match

    def add_log(self, history: History, report: Report) -> None:
        for ancestor in set(history.lineage[:-1]):
            for receipt, _ in self._by_match.get(ancestor, ()):
                if receipt.status == "other_match":
                    receipt.status = "parent"
        own = self._by_match.get(history.match, ())
        held = {
            claims.seq: receipt
            for receipt, claims in own
            if history.hashes[claims.seq : claims.seq + 1] == [claims.hash]
        }
        signed_to = max(held, default=-1)
        end_is_signed = history.ended_at is not None and history.ended_at <= signed_to
        for receipt, claims in own:
            status: Status
            reached = claims.seq < len(history.hashes)
            if reached and history.hashes[claims.seq] == claims.hash:
                status = "holds"
            elif claims.seq <= signed_to or (end_is_signed and not reached):
                # A hash fixes all earlier entries, so the server has signed this history too.
                status = "other_history"
                self._contradict(claims.match, receipt, held[signed_to])
            elif not history.is_sound(report):
                status = "not_compared"
            else:
                status = "other_history" if reached or report.complete else "ends_early"
            # If a file has two logs of a match, a receipt must hold for both.
            if receipt not in self._compared or receipt.status == "holds":
                receipt.status = status
                receipt.past_the_end = status == "other_history" and not reached
            self._compared.add(receipt)
        if history.match and held:
            coverage = Coverage(signed_to, report.entries - 1, held[signed_to])
            self._coverage.setdefault(history.match, coverage)

    def note_damage(self) -> None:
        """Call this last if a log is invalid or unreadable, as it may be any receipt's."""
        for receipt in self.receipts:
            if receipt.status in ("other_match", "parent"):
                receipt.status = "not_compared"

    @property
    def coverage(self) -> dict[str, Coverage]:
        return {match: it for match, it in self._coverage.items() if it.receipt.status == "holds"}

    @property
    def failed(self) -> list[Receipt]:
        """The receipts that do not hold.

        A batch's reply has receipts of many matches, so those of other matches count only if their
        file has nothing else.
        """
        used_files = {it.file for it in self.receipts if it.status != "other_match"}
        return [
            it
            for it in self.receipts
            if it.status != "holds" and (it.status != "other_match" or it.file not in used_files)
        ]

    @property
    def valid(self) -> bool:
        return not (self.failed or self.contradictions)

    def as_json(self) -> Json:
        return {
            "keys": self.keys,
            "receipts": [it.as_json() for it in self.receipts],
            "signed": {
                match: {"seq": it.seq, "whole": it.whole} for match, it in self.coverage.items()
            },
            "contradictions": self.contradictions,
        }

    def _contradict(self, match_id: str, one: Receipt, other: Receipt) -> None:
        self.contradictions.setdefault(
            match_id,
            f"The server signed two histories of match {match_id}: {one} contradicts {other}.",
        )
