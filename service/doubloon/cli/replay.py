"""`doubloon replay`."""

from collections.abc import Sequence
from typing import Any

import click
import orjson

from doubloon.cli.sources import LogSource, UnreadableError, reading
from doubloon.logfiles import UnreadableLogError
from doubloon.logfiles.backups import Saved
from doubloon.logfiles.exports import Logs, audit_saved, id_of
from doubloon.matches import Match, Status, match_view, replay
from doubloon.matches.audit import Fault
from doubloon.matches.entries import Entry
from doubloon.matches.match import apply
from doubloon.matches.narration import describe_entry, describe_result, seat_names


@click.command("replay")
@click.argument("source")
@click.option("--at", metavar="SEQ", type=click.IntRange(0), help="Stop after this entry.")
@click.option("--match", metavar="ID", help="The match to take from a file of several.")
@click.option("--json", "as_json", is_flag=True, help="Print the match as the API gives it.")
def replay_command(source: str, at: int | None, match: str | None, as_json: bool) -> None:
    """Narrate a match from its log, and draw its last position.

    SOURCE is a file, a match's URL, or - for standard input. A log that fails its audit is
    narrated up to its first bad entry, with exit status 1. An unreadable log gives 2.
    """
    with reading(source):
        entries, fault = _read_and_audit(LogSource(source), match and match.strip())
    if at is not None and at >= len(entries):
        raise UnreadableError(
            f"--at {at} is past the log's last entry, which is {len(entries) - 1}."
        )
    wanted = entries if at is None else entries[: at + 1]
    valid = wanted[: fault.seq] if fault else wanted
    if as_json and len(valid) == len(wanted):
        click.echo(orjson.dumps(match_view(replay(valid))))
    elif valid and not as_json:
        _draw(_narrate(valid))
    if fault:
        raise click.ClickException(f"The log is invalid: {fault}")


def _read_and_audit(source: LogSource, match_id: str | None) -> tuple[list[Any], Fault | None]:
    try:
        entries = list(source.entries())
        report = source.audit(entries)
    except UnreadableLogError as error:
        saved = _find_match(source.several_logs(error), match_id)
        report, _ = audit_saved(saved)
        return saved.entries, report.fault
    if report.valid and match_id not in (None, report.match):
        raise UnreadableLogError(f"The log is of match {report.match}, not {match_id}.")
    return entries, report.fault


def _find_match(logs: Logs, match_id: str | None) -> Saved:
    for saved in logs:
        if not isinstance(saved, Saved):
            continue
        if match_id is None:
            raise UnreadableLogError(
                f"The file holds several matches. Name one, as in --match {id_of(saved)}, "
                "or check them all with `doubloon audit`."
            )
        if id_of(saved) == match_id:
            return saved
    raise UnreadableLogError(f"The file holds no match{f' {match_id}' if match_id else ''}.")


def _narrate(entries: Sequence[Entry]) -> Match:
    match = None
    for entry in entries:
        match = apply(match, entry)
        click.echo(f"{entry['seq']:4}  {describe_entry(match, entry)}")
    assert match
    return match


def _draw(match: Match) -> None:
    names = seat_names(match.seats)
    click.echo(f"\n{match.game.name}, match {match.id}, after entry {match.seq}\n")
    click.echo(match.game.picture(match.state, names))
    click.echo(f"\n{_describe_status(match, names)}")


def _describe_status(match: Match, names: Sequence[str]) -> str:
    if match.result:
        return describe_result(match.result, names)
    if match.turn is not None:
        return f"{names[match.turn]} is to move."
    if match.status is Status.SCORING:
        return "Scoring is due."
    return f"The match is {match.status}."
