"""Tunes the AIs' tables by self-play. docs/ai.md describes the commands."""
