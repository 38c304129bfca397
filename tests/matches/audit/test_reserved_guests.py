"""A rematch's reserved guest's seat, in the audit and in the manual's verifier."""

from copy import deepcopy

import pytest

from doubloon.matches import commands
from doubloon.matches.audit import audit
from tests.support.client import bearer, ok
from tests.support.logs import ALL_OK, CASUAL, created, ndjson, rechained
from tests.support.manual import run_manual_verifier

SEATS = [
    {"kind": "guest", "name": "Ada"},
    {"kind": "guest", "name": "Bo", "reserved": True},
    {"kind": "guest", "reserved": True},
    CASUAL,
]
LOG = created(SEATS).add(commands.join(2, None)).add(commands.join(1, "Bo")).play().entries


def with_join(seq, seat, **holder):
    log = deepcopy(LOG)
    log[seq]["seat"], log[seq]["command"]["holder"] = seat, holder
    log[seq]["events"][0].update(seat=seat, holder=holder)
    return rechained(log)


def in_format_1():
    log = deepcopy(LOG)
    log[0]["events"][0]["format"] = 1
    return rechained(log)


@pytest.mark.parametrize(
    "log", [LOG, created(SEATS).time_out().entries], ids=["joined in any order", "unjoined"]
)
def test_a_log_with_reserved_guests_passes(log, tmp_path):
    assert log[0]["events"][0]["format"] == 2
    assert audit(log).checks == ALL_OK
    assert "are sound" in run_manual_verifier(ndjson(log), tmp_path)


def test_the_servers_own_rematch_passes(api, tmp_path):
    table = api.short_match()
    for token in table.tokens:
        joined = ok(api.post(f"{table.path}/rematch", headers=bearer(token)))
    path = f"/v1/matches/{joined['id']}"
    ok(api.post(f"{path}/resign", headers=bearer(joined["token"])))
    assert ok(api.get(f"{path}/audit"))["checks"] == ALL_OK
    assert "are sound" in run_manual_verifier(api.get(f"{path}/log").content, tmp_path)


@pytest.mark.parametrize(
    ("log", "seq"),
    [
        (in_format_1(), 0),
        (with_join(2, 1, kind="guest", name="Eve"), 2),
        (with_join(2, 1, kind="guest"), 2),
        (with_join(1, 2, kind="guest", name="Bo"), 1),
        (with_join(2, 1, kind="player", name="Bo"), 2),
        (with_join(2, 2, kind="guest"), 2),
        (with_join(2, 0, kind="guest", name="Ada"), 2),
        (with_join(2, 3, kind="guest", name="Bo"), 2),
    ],
    ids=["format 1", "renamed", "unnamed", "another's", "a player", "twice", "taken", "an AI's"],
)
def test_a_forged_reservation_or_join_fails(log, seq, tmp_path):
    fault = audit(log).fault
    assert (fault.seq, fault.check) == (seq, "rules")
    assert run_manual_verifier(ndjson(log), tmp_path).startswith(f"Stopped at entry {seq}: a ")


@pytest.mark.parametrize("command", [commands.decline(1), commands.resign(1)])
def test_an_absent_guest_has_no_token_to_decline_or_resign_with(command):
    fault = audit(created(SEATS).add(command).entries).fault
    assert (fault.seq, fault.check) == (1, "rules")
