"""Generated requests, valid and not, get only the replies that openapi.yaml describes."""

from random import Random

import pytest

from tests.contract.description import OPERATION_IDS
from tests.contract.fuzzing import fuzz
from tests.contract.grounding import Grounding
from tests.contract.world import World


@pytest.fixture(scope="module")
def world(server):
    return World(server.api)


@pytest.mark.parametrize("operation_id", OPERATION_IDS)
def test_every_reply_is_described(server, world, operation_id, pytestconfig):
    seed, examples = pytestconfig.getoption("seed"), pytestconfig.getoption("examples")
    grounding = Grounding(world, Random(f"{seed}:{operation_id}"))
    found = fuzz(server.url, operation_id, grounding, seed, examples)
    print(operation_id, dict(found.modes), dict(sorted(found.statuses.items())))

    if found.faults:
        pytest.fail("\n\n".join(found.faults.values()), pytrace=False)
    assert found.accepted, "no request got as far as a success"
    assert set(found.modes) == {"positive", "negative"}
