"""Tuned numbers. Each table is a JSON file that names the command that made it."""

import json
from pathlib import Path


def read_table(path: Path) -> dict[str, float]:
    values: dict[str, float] = json.loads(path.read_bytes())["values"]
    return values
