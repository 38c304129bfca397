"""The receipts of `doubloon audit`: reading them, and saying what they show."""

from collections.abc import Sequence

from doubloon.cli.sources import chunks_of, name_of, reading
from doubloon.games.toolkit import pluralize
from doubloon.matches.audit.receipts import Receipt, ReceiptCheck
from doubloon.matches.audit.report import MAX_LISTED

ONE_SIDED_NOTE = (
    "That does not show who made the log, as anybody can make one up. "
    "If the server signs its last entry too, add that with --receipt MATCH_URL/receipt."
)
RESTORE_NOTE = (
    "A server that rewrote the match does that, and so does an honest one that was restored "
    "from an older backup."
)


def load_receipts(files: Sequence[str], keys_source: str) -> ReceiptCheck:
    # Importing PyJWT would add a quarter to the audit of a file.
    from doubloon.logfiles.receipts import MAX_RECEIPTS, read_keys, read_receipts

    with reading(keys_source):
        keys = read_keys(chunks_of(keys_source))
    receipts: list[Receipt] = []
    for file in dict.fromkeys(files):
        with reading(file):
            room = MAX_RECEIPTS - len(receipts)
            receipts += read_receipts(chunks_of(file), name_of(file), keys, room)
    return ReceiptCheck(receipts, name_of(keys_source))


def refutes(check: ReceiptCheck) -> bool:
    """Whether good signatures tell against the logs, as receipts that cannot be checked do not."""
    return bool(check.contradictions) or any(
        it.claims and it.status != "not_compared" for it in check.failed
    )


def describe_receipts(check: ReceiptCheck) -> list[str]:
    failed = check.failed
    held = [
        it.receipt.detail + ("" if it.whole else f" {_unsigned(it.seq + 1, it.last_seq)}")
        for it in sorted(check.coverage.values(), key=lambda it: it.whole)
    ]
    lines = [
        f"The keys are from {check.keys}.",
        *_first_of(held),
        *_first_of([it.detail for it in failed]),
    ]
    if unused := sum(it.status != "holds" for it in check.receipts) - len(failed):
        lines.append(f"Not used: {pluralize(unused, 'receipt')} of matches that have no log here.")
    if check.contradictions:
        lines += [*_first_of(list(check.contradictions.values())), RESTORE_NOTE]
    elif any(it.status == "other_history" for it in failed):
        lines.append(ONE_SIDED_NOTE)
    return lines


def receipts_verdict(check: ReceiptCheck) -> str:
    """The last line for a check that is not valid."""
    statuses = {it.status for it in check.failed}
    if check.contradictions:
        return "The server signed two histories that contradict each other."
    if "other_history" in statuses:
        return "The server signed another history than the one in this log."
    if "ends_early" in statuses:
        return "The log lacks entries that the server signed."
    if refutes(check):
        return "The log is not of the match that the receipt is for."
    return "The log is sound in itself, but a receipt could not be checked."


def _unsigned(first: int, last: int) -> str:
    entries = f"entry {last}" if first == last else f"entries {first} to {last}"
    return f"No receipt vouches for {entries}, and so none for a result."


def _first_of(lines: list[str]) -> list[str]:
    more = len(lines) - MAX_LISTED
    return [*lines[:MAX_LISTED], f"And {more:,} more of that kind."] if more > 0 else lines
