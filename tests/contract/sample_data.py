"""Players, matches and tournaments on a real server, for generated requests to hit."""

import secrets
from itertools import count

from tests.support.client import GUEST, OPEN, Table, bearer, ok
from tests.support.logs import GAME_IDS
from tests.support.players import Player, move_every_seat, table_of
from tests.support.tournaments import Cup
from tests.support.waiting import eventually

RANDOM_AI = {"kind": "ai", "level": "random"}
# Random play would take minutes to find the diamond.
SHORT = {"star-of-africa": {"max_rounds": 20}}


class SampleData:
    def __init__(self, api):
        self.api = api
        self._numbers = count()
        self.webhook_url = str(api.base_url.join("/healthz"))
        self.feed_cursor = ok(api.get("/v1/feed"))["next"]
        self.host, self.rival = self.new_player(), self.new_player()
        self._organiser = self.idle_player()
        timed_out = [api.create(game=game, turn_seconds=1) for game in GAME_IDS]
        played = [self._played_by_ais(game) for game in GAME_IDS]
        rated = [self._rated(game) for game in GAME_IDS]
        self.finished = [*played, *rated, *timed_out]
        for table in self.finished:
            eventually(lambda it=table: it.get(wait=1)["status"] == "finished", "a match's end")
        eventually(self._all_rated, "the ratings")
        self.over = [*self.finished, *map(self._declined, GAME_IDS)]
        self.tables = [
            *self.over,
            *map(self.waiting, GAME_IDS),
            *map(self.live, GAME_IDS),
            *map(self._fork, played),
        ]
        self.cups = [self._finished_cup(), self._cancelled_cup(), self._running_cup()]

    def new_player(self):
        return Player(self.api, f"Zo\u00eb {next(self._numbers)}")

    def idle_player(self):
        """A player whom no generated request can invite, so that their webhook is never called."""
        return Player(self.api, secrets.token_hex(16))

    def waiting(self, game):
        """A match with the host seated, a seat reserved for the rival, and an open seat."""
        return self._hosted(game, [self.host.seat, self.rival.seat, OPEN, GUEST])

    def live(self, game):
        """The host against a guest, with a clock that never runs out here."""
        return self._hosted(game, [self.host.seat, GUEST], turn_seconds=86_400)

    def just_finished(self, game):
        table = self.live(game)
        ok(table.resign(1))
        return table

    def free_organiser(self):
        """Cancels the tournament of an earlier case, as only so many may be unfinished."""
        for it in self._organiser.get("/v1/me/tournaments", limit=1)["tournaments"]:
            if it["status"] in ("open", "running"):
                self._organiser.call("DELETE", f"/v1/tournaments/{it['id']}")
        return self._organiser

    def open_cup(self, organiser):
        """Its organiser and the rival have entered, and its clocks never run out here."""
        return Cup(organiser, organiser, self.rival, join_seconds=86_400)

    def _running_cup(self):
        cup = self.open_cup(self.new_player())
        ok(cup.start())
        return cup

    def _cancelled_cup(self):
        cup = self._running_cup()
        ok(cup.organiser.call("DELETE", cup.path))
        return cup

    def _finished_cup(self):
        cup = Cup(self.host, format="swiss", ai=["random", "casual"])
        ok(cup.start())
        eventually(lambda: cup.get(wait=1)["status"] == "finished", "a tournament's end")
        return cup

    def _hosted(self, game, seats, **terms):
        body = {"game": game, "seats": seats, **terms}
        created = ok(self.api.post("/v1/matches", json=body, headers=bearer(self.host.key)))
        table = Table(self.api, created)
        table.tokens[0] = self.host.key
        return table

    def _played_by_ais(self, game):
        return self.api.create(RANDOM_AI, RANDOM_AI, game=game, seed=game, options=SHORT.get(game))

    def _rated(self, game):
        for player in (self.host, self.rival):
            player.queue(game)
        own = {"params": {"game": game, "status": "playing"}, "headers": bearer(self.host.key)}
        [match] = eventually(lambda: ok(self.api.get("/v1/me/matches", **own))["matches"])
        table = move_every_seat(table_of(match["id"], self.host, self.rival))
        ok(table.resign(table.tokens.index(self.rival.key)))
        return table

    def _all_rated(self):
        return len(ok(self.api.get(f"/v1/players/{self.host.name}"))["ratings"]) == len(GAME_IDS)

    def _declined(self, game):
        table = self.waiting(game)
        ok(self.api.post(f"{table.path}/decline", headers=bearer(self.rival.key)))
        return table

    def _fork(self, parent):
        terms = {"at": parent.get()["seq"] // 2, "seats": [GUEST, GUEST]}
        return Table(self.api, ok(self.api.post(f"{parent.path}/forks", json=terms)))
