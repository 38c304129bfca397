"""Routes that audit a stored log, or any log that is uploaded."""

from collections.abc import Callable
from contextlib import ExitStack

from flask import Response

from doubloon.api.operation import Operation, Routes
from doubloon.api.parsing import describe_wrapping, read_content, read_query
from doubloon.api.replies import json_reply
from doubloon.api.schemas import queries, replies
from doubloon.api.state import current_context
from doubloon.logfiles.decoder import GZIP_MAGIC, MAX_LOG_BYTES
from doubloon.logfiles.reader import SEVERAL_MATCHES_HINT
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import logs
from doubloon.services.validation import invalid

routes = Routes("audits", "Check a log. `doubloon audit` does the same without trusting a server.")


@routes.serve(Operation("GET", "/v1/matches/{id}/audit", replies.AUDIT, query=queries.AUDIT))
def audit_match(id: str) -> Response:
    """Audit a match

    `chance` is `pending` until the match is over, when its log shows the secret.
    """
    ctx = current_context()
    try:
        head = read_query(queries.AUDIT).get("head")
    except RefusedError:
        # A missing match is reported before a bad query.
        logs.require_log(ctx, id)
        raise
    return json_reply(logs.audit_match(ctx, id, head).as_json())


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
    ctx = current_context()
    with ExitStack() as slots:
        # Only a large upload takes an upload slot, so slow senders cannot hold up ordinary logs.
        content = _read_log(lambda: slots.enter_context(ctx.limits.uploads.slot(ctx.address)))
        head = read_query(queries.AUDIT).get("head")
        try:
            return json_reply(logs.audit_upload(ctx, content, head).as_json())
        except RefusedError as refusal:
            wrapping = not content.startswith(GZIP_MAGIC) and describe_wrapping(content)
            if refusal.code is Code.INVALID_REQUEST and wrapping:
                raise invalid({"body": [*refusal.facts["fields"]["body"], wrapping]}) from None
            raise


def _read_log(on_large: Callable[[], object]) -> bytes:
    try:
        return read_content(MAX_LOG_BYTES, on_large)
    except RefusedError as refusal:
        if refusal.code is not Code.TOO_LARGE:
            raise
        raise RefusedError(Code.TOO_LARGE, f"{refusal.detail} {SEVERAL_MATCHES_HINT}") from None
