"""The limit on the number of entries in a log."""

import pytest

from doubloon.matches import Status, referee, replay
from doubloon.matches.audit import audit
from doubloon.matches.audit.auditor import MAX_ENTRIES
from doubloon.matches.entries import MAX_LOG_ENTRIES
from doubloon.matches.narration import describe_entry
from tests.support.logs import ALL_OK, begun, timed_out_log


def test_an_audit_reads_the_longest_log():
    assert MAX_LOG_ENTRIES <= MAX_ENTRIES


def test_the_entry_that_reaches_the_limit_calls_the_match_off_whoever_makes_it(monkeypatch):
    whole, authors = timed_out_log(), set()
    for length in range(3, len(whole)):
        monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", length)
        log = timed_out_log()
        match, report = replay(log), audit(log)
        assert (len(log), match.status) == (length, Status.ABORTED)
        assert log[-1]["events"][-1]["reason"] == "too_long"
        assert (report.complete, report.as_json()["checks"]) == (True, ALL_OK)
        authors.add(log[-1]["by"])
    assert authors == {"player", "ai", "clock", "server"}
    assert describe_entry(match, log[-1]).endswith("its log has reached 50,000 entries.")


def test_a_match_that_ends_at_the_limit_is_finished(monkeypatch):
    whole = begun().play().entries
    monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", len(whole))
    assert begun().play().entries == whole


@pytest.mark.parametrize(("written", "audited"), [(9, 10), (10, 9)])
def test_an_audit_holds_the_server_to_the_limit(monkeypatch, written, audited):
    monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", written)
    log = begun().play().entries
    monkeypatch.setattr(referee, "MAX_LOG_ENTRIES", audited)
    assert (audit(log).fault.seq, audit(log).fault.check) == (8, "rules")
