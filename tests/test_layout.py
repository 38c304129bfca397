import re

from doubloon.games import current_games
from tests.support import ROOT

MAY_NAME_GAMES = [
    ROOT / "service/doubloon/games",
    ROOT / "workers/doubloon_workers/ai",
    *(ROOT / "service/doubloon/web/boards" / game for game in current_games()),
]
SOURCES = (".py", ".lua", ".js", ".css", ".html")


def test_no_source_outside_the_games_their_ais_and_their_boards_names_a_game():
    names = re.compile("|".join(game.replace("-", ".?") for game in current_games()), re.IGNORECASE)
    sources = [
        path
        for folder in ("service", "workers")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in SOURCES and not any(map(path.is_relative_to, MAY_NAME_GAMES))
    ]
    assert len(sources) > 50
    assert [path for path in sources if names.search(path.read_text(encoding="utf-8"))] == []


def test_each_package_has_its_folder_of_tests():
    packages = {path.parent.name for path in (ROOT / "service/doubloon").glob("*/__init__.py")}
    tested = {path.parent.name for path in (ROOT / "tests").glob("*/test_*.py")}
    assert len(packages) > 5
    assert packages - tested == set()


def test_each_folder_of_tests_mirrors_a_package_or_is_described_in_contributing():
    roots = {"workers": "workers/doubloon_workers", "client": "client/doubloon_client"}
    described = re.findall(r"^\| `(\w+)` \|", (ROOT / "CONTRIBUTING.md").read_text(), re.MULTILINE)
    folders = {it.parent.relative_to(ROOT / "tests") for it in ROOT.glob("tests/*/**/test_*.py")}
    assert len(folders) > 30
    for top, *rest in (folder.parts for folder in folders):
        source = top if top == "tools" else roots.get(top, f"service/doubloon/{top}")
        assert top in described or ROOT.joinpath(source, *rest).is_dir(), (top, rest)
