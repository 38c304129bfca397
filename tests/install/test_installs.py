import json
import re
import subprocess
import sys
import zipfile

import pytest

from doubloon import __version__
from doubloon.games import current_games
from tests.support import ROOT
from tests.support.client import ok
from tests.support.manual import code_blocks
from tests.support.processes import Server, environment, run

WAYS = ["wheel", "git"]


def install(directory, requirement):
    """Installs the requirement in a new virtual environment, and returns its `bin` folder."""
    subprocess.run([sys.executable, "-m", "venv", directory], check=True)
    subprocess.run([directory / "bin/pip", "install", "--quiet", requirement], check=True)
    return directory / "bin"


@pytest.fixture(scope="module", params=WAYS)
def way(request):
    return request.param


@pytest.fixture(scope="module")
def doubloon(way, wheels, repository, tmp_path_factory):
    source = wheels["doubloon"] if way == "wheel" else f"git+{repository.as_uri()}"
    return install(tmp_path_factory.mktemp("server"), source) / "doubloon"


@pytest.fixture(scope="module")
def client_python(way, wheels, repository, tmp_path_factory):
    in_git = f"git+{repository.as_uri()}#subdirectory=client"
    source = wheels["doubloon_client"] if way == "wheel" else in_git
    return install(tmp_path_factory.mktemp("client"), source) / "python"


@pytest.fixture(scope="module")
def server(doubloon, tmp_path_factory):
    """A server with an empty cache, so that it fetches its store unless the machine has one."""
    home = tmp_path_factory.mktemp("home")
    with Server(home, program=doubloon, XDG_CACHE_HOME=str(home / "cache")) as running:
        yield running
    assert "Traceback" not in running.output


def test_the_server_runs_from_its_own_environment(server, doubloon):
    assert server.child("web").cmdline()[0].startswith(str(doubloon.parent))
    assert server.api.get("/readyz").is_success


def test_the_page_is_served_whole(server):
    web = ROOT / "service/doubloon/web"
    page = server.api.get("/")
    assert page.content == (web / "index.html").read_bytes()
    [folder] = re.findall(r'src="([^"]*)main\.js"', page.text)
    assert server.api.get("/docs").content == (web / "docs.html").read_bytes()
    files = [path for path in web.rglob("*.*") if path.name not in ("index.html", "docs.html")]
    assert len(files) > 50
    for path in files:
        served = server.api.get(folder + path.relative_to(web).as_posix())
        assert served.content == path.read_bytes(), path


def test_the_api_reference_is_served_with_all_that_it_loads(server):
    page = server.api.get("/docs", follow_redirects=True)
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert any("swagger-ui" in asset for asset in assets)
    assert [it for it in assets if not server.api.get(page.url.join(it)).is_success] == []
    assert server.api.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()


@pytest.mark.parametrize("game", current_games())
def test_each_game_has_its_rules_in_words(server, game):
    assert ok(server.api.get(f"/v1/games/{game}"))["how_to_play"]


def test_the_demo_plays_and_audits_a_match(doubloon, tmp_path):
    demo = run("demo", program=doubloon, cwd=tmp_path)
    assert (demo.returncode, "The log is valid" in demo.stdout) == (0, True), demo.stderr


@pytest.mark.parametrize("game", current_games())
def test_each_games_expert_has_its_tables(doubloon, tmp_path, game):
    arena = run("arena", "--game", game, "--matches", 1, "--json", program=doubloon, cwd=tmp_path)
    assert (arena.returncode, arena.stderr) == (0, "Playing: 1 of 1\n")


def test_the_client_brings_nothing_of_the_server(client_python):
    listing = subprocess.check_output([client_python, "-m", "pip", "list", "--format", "json"])
    names = {package["name"].lower().replace("_", "-") for package in json.loads(listing)}
    servers = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    assert {"doubloon-client", "httpx", "websockets"} <= names
    needed_by_both = {"idna", "setuptools", "typing-extensions", "websockets"}
    assert names & {"doubloon", *servers} <= needed_by_both


def test_the_readmes_bot_plays_with_the_client_alone(server, client_python, tmp_path):
    [bot] = code_blocks("README.md", "python")
    variables = environment(DOUBLOON_URL=server.url, XDG_CONFIG_HOME=str(tmp_path), no_proxy="*")
    played = subprocess.run(
        [client_python, "-c", bot], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert (played.returncode, "Log verified" in played.stderr) == (0, True), played.stderr


def test_the_wheels_have_this_version_and_the_licence(wheels):
    assert wheels.keys() == {"doubloon", "doubloon_client"}
    for name, wheel in wheels.items():
        with zipfile.ZipFile(wheel) as files:
            licence = files.read(f"{name}-{__version__}.dist-info/licenses/LICENSE")
        assert licence.startswith(b"MIT License")
