"""The browser's verifier: used through the page, and compared with the server's audit."""

import base64
import gzip
import hashlib
import hmac
import json

import pytest
from playwright.sync_api import expect

from doubloon.logfiles.decoder import MAX_LOG_BYTES
from doubloon.logfiles.writer import to_ndjson
from doubloon.matches.audit import audit
from tests.browser.screen import HOSTILE_NAME, LAN_HOST, PHONE, Screen, control
from tests.support.client import DOWN, PASS, TAKE, ok
from tests.support.forgeries import with_changed_die
from tests.support.log_forms import CLEAN, FORMS, LOG, PRETTY, RECODINGS, TEXT
from tests.support.logs import (
    GAME_IDS,
    NAME,
    aborted_logs,
    begun,
    eventful,
    finished,
    forked,
    ndjson,
    rechained,
    reseeded,
    timed_out_log,
)
from tests.support.tournament_files import CupWriter
from tests.support.waiting import TIMEOUT_SECONDS

FILE = "new File([Uint8Array.from(atob(content), (sign) => sign.charCodeAt(0))], 'log')"
VERIFY = f"""async ([content, head]) => {{
  const {{ readLog }} = await import("/web/audit/reader.js");
  const {{ verify }} = await import("/web/audit/verify.js");
  const {{ UnreadableError }} = await import("/web/audit/limits.js");
  try {{
    return await verify(await readLog({FILE}), {{ head }});
  }} catch (error) {{
    if (error instanceof UnreadableError) return error.message;
    throw error;
  }}
}}"""
DROP = f"""content => {{
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add({FILE});
  document.body.dispatchEvent(new DragEvent("drop", {{ dataTransfer, bubbles: true }}));
}}"""
SOUND = {"chain": "ok", "chance": "ok"}
COMMAND_LINE_ONLY = {
    "utf-16 without a mark": "UTF-16 with a byte-order mark",
    "utf-32": "UTF-16 with a byte-order mark",
    "gzip in parts, padded": "several gzip files joined into one",
}
GARBLED = "may have garbled a non-ASCII name"


@pytest.fixture(scope="module")
def page(browser, server):
    screen = Screen(browser, server.url).visit("/#/audit")
    yield screen.page
    screen.context.close()


def verified(page, content, head=None):
    """Returns the browser's report, or its message for an unreadable file."""
    return page.evaluate(VERIFY, [base64.b64encode(content).decode(), head])


def choose(screen, content, name="match.ndjson"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    screen.page.locator("[type=file]").set_input_files(file)
    return screen.page.locator(".card", has_text=name).locator(".verdict")


def with_loaded_die(log):
    """Changes one draw and recomputes the hashes, so that only the `chance` check can notice."""
    log = json.loads(json.dumps(log))
    entry = next(entry for entry in log if entry["draws"])
    k, value = entry["draws"][0]
    entry["draws"][0] = [k, (value + 1) % k]
    return rechained(log)


def edited(log, seq, **fields):
    return [*log[:seq], log[seq] | fields, *log[seq + 1 :]]


def with_event(log, seq, index, **fields):
    events = list(log[seq]["events"])
    events[index] = events[index] | fields
    return rechained(edited(log, seq, events=events))


def test_a_fork_that_is_dropped_on_the_lobby_is_verified_without_crypto_subtle(new_screen, server):
    screen = new_screen(f"http://{LAN_HOST}:{server.port}").visit()
    screen.page.wait_for_selector(".games")
    assert screen.page.evaluate("crypto.subtle") is None
    screen.page.evaluate(DROP, base64.b64encode(ndjson(eventful("deep-sea"))).decode())
    expect(screen.page.locator(".conclusion")).to_have_text("The log is valid and complete")
    expect(screen.page.locator(".verdict")).to_contain_text("Anybody can make up a log")
    outcomes = screen.page.locator(".verdict li strong")
    expect(outcomes).to_have_text(["Chain: passed", "Dice: passed", "Rules: passed"])


def test_a_tampered_log_fails_whatever_the_server_says(new_screen):
    screen = new_screen(**PHONE, color_scheme="dark").visit("/#/audit")
    lie = {"checks": SOUND | {"rules": "ok"}, "fault": None}
    screen.page.route("**/v1/audits", lambda route: route.fulfill(json=lie))
    verdict = choose(screen, CLEAN.replace(b'"Bo"', b'"Cy"'), HOSTILE_NAME)
    expect(verdict).to_contain_text("This log is not validEntry 1: Its hash is not that of")
    verdict = choose(screen, ndjson(with_loaded_die(LOG)))
    expect(verdict).to_contain_text("This log is not validEntry 2: Its draw 0 is")
    outcomes = verdict.locator("strong")
    expect(outcomes).to_have_text(["Chain: passed", "Dice: failed", "Rules: passed"])
    expect(verdict).to_be_in_viewport(ratio=0.99)
    assert not screen.scrolls_sideways()
    assert screen.axe_findings() == []


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_changed_die_is_named_and_the_dice_are_not_ticked(screen, game_id):
    log, seq, cause = with_changed_die(finished(game_id))
    screen.visit("/#/audit")
    for chain, forged in [("failed", log), ("passed", rechained(log))]:
        verdict = choose(screen, ndjson(forged), chain)
        expect(verdict).to_contain_text(f"This log is not validEntry {seq}: ")
        expect(verdict).to_contain_text(cause.replace("`", ""))
        outcomes = [f"Chain: {chain}", "Dice: not confirmed", "Rules: failed"]
        expect(verdict.locator("strong")).to_have_text(outcomes)


def test_without_the_servers_check_nothing_is_called_sound(screen):
    log, _, cause = with_changed_die(LOG)
    refusal = {"code": "game_missing", "detail": "This server lacks the game."}
    absences = {
        "does not answer": (rechained(log), lambda route: route.abort()),
        "lacks the game": (LOG[:9], lambda route: route.fulfill(status=503, json=refusal)),
        "is no audit": (rechained(log), lambda route: route.fulfill(json={})),
    }
    screen.visit("/#/audit")
    for why, (entries, answer) in absences.items():
        screen.page.route("**/v1/audits", answer, times=1)
        verdict = choose(screen, ndjson(entries), why)
        expect(verdict.locator(".conclusion")).to_have_text("Only partly checked")
        outcomes = ["Chain: passed", "Dice: not confirmed", "Rules: not confirmed"]
        expect(verdict.locator("strong")).to_have_text(outcomes)
        expect(verdict).to_contain_text(why)
    screen.button("Check again").click()
    expect(verdict).to_contain_text(cause.replace("`", ""))
    screen.allow_errors("net::ERR_FAILED", "status of 503")


def test_a_matchs_verdict_is_on_the_log_that_the_server_sent(api, screen):
    table = api.short_match()
    log, _, cause = with_changed_die(table.log())
    screen.page.route("**/log", lambda route: route.fulfill(body=ndjson(rechained(log))))
    screen.page.route("**/log", lambda route: route.fulfill(status=500, body=""), times=1)
    verdict = screen.open_match(table).page.locator(".verdict")
    expect(verdict.locator(".conclusion")).to_have_text("Not checked")
    screen.button("Check again").click()
    expect(verdict).to_contain_text(cause.replace("`", ""))
    screen.allow_errors("status of 500")


def test_a_file_that_cannot_be_read_to_its_end_passes_no_check(page):
    report = verified(page, ndjson(with_loaded_die(LOG)) + b"junk")
    assert report["checks"] == {"chain": "pending", "chance": "failed"}


def test_a_receipt_is_checked_against_the_log_and_the_servers_keys(api, screen):
    table = api.short_match()
    log = table.log()
    end, early = (api.get(f"{table.path}/receipt", params={"at": at}).content for at in (5, 2))
    other = api.get(f"{api.short_match().path}/receipt").content
    forged = end.replace(end.split(b".")[1], early.split(b".")[1])

    choose(screen.visit("/#/audit"), end, "receipt.json")
    expect(screen.main).to_contain_text("Now add its match's log")
    verdict = choose(screen, ndjson(log))
    expect(verdict).to_contain_text("Receipt: passedThis server signed all of this log.")
    expect(verdict).not_to_contain_text("Anybody can make up")
    for receipt, finding in [
        (early, "Receipt: passedThis server signed this log up to entry 2, but not the rest."),
        (forged, "Receipt: not confirmedIts signature is bad"),
        (other, "Receipt: failedIt is for another match."),
        (end, "Receipt: passed"),
    ]:
        choose(screen, receipt, "receipt.json")
        expect(verdict).to_contain_text(finding)
    choose(screen, ndjson(log[:4]))
    expect(verdict).to_contain_text("This server signed entry 5, and the log stops before it.")
    choose(screen, ndjson(rechained(edited(log, 5, at=log[5]["at"] + 1))))
    expect(verdict).to_contain_text("Receipt: failedThis server signed another entry 5.")
    expect(verdict.locator(".conclusion")).to_have_text("This log does not fit the receipt")
    screen.button("Leave the receipt out").click()
    expect(verdict.locator(".conclusion")).to_have_text("The log is valid and complete")


def test_a_receipt_is_not_ticked_without_crypto_subtle(api, new_screen, server):
    table = api.short_match()
    screen = new_screen(f"http://{LAN_HOST}:{server.port}").visit("/#/audit")
    verdict = choose(screen, ndjson(table.log()))
    choose(screen, api.get(f"{table.path}/receipt").content, "receipt.json")
    expect(verdict).to_contain_text("Receipt: not confirmed")
    expect(verdict).to_contain_text("doubloon audit LOG --receipt FILE")
    expect(verdict.locator(".conclusion")).to_contain_text("the receipt is not confirmed")


def test_the_rules_are_left_to_the_server_and_a_kept_hash_is_checked(screen):
    verdict = choose(screen.visit("/#/audit"), ndjson(rechained(edited(LOG, 2, seat=1))))
    expect(verdict).to_contain_text("This log is not validEntry 2: Seat 1 moves out of turn")
    expect(verdict).to_contain_text("Chain: passed")
    screen.page.get_by_label("A hash that you kept").fill(LOG[5]["hash"].upper())
    screen.page.keyboard.press("Enter")
    expect(verdict).to_contain_text("The log lacks your hash")
    expect(verdict).to_contain_text("Dice: not confirmed")
    expect(choose(screen, CLEAN, "true.ndjson")).to_contain_text("valid and completeChain")
    assert screen.axe_findings() == []


def test_a_log_that_was_made_again_after_your_move_fails_at_the_end(api, screen):
    table = api.short_match()
    screen.preset_storage(f"doubloon:hash:{table.id}", "0" * 64)
    expect(screen.open_match(table).page.locator(".ending")).to_contain_text(
        "The log lacks your hash"
    )


def test_a_file_over_the_limit_is_refused(screen, tmp_path):
    large = tmp_path / "large.ndjson"
    large.write_bytes(b" " * (MAX_LOG_BYTES + 1))
    screen.visit("/#/audit").page.locator("[type=file]").set_input_files(large)
    expect(screen.page.locator(".verdict")).to_contain_text("over the limit of 32 MiB")


def test_sha256_and_hmac_are_right_at_every_length_of_padding(page):
    digests = page.evaluate("""async () => {
      const { sha256, hmac } = await import("/web/audit/sha256.js");
      const bytes = (length) => Uint8Array.from({ length }, (_, index) => 255 - index);
      const both = (message) => [...sha256(message), ...hmac(bytes(32), message)];
      return Array.from({ length: 200 }, (_, length) => both(bytes(length)));
    }""")
    source = bytes(range(255, 0, -1))
    assert list(map(bytes, digests)) == [
        hashlib.sha256(source[:n]).digest() + hmac.digest(source[:32], source[:n], "sha256")
        for n in range(200)
    ]


@pytest.mark.parametrize(("form", "cause"), COMMAND_LINE_ONLY.items())
def test_a_form_that_browsers_cannot_decode_gets_its_cause(page, form, cause):
    assert cause in verified(page, FORMS[form])


@pytest.mark.parametrize("form", [form for form in FORMS if form not in COMMAND_LINE_ONLY])
def test_each_form_of_a_log_is_read(page, form):
    report = verified(page, FORMS[form])
    assert report == verified(page, CLEAN)
    assert (report["entries"], report["checks"]) == (len(LOG), SOUND)


def test_honest_logs_of_every_kind_are_sound(page):
    for log in [*map(finished, GAME_IDS), timed_out_log(), *aborted_logs().values()]:
        assert verified(page, ndjson(log))["checks"] == SOUND


def test_logs_of_format_2_are_sound_and_their_reseeds_are_named(page):
    log = reseeded()
    report = verified(page, ndjson(log), log[5]["hash"])
    assert (report["checks"], report["reseeds"], report["match"]) == (SOUND, [10, 20], "a" * 24)
    for at, reseeds in [(9, []), (15, [10])]:
        report = verified(page, ndjson(forked(log, at, "b" * 24, listed=False).play().entries))
        assert (report["checks"], report["reseeds"]) == (SOUND, reseeds)


def test_a_tournaments_file_is_sent_to_the_command_line(screen):
    screen.visit().page.locator("h1").wait_for()
    content = CupWriter().start().play().file()
    screen.page.evaluate(DROP, base64.b64encode(content).decode())
    verdict = screen.page.locator(".verdict")
    expect(verdict.locator(".conclusion")).to_have_text("A tournament")
    expect(verdict).to_contain_text("“doubloon audit FILE” checks every match in it")


def test_a_file_of_several_matches_is_not_called_invalid_and_stays_in_the_browser(screen):
    uploads, fork = [], forked(LOG, 9, "b" * 24).entries
    screen.visit("/#/audit").page.route("**/v1/audits", lambda route: uploads.append(route))
    files = [
        ndjson(LOG + begun(match_id="c" * 24).entries),
        ndjson(LOG + fork),
        ndjson(fork + LOG) + b"junk",
        b'{"record": "backup", "format": 1}',
    ]
    for number, content in enumerate(files):
        verdict = choose(screen, content, f"export-{number}")
        expect(verdict.locator(".conclusion")).to_have_text("Several matches")
        expect(verdict).to_contain_text("doubloon audit FILE")
    assert uploads == []


@pytest.mark.parametrize(
    ("seq", "change"),
    [(None, {}), (1, {"nonce": "the server's"}), (2, {"move": TAKE})],
    ids=["honest", "another nonce", "another move"],
)
def test_the_log_must_hold_each_move_as_it_was_sent(api, screen, seq, change):
    table = api.create()

    def alter(route):
        body = route.request.post_data_json
        route.continue_(post_data=body | change if body["seq"] + 1 == seq else body)

    screen.open_match(table).page.route("**/moves?*", alter)
    for number, move in enumerate([DOWN, PASS, DOWN], 1):
        control(screen.board, move).last.click()
        assert screen.wait_for_entry(number).has_turn()
    ok(table.resign(0))
    verdict = f"Entry {seq}: It is not the move that you made" if seq else "valid and complete"
    expect(screen.page.locator(".verdict")).to_contain_text(verdict)


def test_a_move_is_checked_even_if_the_match_ends_before_its_reply_comes(api, screen):
    table, held = api.create(), []
    screen.open_match(table).page.route("**/moves?*", lambda route: held.append(route))
    with screen.page.expect_request("**/moves?*"):
        control(screen.board, DOWN).last.click()
    reply = ok(table.move(0, DOWN, {"text": 1}, nonce="the server's"))
    ok(table.resign(1))
    screen.wait_for_entry(table.get(0, wait=TIMEOUT_SECONDS, after=2)["seq"])
    held[0].fulfill(json=reply)
    verdict = screen.page.locator(".verdict")
    expect(verdict).to_contain_text("Entry 1: It is not the move that you made")


def test_forgeries_fail_as_they_do_in_the_servers_audit(page):
    fork, other = eventful("deep-sea"), "1" * 64
    by_ai = next(entry["seq"] for entry in LOG if entry["by"] == "ai")
    forgeries = [
        (LOG[:5] + LOG[6:], None),
        (LOG + LOG, None),
        (edited(LOG, 5, at=1), None),
        (rechained(edited(LOG, 5, at=1))[:6] + LOG[6:], None),
        (rechained(edited(LOG, 5, note="")), None),
        (rechained(edited(LOG, 5, draws=[[0, 0]])), None),
        (rechained(edited(LOG, by_ai, nonce="chosen")), None),
        ([*LOG[:5], None, *LOG[6:]], None),
        (with_event(LOG, len(LOG) - 1, -1, secret=other), None),
        (with_event(LOG, len(LOG) - 1, -1, secret=None), None),
        (with_event(fork, 11, 0, parent_secret=other), None),
        (with_event(fork, 17, 0, commitment=other), None),
        (with_loaded_die(fork), None),
        (with_loaded_die(fork)[:20], None),
        (with_event(reseeded(), 10, 0, previous_secret=other), None),
        (with_event(reseeded(), 10, 0, commitment=other), None),
        (rechained(edited(reseeded(), 10, nonce="chosen")), None),
        (with_loaded_die(reseeded())[:11], None),
        (LOG[:5] + LOG, None),
        ([*LOG[:5], LOG[5] | {"seq": 0}, *LOG[6:]], None),
        (fork + fork, None),
        (fork, fork[5]["hash"]),
        (LOG, other),
    ]
    for number, (log, head) in enumerate(forgeries):
        ours, theirs = verified(page, ndjson(log), head), audit(log, head)
        assert "failed" in ours["checks"].values(), number
        assert ours["checks"] == {check: theirs.checks[check] for check in SOUND}, number


@pytest.mark.parametrize("recoding", RECODINGS)
def test_a_garbled_name_fails_with_a_hint_and_a_download_is_never_garbled(page, recoding):
    recode = RECODINGS[recoding]
    fault = verified(page, recode(CLEAN))["fault"]
    assert (fault["seq"], GARBLED in fault["detail"]) == (0, True)
    assert verified(page, recode(to_ndjson(CLEAN.splitlines())))["checks"] == SOUND


def test_a_changed_move_gets_no_hint_about_names(page):
    assert GARBLED not in verified(page, ndjson(edited(LOG, 5, at=1)))["fault"]["detail"]


def test_a_number_that_is_too_large_cannot_stand_in_for_null(page):
    forged = CLEAN.replace(b'"turn_seconds":null', b'"turn_seconds":1e999', 1)
    assert verified(page, forged)["checks"]["chain"] == "failed"


@pytest.mark.parametrize("spelling", ["0.5", "0e0", "0.0e0", "0.0000000000000000001e-999"])
def test_a_float_cannot_stand_in_for_an_integer(page, api, spelling):
    forged = TEXT.replace('"seq":0,', f'"seq":{spelling},')
    for content in (forged.encode(), forged.encode("utf-16")):
        theirs = ok(api.post("/v1/audits", content=content))
        assert verified(page, content)["checks"]["chain"] == theirs["checks"]["chain"] == "failed"


@pytest.mark.parametrize("form", ["clean", "utf-16", "pretty array", "events"])
def test_a_truncated_file_is_sound_but_incomplete(page, form):
    middle = len(FORMS[form]) // 9
    for length in range(middle, middle + 120, 7):
        report = verified(page, FORMS[form][:length])
        assert (report["fault"], report["checks"]["chance"]) == (None, "pending")


UNREADABLE = {
    "no entries": b"",
    "starts with “<!doctype html>”": b"<!doctype html>",
    "one position of a match": b'{"id": "a", "legal_moves": []}',
    "error reply": b'{"code": "not_found", "detail": "No."}',
    "starts with “PK": b"PK\3\4",
    GARBLED: TEXT.replace(f'{NAME}"', "Zo\uff83\u30fb").encode(),
    "damaged or cut short": gzip.compress(CLEAN)[:-20],
    "32 MiB, uncompressed": gzip.compress(b" " * (MAX_LOG_BYTES + 1), 1),
    "given twice": CLEAN.replace(b'"seq":3,', b'"seq":9,"seq":3,'),
    "line 3, column 5: JSON takes only plain double quotes": PRETTY.replace('"', "'").encode(),
    "levels of nesting": b"[" * 99_999,
    "breaks off after the match's end": CLEAN + b'{"seq',
    "format 3": ndjson(with_event(LOG, 0, 0, format=3)),
    "format 4": ndjson(with_event(reseeded(), 10, 0, format=4, previous_secret=None)),
    "may hold several matches": gzip.compress(b" " * (MAX_LOG_BYTES + 1), 1),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_judged_gets_its_cause(page, cause):
    assert cause in verified(page, UNREADABLE[cause])
