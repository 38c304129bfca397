"""Matches between AIs and users' functions, without a server. See docs/ai.md."""
