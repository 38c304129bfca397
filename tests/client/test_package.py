"""What the library imports, and which names it exports."""

import ast
import inspect
import re
import sys
import tomllib

import doubloon_client
from tests.support import ROOT


def test_the_library_needs_httpx_and_websockets_alone():
    needed = ["httpcore", "httpx", "websockets"]
    project = tomllib.loads((ROOT / "client/pyproject.toml").read_text())["project"]
    assert [it.partition(">")[0] for it in project["dependencies"]] == needed
    imported = set()
    for source in (ROOT / "client/doubloon_client").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    assert imported - sys.stdlib_module_names == {"doubloon_client", *needed}


def test_every_name_without_an_underscore_is_exported_and_in_the_manual():
    def public(thing):
        names = {name for name in dir(thing) if not name.startswith("_")}
        return {name for name in names if not inspect.ismodule(getattr(thing, name))}

    assert public(doubloon_client) == set(doubloon_client.__all__)
    error = doubloon_client.ApiError({"code": "", "status": 0})
    with doubloon_client.Client() as client:
        names = public(doubloon_client) | public(client) | public(error) - public(Exception)
    manual = (ROOT / "docs/client.md").read_text()
    assert names - set(re.findall(r"`(\w+)[`(]", manual)) == set()
