"""Tournaments' logs, their indexes and their due work. All their keys share one hash tag."""
