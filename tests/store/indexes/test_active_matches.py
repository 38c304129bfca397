"""The limits on a player's active matches."""

import pytest

from doubloon.services import invitations
from tests.support.client import OPEN, Table, bearer, ok

pytestmark = pytest.mark.both_stores


def test_one_address_cannot_fill_a_players_invitations(api, other_api, ada, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_INVITATIONS_PER_ADDRESS", 2)
    invitation = {"game": "vigo", "seats": [OPEN, ada.seat]}
    first, _ = (Table(api, ok(api.post("/v1/matches", json=invitation))) for _ in range(2))
    assert api.post("/v1/matches", json=invitation).json()["limit"] == "unanswered_per_address"
    ok(other_api.post("/v1/matches", json=invitation))
    ok(api.post(f"{first.path}/join", headers=bearer(ada.key)))
    ok(api.post("/v1/matches", json=invitation))
