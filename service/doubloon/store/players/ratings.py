"""Each game's rated results in the order in which they counted, and the ratings that follow."""

from collections.abc import Collection
from typing import Any, NamedTuple

import orjson
from redis import Redis

from doubloon.matches import Match
from doubloon.matches.players import player_id
from doubloon.matches.ratings import Outcome, Rating, outcome_of, ratings_after
from doubloon.matches.refusals import Code, RefusedError
from doubloon.redisclient.connection import KEYS_PER_SCAN
from doubloon.store import keys
from doubloon.store.log.records import Record
from doubloon.store.lua import load_script

# Every lost race means that another result has counted, so this is a guard and no more.
MOST_ATTEMPTS = 100
# What stands in the place of a deleted match's result.
STRUCK = Outcome([], [])


class _Change(NamedTuple):
    player: str
    stored: bytes | None
    rating: Rating | None

    @property
    def arguments(self) -> list[Any]:
        new = (_encoded(self.rating), self.rating.points) if self.rating else ("", 0)
        return [self.player, self.stored or "", *new]


class Ratings:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._rate = load_script(redis, "players/lua/update_ratings.lua")
        self._amend = load_script(redis, "players/lua/replace_result.lua")
        self._standings = load_script(redis, "players/lua/read_ratings.lua")

    def add_result(self, match: Match) -> bool:
        """Adds a result and moves its ratings in one step. False if it has counted before."""
        game, outcome = match.game.id, outcome_of(match)
        players = list(map(player_id, outcome.names))
        for _ in range(MOST_ATTEMPTS):
            # The script checks that none of this has changed.
            with self._redis.pipeline(transaction=False) as pipeline:
                pipeline.hexists(keys.rated_results(game), match.id)
                pipeline.hlen(keys.rated_results(game))
                pipeline.hmget(keys.ratings(game), players)
                counted, length, found = pipeline.execute()
            if counted:
                return False
            stored = {player: it for player, it in zip(players, found, strict=True) if it}
            after = ratings_after({player: _decoded(it) for player, it in stored.items()}, outcome)
            changes = [_Change(player, stored.get(player), it) for player, it in after.items()]
            result = orjson.dumps({"place": length, **outcome._asdict()})
            arguments = [part for change in changes for part in change.arguments]
            if self._rate(_keys(game), [length, match.id, result, *arguments]):
                return True
        raise _too_busy()

    def is_missing_result(self, record: Record) -> bool:
        """Whether the match has a result that should count here, and has not."""
        match = record.match
        return counts(record) and not self.has_result(match.game.id, match.id)

    def has_result(self, game: str, match_id: str) -> bool:
        return bool(self._redis.hexists(keys.rated_results(game), match_id))

    def remove_result(self, game: str, match_id: str) -> None:
        """Takes a result out of the ledger. The ratings follow once they are rebuilt."""
        self._replace(game, match_id, STRUCK, match_id)

    def import_result(self, match: Match) -> None:
        """For a rated match from a file, whose result may have been struck here before."""
        game = match.game.id
        stored: Any = self._redis.hget(keys.rated_results(game), match.id)
        struck = stored and not orjson.loads(stored)["names"]
        if match.result and struck:
            self._replace(game, match.id, outcome_of(match), match.id)
            self.rebuild(game)
        elif match.result:
            self.add_result(match)
        elif struck:
            # It is live again, and will take a new place.
            self._replace(game, match.id, STRUCK, f"place {orjson.loads(stored)['place']}")

    def results(self, game: str) -> dict[str, Outcome]:
        """By match id, in order."""
        found = self._redis.hscan_iter(keys.rated_results(game), count=KEYS_PER_SCAN)
        results = ((match.decode(), orjson.loads(result)) for match, result in found)
        in_order = sorted(results, key=lambda pair: pair[1]["place"])
        return {match: Outcome(it["names"], it["ranks"]) for match, it in in_order}

    def of_player(self, name: str, games: Collection[str]) -> dict[str, Rating]:
        """By game, for those in which they have played a rated match."""
        with self._redis.pipeline(transaction=False) as pipeline:
            for game in games:
                pipeline.hget(keys.ratings(game), player_id(name))
            found = zip(games, pipeline.execute(), strict=True)
        return {game: _decoded(stored) for game, stored in found if stored}

    def leaderboard(self, game: str, start: int, most: int) -> list[Rating]:
        players: Any = self._redis.zrevrange(keys.leaderboard(game), start, start + most - 1)
        found: Any = self._redis.hmget(keys.ratings(game), players) if players else []
        return [_decoded(stored) for stored in found if stored]

    def rebuild(self, game: str) -> int:
        """Folds the ledger again, and gives the number of ratings that it had to put right.

        Results go on counting meanwhile, so each round folds only those that are new.
        """
        due: dict[str, Rating] = {}
        repaired: set[str] = set()
        folded: list[Outcome] = []
        for _ in range(MOST_ATTEMPTS):
            length, stored, points = self._snapshot(game)
            results = list(self.results(game).values())[:length]
            if results[: len(folded)] != folded:
                due, folded = {}, []
            for outcome in results[len(folded) :]:
                if outcome != STRUCK:
                    due |= ratings_after(due, outcome)
            folded = results
            right = {player: (_encoded(rating), rating.points) for player, rating in due.items()}
            wrong = [
                _Change(player, stored.get(player), due.get(player))
                for player in {*due, *stored, *points}
                if (stored.get(player), points.get(player)) != right.get(player)
            ]
            if not wrong:
                return len(repaired)
            repaired.update(change.player for change in wrong)
            with self._redis.pipeline(transaction=False) as pipeline:
                for change in wrong:
                    self._rate(_keys(game), ["", "", "", *change.arguments], pipeline)
                pipeline.execute()
        raise _too_busy()

    def _snapshot(self, game: str) -> tuple[int, dict[str, bytes], dict[str, float]]:
        """The ledger's length, and by player id the ratings and points at that moment."""
        length, *flat = self._standings(_keys(game))
        stored, board = (
            dict(zip(map(bytes.decode, it[::2]), it[1::2], strict=True)) for it in flat
        )
        return length, stored, {player: float(score) for player, score in board.items()}

    def _replace(self, game: str, match_id: str, outcome: Outcome, under: str) -> None:
        self._amend([keys.rated_results(game)], [match_id, orjson.dumps(outcome._asdict()), under])


def counts(record: Record) -> bool:
    return bool(record.match.rated and record.match.result) and not record.foreign


def _keys(game: str) -> list[str]:
    return [keys.rated_results(game), keys.ratings(game), keys.leaderboard(game)]


def _encoded(rating: Rating) -> bytes:
    return orjson.dumps(rating._asdict())


def _decoded(stored: bytes) -> Rating:
    return Rating(**orjson.loads(stored))


def _too_busy() -> RefusedError:
    return RefusedError(Code.UNAVAILABLE, "The ratings are changing too fast. Try again.")
