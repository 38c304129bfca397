"""Reading receipts and keys as people save them, and checking signatures."""

import gzip
import json

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt.utils import base64url_encode

from doubloon.logfiles import UnreadableLogError, decoder
from doubloon.logfiles import receipts as reader
from doubloon.logfiles.receipts import read_keys, read_receipts
from doubloon.matches.receipts import TYPE
from tests.games.support import START_TIME_MS
from tests.support.logs import finished
from tests.support.receipts import KEY_SET, SERVER, STRANGER, receipt_for

LOG = finished()
ONE, TWO = receipt_for(LOG, 1), receipt_for(LOG, 2)
KEYS = read_keys([KEY_SET.encode()])
KEY_ID = SERVER.public_key["kid"]
CLAIMS = {"match": "a" * 24, "seq": 1, "hash": LOG[1]["hash"], "iat": START_TIME_MS // 1000}
PROBLEM = json.dumps({"code": "not_found", "detail": "No such match."})
SAVED_AS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: f"{text}\n".replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "padded": lambda text: f"\n  {text} \n\n\x1a".encode(),
}


def read(content, keys=KEYS, room=10):
    return read_receipts(
        [content.encode() if isinstance(content, str) else content], "f", keys, room
    )


def signed(claims=CLAIMS, key=None, algorithm="EdDSA", **header):
    key = Ed25519PrivateKey.from_private_bytes(b"s" * 32) if algorithm == "EdDSA" else key
    return jwt.encode(claims, key, algorithm, {"kid": KEY_ID, "typ": TYPE} | header)


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_receipts_and_keys_are_read_however_they_were_saved(save):
    keys = read_keys([save(json.dumps(json.loads(KEY_SET), indent=2))])
    for text in (ONE, json.dumps({"receipt": ONE}, indent=2)):
        [receipt] = read(save(text), keys)
        assert receipt.claims._asdict() == CLAIMS


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}",
        f"\ufeff{ONE}\r\n\ufeff{TWO}\r\n",
        f'"{ONE}"\n"{TWO}"\n',
        f"'{ONE}', \u201c{TWO}\u201d",
        json.dumps([ONE, TWO], indent=1),
        json.dumps({"receipt": ONE}) + json.dumps({"receipt": f"{TWO}\n"}),
        f'{{"op": "hello"}}\n{{"op": "moved", "receipt": "{ONE}"}}\n{TWO}',
        json.dumps({"results": [{"receipt": ONE}, json.loads(PROBLEM), {"receipt": TWO}]}),
        json.dumps([{"seats": [{"name": "eyJ.a.b"}], "texts": [TWO], "receipt": ONE}, TWO]),
    ],
    ids=range(9),
)
def test_a_file_may_have_several_receipts_bare_or_in_replies(text):
    assert [(it.number, it.claims.seq) for it in read(text)] == [(1, 1), (2, 2)]


def test_a_clock_that_is_off_does_not_matter():
    for at in (0, 10**13):
        assert read(receipt_for(LOG, at=at))[0].claims.iat == at // 1000


@pytest.mark.parametrize(
    ("token", "status"),
    [
        (".".join([*TWO.split(".")[:2], ONE.split(".")[2]]), "bad_signature"),
        (ONE.rpartition(".")[0] + ".", "bad_signature"),
        (signed(algorithm="none"), "bad_signature"),
        (signed(key=SERVER.public_key["x"], algorithm="HS256"), "bad_signature"),
        (receipt_for(LOG, signer=STRANGER), "unknown_key"),
        (signed(kid="new", jwk=SERVER.public_key), "unknown_key"),
    ],
    ids=["changed", "unsigned", "none", "public key as secret", "stranger", "its own key"],
)
def test_nothing_is_taken_from_a_receipt_without_a_good_signature(token, status):
    [receipt] = read(token)
    assert (receipt.status, receipt.claims) == (status, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "The file is empty."),
        ("Dear diary", "Line 1 is no receipt: it has 'Dear diary'"),
        (f"{ONE}\n{TWO[:50]}", "Line 2 is no receipt"),
        (f'{{\n"receipt": "{ONE}', "Line 2 is not valid JSON: unterminated"),
        (f'{{"receipt": "{ONE}", "receipt": "{TWO}"}}', "given twice"),
        ("[" * 200_000, "nested too deep"),
        (f"{ONE}\nnull\n", "Receipt 2 is unreadable: it is null"),
        (ONE[:-1], "cut short or garbled"),
        (ONE[9:], "cut short or garbled"),
        ('"\\ud800.a.b"', "cut short or garbled"),
        (f"{base64url_encode(b'[]').decode()}.e30.", "no compact JWS"),
        (ONE + "A" * 4096, "over the limit of 4,096 characters"),
        (signed(typ="JWT"), "some other token"),
        (signed(CLAIMS | {"seq": -1}), "lacks a valid"),
        (signed(CLAIMS | {"seq": True}), "lacks a valid"),
        (signed(CLAIMS | {"iat": 2**70}), "lacks a valid"),
        (signed(CLAIMS | {"match": "\x1b[2J"}), "lacks a valid"),
        (signed(CLAIMS | {"hash": None}), "lacks a valid"),
        (KEY_SET, "It has no receipt. GET /v1/matches/ID/receipt"),
        (PROBLEM, 'error reply, "No such match."'),
        (gzip.compress(ONE.encode())[:-9], "breaks off"),
        (f"{ONE}\n" * 11, "over the limit of 100,000 in all"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "gzip",
)
def test_an_unreadable_receipt_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableLogError) as refused:
        read(content)
    assert cause in str(refused.value)


def test_keys_may_stand_alone_in_joined_sets_or_beside_other_kinds():
    others = json.dumps({"keys": [{"kty": "RSA", "kid": "r"}, 7, STRANGER.public_key]})
    keys = read_keys([(others + json.dumps(SERVER.public_key)).encode()])
    assert set(keys) == {KEY_ID, STRANGER.public_key["kid"]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html>", "Line 1 is no key set"),
        (ONE, "It has no key set. A server has its own at /.well-known/jwks.json."),
        (PROBLEM, "error reply"),
        ('{"keys": []}', "no Ed25519 key"),
        (json.dumps({"kty": "oct", "kid": KEY_ID, "k": "AAAA"}), "no Ed25519 key"),
        (json.dumps(SERVER.public_key | {"x": "AAAA"}), "is damaged"),
        (json.dumps(SERVER.public_key | {"x": "\ud800"}), "is damaged"),
        (json.dumps({"keys": [{}] * 1001}), "over the limit of 1,000 keys"),
    ],
    ids=lambda value: value[:24],
)
def test_unreadable_keys_are_refused_with_their_cause(content, cause):
    with pytest.raises(UnreadableLogError) as refused:
        read_keys([content.encode()])
    assert cause in str(refused.value)


def test_a_file_has_limits_on_its_values_and_its_size_once_unpacked(monkeypatch):
    monkeypatch.setattr(reader, "MAX_VALUES", 3)
    assert read(f"{{}} {{}} {ONE}")
    with pytest.raises(UnreadableLogError, match="over the limit of 3 JSON values"):
        read(f"{{}} {{}} {{}} {ONE}")
    monkeypatch.setattr(decoder, "MAX_LOG_BYTES", 1000)
    with pytest.raises(UnreadableLogError, match=r"^It is over the limit of 32 MiB"):
        read(gzip.compress(ONE.encode().ljust(1001)))
