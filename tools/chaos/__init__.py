"""Injects faults into real processes during play, and checks that nothing is lost.

See docs/faults.md.
"""
