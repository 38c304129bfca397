"""Measurements of speed, memory and the AIs' strength: see the bench targets of `make help`."""
