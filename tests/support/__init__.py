"""Helpers that several folders of tests share."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
