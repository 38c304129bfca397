"""Follows docs/adding-a-game.md exactly as written."""

import shutil

import yaml

from tests.compatibility.api_facts import api_facts
from tests.compatibility.promises import promised
from tests.games.tutorial import PLAYER, RULES
from tests.support import ROOT
from tests.support.processes import run


def test_a_new_game_needs_only_its_folder_its_registration_and_its_ai(tmp_path):
    shutil.copytree(ROOT / "service/doubloon", tmp_path / "doubloon")
    shutil.copytree(ROOT / "workers/doubloon_workers", tmp_path / "doubloon_workers")
    games = tmp_path / "doubloon/games"
    (games / "beachcomber").mkdir()
    (games / "beachcomber/__init__.py").write_text(RULES)
    (tmp_path / "doubloon_workers/ai/beachcomber.py").write_text(PLAYER)
    with (games / "registry.py").open("a") as registry:
        print("from doubloon.games.beachcomber import Beachcomber", file=registry)
        print("REGISTERED.append(Beachcomber())", file=registry)

    demo = run("demo", "--game", "beachcomber", "--seed", 1, cwd=tmp_path, PYTHONPATH=str(tmp_path))
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "Casual AI 2 leaves the beach." in demo.stdout
    described = run("openapi", cwd=tmp_path, PYTHONPATH=str(tmp_path)).stdout
    document = yaml.load(described, yaml.CSafeLoader)
    schemas = document["components"]["schemas"]
    for union, tag, name in [
        ("Match", "beachcomber", "BeachcomberMatch"),
        ("NewMatch", "beachcomber", "BeachcomberNewMatch"),
        ("Move", "dig", "BeachcomberMoveDig"),
    ]:
        assert schemas[union]["discriminator"]["mapping"][tag] == f"#/components/schemas/{name}"
    assert promised("api") <= set(api_facts(document))
