"""Which of the environment's proxies a client uses, and what it says of one that it cannot use."""

import os
import sys
import traceback

import httpcore
import pytest

from doubloon_client import Client, DoubloonError

HOST, PROXY = "games.doubloon.test", "proxy.test"
SOCKS = f"socks5://me:hunter2@{PROXY}:1080"


@pytest.fixture
def dialled(monkeypatch):
    """Returns the host that a client would connect to, given variables. Nothing is connected."""
    hosts = []

    def refuse(_, host, *args, **options):
        hosts.append(host)
        raise httpcore.ConnectError

    def dial(url, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with Client(url) as client:
            client.ready()
        return hosts.pop()

    monkeypatch.setattr(httpcore.SyncBackend, "connect_tcp", refuse)
    monkeypatch.setitem(sys.modules, "socksio", None)
    for name in [it for it in os.environ if it.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return dial


@pytest.mark.parametrize(
    ("url", "no_proxy"),
    [
        *[(f"http://{HOST}", it) for it in (HOST, "a.test, .Doubloon.test", "*.test", "a.test,*")],
        *[(f"http://{HOST}:81", it) for it in (HOST, f"{HOST}:81", f"http://{HOST}")],
        (f"https://{HOST}", f"{HOST}:443"),
        ("http://192.0.2.1", "192.0.2.1"),
        *[("http://[2001:db8::1]:81", it) for it in ("fc00::/7,2001:db8::1", "[2001:db8::1]:81")],
        ("http://localhost", ""),
    ],
)
def test_a_socks_proxy_is_no_obstacle_for_a_host_that_is_exempt(dialled, url, no_proxy):
    assert dialled(url, ALL_PROXY=SOCKS, NO_PROXY=no_proxy) in url


@pytest.mark.parametrize("no_proxy", ["", ",", "loon.test", f"{HOST}:81", f"https://{HOST}"])
def test_the_schemes_own_proxy_is_used_for_other_hosts(dialled, no_proxy):
    others = {"ALL_PROXY": SOCKS, "HTTPS_PROXY": SOCKS, "NO_PROXY": no_proxy}
    assert dialled(f"http://{HOST}", http_proxy=f"{PROXY}:3128", **others) == PROXY


@pytest.mark.parametrize("variable", ["ALL_PROXY", "HTTPS_PROXY"])
@pytest.mark.parametrize(
    ("proxy", "cause"),
    [
        (SOCKS, r"names a SOCKS proxy.*httpx\[socks\]"),
        (SOCKS.replace("socks5", "socks"), "is no proxy's URL.*socks5://"),
        (SOCKS.replace("1080", "port"), "is no proxy's URL"),
    ],
)
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(dialled, variable, proxy, cause):
    with pytest.raises(DoubloonError, match=f"{variable} {cause}.*{HOST} to NO_PROXY") as caught:
        dialled(f"https://{HOST}", **{variable: proxy})
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_a_missing_file_of_cas_is_named_if_it_is_needed(dialled, tmp_path):
    missing = str(tmp_path / "cas.pem")
    assert dialled(f"http://{HOST}", SSL_CERT_FILE=missing) == HOST
    with pytest.raises(DoubloonError, match=f"SSL_CERT_FILE names {missing}.*No such file"):
        dialled(f"https://{HOST}")
