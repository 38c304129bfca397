"""The compose file's services as plain processes, each on a loopback address of its own.

Commands, variables and nginx.conf are the real ones, except for addresses, ports and paths.
"""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Thread

import httpx
import psutil

from tests.deployment import compose
from tests.deployment.dns import NameServer
from tests.deployment.host import substitute
from tests.support.client import Api
from tests.support.processes import free_port
from tests.support.waiting import TIMEOUT_SECONDS, eventually

PACKAGES = {"nginx": "nginx", "valkey/valkey": "valkey-server"}
STORE_ADDRESS = "127.8.0.1"
# Connections to any loopback address come from this one.
PROXY_SEEN_AS = "127.0.0.1/32"


@contextmanager
def serving(server):
    with server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Stack(ExitStack):
    def __init__(self, host, image=None, **variables):
        super().__init__()
        self.host = host
        self.image = image
        self.services = compose.services(**variables)
        self.directory = Path(tempfile.mkdtemp(dir=host.directory))
        self.directory.chmod(0o755)
        self.dns = self.enter_context(serving(NameServer()))
        self.ports = {port: free_port() for port in ("6379", "8000", "8080")}
        self._addresses = (f"127.8.0.{number}" for number in count(2))

    def create(self, name):
        address = STORE_ADDRESS if name == "valkey" else next(self._addresses)
        container = Container(self, name, address)
        self.callback(container.kill)
        return container

    def volume(self, name, seed=None):
        """The volume's path. As in Docker, a new one gets the owner and mode of `seed`."""
        path = self.directory / name
        if not path.exists():
            path.mkdir()
            if seed:
                shutil.copystat(seed, path)
                shutil.chown(path, Path(seed).stat().st_uid)
            else:
                self.host.own(path)
        return path

    def client(self, container, port, address=None):
        url = f"http://{container.address}:{self.ports[port]}"
        return self.enter_context(Api(url, transport=httpx.HTTPTransport(local_address=address)))


class Container:
    def __init__(self, stack, name, address):
        self.address = address
        self.process = None
        self._host = stack.host
        self._service = service = stack.services[name]
        self._directory = stack.directory / f"{name}-{address}"
        (self._directory / "tmp").mkdir(parents=True)
        self._output = self._directory / "output"
        self._output.touch()
        self._host.own(self._output)
        self._substitutions = {
            **stack.ports,
            "0.0.0.0": address,
            "127.0.0.1": address,
            "redis://valkey": f"redis://{STORE_ADDRESS}",
            "127.0.0.11:53": "{}:{}".format(*stack.dns.server_address),
            "172.16.0.0/12": PROXY_SEEN_AS,
            "/tmp": self._host.own(self._directory / "tmp"),
        }
        check = service["healthcheck"].get("test")
        if "build" in service:
            image = stack.image
            self._substitutions["/opt/doubloon"] = image.paths["/opt/doubloon"]
            self.command = image.entrypoint + service["command"]
            self._check = check[1:] if check else image.check
            variables = image.variables | service["environment"]
            search = variables.pop("PATH").split(":")
            search[0] = substitute(search[0], image.paths)
        else:
            repository, _, tag = service["image"].partition(":")
            versions = f"{tag.partition('-')[0]}.*"
            self.command = (service["entrypoint"] or []) + (service["command"] or [])
            self._check = check[1:]
            # conda-forge's OpenSSL would look for its configuration in our private cache.
            variables = {"OPENSSL_CONF": os.devnull, **service.get("environment", {})}
            search = [self._host.programs(PACKAGES[repository], versions), os.defpath]
            if not shutil.which(self._check[0], path=":".join(map(str, search))):
                search.append(self._host.programs(self._check[0], ""))
        for mount in service["volumes"]:
            self._mount(stack, mount)
        self.variables = {name: self._local(value) for name, value in variables.items()}
        self.variables["PATH"] = ":".join(map(str, search))

    def _mount(self, stack, mount):
        source, target = mount["source"], mount["target"]
        if mount["type"] == "bind":
            place = self._directory / Path(source).name
            # Started by root, nginx would switch to a group that not every system has.
            user = "user root;" if self._host.user == 0 and place.name == "nginx.conf" else ""
            place.write_text(user + self._local(Path(source).read_text()))
        else:
            seed = stack.image.paths[target] if "build" in self._service else None
            place = stack.volume(source, seed)
        self._substitutions[target] = place

    def _local(self, text):
        return substitute(text, self._substitutions)

    def _launch(self, how, words, **options):
        words = [self._local(word) for word in words]
        place = {"cwd": self._directory, "env": self.variables}
        return how(words, **place, **self._host.account, **options)

    def start(self):
        with self._output.open("ab") as output:
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            self.process = self._launch(subprocess.Popen, self.command, **streams)
        return self

    def run(self, *words, **options):
        """Runs a command in the container, as `docker compose exec` would."""
        return self._launch(
            subprocess.run, words, capture_output=True, timeout=TIMEOUT_SECONDS, **options
        )

    def healthy(self):
        return self.run(*self._check).returncode == 0

    def await_health(self):
        eventually(lambda: self.process.poll() is not None or self.healthy(), "its health")
        assert self.process.poll() is None, self.output
        return self

    @property
    def output(self):
        return self._output.read_text()

    def logged(self, request_id):
        return [json.loads(line) for line in self.output.splitlines() if request_id in line]

    def processes(self):
        first = psutil.Process(self.process.pid)
        return [first, *first.children(recursive=True)]

    def stop(self):
        self.process.send_signal(signal.Signals[self._service.get("stop_signal", "SIGTERM")])
        return self.process.wait(TIMEOUT_SECONDS)

    def kill(self):
        if self.process and self.process.poll() is None:
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
