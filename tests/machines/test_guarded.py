"""Passwords and TLS on each kind of store, and the line that a start fails with."""

import subprocess
from urllib.parse import quote

import psutil
import pytest

from doubloon.runtime.embedded_store.conda import fetch_program
from doubloon.runtime.process import StartupError
from doubloon.runtime.store_check import check_store
from doubloon.store import connect
from doubloon.store.location import Location
from tests.machines.playing import command, serve
from tests.machines.servers import HOST, PRIMARY_NAME, Shards, Site, Watched, free_port
from tests.support.client import AI
from tests.support.processes import run

# Every secret has this in it, however it is escaped.
MARK = "hunter2"
PASSWORD = f"{MARK}@:/?#&+%\u00eb"
ADMIN_PASSWORD, SENTINEL_PASSWORD, KEY_PASSWORD = (f"{MARK}-{it}" for it in ("a", "s", "k"))
# As in the manual.
RIGHTS = "~doubloon:* ~rq:* &doubloon:* +@all -@dangerous +info +config|get"
SENTINEL_RIGHTS = (
    "+sentinel|master +sentinel|get-master-addr-by-name +sentinel|replicas +sentinel|sentinels"
)


class Guard:
    """TLS alone, with client certificates, and a user with no more rights than we need."""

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
def guard(tmp_path_factory):
    return Guard(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def guarded(binary, tmp_path_factory, guard):
    with Site(binary, tmp_path_factory.mktemp("guarded"), guard) as site:
        site.single, site.shards = site.node(), Shards(site)
        site.watched = Watched(site, replicas=1, sentinels=1)
        yield site


FINDER = {"sentinel_username": "finder", "sentinel_password": SENTINEL_PASSWORD}


@pytest.mark.parametrize("kind", ["server", "sentinel", "cluster"])
def test_a_guarded_store_serves_and_no_password_shows(site, guarded, guard, kind):
    single = guard.url("rediss", f"{guarded.single.place}/1")
    url, variables = {
        "server": (guard.url("rediss", guarded.single.place), {}),
        "sentinel": (
            guard.url("rediss+sentinel", f"{guarded.watched.place}/2", **FINDER),
            {},
        ),
        "cluster": (
            guard.url("rediss+cluster", guarded.shards.place),
            {"DOUBLOON_QUEUE_REDIS_URL": single},
        ),
    }[kind]
    server = serve(site, url, "--log-level", "debug", **variables)
    table = server.api.create(AI, AI)
    assert table.play_out()["result"]
    exported = command(site, "export", "--logs-only", DOUBLOON_REDIS_URL=url, **variables)
    assert table.id in exported.stdout
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    shown = [str(it.cmdline()) for it in processes] + [server.api.get("/metrics").text]

    # The password is changed under the running server.
    nodes = [guarded.single, *guarded.watched.nodes, *guarded.shards.nodes]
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
    assert MARK not in "".join([*shown, refused.text, exported.stderr, server.output])


def test_a_restart_between_two_requests_over_tls_fails_neither(guarded, guard):
    with connect(guard.url("rediss", guarded.single.place)) as redis:
        assert redis.ping()
        guarded.single.kill()
        guarded.single.start()
        assert redis.ping()


def complaint(url, **beside):
    with pytest.raises(StartupError) as raised:
        check_store(Location(url, **beside), allow_data_loss=True)
    line = str(raised.value)
    assert MARK not in line
    assert "\n" not in line
    return line


def test_a_wrong_password_or_certificate_is_named(guarded, guard):
    single, watched, shards = guarded.single.place, guarded.watched.place, guarded.shards.place
    good, wrong = guard.url("rediss", single), f"doubloon:{MARK}"
    for url, cause in [
        (guard.url("rediss", single, wrong), "invalid username-password pair"),
        (guard.url("rediss+sentinel", watched, wrong, **FINDER), "invalid username-password pair"),
        (guard.url("rediss+cluster", shards, wrong), "invalid username-password pair"),
        (guard.url("rediss", single, ""), "it wants a password"),
        (guard.url("rediss+sentinel", watched), "?sentinel_password="),
        (guard.url("rediss", single, ssl_ca_certs=""), "?ssl_ca_certs="),
        (guard.url("rediss", single, ssl_certfile="", ssl_keyfile=""), "?ssl_certfile="),
        (guard.url("rediss", single, ssl_password=MARK), "ssl_password"),
        (guard.url("rediss", single, ssl_password=""), "ssl_password"),
        (f"redis://:{MARK}@{single}", "start the URL with rediss"),
    ]:
        assert cause in complaint(url, queue_url=good), url
    assert "the queue's Redis" in complaint(good, queue_url=guard.url("rediss", single, wrong))


def test_a_url_of_the_wrong_kind_is_told_what_to_write(guarded, guard):
    single, node = guarded.single.place, guarded.shards.nodes[0].place
    sentinel, replica = guarded.watched.sentinels[0].place, guarded.watched.nodes[1].place
    good, admin = guard.url("rediss", single), f":{ADMIN_PASSWORD}"
    for url, cause in [
        (guard.url("rediss", node), f"write rediss+cluster://{node}"),
        (guard.url("rediss", sentinel, admin), f"write rediss+sentinel://{sentinel}/"),
        (guard.url("rediss", replica), "it is a replica"),
        (guard.url("rediss+cluster", single), "it is in no cluster"),
        (guard.url("rediss+sentinel", f"{sentinel}/typo", **FINDER), "no primary named typo"),
        (
            guard.url("rediss+sentinel", f"{single}/logs", sentinel_password=ADMIN_PASSWORD),
            "it is no sentinel",
        ),
        (f"redis+sentinel://:{MARK}@{HOST}:{free_port()}/logs", "refused"),
        (f"redis+cluster://:{MARK}@{HOST}:{free_port()}", "refused"),
    ]:
        assert cause in complaint(url, queue_url=good), url
    cluster = guard.url("rediss+cluster", node)
    assert "--queue-redis-url" in complaint(cluster)
    assert "--queue-redis-url" in complaint(good, queue_url=cluster)
    assert "--queue-redis-url" in complaint(good, queue_url=guard.url("rediss", node))
    assert "the queue's Redis URL is not valid" in complaint(good, queue_url=MARK)


def test_a_server_that_quotes_a_password_is_not_quoted(site):
    node = site.node('rename-command AUTH ""')
    assert "does not know the command AUTH" in complaint(f"redis://:{MARK}@{node.place}")


def test_a_password_on_the_command_line_gets_a_warning(guarded, guard, monkeypatch, caplog):
    url = guard.url("rediss", guarded.single.place)
    check_store(Location(url), allow_data_loss=True)
    assert "command line" not in caplog.text
    monkeypatch.setattr("sys.argv", ["doubloon", "worker", f"--redis-url={url}"])
    check_store(Location(url), allow_data_loss=True)
    assert "other users can read a password on this command line" in caplog.text
    assert MARK not in caplog.text


def test_a_start_with_too_few_replicas_is_one_line(site):
    arguments = ["serve", "--port", 0, "--redis-url", site.node().url, "--wait-replicas", 1]
    finished = run(*arguments, "--allow-data-loss", cwd=site.directory)
    [line] = finished.stderr.splitlines()
    assert finished.returncode == 1
    assert "--wait-replicas is 1, and 0 of the primary's replicas answered" in line
