"""What `doubloon audit` prints, of one log and of a file of several."""

from collections.abc import Iterable, Sequence

from doubloon.games.toolkit import join_words, pluralize
from doubloon.logfiles.summary import MAX_LISTED, Summary, log_name
from doubloon.matches.audit import Report

MAX_NAMED_ENTRIES = 10
RESEED_NOTE = "A restore from a backup does that, but a server could also do it to pick new dice."


def describe_report(report: Report, head: str | None) -> str:
    origin = f", a fork of {report.parent}" if report.parent else ""
    facts = [
        ("match", f"{report.match or 'unknown'}{origin}"),
        ("entries", report.entries),
        ("head", report.head or "unknown"),
        *report.checks.items(),
    ]
    lines = _table(facts, width=8)
    if report.reseeds:
        lines += [f"The server replaced the secret at {_entries(report.reseeds)}.", RESEED_NOTE]
    return "\n".join([*lines, _log_verdict(report, head)])


def describe_summary(summary: Summary) -> str:
    lines = [
        f"The server replaced the secret of match {match} at {_entries(seqs)}."
        for match, seqs in summary.reseeds.items()
    ]
    if lines:
        lines.append(RESEED_NOTE)
    lines += [f"{log_name(it.number, it.match)} is invalid: {it.fault}" for it in summary.faults]
    lines += summary.errors
    if MAX_LISTED in (len(summary.faults), len(summary.errors)):
        lines.append(f"Only the first {MAX_LISTED} problems of each kind are listed.")
    lines += _table([("matches", summary.matches), *summary.counts.items()], width=11)
    if summary.head_match:
        lines.append(f"Match {summary.head_match} holds your hash.")
    elif summary.lacks_head:
        lines.append("No valid log holds your hash as one of its own match.")
    return "\n".join([*lines, _file_verdict(summary)])


def _table(facts: Iterable[tuple[str, object]], width: int) -> list[str]:
    return [f"{name:{width}} {fact}" for name, fact in facts]


def _entries(seqs: Sequence[int]) -> str:
    named = [str(seq) for seq in seqs[:MAX_NAMED_ENTRIES]]
    if more := len(seqs) - len(named):
        named.append(f"{more:,} more")
    return f"{'entry' if len(seqs) == 1 else 'entries'} {join_words(named)}"


def _log_verdict(report: Report, head: str | None) -> str:
    if report.fault:
        return f"The log is invalid: {report.fault}"
    held = ", and holds your hash" if head else ""
    if report.complete:
        return f"The log is valid and complete{held}."
    return (
        "The log is incomplete: the match goes on, or the file was cut short.\n"
        f"It is sound so far{held}, but proves no result, and no draw until the secret is shown."
    )


def _file_verdict(summary: Summary) -> str:
    if summary.faults:
        return f"The file is invalid: it has {pluralize(summary.counts['invalid'], 'invalid log')}."
    if summary.errors:
        return "Part of the file is unreadable. The logs that could be checked are sound."
    if summary.lacks_head:
        return "The file is invalid: it lacks your hash."
    if not summary.matches:
        return "The file is sound, but holds no matches."
    if summary.complete:
        return "Every log is valid and complete."
    return "Every log is sound so far. The incomplete ones prove no result."
