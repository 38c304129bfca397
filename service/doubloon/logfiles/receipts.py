"""Reads saved receipts and a server's public keys, and checks the signatures."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import jwt

from doubloon.logfiles.decoder import MAX_LOG_BYTES, TruncatedError, decode
from doubloon.logfiles.reader import decompress_log
from doubloon.logfiles.scanner import SPACE
from doubloon.logfiles.strict_json import decode_entry, describe_error
from doubloon.matches.audit.chain import is_hash
from doubloon.matches.audit.receipts import Claims, Receipt
from doubloon.matches.entries import MATCH_ID, LogTooLargeError, UnreadableLogError
from doubloon.matches.receipts import ALGORITHM, TYPE

MAX_RECEIPTS = 100_000
MAX_RECEIPT_LENGTH = 4096
MAX_KEYS = 1000
MAX_VALUES = 300_000

Keys = Mapping[str, jwt.PyJWK]

# A JWS outside JSON, perhaps in the quotes that a shell or Python's `repr` leaves on.
_BARE_RECEIPT = re.compile(
    r"""['"`\u2018\u201c]?([\w=-]+\.[\w=-]+\.[\w=-]*)['"`\u2019\u201d]?,?""", re.ASCII
)


def read_keys(chunks: Iterable[bytes]) -> Keys:
    """Returns the Ed25519 keys of a JWK Set, by their id. Raises UnreadableLogError."""
    values = list(_values(chunks, "key set"))
    listed = []
    for value in values:
        match value:
            case {"keys": list(keys)}:
                listed += keys
            case {"kty": _}:
                listed.append(value)
            case _:
                raise _not_a("key set", value, "A server has its own at /.well-known/jwks.json.")
    if len(listed) > MAX_KEYS:
        raise UnreadableLogError(f"It is over the limit of {MAX_KEYS:,} keys.")
    found = {}
    for key in listed:
        match key:
            case {"kty": "OKP", "crv": "Ed25519", "kid": str(key_id), "x": str(point)}:
                try:
                    found[key_id] = jwt.PyJWK({"kty": "OKP", "crv": "Ed25519", "x": point})
                except jwt.PyJWTError:
                    raise UnreadableLogError(f"The key {key_id} is damaged.") from None
    if not found:
        raise UnreadableLogError("It has no Ed25519 key with a `kid`.")
    return found


def read_receipts(chunks: Iterable[bytes], file: str, keys: Keys, room: int) -> list[Receipt]:
    """Returns up to `room` receipts, with their signatures checked. Raises UnreadableLogError."""
    tokens: list[Any] = []
    value = None
    for value in _values(chunks, "receipt"):
        tokens += _tokens_in(value)
        if len(tokens) > room:
            raise UnreadableLogError(f"The receipts are over the limit of {MAX_RECEIPTS:,} in all.")
    if not tokens:
        raise _not_a("receipt", value, "GET /v1/matches/ID/receipt gives one, as ?receipt=1 does.")
    return [_verify(token, file, number, keys) for number, token in enumerate(tokens, 1)]


def _tokens_in(saved: Any) -> Iterator[Any]:
    """Yields a value that stands alone or in a list, and each `receipt` of an object, in order."""
    pending = [(saved, True)]
    while pending:
        value, alone = pending.pop()
        if isinstance(value, dict):
            # No other text of a reply is looked at: a player's name may resemble a receipt.
            pending += [(inner, name == "receipt") for name, inner in reversed(value.items())]
        elif isinstance(value, list):
            pending += [(inner, alone) for inner in reversed(value)]
        elif alone:
            yield value


def _verify(token: Any, file: str, number: int, keys: Keys) -> Receipt:
    def unreadable(cause: str) -> UnreadableLogError:
        return UnreadableLogError(f"Receipt {number} is unreadable: {cause}.")

    if not isinstance(token, str):
        raise unreadable(f"it is {json.dumps(token)}, so the reply that it came from had none")
    if len(token) > MAX_RECEIPT_LENGTH:
        raise unreadable(f"it is over the limit of {MAX_RECEIPT_LENGTH:,} characters")
    try:
        header = jwt.get_unverified_header(token := token.strip())
        if header.get("typ") != TYPE:
            raise unreadable(f"its `typ` is not {TYPE}, so it is some other token")
        if header.get("kid") not in keys:
            return Receipt(file, number, None, "unknown_key")
        # `iat` decides nothing, and either side's clock may be off.
        payload = jwt.decode(token, keys[header["kid"]], [ALGORITHM], {"verify_iat": False})
    except (jwt.InvalidSignatureError, jwt.InvalidAlgorithmError):
        return Receipt(file, number, None, "bad_signature")
    except (jwt.PyJWTError, UnicodeEncodeError):
        raise unreadable("it is no compact JWS, or was cut short or garbled") from None
    match payload:
        case {"match": str(match_id), "seq": int(seq), "hash": signed, "iat": int(issued)} if (
            MATCH_ID.fullmatch(match_id) and is_hash(signed) and _are_counts(seq, issued)
        ):
            return Receipt(file, number, Claims(match_id, seq, signed, issued))
    raise unreadable("it lacks a valid `match`, `seq`, `hash` or `iat`")


def _are_counts(*numbers: int) -> bool:
    return all(type(number) is int and 0 <= number < 2**53 for number in numbers)


def _values(chunks: Iterable[bytes], kind: str) -> Iterator[Any]:
    """Yields each JSON value and each bare receipt of a file that is saved as a log may be."""
    try:
        content, truncated = decompress_log(chunks)
    except LogTooLargeError:
        raise UnreadableLogError(f"It is over the limit of {MAX_LOG_BYTES >> 20} MiB.") from None
    if truncated:
        raise TruncatedError
    text = "".join(decode([content]))
    at = _skip_space(text, 0)
    if at == len(text):
        raise UnreadableLogError("The file is empty.")
    for _ in range(MAX_VALUES):
        if bare := _BARE_RECEIPT.match(text, at):
            value, end = bare[1], bare.end()
        else:
            value, end = _json_at(text, at, kind)
        yield value
        if (at := _skip_space(text, end)) == len(text):
            return
    raise UnreadableLogError(f"It is over the limit of {MAX_VALUES:,} JSON values.")


def _json_at(text: str, at: int, kind: str) -> tuple[Any, int]:
    try:
        return decode_entry(text, at)
    except RecursionError:
        cause = "is nested too deep"
    except ValueError as error:
        if text[at] in "{[":
            at = error.pos if isinstance(error, json.JSONDecodeError) else at
            cause = f"is not valid JSON: {describe_error(error)}"
        else:
            cause = f"is no {kind}: it has {text[at : at + 40]!r}"
    line = text.count("\n", 0, at) + 1
    raise UnreadableLogError(f"Line {line} {cause}.")


def _skip_space(text: str, at: int) -> int:
    space = SPACE.match(text, at)
    return space.end() if space else at


def _not_a(kind: str, value: Any, hint: str) -> UnreadableLogError:
    match value:
        case {"code": str(), "detail": str(detail)}:
            return UnreadableLogError(f'It has no {kind}, but a server\'s error reply, "{detail}"')
    return UnreadableLogError(f"It has no {kind}. {hint}")
