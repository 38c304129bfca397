"""Keeps the modules of users' bots apart, as two versions of a bot have the same file names."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._modules: dict[str, ModuleType] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Imports look here first, as for a script, and what they find here goes away after."""
        sys.path.insert(0, str(self._path))
        sys.modules.update(self._modules)
        before = set(sys.modules)
        try:
            yield
        finally:
            for name in sys.modules.keys() - before:
                if self._holds(name):
                    self._modules[name] = sys.modules[name]
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.path.remove(str(self._path))

    def _holds(self, name: str) -> bool:
        """Not true of a library in a virtual environment inside the folder."""
        spec = getattr(sys.modules.get(name.partition(".")[0]), "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        return any(Path(place).parent == self._path for place in places or [])


@cache
def folder(path: Path) -> Folder:
    return Folder(path)
