"""The downloads of logs, and what one failure means for the others."""

from types import SimpleNamespace

import pytest

from doubloon_client import ApiError, NotFoundError
from doubloon_client.errors import api_error
from doubloon_client.runner.logs import Logs
from tests.client.support import problem_json


@pytest.mark.parametrize("refusal", [(503, "unavailable"), (429, "rate_limited")])
def test_logs_that_were_refused_together_cost_one_wait(refusal):
    sent = []
    logs = Logs(SimpleNamespace(send=sent.append))
    match_ids = ["first", "second", "third", "deleted", "arrived"]
    logs.request(match_ids)
    for match_id in match_ids[:3]:
        logs.note_error(match_id, api_error(problem_json(*refusal)))
    logs.note_error("deleted", api_error(problem_json(404, "not_found")))
    logs.note_push({"match": {"id": "arrived"}, "entries": [{"seq": 0}]})

    with pytest.raises(ApiError, match=refusal[1]):
        logs.take("first")
    sent.clear()
    logs.request(match_ids)
    assert [it["match"] for it in sent] == match_ids[:3]
    assert logs.take("arrived") == [{"seq": 0}]
    with pytest.raises(NotFoundError):
        logs.take("deleted")
