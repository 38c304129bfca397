"""Matches whose secret the server has replaced."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import OUTAGE, control
from tests.support.client import DOWN, PASS, Table, ok
from tests.support.logs import GAME_IDS, begun, ndjson
from tests.support.processes import Server, run

SENTENCE = "The server replaces the secret behind the dice"


def doubloon(*arguments, cwd):
    result = run(*arguments, cwd=cwd)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("game_id", GAME_IDS)
def test_a_replay_tells_of_a_reseed_and_its_audit_names_it(new_screen, server, tmp_path, game_id):
    match_id = "rstuvwxyz"[GAME_IDS.index(game_id)] * 24
    log = begun(game_id, match_id=match_id).play(until=10).reseed().play().entries
    (tmp_path / "log").write_bytes(ndjson(log))
    doubloon("import", "log", "--data-dir", server.data_dir, cwd=tmp_path)
    table = Table(server.api, ok(server.api.get(f"/v1/matches/{match_id}")) | {"tokens": []})

    screen = new_screen(pace="quick", reduced_motion="no-preference").open_replay(table, 9)
    seats = screen.page.locator(".seat-list").text_content()
    screen.button("Step forward").click()
    expect(screen.wait_for_entry(10).page.locator(".commentary li").first).to_contain_text(SENTENCE)
    expect(screen.page.locator(".seat-list")).to_have_text(seats)
    verdict = screen.page.locator(".verdict")
    expect(verdict).to_contain_text("valid and completeThe server replaced the secret at entry 10.")


def test_an_open_match_goes_back_with_a_restore_and_plays_on(new_screen, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    new.mkdir()
    with Server(old, "--web-workers", 1) as server:
        table = server.api.create()
        ok(table.move(0, DOWN))
        doubloon("export", "backup", "--data-dir", server.data_dir, cwd=tmp_path)
        table.play_on(4)
        screen = new_screen(server.url).open_match(table).wait_for_entry(5)
    doubloon("import", "backup", "--data-dir", new / "data", cwd=tmp_path)

    with Server(new, "--web-workers", 1, port=server.port):
        find = screen.wait_for_entry(2).page.locator
        expect(find(".notices")).to_contain_text("The server went back to an earlier position")
        expect(find(".commentary li").first).to_contain_text(SENTENCE)
        expect(find(".curl pre")).to_contain_text('"seq":0')
        assert screen.has_turn()
        control(screen.board, PASS).last.click()
        screen.wait_for_entry(3).context.close()
        screen.allow_errors(*OUTAGE)
