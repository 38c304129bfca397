"""From a stored log to its match, with a check for damage on the way."""

from rq.timeouts import JobTimeoutException

from doubloon.matches import Match, replay
from doubloon.matches.entries import HEX_32_BYTES, NO_HASH, decode, has_valid_hash
from doubloon.store.log.records import SECRET_FIELD, Record


class DamagedLogError(Exception):
    """A stored log was changed from outside, or is a newer version's."""


def fold(match_id: str, known: Match | None, lines: list[bytes], private: dict[str, str]) -> Record:
    """`lines` follow `known`, or are the whole log."""
    try:
        entries = [decode(line) for line in lines]
        base = known if entries[0]["seq"] else None
        seq, prev = (base.seq + 1, base.hash) if base else (0, NO_HASH)
        for number, entry in enumerate(entries, seq):
            if (entry["seq"], entry["prev"]) != (number, prev) or not has_valid_hash(entry):
                raise DamagedLogError(f"Its log's chain breaks at entry {number}.")
            prev = entry["hash"]
        match = replay(entries, base)
    except (DamagedLogError, JobTimeoutException):
        raise
    except Exception as error:
        # A fold trusts its log, and may fail in any way.
        cause = f"{type(error).__name__}: {error}"
        raise DamagedLogError(f"Its log does not replay ({cause}).") from error
    if match.id != match_id:
        raise DamagedLogError("Its log is that of another match.")
    if not match.over and not HEX_32_BYTES.fullmatch(private.get(SECRET_FIELD, "")):
        raise DamagedLogError("Its secret is lost.")
    return Record(match, private)
