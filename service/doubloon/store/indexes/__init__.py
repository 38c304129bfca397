"""Sorted sets that are derived from the logs, and can be rebuilt from them."""
