"""Which URLs and addresses webhooks may go to. Nothing here looks up a name or connects."""

import pytest

from doubloon.destinations import Destinations

PUBLIC = [
    *("1.2.3.4", "100.128.0.1", "172.32.0.1", "223.255.255.1", "2600::1", "2001:200::1"),
    *("::ffff:1.2.3.4", "64:ff9b::1.2.3.4"),
]
NOT_PUBLIC = [
    *("0.0.0.0", "0.1.2.3", "10.0.0.1", "100.64.0.1", "100.127.255.255", "127.0.0.1", "127.9.9.9"),
    *("168.63.129.16", "169.254.1.1", "172.16.0.1", "172.31.255.255", "192.0.0.8", "192.0.0.192"),
    *("192.0.2.1", "192.88.99.1", "192.168.1.1", "198.19.0.1", "198.51.100.1", "203.0.113.1"),
    *("224.0.0.1", "239.1.1.1", "240.0.0.1", "255.255.255.255"),
    *("::", "::1", "::127.0.0.1", "::ffff:127.0.0.1", "::ffff:100.64.0.1", "::ffff:0:10.0.0.1"),
    *("64:ff9b::10.0.0.1", "64:ff9b:1::1", "100::1", "2001::1", "2001:2::1", "2001:db8::1"),
    *("2002:7f00:1::", "3fff::1", "5f00::1", "fc00::1", "fd00::1", "fe80::1", "fec0::1", "ff0e::1"),
]


def url_of(address, scheme="https"):
    return f"{scheme}://[{address}]/" if ":" in address else f"{scheme}://{address}/"


@pytest.mark.parametrize("address", PUBLIC)
def test_a_public_address_is_called_over_https_only(address):
    for destinations in (Destinations(), Destinations(["10.0.0.0/8"])):
        assert destinations.allows(address, tls=True)
        assert not destinations.allows(address, tls=False)
        destinations.check_url(url_of(address))
        with pytest.raises(ValueError, match="https://"):
            destinations.check_url(url_of(address, "http"))


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_no_other_address_is_called(address):
    assert not Destinations().allows(address, tls=True)
    with pytest.raises(ValueError, match="public host"):
        Destinations().check_url(url_of(address))


def test_the_operators_networks_are_called_with_or_without_tls():
    destinations = Destinations(["10.1.0.0/16", "127.0.0.1/32", "fe80::/10"])
    for tls in (True, False):
        for address in ("10.1.2.3", "::ffff:10.1.2.3", "127.0.0.1", "fe80::1%eth0"):
            assert destinations.allows(address, tls=tls)
        for address in ("10.2.0.1", "127.0.0.2", "::1", "0.0.0.0", "64:ff9b::10.1.2.3"):
            assert not destinations.allows(address, tls=tls)
    for url in ("http://10.1.2.3:8080/a", "http://localhost:9", "http://bot", "https://a.internal"):
        destinations.check_url(url)
    with pytest.raises(ValueError, match="public host"):
        Destinations(["10.1.0.0/16"]).check_url("https://localhost/")


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com",
        "HTTPS://Example.COM.:8443/a/b?token=c@d#e",
        "https://bücher.example/käse",
        "https://my_bot.1.example/",
        "https://example.com/".ljust(2000, "a"),
    ],
    ids=lambda url: url[:40],
)
def test_a_usual_url_is_accepted(url):
    Destinations().check_url(url)


REFUSED = {
    "longer than 2,000": ["https://example.com/".ljust(2001, "a")],
    "a space, a backslash or a control": [
        *("https://example.com/a b", "https://exa\nmple.com", "https://example.com\\@a.example"),
        "https://example.com/\ud800",
    ],
    "must start with https://": [
        *("", "example.com", "ftp://example.com", "file:///a", "https:example.com"),
        "http://example.com",
    ],
    "no user name or password": ["https://ada:pw@example.com", "https://@example.com"],
    "host or port is not valid": [
        *("https://", "https:///a", "https://a..example", "https://[::1", "https://[fe80::1%25a]"),
        *("https://example.com:0", "https://example.com:65536", "https://example.com:x"),
        *("https://2130706433", "https://0x7f.1", "https://127.1", "https://0177.0.0.1"),
        *("https://1.0x", "https://%31.example", f"https://{'a' * 64}.example"),
        f"https://{'a.' * 130}example",
    ],
    "public host": [
        *("https://localhost", "https://LOCALHOST.", "https://a.localhost", "https://store"),
        *("https://a.local", "https://a.internal", "https://127.0.0.1.", "https://127\u30020.0.1"),
    ],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    for url in REFUSED[cause]:
        with pytest.raises(ValueError, match=cause):
            Destinations().check_url(url)
