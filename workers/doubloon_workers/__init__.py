"""Doubloon's workers: they play the AI seats and score rounds."""
