import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.screen import DESKTOP, HOSTILE_NAME, PHONE, PHONE_SIZES, phone
from tests.support.client import AI, DOWN, GUEST, PASS, TAKE, Table, ok
from tests.support.waiting import TIMEOUT_SECONDS, eventually

ANALYSES = "**/v1/matches/*/analysis"


@pytest.fixture(scope="module")
def table(server):
    """A finished match, whose guest has always made the first legal move."""
    played = server.api.create({**GUEST, "name": HOSTILE_NAME}, AI, seed="replay")
    played.play_out()
    return played


@pytest.fixture(scope="module")
def analysis(server, table):
    """The server's analysis of the match, with its figures replaced by known ones."""
    real = ok(server.api.get(f"{table.path}/analysis", params={"wait": TIMEOUT_SECONDS}))
    labels = {"label": "Dive on", "expert_label": "Turn back"}
    costly = {"seq": 9, "seat": 0, "by": "player", "chance": 0.38, "cost": 0.31, **labels}
    costly |= {"move": DOWN, "expert_move": DOWN | {"direction": "up"}}
    costly |= {"match": table.id, "holder": table.get()["seats"][0]}
    points = {0: [0.5, 0.5], 8: [0.62, 0.38], table.get()["seq"]: [0, 1]}
    return real | {
        "chances": [{"seq": seq, "chances": chances} for seq, chances in points.items()],
        "costly_moves": [costly],
        "seats": [
            {"start": 0.5, "luck": 0.12, "play": -0.62, "result": 0},
            {"start": 0.5, "luck": -0.12, "play": 0.62, "result": 1},
        ],
        "luck_share": 0.16,
    }


def test_steps_the_slider_and_autoplay_move_through_a_match(api, screen, table):
    texts = ok(api.get(f"{table.path}/events?text=1"))["texts"]
    last, newest = len(texts) - 1, screen.page.locator(".commentary li > span").first
    screen.open_replay(table, 5).button("Step forward").click()
    expect(newest).to_have_text(texts[6])
    screen.page.keyboard.press("ArrowLeft")
    screen.button("Step back").click()
    screen.wait_for_entry(4)
    expect(newest).to_have_text(texts[4])
    assert screen.board.locator("[data-move]").count() == 0

    screen.page.get_by_role("slider").fill(str(last - 5))
    expect(screen.page).to_have_url(f"/#/match/{table.id}/at/{last - 5}")
    screen.page.reload()
    screen.wait_for_entry(last - 5).button("Play").click()
    screen.wait_for_entry(last)
    expect(screen.button("Play")).to_be_visible()
    expect(screen.button("Play on from here")).to_be_disabled()


def test_autoplay_can_be_paused(new_screen, table):
    screen = new_screen(pace="slow").open_replay(table, 0)
    screen.button("Play").click()
    expect(screen.main).not_to_have_attribute("data-seq", "0")
    screen.button("Pause").click()
    expect(screen.button("Play")).to_be_visible()


def test_a_link_past_the_end_shows_the_end(screen, table):
    screen.visit(f"/#/match/{table.id}/at/99999").wait_for_entry(table.get()["seq"])
    expect(screen.turn).to_have_text("Casual AI wins")


def test_the_graph_shows_chances_luck_and_costly_moves(screen, table, analysis):
    pending = {"status": "pending", "progress": 0.5}
    screen.page.route(ANALYSES, lambda route: route.fulfill(json=analysis))
    screen.page.route(ANALYSES, lambda route: route.fulfill(status=202, json=pending), times=1)
    find = screen.open_replay(table, 0).page.locator
    expect(find(".legend li")).to_have_text([f"1{HOSTILE_NAME} 50%", "2Casual AI 50%"])
    figures = find(".luck tbody tr").first.locator("td")
    expect(figures).to_have_text(["50%", "+12", "\N{MINUS SIGN}62", "0%"])
    for words in ("estimate", analysis["note"], "about 16%"):
        expect(screen.main).to_contain_text(words)

    screen.page.get_by_role("button", name="Dive on").click()
    screen.wait_for_entry(8)
    expect(find(".legend b")).to_have_text(["62%", "38%"])
    advice = "The expert's move: Turn back · 69% against 38%"
    row = f"1{HOSTILE_NAME}: Dive on{advice}\N{MINUS SIGN}31"
    expect(find(".costly-move[aria-current=true]")).to_have_text(row)
    remark = [f"Played Dive on by {HOSTILE_NAME}", "Better Turn back (69% against 38%)"]
    expect(find(".remark p")).to_have_text(remark)
    find(".graph").click()
    assert abs(screen.page.get_by_role("slider").evaluate("it => it.value / it.max") - 0.5) < 0.03
    find(".flag").click()
    screen.wait_for_entry(8)


def test_a_resignation_is_a_costly_move(api, screen):
    resigned = api.create({**GUEST, "name": "Ann"}, GUEST)
    ok(resigned.resign(0))
    row = screen.open_replay(resigned, 0).page.locator(".costly-move")
    expect(row).to_contain_text("Ann: ResignThe expert's move: Play on · 50% against 0%")
    remark = ["Played Resign by Ann", "Better Play on (50% against 0%)"]
    expect(screen.page.locator(".remark p")).to_have_text(remark)


def guests(*names):
    return [{**GUEST, "name": name} for name in names]


def played_by_both(table):
    """Each seat plays one turn, and then the first resigns. Returns the last move's seq."""
    for seat, move in [(0, DOWN), (0, PASS), (1, DOWN), (1, PASS)]:
        seq = ok(table.move(seat, move))["seq"]
    ok(table.resign(0))
    return seq


def test_a_fork_of_a_fork_marks_both_forks_and_names_the_real_movers(api, screen, analysis):
    forked, moves = api.create(*guests("Ann", "Bo")), []
    for names in (["Cy", "Bo"], ["Di", "Eve"], None):
        at = played_by_both(forked)
        origin = {"seq": at - 2, "match": forked.id, "holder": forked.created["seats"][0]}
        moves.append(analysis["costly_moves"][0] | origin)
        if names:
            terms = {"at": at, "seats": guests(*names)}
            forked = Table(api, ok(api.post(f"{forked.path}/forks", json=terms)))
    mocked = analysis | {"costly_moves": moves, "chances": analysis["chances"][:2]}
    screen.page.route(ANALYSES, lambda route: route.fulfill(json=mocked))
    find = screen.open_replay(forked, 14).page.locator

    lines = ["Eve passes", "Di passes", "Bo passes", "Cy passes", "Bo passes", "Ann passes"]
    expect(find(".commentary li", has_text="passes")).to_contain_text(lines)
    handovers = ["Di takes over from Cy. Eve takes over from Bo.", "Cy takes over from Ann."]
    expect(find(".commentary .fork")).to_have_text(
        [f"The match forks here, with new dice. {it}" for it in handovers]
    )
    expect(find(".luck tbody th")).to_have_text(["1 Ann, then Cy, then Di", "2 Bo, then Eve"])
    movers = ["Ann, before the 1st fork", "Cy, before the 2nd fork", "Di"]
    expect(find(".costly-move strong")).to_have_text([f"{it}: Dive on" for it in movers])
    for marks, whole in [
        (".fork-line .fork-mark", ".graph"),
        (".track .fork-mark", ".track > svg"),
    ]:
        span = find(whole).bounding_box()
        boxes = [mark.bounding_box() for mark in find(f"{marks} circle").all()]
        shares = [(it["x"] + it["width"] / 2 - span["x"]) / span["width"] for it in boxes]
        assert shares == pytest.approx([5 / 15, 10 / 15], abs=0.01)

    slider = screen.page.get_by_role("slider")
    for seq, names, place in [
        (4, ["Ann", "Bo"], ", before the 1st fork"),
        (5, ["Cy", "Bo"], ", a fork"),
        (11, ["Di", "Eve"], ""),
    ]:
        slider.fill(str(seq))
        expect(slider).to_have_attribute("aria-valuetext", f"Entry {seq} of 15{place}")
        expect(find(".legend span")).to_have_text(names)
        expect(find(".seat-list strong")).to_have_text(names)
        expect(find(".seat-note", has_text="an earlier match")).to_have_count(int(bool(place)))


def test_costly_moves_are_filtered_by_seat(screen, table, analysis):
    [move] = analysis["costly_moves"]
    by_ai = {"seq": 20, "seat": 1, "by": "ai", "holder": table.get()["seats"][1]}
    moves = [move, move | by_ai, move | {"seq": 30, "by": "ai"}]
    screen.page.route(
        ANALYSES, lambda route: route.fulfill(json=analysis | {"costly_moves": moves})
    )
    find = screen.open_replay(table, 0).page.locator
    movers = [HOSTILE_NAME, "Casual AI", f"An AI, for {HOSTILE_NAME}"]
    for name, shown in [("Casual AI", [1]), (HOSTILE_NAME, [0, 2]), ("All", [0, 1, 2])]:
        find(".seat-filter button", has_text=name).press("Enter")
        expect(find(".seat-filter [aria-pressed=true]:focus")).to_contain_text(name)
        expect(find(".costly-move strong")).to_have_text([f"{movers[n]}: Dive on" for n in shown])
        expect(find(".flag")).to_have_count(len(shown))


def test_the_board_marks_both_moves_at_the_position_before_a_costly_move(api, screen, analysis):
    moves = [analysis["costly_moves"][0] | {"seq": 2, "move": PASS, "expert_move": TAKE}]
    held = []
    screen.page.route(ANALYSES, lambda route: held.append(route))
    screen.open_replay(api.short_match(), 1)
    eventually(lambda: screen.page.title() and held, "the request for the analysis")
    held[0].fulfill(json=analysis | {"costly_moves": moves})
    for kind in ("played", "better"):
        expect(screen.board.locator(f"[data-mark={kind}]").first).to_be_visible()
    screen.button("Step forward").click()
    expect(screen.board.locator("[data-mark]")).to_have_count(0)
    expect(screen.page.locator(".remark")).to_be_empty()


def test_a_phone_shows_the_controls_both_moves_and_the_board_at_once(new_screen, table, analysis):
    labels = {"label": "Dive on " * 8, "expert_label": "Turn back " * 8}
    moves = [analysis["costly_moves"][0] | labels]
    screen = new_screen(**phone(*PHONE_SIZES[0]))
    screen.page.route(
        ANALYSES, lambda route: route.fulfill(json=analysis | {"costly_moves": moves})
    )
    find = screen.open_replay(table, 20).page.locator
    for (width, height), chooser in zip(PHONE_SIZES, cycle([".costly-move", ".flag .seat-mark"])):
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.page.get_by_role("slider").fill("20")
        screen.wait_for_entry(20)
        find(chooser).tap()
        screen.wait_for_entry(8)
        for part in (".transport", ".remark .played", ".remark .better", ".board"):
            expect(find(part)).to_be_in_viewport(ratio=0.99)
        bar, words = (find(it).bounding_box() for it in (".match-bar", ".remark .better"))
        bottom = bar["y"] + bar["height"]
        assert words["y"] + words["height"] <= bottom <= screen.board.bounding_box()["y"]
        assert not screen.scrolls_sideways()


def test_a_replay_offers_its_players_the_rematch_and_their_receipt(api, screen):
    finished = api.create(*guests("Ann", "Bo"))
    played_by_both(finished)
    screen.preset_storage(f"doubloon:seats:{finished.id}", {0: finished.tokens[0]})
    screen.open_replay(finished, 5)
    expect(screen.page.locator(".seat-note")).to_contain_text("Ann resigned.")
    with screen.page.expect_download() as download:
        screen.button("Save your receipt").click()
    again = ok(finished.rematch(1))
    screen.button("Accept the rematch").click()
    expect(screen.page).to_have_url(f"/#/match/{again['id']}")

    saved = {
        "name": "receipt",
        "mimeType": "text/plain",
        "buffer": download.value.path().read_bytes(),
    }
    log = saved | {"name": "log", "buffer": api.get(f"{finished.path}/log").content}
    screen.visit("/#/audit").page.locator("[type=file]").set_input_files([saved, log])
    expect(screen.page.locator(".verdict")).to_contain_text("This server signed all of this log.")


def test_a_replay_leads_back_to_its_tournament(screen, table):
    entered = table.get(text=1) | {"tournament": "t" * 24}
    screen.page.route(f"**{table.path}?text=1", lambda route: route.fulfill(json=entered))
    link = screen.open_replay(table, 0).link("Back to the tournament")
    expect(link).to_have_attribute("href", f"#/tournament/{'t' * 24}")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_costliest_moves_are_marked_apart_even_if_they_follow_each_other(
    new_screen, table, analysis, size
):
    last, [move] = table.get()["seq"], analysis["costly_moves"]
    seqs = [*range(1, 5), *range(last - 8, last)]
    moves = [move | {"seq": seq, "cost": 0.5 - rank / 50} for rank, seq in enumerate(seqs)]
    screen = new_screen(**size)
    screen.page.route(
        ANALYSES, lambda route: route.fulfill(json=analysis | {"costly_moves": moves})
    )
    find = screen.open_replay(table, 20).page.locator
    expect(find(".costly-move")).to_have_count(12)
    expect(find(".flag")).to_have_count(8)
    for flag, seq in zip(find(".flag .seat-mark").all(), seqs[:8], strict=True):
        flag.click()
        screen.wait_for_entry(seq - 1)
    assert not screen.scrolls_sideways()


def test_a_failed_analysis_is_tried_again_and_the_board_stays_put(screen, table, analysis):
    fault = {"code": "internal_error", "detail": "It broke."}
    screen.page.route(ANALYSES, lambda route: route.fulfill(json=analysis))
    screen.page.route(ANALYSES, lambda route: route.fulfill(status=500, json=fault), times=1)
    plot = screen.open_replay(table, 8).page.locator(".plot")
    expect(plot).to_contain_text("No analysis: It broke.")
    before = screen.board.bounding_box()
    screen.button("Try again").click()
    expect(plot.locator(".band")).to_have_count(2)
    assert screen.board.bounding_box() == before
    screen.allow_errors("status of 500")


def test_a_match_is_played_on_from_a_position(api, screen, table):
    at = next(entry["seq"] for entry in table.log()[4:] if entry["command"] == DOWN)
    screen.open_replay(table, at).button("Play on from here").click()
    screen.button("Start the match").click()
    fork = screen.match(api)
    assert (fork.created["parent"], fork.created["parent_seq"]) == (table.id, at)
    assert screen.has_turn()

    screen.button("Resign").click()
    screen.dialog.get_by_role("button", name="Resign").click()
    expect(screen.page.locator(".conclusion")).to_have_text("The log is valid and complete")
    screen.link("Replay").click()
    expect(screen.page.locator(".seat-list")).to_contain_text(HOSTILE_NAME)
    screen.link("The match it forked from").click()
    screen.wait_for_entry(at)


def test_the_log_is_downloaded(screen, table):
    with screen.open_replay(table, 0).page.expect_download() as download:
        screen.link("Download log").click()
    assert download.value.suggested_filename == f"{table.id}.ndjson"
    assert list(map(json.loads, download.value.path().read_bytes().splitlines())) == table.log()


def test_a_live_match_can_be_looked_back_on(api, screen):
    live = api.create()
    ok(live.move(0, DOWN))
    screen.open_match(live).link("Earlier moves").click()
    expect(screen.page.locator(".conclusion")).to_have_text("Sound so far, but incomplete")
    assert screen.button("Play on from here").count() == 0
    screen.link("Back to the match").click()
    assert screen.has_turn()


@pytest.mark.parametrize("look", [{}, {**PHONE, "color_scheme": "dark"}], ids=["light", "phone"])
def test_a_replay_is_accessible(new_screen, table, analysis, look):
    screen = new_screen(**look)
    screen.page.route(ANALYSES, lambda route: route.fulfill(json=analysis))
    screen.open_replay(table, 20)
    for part in (".graph", ".conclusion"):
        screen.page.wait_for_selector(part)
    assert not screen.scrolls_sideways()
    assert screen.axe_findings() == []
