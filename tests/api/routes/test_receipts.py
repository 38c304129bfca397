"""Receipts, and the keys that verify them."""

import time

import pytest
from joserfc.errors import BadSignatureError
from joserfc.jwk import OKPKey

from doubloon.store import Store, StoreError, signing_keys
from tests.support.client import DOWN, GUEST, PASS, Table, bearer, ok, refusal
from tests.support.jose import KEYS, receipt_of, signed_entry, verified

pytestmark = pytest.mark.both_stores


def entry_of(table, seq):
    return table.id, seq, table.log()[seq]["hash"]


def test_a_receipt_signs_the_last_entry_or_any_earlier_one(api, work):
    table = api.short_match()
    for _ in ("stored", "compacted"):
        assert signed_entry(api, receipt_of(table)) == entry_of(table, 5)
        for seq in range(6):
            assert signed_entry(api, receipt_of(table, at=seq)) == entry_of(table, seq)
        work()


def test_a_receipt_has_just_four_claims_and_the_time_in_seconds(api):
    began = int(time.time())
    claims = verified(receipt_of(api.create()), ok(api.get(KEYS)))
    assert list(claims) == ["match", "seq", "hash", "iat"]
    assert began <= claims["iat"] <= time.time()


def test_a_changed_receipt_fails(api):
    table = api.short_match()
    (header, _, signature), (_, other, _) = (receipt_of(table, at=it).split(".") for it in (1, 2))
    with pytest.raises(BadSignatureError):
        signed_entry(api, f"{header}.{other}.{signature}")


def test_the_keys_are_public_halves_named_by_their_thumbprint(api):
    (key,) = ok(api.get(KEYS))["keys"]
    assert set(key) == {"kty", "crv", "x", "kid", "alg", "use"}
    assert (key["crv"], key["kid"]) == ("Ed25519", OKPKey.import_key(key).thumbprint())


@pytest.mark.parametrize("at", [6, -1, "x"])
def test_an_entry_that_the_log_lacks_gets_none(api, at):
    reply = api.get(f"{api.short_match().path}/receipt", params={"at": at})
    assert (refusal(reply)[0], list(reply.json()["fields"])) == (422, ["at"])


def test_a_fork_signs_under_its_own_id(api):
    parent = api.short_match()
    fork = Table(api, ok(api.post(f"{parent.path}/forks", json={"at": 2, "seats": [GUEST] * 2})))
    assert signed_entry(api, receipt_of(fork, at=1)) == entry_of(fork, 1)


@pytest.mark.parametrize("query", [{}, {"wait": 0.01}])
def test_a_move_has_the_receipt_of_its_own_entry_and_so_has_its_retry(api, query):
    table, asking = api.create(), {"receipt": 1, **query}
    assert "receipt" not in ok(table.move(0, DOWN, query))
    first = ok(table.move(0, PASS, asking, seq=1))
    ok(table.move(1, DOWN))
    retried = ok(table.move(0, PASS, asking, seq=1))
    assert retried["seq"] == 3
    assert {signed_entry(api, it["receipt"]) for it in (first, retried)} == {entry_of(table, 2)}


def test_in_a_batch_each_item_asks_for_its_own(api):
    table = api.create()
    item = {"match": table.id, "receipt": True}
    moves = [
        {**item, "move": DOWN, "receipt": False},
        {**item, "move": PASS},
        {**item, "move": PASS},
    ]
    reply = api.post("/v1/moves", json={"moves": moves}, headers=bearer(table.tokens[0]))
    plain, signed, refused = ok(reply)["results"]
    assert (list(plain), list(refused)) == (["status", "match"], ["status", "problem"])
    assert signed_entry(api, signed["receipt"]) == entry_of(table, 2)


def test_a_move_is_either_refused_or_signed_if_the_keys_cannot_be_read(api, store, monkeypatch):
    def fail():
        raise StoreError("down")

    table = api.create()
    monkeypatch.setattr(signing_keys, "CACHE_SECONDS", -1)
    with monkeypatch.context() as patch:
        patch.setattr(store.signing_keys, "all", fail)
        assert refusal(table.move(0, DOWN, {"receipt": 1})) == (503, "unavailable")
    assert table.get()["seq"] == 0
    receipt_of(table)
    with monkeypatch.context() as patch:
        patch.setattr(store.signing_keys, "all", fail)
        receipt = ok(table.move(0, DOWN, {"receipt": 1}))["receipt"]
    assert signed_entry(api, receipt) == entry_of(table, 1)


def test_processes_that_start_together_agree_on_one_key(redis, store, monkeypatch):
    other, read = Store(redis).signing_keys, store.signing_keys.all

    def overtaken():
        found = read()
        other.current()
        return found

    monkeypatch.setattr(store.signing_keys, "all", overtaken)
    assert [store.signing_keys.current()] == [other.current()] == other.all()
