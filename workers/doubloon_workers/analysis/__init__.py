"""Estimates of what decided a finished match. docs/ai.md has the method."""
