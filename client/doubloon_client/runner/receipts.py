"""A match's receipts, and whether they agree with its log. `doubloon audit` checks signatures."""

import json
from base64 import urlsafe_b64decode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from doubloon_client.errors import VerificationError
from doubloon_client.models import Entry, Json


class Receipt(NamedTuple):
    seq: int
    """That of the entry which the server acknowledged with it."""
    jws: str


class Claims(NamedTuple):
    match: str
    seq: int
    hash: str


def receipt_in(note: Json) -> Receipt | None:
    """The receipt of a journal's note, if it has one."""
    match note:
        case {"receipt": [seq, jws]}:
            return Receipt(seq, jws)
    return None


def claims_of(receipt: Receipt) -> Claims | None:
    """What the receipt says, or None if it is unreadable."""
    with suppress(AttributeError, ValueError):
        _, payload, _ = receipt.jws.split(".")
        match json.loads(urlsafe_b64decode(f"{payload}==")):
            case {"match": str(match_id), "seq": int(seq), "hash": str(signed)}:
                return Claims(match_id, seq, signed)
    return None


def check_receipts(match_id: str, receipts: Sequence[Receipt], log: Sequence[Entry]) -> None:
    """Raises VerificationError unless each names its own entry of a log that is otherwise sound."""
    for receipt in receipts:
        seq, claims = receipt.seq, claims_of(receipt)
        if not claims or (claims.match, claims.seq) != (match_id, seq):
            named = f"names entry {claims.seq} of match {claims.match}" if claims else "is garbled"
            raise VerificationError(f"The receipt for entry {seq} of match {match_id} {named}.")
        if seq >= len(log) or log[seq]["hash"] != claims.hash:
            raise VerificationError(
                f"The log of match {match_id} is unsound: it lacks the hash {claims.hash}, "
                f"which the server signed for entry {seq}."
            )
