"""The URLs that the API gives behind a proxy that strips a path prefix."""

import pytest

from tests.support.client import GUEST

TERMS = {"game": "deep-sea", "seats": [GUEST, GUEST]}


@pytest.mark.parametrize(
    ("sent", "prefix"),
    [
        ("/games", "/games"),
        ("/~ada/v1.2/", "/~ada/v1.2"),
        *((bad, "") for bad in ("", "/", "games", "//host", "/\\host", "/..", '/"><b>', "/a, /b")),
    ],
)
def test_a_location_has_the_prefix_if_that_is_a_plain_path(api, sent, prefix):
    headers = {"X-Forwarded-Prefix": sent}
    match = api.post("/v1/matches", json=TERMS, headers=headers)
    assert match.headers["Location"] == f"{prefix}/v1/matches/{match.json()['id']}"
    player = api.post("/v1/players", json={"name": "Zoë"}, headers=headers)
    assert player.headers["Location"] == f"{prefix}/v1/players/Zo%C3%AB"
