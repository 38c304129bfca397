"""Doubloon: a board game server for people who write clients and bots."""

__version__ = "2.0.0"
