"""Benchmarks, the fault harness and the AI tuners. None of this ships."""
