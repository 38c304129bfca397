"""A client for Doubloon, and a loop that turns one function into a bot."""

__version__ = "0.1.0"
