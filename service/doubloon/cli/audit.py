"""`doubloon audit`."""

from collections.abc import Iterable, Sequence

import click
import orjson

from doubloon.cli.progress import progress
from doubloon.cli.sources import LogSource, UnreadableError, reading
from doubloon.games.toolkit import join_words, pluralize
from doubloon.logfiles import UnreadableLogError
from doubloon.logfiles.summary import MAX_LISTED, Summary, audit_all, log_name
from doubloon.matches.audit import Report
from doubloon.matches.audit.chain import is_hash

EXIT_INVALID = 1
EXIT_UNFINISHED = 3
MAX_NAMED_ENTRIES = 10
RESEED_NOTE = "A restore from a backup does that, but a server could also do it to pick new dice."


def _parse_hash(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    # jq without -r leaves the quotes on.
    head = value and value.strip().strip('"').lower()
    if head is not None and not is_hash(head):
        raise click.BadParameter("must be a `hash` of 64 hex digits, from any reply of the match")
    return head


@click.command("audit")
@click.argument("source")
@click.option(
    "--head", metavar="HASH", callback=_parse_hash, help="A hash that the log must contain."
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def audit_command(source: str, head: str | None, as_json: bool) -> None:
    """Check a log's hashes, rules and dice, trusting no server.

    SOURCE is a file, a match's URL, or - for standard input. In a data set or a backup, every
    match is checked. The exit status is 0 if all is valid and complete, 1 if anything is invalid,
    2 if anything is unreadable, and 3 if all is valid so far but a match is unfinished.
    """
    with reading(source):
        result = _audit(LogSource(source), head)
    if as_json:
        click.echo(orjson.dumps(result.as_json()))
    elif isinstance(result, Report):
        click.echo(_describe_report(result, head))
    else:
        click.echo(_describe_summary(result))
    if status := _exit_status(result):
        raise SystemExit(status)


def _audit(source: LogSource, head: str | None) -> Report | Summary:
    try:
        return source.audit(source.entries(), head)
    except UnreadableLogError as error:
        logs = source.several_logs(error)
    return audit_all(progress("Auditing", logs), head)


def _exit_status(result: Report | Summary) -> int:
    if isinstance(result, Summary) and result.errors and not result.faults:
        return UnreadableError.exit_code
    if not result.valid:
        return EXIT_INVALID
    return 0 if result.complete else EXIT_UNFINISHED


def _describe_report(report: Report, head: str | None) -> str:
    origin = f", a fork of {report.parent}" if report.parent else ""
    rows = [
        ("match", f"{report.match or 'unknown'}{origin}"),
        ("entries", report.entries),
        ("head", report.head or "unknown"),
        *report.checks.items(),
    ]
    lines = _table(rows, width=8)
    if report.reseeds:
        lines += [
            f"The server replaced the secret at {_name_entries(report.reseeds)}.",
            RESEED_NOTE,
        ]
    return "\n".join([*lines, _log_verdict(report, head)])


def _describe_summary(summary: Summary) -> str:
    lines = [
        f"The server replaced the secret of match {match} at {_name_entries(seqs)}."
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


def _table(rows: Iterable[tuple[str, object]], width: int) -> list[str]:
    return [f"{name:{width}} {value}" for name, value in rows]


def _name_entries(seqs: Sequence[int]) -> str:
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
