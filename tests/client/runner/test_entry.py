"""`run` with `tournament=`."""

from concurrent.futures import ThreadPoolExecutor

from doubloon_client import run
from tests.client.support import GAME, dive
from tests.support.waiting import TIMEOUT_SECONDS, eventually


def test_three_bots_play_a_table_of_three_and_one_declines(server, rival, name, cup, caplog):
    caplog.set_level("INFO", "doubloon_client")
    cup_id = cup(seats=3)
    settings = {"url": server.url, "tournament": cup_id}
    with ThreadPoolExecutor() as pool:
        runs = [
            pool.submit(run, dive, GAME, name=f"{name} {n}", accept=lambda _, n=n: n, **settings)
            for n in range(3)
        ]
        eventually(lambda: len(rival.tournament(cup_id)["entrants"]) == 3)
        rival.start_tournament(cup_id)
        played = [[it["id"] for it in each.result(TIMEOUT_SECONDS)] for each in runs]
    assert played == [[it["id"] for it in rival.tournament_matches(cup_id)]] * 3
    assert [it["forfeits"] for it in rival.standings(cup_id)] == [0, 0, 3]
    assert f"{name} 0 has rank 3 of 3. Points: 0, matches: 3, wins: 0, forfeits: 3." in caplog.text
