"""Audits of the server's own logs, and of any log that is sent to it."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from flask import Response

from doubloon.api import context
from doubloon.api.bodies import read_content
from doubloon.api.long_logs import audited, sent_entries
from doubloon.api.operation import Operation, Routes
from doubloon.api.replies import json_reply
from doubloon.api.schemas import queries, replies
from doubloon.api.validation import invalid, read_query
from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.logfiles.reader import SEVERAL_MATCHES_HINT
from doubloon.matches.audit.auditor import audit, audit_single_log
from doubloon.matches.entries import LogTooLargeError, UnreadableLogError, decode
from doubloon.matches.refusals import Code, RefusedError

routes = Routes("audits", "Check a log. `doubloon audit` does the same without trusting a server.")


@routes.serve(Operation("GET", "/v1/matches/{id}/audit", replies.AUDIT, query=queries.AUDIT))
def audit_match(id: str) -> Response:
    """Audit a match

    `chance` is `pending` until the match is over, when its log shows the secret.
    """
    shared = context.current()
    with shared.replays.turn():
        lines = shared.store.events.whole(id)
        head = read_query(queries.AUDIT).get("head")
        try:
            report = audit_single_log(audited(map(_as_stored, lines)), head, match_id=id)
            return json_reply(report.as_json())
        except UnreadableLogError as error:
            raise invalid({"id": [str(error)]}) from None


@routes.serve(
    Operation(
        "POST",
        "/v1/audits",
        replies.AUDIT,
        query=queries.AUDIT,
        text_body="application/octet-stream",
        errors=[Code.UNAVAILABLE],
        uses_store=False,
    )
)
def audit_log() -> Response:
    """Audit any log

    The body is a log of up to 32 MiB, whatever its Content-Type: as downloaded, as a JSON array or
    as saved from `/events`, gzipped or not. A log with a fault is answered 200 too: see `valid`.
    A data set or a backup is answered 422: `doubloon audit` checks those.
    """
    shared = context.current()
    with ExitStack() as places:
        # A slow sender must not keep an audit's place, nor hold up a log of the usual size.
        content = _read_log(lambda: places.enter_context(shared.uploads.turn()))
        head = read_query(queries.AUDIT).get("head")
        places.enter_context(shared.replays.turn())
        try:
            return json_reply(audit(audited(sent_entries(content)), head).as_json())
        except LogTooLargeError as error:
            raise RefusedError(Code.TOO_LARGE, f"{error} {SEVERAL_MATCHES_HINT}") from None
        except UnreadableLogError as error:
            raise invalid({"body": [str(error)]}) from None


def _read_log(on_large: Callable[[], object]) -> bytes:
    try:
        return read_content(MAX_LOG_BYTES, on_large)
    except RefusedError as refusal:
        if refusal.code is not Code.TOO_LARGE:
            raise
        raise RefusedError(Code.TOO_LARGE, f"{refusal.detail} {SEVERAL_MATCHES_HINT}") from None


def _as_stored(line: bytes) -> Any:
    """A line that is no JSON stays as it is, for the audit to report."""
    try:
        return decode(line)
    except ValueError:
        return line
