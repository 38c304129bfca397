"""Checks a finished match by making its log again from its commands and its revealed secret."""

from collections.abc import Sequence

from doubloon.matches.chance import commitment
from doubloon.matches.entries import Entry
from doubloon.matches.match import apply
from doubloon.matches.orders import Order
from doubloon.matches.referee import next_entry
from doubloon.matches.refusals import RefusedError


def first_fault(entries: Sequence[Entry]) -> int | None:
    """Where a well-formed log's hashes, events or draws are first not what they had to be."""
    secret = bytes.fromhex(entries[-1]["events"][-1].get("secret", ""))
    if commitment(secret) != entries[0]["events"][0]["commitment"]:
        return len(entries) - 1
    match = None
    for seq, entry in enumerate(entries):
        order = Order(entry["by"], entry["seat"], entry["command"], entry["nonce"])
        try:
            if next_entry(match, order, secret, entry["at"]) != entry:
                return seq
        except RefusedError:
            return seq
        match = apply(match, entry)
    return None
