"""`make promises` adds what is new to promised/, and never takes a line away."""

from pathlib import Path

import yaml

from doubloon.cli import main
from tests.compatibility.api_facts import api_facts
from tests.compatibility.cli_facts import cli_facts
from tests.compatibility.python_facts import public_names, python_facts
from tests.support import ROOT

PROMISED = Path(__file__).parent / "promised"


def description():
    return yaml.load((ROOT / "openapi.yaml").read_bytes(), yaml.CSafeLoader)


INTERFACES = {
    "api": lambda: api_facts(description()),
    "cli": lambda: cli_facts(main),
    "python": lambda: python_facts(public_names()),
}


def promised(interface):
    return set((PROMISED / f"{interface}.txt").read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    for interface, facts in INTERFACES.items():
        lines = sorted(promised(interface) | set(facts()))
        (PROMISED / f"{interface}.txt").write_text("\n".join([*lines, ""]), encoding="utf-8")
