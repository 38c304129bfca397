"""Generated requests, valid and not, get only the replies that openapi.yaml describes."""

from random import Random

import pytest

from tests.contract.description import OPERATION_IDS
from tests.contract.fuzzing import fuzz
from tests.contract.real_values import RealValues
from tests.contract.sample_data import SampleData


@pytest.fixture(scope="module")
def samples(server):
    return SampleData(server.api)


@pytest.mark.parametrize("operation_id", OPERATION_IDS)
def test_every_reply_is_described(server, samples, operation_id, pytestconfig):
    seed, examples = pytestconfig.getoption("seed"), pytestconfig.getoption("examples")
    real_values = RealValues(samples, Random(f"{seed}:{operation_id}"))
    found = fuzz(server.url, operation_id, real_values, seed, examples)
    print(operation_id, dict(found.modes), dict(sorted(found.statuses.items())))

    if found.faults:
        pytest.fail("\n\n".join(found.faults.values()), pytrace=False)
    assert found.accepted, "no request got as far as a success"
    assert set(found.modes) == {"positive", "negative"}
