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
