"""Measures a real server's speed and memory against the targets in docs/performance.md."""
