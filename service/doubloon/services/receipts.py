"""Signing receipts, and publishing the keys that verify them."""

from functools import lru_cache

from doubloon.games import Json
from doubloon.matches.entries import Entry
from doubloon.matches.receipts import Signer
from doubloon.matches.refusals import Code, RefusedError
from doubloon.services import logs
from doubloon.services.context import Context
from doubloon.store import Store
from doubloon.store.log.records import Record, now
from doubloon.store.signing_keys import MAX_KEYS

NOT_PLAYED_HERE = "This match was imported from a data set, so this server does not vouch for it."


def receipt_at(ctx: Context, record: Record, seq: int | None) -> str:
    """The receipt of entry `seq`, or of the last entry."""
    match = record.match
    if record.foreign:
        raise RefusedError(Code.FORBIDDEN, NOT_PLAYED_HERE)
    if seq is None or seq == match.seq:
        return _sign(ctx.store, match.id, match.seq, match.hash)
    logs.require_entry(match, seq)
    return receipt_of(ctx.store, match.id, logs.read_entries(ctx, match, seq - 1, seq)[0])


def receipt_of(store: Store, match_id: str, entry: Entry) -> str:
    return _sign(store, match_id, entry["seq"], entry["hash"])


def public_keys(store: Store) -> list[Json]:
    """As JWKs, newest first."""
    return [_signer(it.private).public_key for it in store.signing_keys.all_or_first()]


def rotate_key(store: Store, *, revoke_past: bool) -> Json:
    """Makes a new signing key, and returns its public half."""
    if not revoke_past and len(store.signing_keys.all()) >= MAX_KEYS:
        detail = f"the store has {MAX_KEYS} keys, the limit: only --revoke-past makes room"
        raise RefusedError(Code.TOO_LARGE, detail)
    return _signer(store.signing_keys.rotate(revoke_past=revoke_past).private).public_key


def _sign(store: Store, match_id: str, seq: int, entry_hash: str) -> str:
    return _signer(store.signing_keys.current().private).sign(match_id, seq, entry_hash, now())


@lru_cache(MAX_KEYS)
def _signer(private_key: str) -> Signer:
    return Signer(bytes.fromhex(private_key))
