import json

import pytest

from doubloon.runtime.supervisor import STOP_SECONDS
from tests.deployment.compose import COMPOSE_FILE, config, services
from tests.deployment.image import DOCKERFILE
from tests.support import ROOT


@pytest.fixture(scope="module")
def defaults():
    return services()


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("healthcheck:", "health_check:", "health_check"),
        ("depends_on: [api]", "depends_on: [server]", 'undefined service "server"'),
        ("store:/data", "stock:/data", "undefined volume stock"),
    ],
)
def test_compose_refuses_a_broken_file(tmp_path, right, wrong, cause):
    broken = tmp_path / "compose.yaml"
    broken.write_text(COMPOSE_FILE.read_text().replace(right, wrong))
    read = config(broken)
    assert read.returncode != 0
    assert cause in read.stderr


def test_the_api_and_the_worker_are_built_from_the_dockerfile_and_can_be_scaled(defaults):
    for service in defaults["api"], defaults["worker"]:
        assert service["build"]["context"] == str(ROOT)
        assert ROOT / service["build"]["dockerfile"] == DOCKERFILE
        assert not {"container_name", "hostname", "ports"} & service.keys()
        assert service["init"]


def test_every_service_is_checked_restarted_and_given_time_to_stop(defaults):
    assert defaults.keys() == {"proxy", "api", "worker", "valkey"}
    for service in defaults.values():
        assert service["healthcheck"]["interval"]
        assert service["restart"] == "unless-stopped"
        assert int(service["stop_grace_period"].removesuffix("s")) > STOP_SECONDS


def test_only_the_proxy_is_published_and_it_cannot_reach_the_store(defaults):
    assert [name for name, service in defaults.items() if "ports" in service] == ["proxy"]
    networks = {name: service["networks"].keys() for name, service in defaults.items()}
    assert not networks["proxy"] & networks["valkey"]
    for user, used in [("proxy", "api"), ("api", "valkey"), ("worker", "valkey")]:
        assert networks[user] & networks[used]
    store = json.loads(config().stdout)["networks"]["store"]
    assert store["internal"]
    assert store["driver_opts"] == {"com.docker.network.bridge.inhibit_ipv4": "true"}


def test_the_worker_can_call_webhooks_and_allows_the_same_ones_as_the_api():
    api, worker = map(services(DOUBLOON_WEBHOOK_NETWORKS="192.0.2.0/24").get, ["api", "worker"])
    networks = json.loads(config().stdout)["networks"]
    assert not all(networks[name].get("internal") for name in worker["networks"])
    for service in api, worker:
        assert service["environment"]["DOUBLOON_WEBHOOK_NETWORKS"] == "192.0.2.0/24"


@pytest.mark.parametrize(
    ("publish", "address", "port"),
    [("", "127.0.0.1", "8000"), ("80", None, "80"), ("127.0.0.1:9000", "127.0.0.1", "9000")],
)
def test_the_port_is_on_loopback_unless_it_is_set(publish, address, port):
    [published] = services(DOUBLOON_PUBLISH=publish)["proxy"]["ports"]
    assert (published.get("host_ip"), published["published"]) == (address, port)
    assert f"listen 0.0.0.0:{published['target']};" in (ROOT / "docker/nginx.conf").read_text()
