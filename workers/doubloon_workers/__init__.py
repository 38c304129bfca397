"""Doubloon's workers: they play the AI seats, score, keep the clocks and rate matches."""
