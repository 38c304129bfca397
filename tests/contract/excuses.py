"""Where the server rightly differs from a request's schema about what is valid."""

import re

from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.openapi.checks import RejectedPositiveData

# What the web server takes as a request line, and as one header.
LONGEST_LINE, LONGEST_HEADER = 4094, 8190

# Each is the start of a refusal, by a rule that a request's schema cannot state.
BEYOND_THE_SCHEMA = [
    # The game decides.
    r"seats: .* takes \d+ to \d+ seats",
    r"options\.\w+: Unknown field",
    r"options\.\w+: At least one of",
    # Another field does.
    r"at: Must not come with",
    r"seed: Whoever knows the seed",
    r"seats: A (fork takes guest|player has one seat)",
    r"fill_level: Needs `fill_after`",
    # What is stored does.
    r"at: Must (not be past|be before) the last entry",
    r"id: Only a finished match (forks|is analysed)",
    r"seats: A fork keeps its parent's",
    r"seats\.\d+\.name: There is no player",
    r"key: Another player has this key",
    r"Idempotency-Key: You have sent it with another request",
    r"listed: Must not be true, as it would publish",
    # Unicode's tables do, once the spaces around a name are gone.
    r"(seats\.\d+\.)?name: Must (be one line|have a letter|be 1 to)",
]


def is_excused(failure, case, response):
    if isinstance(failure, RejectedPositiveData | AcceptedNegativeData) and _is_oversized(response):
        return True
    if isinstance(failure, RejectedPositiveData) and response.status_code == 422:
        return _is_beyond_the_schema(case, response.json())
    if isinstance(failure, AcceptedNegativeData):
        # In server-sent events, an empty id means none.
        no_last_id = response.request.headers.get("Last-Event-ID", "absent").strip() == ""
        return no_last_id or _is_batch_of_bad_moves(case, response)
    return False


def _is_beyond_the_schema(case, problem):
    if problem["code"] == "illegal_move":
        return True
    if case.path == "/v1/audits":
        # Few strings are a log.
        return list(problem["fields"]) == ["body"]
    return all(
        any(re.match(rule, f"{path}: {why}") for rule in BEYOND_THE_SCHEMA)
        # To JSON Schema, 3.0 is an integer.
        or (why == "Not a valid integer." and isinstance(_at(path, case.body), float))
        for path, said in problem["fields"].items()
        for why in said
    )


def _at(path, body):
    for key in path.split("."):
        body = body.get(key) if isinstance(body, dict) else None
    return body


def _is_oversized(response):
    request = response.request
    if response.status_code == 414:
        return len(f"{request.method} {request.path_url} HTTP/1.1") > LONGEST_LINE
    longest = max(len(f"{name}: {value}\r\n") for name, value in request.headers.items())
    return response.status_code == 431 and longest > LONGEST_HEADER


def _is_batch_of_bad_moves(case, response):
    """Each fails alone inside a 200, which a check of ours sees to."""
    return case.path == "/v1/moves" and any("problem" in it for it in response.json()["results"])
