"""`doubloon audit`."""

from collections.abc import Sequence

import click
import orjson

from doubloon.cli.sources import chunks_of, match_named_by, reading
from doubloon.games.toolkit import listed
from doubloon.logfiles import read_log
from doubloon.matches.audit import Report, audit
from doubloon.matches.audit.chain import is_hash

INVALID = 1
UNFINISHED = 3
MAX_NAMED_ENTRIES = 10
RESEED_NOTE = "A restore from a backup does that, but a server could also do it to pick new dice."


def _hash(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    # jq without -r leaves the quotes on.
    head = typed and typed.strip().strip('"').lower()
    if head is not None and not is_hash(head):
        raise click.BadParameter("must be a `hash` of 64 hex digits, from any reply of the match")
    return head


@click.command("audit")
@click.argument("source")
@click.option("--head", metavar="HASH", callback=_hash, help="A hash that the log must contain.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as the API gives it.")
def audit_command(source: str, head: str | None, as_json: bool) -> None:
    """Check a log's hashes, rules and dice, trusting no server.

    SOURCE is a file, a match's URL, or - for standard input. The exit status is 0 if the log is
    valid and complete, 1 if invalid, 2 if unreadable, and 3 if sound so far but unfinished.
    """
    with reading(source):
        report = audit(read_log(chunks_of(source)), head, match_id=match_named_by(source))
    click.echo(orjson.dumps(report.as_json()) if as_json else _told(report, head))
    if not (report.valid and report.complete):
        raise SystemExit(UNFINISHED if report.valid else INVALID)


def _told(report: Report, head: str | None) -> str:
    origin = f", a fork of {report.parent}" if report.parent else ""
    facts = [
        ("match", f"{report.match or 'unknown'}{origin}"),
        ("entries", report.entries),
        ("head", report.head or "unknown"),
        *report.checks.items(),
    ]
    lines = [f"{name:8} {fact}" for name, fact in facts]
    if report.reseeds:
        lines += [f"The server replaced the secret at {_places(report.reseeds)}.", RESEED_NOTE]
    return "\n".join([*lines, _verdict(report, head)])


def _places(seqs: Sequence[int]) -> str:
    named = [str(seq) for seq in seqs[:MAX_NAMED_ENTRIES]]
    if more := len(seqs) - len(named):
        named.append(f"{more:,} more")
    return f"{'entry' if len(seqs) == 1 else 'entries'} {listed(named)}"


def _verdict(report: Report, head: str | None) -> str:
    if report.fault:
        return f"The log is invalid: {report.fault}"
    held = ", and holds your hash" if head else ""
    if report.complete:
        return f"The log is valid and complete{held}."
    return (
        "The log is incomplete: the match goes on, or the file was cut short.\n"
        f"It is sound so far{held}, but proves no result, and no draw until the secret is shown."
    )
