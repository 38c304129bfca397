"""The URLs that the API gives behind a proxy that strips a path prefix."""

import pytest
import yaml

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


@pytest.mark.parametrize(("prefix", "url"), [("", "/"), ("/games", "/games")])
def test_the_description_names_the_prefix_as_its_server(api, prefix, url):
    text = api.get("/openapi.yaml", headers={"X-Forwarded-Prefix": prefix}).text
    assert yaml.safe_load(text.partition("\ntags:")[0])["servers"] == [{"url": url}]
