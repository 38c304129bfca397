"""The parts of the `run` that each module of checks defines."""

import pytest


@pytest.fixture
def record(run):
    return run[0]


@pytest.fixture
def final(run):
    return run[1]


@pytest.fixture
def found(run):
    return lambda check: "\n".join(check(*run).problems)
