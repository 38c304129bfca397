"""The OpenAPI examples of tournaments. They come from running one, so they stay true."""

from collections.abc import Callable

import orjson

from doubloon.api.tournament_views import standings_csv, standings_json, tournament_json
from doubloon.games import AnyGame, Json
from doubloon.matches import commands, match_view
from doubloon.matches.entries import NO_HASH
from doubloon.matches.referee import next_entry
from doubloon.matches.refusals import RefusedError
from doubloon.tournaments import matches, rules
from doubloon.tournaments.entries import chain
from doubloon.tournaments.terms import DEFAULTS, ROUND_ROBIN
from doubloon.tournaments.tournament import Tournament


class TournamentExamples:
    def __init__(self, game: AnyGame, tournament_id: str, secret: bytes, at: int) -> None:
        def after(event: Json) -> Json:
            tournament.apply(*chain([event], tournament.seq, tournament.hash, at))
            return tournament_json(tournament)

        body = {"name": "Autumn cup", "game": game.id, "format": ROUND_ROBIN}
        terms = {**body, "rules": game.rules, "options": game.schemas.options.load({}), **DEFAULTS}
        [created] = chain([rules.create(tournament_id, "Cy", terms)], -1, NO_HASH, at)
        tournament = Tournament(created)
        opened, too_few = tournament_json(tournament), refusal(lambda: rules.start(tournament, []))
        entered = [after(rules.enter(tournament, name)) for name in ("Ada", "Bo")]
        started = after(rules.start(tournament, ["Ada", "Bo"]))
        too_late = refusal(lambda: rules.enter(tournament, "Di"))
        after(rules.after_round(tournament))
        after(rules.invite(("Ada", "Bo")))
        match = None
        opening = matches.create_match(tournament, next(iter(tournament.live)), secret)
        for command in (opening, commands.join(0, "Ada", "player"), commands.decline(1)):
            _, match = next_entry(match, command, secret, at)
        assert match
        running, rows = after(matches.report(match)), tournament.standings()
        standings = standings_json(tournament)

        self.bodies: Json = {
            "create_tournament": body,
            "enter_tournament": {},
            "withdraw_from_tournament": {},
            "start_tournament": {},
        }
        self.replies: Json = {
            "create_tournament": opened,
            "list_tournaments": {"tournaments": [running], "next": None},
            "list_own_tournaments": {"tournaments": [running], "next": None},
            "get_tournament": running,
            "enter_tournament": entered[1],
            "withdraw_from_tournament": entered[0],
            "start_tournament": started,
            "list_tournament_matches": {"matches": [match_view(match)], "next": None},
            "get_standings": standings,
            "cancel_tournament": after(rules.cancel(tournament, "organiser")),
        }
        self.texts = {
            "get_standings": standings_csv(rows),
            "get_tournament_logs": f"{orjson.dumps(created).decode()}\n",
        }
        self.refusals = [too_few, too_late, rules.over(tournament), rules.full(141)]


def refusal(attempt: Callable[[], object]) -> RefusedError:
    try:
        attempt()
    except RefusedError as refused:
        return refused
    raise AssertionError("an example of an error was accepted")
