"""Runs Schemathesis on one operation."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

import schemathesis
from schemathesis.engine import events, from_schema

from tests.contract.checks import CHECKS
from tests.contract.description import DOCUMENT
from tests.contract.false_positives import is_false_positive, lacks_a_handshake
from tests.support.waiting import TIMEOUT_SECONDS

for _check in CHECKS:
    schemathesis.check(_check)


@dataclass
class Findings:
    faults: dict = field(default_factory=dict)
    statuses: Counter = field(default_factory=Counter)
    modes: Counter = field(default_factory=Counter)
    accepted: int = 0


def fuzz(url, operation_id, real_values, seed, examples):
    config = schemathesis.Config.from_dict(_settings(url, seed, examples))
    schema = schemathesis.openapi.from_dict(deepcopy(DOCUMENT), config=config)

    # Tells Schemathesis that the credentials are real, so that it tries again without them.
    schema.auth.set_from_requests(lambda request: request)

    @schemathesis.hook
    def before_call(context, case, kwargs):
        real_values.apply(case)

    @schemathesis.hook
    def filter_failure(context, failure, case, response):
        return not is_false_positive(failure, case, response)

    findings = Findings()
    try:
        for event in from_schema(schema.include(operation_id=operation_id)).execute():
            _record(event, findings)
    finally:
        schemathesis.hooks.unregister_all()
    return findings


def _settings(url, seed, examples):
    # Replies hold random ids, so reusing their values would make runs with one seed differ.
    ignore_replies = {"extra-data-sources": {"responses": False}}
    return {
        "base-url": url,
        "seed": seed,
        "request-timeout": TIMEOUT_SECONDS,
        "max-redirects": 0,
        "continue-on-failure": True,
        # This health check depends on the machine's speed.
        "suppress-health-check": ["too_slow"],
        "cache": {"enabled": False},
        "analysis": {"constants": {"enabled": False}},
        "auth": {"auto-signup": False},
        "output": {"sanitization": {"enabled": False}},
        "generation": {
            "mode": "all",
            "max-examples": examples,
            "database": "none",
            # RealValues supplies the credentials, both right and wrong ones.
            "with-security-parameters": False,
            # Shrinking resends requests, which proves nothing once they have changed the server.
            "no-shrink": True,
        },
        "phases": {
            "examples": ignore_replies,
            "coverage": ignore_replies,
            "fuzzing": {**ignore_replies, "error-feedback": {"enabled": False}},
            "stateful": {"enabled": False},
        },
    }


def _is_accepted(case, response):
    if case.path == "/v1/moves":
        # A batch is answered 200 even if all of it fails.
        return b'{"status":200,' in response.content
    if case.path == "/v1/socket":
        # Schemathesis cannot upgrade, so this is as far as it gets. tests/server/socket goes on.
        return lacks_a_handshake(response)
    return 200 <= response.status_code < 300


def _record(event, findings):
    if isinstance(event, events.NonFatalError):
        findings.faults[repr(event.value)] = event.info.format()
    elif isinstance(event, events.FatalError):
        raise event.exception
    elif isinstance(event, events.ScenarioFinished):
        recorder = event.recorder
        for case_id, interaction in recorder.interactions.items():
            case, response = recorder.cases[case_id].value, interaction.response
            if response is None:
                continue
            if case.method.lower() == case.operation.method.lower():
                findings.statuses[response.status_code] += 1
                findings.accepted += _is_accepted(case, response)
            if case.meta is not None:
                findings.modes[case.meta.generation.mode.value] += 1
            for check in recorder.checks.get(case_id, ()):
                if info := check.failure_info:
                    summary = f"{check.name}: {info.failure}"
                    reply = f"{response.status_code} {response.content[:400]!r}"
                    findings.faults.setdefault(
                        summary, f"{summary}\n{info.code_sample[:900]}\n{reply}"
                    )
