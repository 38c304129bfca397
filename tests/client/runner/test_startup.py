"""What `run` does first: take the lock, and withdraw the tickets that a killed run left."""

import pytest

from doubloon_client import DoubloonError, run
from tests.client.support import GAME, Interceptor, crash, dive, start_example_bot
from tests.support.waiting import eventually


def test_old_tickets_are_withdrawn_right_after_the_first_request_with_the_key(player, name):
    transport = Interceptor("", "", None)
    signed, handle = [], transport.handle_request

    def record(request):
        if "Authorization" in request.headers:
            signed.append(f"{request.method} {request.url.path}")
        return handle(request)

    transport.handle_request = record
    run(dive, GAME, name=name, url=player.url, fill_after=0, transport=transport)
    assert signed[:2] == ["GET /v1/me", "DELETE /v1/queue"]


def test_a_killed_bot_frees_its_name_and_its_tickets_are_withdrawn_by_a_run_of_another_game(
    player, name, short_match, tmp_path
):
    player.enqueue("sunken-city", 4, ticket="by-hand")
    bot = start_example_bot(player.url, tmp_path / "output", name=name, seats=6)
    try:
        eventually(lambda: len(player.tickets()) == 2, "the bot's ticket")
        with pytest.raises(DoubloonError, match=f"already plays {GAME} as {name}"):
            run(dive, GAME, name=name.upper(), url=player.url)
        assert len(player.tickets()) == 2
    finally:
        bot.kill()
        bot.wait()
    with pytest.raises(EOFError):
        run(crash, "vigo", name=name, url=player.url, fill_after=0)
    assert [it["ticket"] for it in player.tickets()] == ["by-hand"]
    assert run(short_match()[1], GAME, name=name, url=player.url, queue=False)


def test_a_second_run_in_the_same_process_is_refused(player, name, short_match):
    def start(bot):
        run(bot, GAME, name=name, url=player.url, queue=False)

    short_match()
    with pytest.raises(DoubloonError, match="already plays"):
        start(lambda match: start(dive))
