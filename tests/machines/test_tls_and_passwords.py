"""Passwords and TLS on each kind of store, and the messages of a failed start."""

import subprocess
from urllib.parse import quote

import psutil
import pytest

from doubloon.runtime.embedded_store.conda import fetch_program
from doubloon.runtime.process import StartupError
from doubloon.runtime.store_check import check_store
from doubloon.store import Location, connect
from tests.machines.clients import run_command, serve
from tests.machines.servers import HOST, PRIMARY_NAME, SentinelGroup, Shards, Site, free_port
from tests.support.client import AI
from tests.support.processes import run

# Every secret has this in it, however it is escaped.
SECRET = "hunter2"
PASSWORD = f"{SECRET}@:/?#&+%\u00eb"
ADMIN_PASSWORD, SENTINEL_PASSWORD, KEY_PASSWORD = (f"{SECRET}-{it}" for it in ("a", "s", "k"))
# As in the manual.
RIGHTS = "~doubloon:* ~rq:* &doubloon:* +@all -@dangerous +info +config|get"
SENTINEL_RIGHTS = (
    "+sentinel|master +sentinel|get-master-addr-by-name +sentinel|replicas +sentinel|sentinels"
)


class TlsAndPasswords:
    """TLS only, with client certificates, and a user with no more rights than we need."""

    def __init__(self, directory):
        def openssl(words):
            program = fetch_program("openssl")
            subprocess.run(
                [program, *words.split()], cwd=directory, check=True, capture_output=True
            )

        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2"
        openssl(
            f"{new} -subj /CN=authority -keyout ca.key -out ca.crt -addext keyUsage=keyCertSign"
        )
        openssl(
            f"{new} -subj /CN=node -keyout node.key -out node.crt -CA ca.crt -CAkey ca.key "
            f"-addext subjectAltName=IP:{HOST} -addext basicConstraints=CA:FALSE"
        )
        openssl(f"pkey -in node.key -out locked.key -aes256 -passout pass:{KEY_PASSWORD}")
        self._files = {
            "ssl_ca_certs": f"{directory}/ca.crt",
            "ssl_certfile": f"{directory}/node.crt",
            "ssl_keyfile": f"{directory}/node.key",
        }
        self.client_options = {"ssl": True, "password": ADMIN_PASSWORD, **self._files}
        self._locked = {"ssl_keyfile": f"{directory}/locked.key", "ssl_password": KEY_PASSWORD}

    def listening(self, port):
        authority, certificate, key = self._files.values()
        return [
            "port 0",
            f"tls-port {port}",
            f'tls-ca-cert-file "{authority}"',
            f'tls-cert-file "{certificate}"',
            f'tls-key-file "{key}"',
            "tls-replication yes",
            f"requirepass {ADMIN_PASSWORD}",
        ]

    def server_lines(self):
        user = f'user doubloon on ">{PASSWORD}" {RIGHTS}'
        return ["tls-cluster yes", f"masterauth {ADMIN_PASSWORD}", user]

    def sentinel_lines(self):
        return [
            f"sentinel auth-pass {PRIMARY_NAME} {ADMIN_PASSWORD}",
            f"user finder on >{SENTINEL_PASSWORD} {SENTINEL_RIGHTS}",
        ]

    def url(self, scheme, place, login=f"doubloon:{PASSWORD}", **changes):
        given = self._files | self._locked | changes
        query = "&".join(f"{name}={quote(value)}" for name, value in given.items() if value)
        return f"{scheme}://{login}@{place}?{query}"


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    return TlsAndPasswords(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def secured(binary, tmp_path_factory, tls):
    with Site(binary, tmp_path_factory.mktemp("secured"), tls) as site:
        site.single, site.shards = site.node(), Shards(site)
        site.group = SentinelGroup(site, replicas=1, sentinels=1)
        yield site


SENTINEL_LOGIN = {"sentinel_username": "finder", "sentinel_password": SENTINEL_PASSWORD}


@pytest.mark.parametrize("kind", ["server", "sentinel", "cluster"])
def test_a_secured_store_serves_and_no_password_shows(site, secured, tls, kind):
    single = tls.url("rediss", f"{secured.single.place}/1")
    url, variables = {
        "server": (tls.url("rediss", secured.single.place), {}),
        "sentinel": (tls.url("rediss+sentinel", f"{secured.group.place}/2", **SENTINEL_LOGIN), {}),
        "cluster": (
            tls.url("rediss+cluster", secured.shards.place),
            {"DOUBLOON_QUEUE_REDIS_URL": single},
        ),
    }[kind]
    server = serve(site, url, "--log-level", "debug", **variables)
    table = server.api.create(AI, AI)
    assert table.play_out()["result"]
    exported = run_command(site, "export", "--logs-only", DOUBLOON_REDIS_URL=url, **variables)
    assert table.id in exported.stdout
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    shown = [str(it.cmdline()) for it in processes] + [server.api.get("/metrics").text]

    # The password is changed under the running server.
    nodes = [secured.single, *secured.group.nodes, *secured.shards.nodes]
    try:
        for node in nodes:
            node.call("ACL", "SETUSER", "doubloon", "off")
            node.redis.client_kill_filter(user="doubloon")
        refused = server.api.get(table.path)
    finally:
        for node in nodes:
            node.call("ACL", "SETUSER", "doubloon", "on")
    assert refused.status_code == 503
    server.stop()
    assert "invalid username-password pair" in server.output
    assert SECRET not in "".join([*shown, refused.text, exported.stderr, server.output])


def test_a_restart_between_two_requests_over_tls_fails_neither(secured, tls):
    with connect(tls.url("rediss", secured.single.place)) as redis:
        assert redis.ping()
        secured.single.kill()
        secured.single.start()
        assert redis.ping()


def startup_error(url, **options):
    with pytest.raises(StartupError) as raised:
        check_store(Location(url, **options), allow_data_loss=True)
    line = str(raised.value)
    assert SECRET not in line
    assert "\n" not in line
    return line


def test_a_wrong_password_or_certificate_is_named(secured, tls):
    single, group, shards = secured.single.place, secured.group.place, secured.shards.place
    good, wrong = tls.url("rediss", single), f"doubloon:{SECRET}"
    for url, cause in [
        (tls.url("rediss", single, wrong), "invalid username-password pair"),
        (
            tls.url("rediss+sentinel", group, wrong, **SENTINEL_LOGIN),
            "invalid username-password pair",
        ),
        (tls.url("rediss+cluster", shards, wrong), "invalid username-password pair"),
        (tls.url("rediss", single, ""), "it wants a password"),
        (tls.url("rediss+sentinel", group), "?sentinel_password="),
        (tls.url("rediss", single, ssl_ca_certs=""), "?ssl_ca_certs="),
        (tls.url("rediss", single, ssl_certfile="", ssl_keyfile=""), "?ssl_certfile="),
        (tls.url("rediss", single, ssl_password=SECRET), "ssl_password"),
        (tls.url("rediss", single, ssl_password=""), "ssl_password"),
        (f"redis://:{SECRET}@{single}", "start the URL with rediss"),
    ]:
        assert cause in startup_error(url, queue_url=good), url
    assert "the queue's Redis" in startup_error(good, queue_url=tls.url("rediss", single, wrong))


def test_a_url_of_the_wrong_kind_is_told_what_to_write(secured, tls):
    single, node = secured.single.place, secured.shards.nodes[0].place
    sentinel, replica = secured.group.sentinels[0].place, secured.group.nodes[1].place
    good, admin = tls.url("rediss", single), f":{ADMIN_PASSWORD}"
    for url, cause in [
        (tls.url("rediss", node), f"write rediss+cluster://{node}"),
        (tls.url("rediss", sentinel, admin), f"write rediss+sentinel://{sentinel}/"),
        (tls.url("rediss", replica), "it is a replica"),
        (tls.url("rediss+cluster", single), "it is in no cluster"),
        (tls.url("rediss+sentinel", f"{sentinel}/typo", **SENTINEL_LOGIN), "no primary named typo"),
        (
            tls.url("rediss+sentinel", f"{single}/logs", sentinel_password=ADMIN_PASSWORD),
            "it is no sentinel",
        ),
        (f"redis+sentinel://:{SECRET}@{HOST}:{free_port()}/logs", "refused"),
        (f"redis+cluster://:{SECRET}@{HOST}:{free_port()}", "refused"),
    ]:
        assert cause in startup_error(url, queue_url=good), url
    cluster = tls.url("rediss+cluster", node)
    assert "--queue-redis-url" in startup_error(cluster)
    assert "--queue-redis-url" in startup_error(good, queue_url=cluster)
    assert "--queue-redis-url" in startup_error(good, queue_url=tls.url("rediss", node))
    assert "the queue's Redis URL is not valid" in startup_error(good, queue_url=SECRET)


def test_an_error_that_quotes_the_password_is_not_shown(site):
    node = site.node('rename-command AUTH ""')
    assert "does not know the command AUTH" in startup_error(f"redis://:{SECRET}@{node.place}")


def test_a_password_on_the_command_line_gets_a_warning(secured, tls, monkeypatch, caplog):
    url = tls.url("rediss", secured.single.place)
    check_store(Location(url), allow_data_loss=True)
    assert "command line" not in caplog.text
    monkeypatch.setattr("sys.argv", ["doubloon", "worker", f"--redis-url={url}"])
    check_store(Location(url), allow_data_loss=True)
    assert "other users can read a password on this command line" in caplog.text
    assert SECRET not in caplog.text


def test_a_start_with_too_few_replicas_is_one_line(site):
    arguments = ["serve", "--port", 0, "--redis-url", site.node().url, "--wait-replicas", 1]
    finished = run(*arguments, "--allow-data-loss", cwd=site.directory)
    [line] = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert "--wait-replicas is 1, and 0 of the primary's replicas answered" in line
