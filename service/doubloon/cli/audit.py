"""`doubloon audit`."""

import click
import orjson

from doubloon.cli.progress import progress
from doubloon.cli.sources import LogSource, UnreadableError, reading
from doubloon.cli.verdicts import describe_report, describe_summary
from doubloon.logfiles import UnreadableLogError
from doubloon.logfiles.summary import Summary, audit_all
from doubloon.matches.audit import Report
from doubloon.matches.audit.chain import is_hash

INVALID = 1
UNFINISHED = 3


def _hash(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    # jq without -r leaves the quotes on.
    head = typed and typed.strip().strip('"').lower()
    if head is not None and not is_hash(head):
        raise click.BadParameter("must be a `hash` of 64 hex digits, from any reply of the match")
    return head


@click.command("audit")
@click.argument("source")
@click.option("--head", metavar="HASH", callback=_hash, help="A hash that the log must contain.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def audit_command(source: str, head: str | None, as_json: bool) -> None:
    """Check a log's hashes, rules and dice, trusting no server.

    SOURCE is a file, a match's URL, or - for standard input. Of a data set or a backup, every
    match is checked. The exit status is 0 if all is valid and complete, 1 if anything is invalid,
    2 if unreadable, and 3 if sound so far but unfinished.
    """
    with reading(source):
        found = _audited(LogSource(source), head)
    if as_json:
        click.echo(orjson.dumps(found.as_json()))
    elif isinstance(found, Report):
        click.echo(describe_report(found, head))
    else:
        click.echo(describe_summary(found))
    if status := _exit_status(found):
        raise SystemExit(status)


def _audited(source: LogSource, head: str | None) -> Report | Summary:
    try:
        return source.audit(source.entries(), head)
    except UnreadableLogError as error:
        logs = source.several_logs(error)
    return audit_all(progress("Auditing", logs), head)


def _exit_status(found: Report | Summary) -> int:
    if isinstance(found, Summary) and found.errors and not found.faults:
        return UnreadableError.exit_code
    if not found.valid:
        return INVALID
    return 0 if found.complete else UNFINISHED
