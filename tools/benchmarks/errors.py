"""The benchmarks' one error."""


class BenchmarkError(Exception):
    """Something went wrong, so no figure of this run can be trusted."""
