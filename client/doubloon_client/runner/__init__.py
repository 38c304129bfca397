"""The bot runner: `run` plays many matches as a player, and `play` one match as a guest.

`run.py` wires the parts together, and `loop.py` drives them.
"""
