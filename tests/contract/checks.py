"""Our own checks of replies against openapi.yaml, which are added to those of Schemathesis."""

import json
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.contract.description import DOCUMENT
from tests.support.client import frames

# Headers that need no description: HTTP's own, and those on every reply for browsers and proxies.
GENERAL_HEADERS = {
    *("connection", "content-length", "content-type", "date", "server", "transfer-encoding"),
    *("access-control-allow-origin", "access-control-expose-headers", "cache-control"),
    *("x-accel-buffering", "x-content-type-options", "x-request-id"),
}


def is_valid(value, name):
    try:
        return _validator(name).is_valid(value)
    except ValueError:
        # The value is not JSON at all.
        return False


@cache
def _validator(name):
    reference = f"#/components/schemas/{name}"
    return Draft202012Validator({"$ref": reference, "components": DOCUMENT["components"]})


def only_described_headers(context, response, case):
    if described := _described(response, case):
        known = GENERAL_HEADERS | set(map(str.lower, described.get("headers", ())))
        assert set(response.headers) <= known, f"undescribed: {set(response.headers) - known}"


def only_described_codes(context, response, case):
    if response.status_code >= 400 and (described := _described(response, case)):
        problem = response.json()
        assert problem["status"] == response.status_code
        assert f"`{problem['code']}`" in described["description"], "the code is undescribed"


def logs_and_streams_hold_entries(context, response, case):
    media_type = response.headers.get("content-type", [""])[0].partition(";")[0]
    lines = response.content.decode().split("\n")
    if media_type == "text/event-stream":
        entries = [frame["data"] for frame in frames(lines) if "id" in frame]
    else:
        entries = lines[:-1] if media_type == "application/x-ndjson" else []
    if entries and case.path == "/v1/tournaments/{id}/logs":
        own = [it for it in map(json.loads, entries) if it.get("record") == "tournament"]
        assert own, "the tournament's own log is missing"
        assert [it["seq"] for it in own] == [*range(len(own))], "its log has a gap"
        entries = entries[len(own) :]
    for line in entries:
        assert is_valid(json.loads(line), "Entry"), f"not an Entry: {line}"


def bad_moves_of_a_batch_fail(context, response, case):
    if case.path == "/v1/moves" and response.status_code == 200:
        for item, result in zip(case.body["moves"], response.json()["results"], strict=True):
            assert result["status"] < 500, f"a server error inside a 200: {result}"
            assert result["status"] >= 400 or is_valid(item, "BatchMove"), f"accepted: {item}"


CHECKS = [
    only_described_headers,
    only_described_codes,
    logs_and_streams_hold_entries,
    bad_moves_of_a_batch_fail,
]


def _described(response, case):
    """The description of this reply. None if an undescribed method got anything but a 405."""
    if case.method.lower() != case.operation.method.lower() and response.status_code != 405:
        return None
    described = case.operation.definition.raw["responses"].get(str(response.status_code), {})
    if "$ref" in described:
        return DOCUMENT["components"]["responses"][described["$ref"].rpartition("/")[2]]
    return described
