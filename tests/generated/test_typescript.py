"""The clients of openapi-typescript and of openapi-generator, under strict tsc and with no cast."""

import json
import subprocess

import pytest

from tests.generated.project import FULL_TANK, PROGRAMS, Project
from tests.generated.reports import check_match, check_tour
from tests.support.logs import GAME_IDS

SECTIONS = {
    "openapi_typescript": "TypeScript with openapi-typescript",
    "typescript_fetch": "TypeScript with openapi-generator",
}


@pytest.fixture(scope="module", params=SECTIONS)
def project(request, tmp_path_factory, server):
    project = Project(tmp_path_factory.mktemp("client"), SECTIONS[request.param], server.url)
    project.compile_typescript(request.param)
    return project


@pytest.fixture(scope="module")
def report(project):
    return json.loads(project.run("node", "play.js"))


def test_the_manuals_program_runs(project):
    assert project.run("node", "first.js") == FULL_TANK


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_client_plays_a_whole_match(server, report, game):
    check_match(server.api, game, report["games"][game])


def test_the_client_calls_the_other_routes(server, report):
    check_tour(server.api, server.url, report["tour"])


def test_the_search_for_casts_finds_each_kind(tmp_path):
    escapes = ["1 as number", "[1][0]!", "any", 'parsed = JSON.parse("1")']
    (tmp_path / "bad.ts").write_text("{}; {}; type Loose = {}; const {};".format(*escapes))
    command = ["node", PROGRAMS / "untyped.mjs", tmp_path / "bad.ts"]
    assert subprocess.check_output(command, text=True).splitlines() == escapes
