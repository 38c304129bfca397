import pytest

from doubloon.redisclient.urls import InvalidUrlError, Kind, parse
from doubloon.store import StoreError, connect


@pytest.mark.parametrize(
    ("url", "kind", "nodes", "db"),
    [
        ("redis://db", Kind.SERVER, [("db", 6379)], 0),
        (" REDIS://db.example:1/2\n", Kind.SERVER, [("db.example", 1)], 2),
        ("valkeys://[::1]/?db=3", Kind.SERVER, [("::1", 6379)], 3),
        ("unix:///run/a%20b?db=4", Kind.SERVER, [], 4),
        ("redis+sentinel://a,b:2/main", Kind.SENTINEL, [("a", 26379), ("b", 2)], 0),
        ("rediss+sentinel://[::1]:5, b_2/main/7", Kind.SENTINEL, [("::1", 5), ("b_2", 26379)], 7),
        ("redis+cluster://a:1,b/0", Kind.CLUSTER, [("a", 1), ("b", 6379)], 0),
    ],
)
def test_a_url_names_its_servers(url, kind, nodes, db):
    target = parse(url)
    assert (target.kind, target.nodes, target.db) == (kind, nodes, db)
    assert (target.tls is not None) == url.startswith(("rediss", "valkeys"))
    assert target.socket_path == (None if nodes else "/run/a b")


@pytest.mark.parametrize(
    "place", ["redis://h:1/2", "unix:///s", "redis+sentinel://a,b/main", "rediss+cluster://a,b"]
)
@pytest.mark.parametrize(
    ("login", "username", "password"),
    [
        (":secret", None, "secret"),
        ("secret", None, "secret"),
        ("me:secret", "me", "secret"),
        ("me%40home:%2F%25%3F%C3%AB", "me@home", "/%?\u00eb"),
        ("me:p@ss:w/o#r?d+ ,[100%", "me", "p@ss:w/o#r?d+ ,[100%"),
        ("me:1234/5", "me", "1234/5"),
        ("me:12?ab", "me", "12?ab"),
        ("me:", "me", None),
    ],
)
def test_a_password_needs_no_escapes_and_is_not_in_the_address(place, login, username, password):
    target = parse(place.replace("://", f"://{login}@"))
    given = {name: value.decode() for name, value in target.login.items()}
    assert (given.get("username"), given.get("password")) == (username, password)
    assert target.address == place


def test_credentials_can_be_parameters_and_the_sentinels_have_their_own():
    query = "password=a+b@c&sentinel_username=watcher&sentinel_password=d%26e"
    target = parse(f"redis+sentinel://me@a/main?{query}")
    assert target.login == {"username": b"me", "password": b"a+b@c"}
    assert target.sentinel_login == {"username": b"watcher", "password": b"d&e"}
    assert target.address == "redis+sentinel://a/main"
    assert "a+b" not in repr(target)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("hunter2", "write it as"),
        ("http://:hunter2@h", "write it as"),
        ("redis://:hunter2", "write it as"),
        ("redis://me:hunter2", "write it as"),
        ("redis://:hunter2@", "write it as"),
        ("redis://:hunter2@h/one", "write it as"),
        ("redis://:hunter2@a..b", "write it as"),
        ("redis://:hunter2@a,b", "write it as"),
        ("redis+sentinel://:hunter2@a,b", "write it as"),
        ("redis://:hunter2@h:65536", "1 to 65535"),
        ("redis://h?db=hunter2", "no number"),
        ("redis://h?password=a&hunter2", "write & as %26"),
        ("redis://h?retry_on_timeout=hunter2", "its parameters can be"),
        ("redis+cluster://:hunter2@h/1", "database 0"),
        ("redis://h?sentinel_password=hunter2", "need redis+sentinel"),
        ("redis://h?ssl_password=hunter2", "starts with rediss"),
        ("rediss://h?ssl_ca_certs=/hunter2", "ssl_ca_certs names no file"),
        ("rediss://h?ssl_ca_certs=hunter2%00", "ssl_ca_certs names no file"),
        (f"rediss://h?ssl_keyfile={__file__}", "needs an ssl_certfile"),
        ("rediss://h?ssl_cert_reqs=hunter2", "required or optional or none"),
        ("unix:///run/s&password=hunter2", "write it as"),
    ],
)
def test_a_bad_url_is_a_store_error_that_names_the_cause_and_quotes_nothing(url, cause):
    with pytest.raises(StoreError) as raised:
        connect(url)
    assert raised.type is InvalidUrlError
    assert cause in str(raised.value)
    assert "hunter2" not in str(raised.value)
