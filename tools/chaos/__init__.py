"""Plays on real processes while it breaks them, and checks that nothing is lost: docs/faults.md."""
