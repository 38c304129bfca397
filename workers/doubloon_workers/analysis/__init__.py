"""Estimates what decided a finished match. docs/ai.md describes the method."""
