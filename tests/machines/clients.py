"""Clients that play through faults, and afterwards check all that the server acknowledged."""

import itertools
import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.exceptions import ConnectionClosed, InvalidMessage

from doubloon.games import current_games
from doubloon.matches.audit import audit
from tests.machines.tournaments import RoundRobin
from tests.support.client import AI, GUEST, Api, PoolPerThread, bearer, frames, ok
from tests.support.feed import Follower
from tests.support.jose import KEYS, signed_entry
from tests.support.players import Player, table_of
from tests.support.processes import Server, run
from tests.support.sockets import Socket
from tests.support.waiting import TIMEOUT_SECONDS, eventually

RETRY_SECONDS = 0.1
ENTRIES_PER_CONNECTION = 10


def serve(site, url, *options, **variables):
    options = ["--web-workers", 1, "--no-rate-limit", "--allow-data-loss", *options]
    return site.enter_context(Server(site.directory, *options, DOUBLOON_REDIS_URL=url, **variables))


class Balancer(PoolPerThread):
    """Round-robins over the servers, and retries after a 503 or a lost connection."""

    def __init__(self, servers):
        super().__init__()
        self._ports = itertools.cycle([server.port for server in servers])

    def handle_request(self, request):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            request.url = request.url.copy_with(host="127.0.0.1", port=next(self._ports))
            try:
                reply = super().handle_request(request)
                if reply.status_code != 503:
                    if request.headers["Accept"] != "text/event-stream":
                        reply.read()
                    return reply
                last = reply.read()
            except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
                last = error
            time.sleep(RETRY_SECONDS)
        raise AssertionError(f"the service did not come back: {last!r}")


def ask_until_served(socket, op, **fields):
    """Retries a socket's request after a 503, and returns its successful reply."""
    reply = eventually(lambda: (it := socket.ask(op, **fields))["status"] != 503 and it, op)
    assert reply["status"] == 200, reply
    return reply


class RetryablePlayer(Player):
    """A player whose registration, tickets and tournaments are safe to repeat."""

    def __init__(self, api, name):
        self.api, self.name, self.key = api, name, secrets.token_hex(20)
        ok(api.post("/v1/players", json={"name": name, "key": self.key}))

    def post(self, path, **body):
        once = {"Idempotency-Key": secrets.token_hex(20)}
        return self.api.post(path, json=body, headers=bearer(self.key) | once)

    def queue(self, game="deep-sea", seats=2, **terms):
        return super().queue(game, seats, **{"ticket": secrets.token_hex(8), **terms})


def new_players(api, count):
    return [RetryablePlayer(api, f"P{secrets.token_hex(4)}") for _ in range(count)]


class Traffic:
    """Plays until its block ends: rated, in tournaments, and with an AI by stream and socket."""

    def __init__(self, *servers):
        self.api = Api(transport=Balancer(servers), event_hooks={"response": [self._record_move]})
        self.moves = []
        self.tables = []
        self._ports = itertools.cycle([server.port for server in servers])
        self._streams = {}
        self._pushed = {}
        self._rated = []
        self._stopping = False
        self._pair = new_players(self.api, 2)
        self._entrants = new_players(self.api, 3)
        self._tournaments = []
        self._threads = ThreadPoolExecutor(16)
        self._feed = Follower(self.api, limit=3)
        self._told = []

    def __enter__(self):
        loops = [self._play_against_ai, self._play_on_a_socket, self._play_rated]
        loops += [self._hold_a_tournament, self._follow_the_feed]
        self._loops = [self._threads.submit(self._repeat, it) for it in loops]
        eventually(lambda: self._tournaments or any(it.done() for it in self._loops), "a start")
        self.await_moves()
        return self

    def await_moves(self, moves=10):
        """Returns once this many more moves have been acknowledged."""
        wanted = len(self.moves) + moves
        eventually(
            lambda: len(self.moves) >= wanted or any(it.done() for it in self._loops), "moves"
        )
        for loop in self._loops:
            if loop.done():
                loop.result()

    def __exit__(self, error_type, *_):
        self._stopping = True
        try:
            if not error_type:
                for loop in self._loops:
                    loop.result()
                self._check()
        finally:
            self.api.close()
            self._threads.shutdown()

    def _record_move(self, reply):
        if reply.is_success and reply.url.path.endswith("/moves"):
            match = json.loads(reply.read())
            self.moves.append((match["id"], match["entries"][0]))

    def _repeat(self, match):
        while not self._stopping:
            match()

    def _follow_the_feed(self):
        self._told += self._feed.page(wait=0.2)["items"]

    def _play_against_ai(self):
        table = self.api.create(GUEST, AI)
        self.tables.append(table)
        self._streams[table.id] = self._threads.submit(self._read, table)
        table.play_out()

    def _play_on_a_socket(self):
        """Keeps its socket through the store's faults, and changes servers only if it closes."""
        table = self.api.create(GUEST, AI)
        self.tables.append(table)
        seen, unanswered, moved_at = self._pushed.setdefault(table.id, []), None, -1
        while True:
            with (
                suppress(ConnectionError, ConnectionClosed, InvalidMessage),
                Socket(next(self._ports), table.tokens[0]) as socket,
            ):
                ask_until_served(socket, "follow", match=table.id, after=len(seen) - 1)
                while True:
                    if unanswered:
                        reply = ask_until_served(socket, "move", match=table.id, **unanswered)
                        self.moves.append((table.id, {"seq": reply["seq"], "hash": reply["hash"]}))
                        unanswered = None
                    push = socket.push()
                    assert push["push"] == "match", push
                    seen += push["entries"]
                    if (match := push["match"])["status"] == "finished":
                        return
                    if match["turn"] == 0 and match["seq"] > moved_at:
                        moved_at = match["seq"]
                        unanswered = {"move": match["legal_moves"][0], "seq": moved_at}

    def _play_rated(self):
        first, second = self._pair
        first.queue()
        ticket = secrets.token_hex(8)
        match_id = eventually(lambda: second.queue(ticket=ticket)["match"], "a pairing")
        table = table_of(match_id, first, second)
        self.tables.append(table)
        self._rated.append(match_id)
        table.play_out()

    def _hold_a_tournament(self):
        self._tournaments.append(
            tournament := RoundRobin(
                *self._entrants,
            )
        )
        for _ in tournament.schedule:
            tournament.play_next_match()

    def _read(self, table):
        """Reads the event stream, and reconnects regularly so that it changes servers."""
        seen, resume = [], {}
        while True:
            with suppress(httpx.TransportError), table.stream(resume) as reply:
                if reply.status_code == 204:
                    return seen
                assert reply.status_code == 200
                events = (frame for frame in frames(reply.iter_lines()) if "data" in frame)
                for frame in itertools.islice(events, ENTRIES_PER_CONNECTION):
                    seen.append(json.loads(frame["data"]))
                    resume = {"Last-Event-ID": frame["id"]}

    def _check(self):
        logs = {table.id: table.log() for table in self.tables}
        for match_id, entry in self.moves:
            assert entry.items() <= logs[match_id][entry["seq"]].items()
        # The logs hold each acknowledged move once, even if it was retried, and no other move.
        played = [it for log in logs.values() for it in log if it["by"] == "player"]
        assert len([it for it in played if it["command"]["type"] != "create"]) == len(self.moves)
        for log in logs.values():
            report = audit(log)
            assert (report.fault, report.complete) == (None, True)
        for match_id, reader in self._streams.items():
            assert reader.result() == logs[match_id]
        assert self._pushed == {match_id: logs[match_id] for match_id in self._pushed}
        listed = ok(self.api.get("/v1/matches?status=finished&limit=200"))["matches"]
        assert logs.keys() <= {match["id"] for match in listed}
        told = self._told + self._feed.catch_up()
        for match_id in logs:
            types = [it["type"] for it in told if it["match"] == match_id]
            assert types == ["created", "started", "finished"]
        for player in self._pair:
            assert sorted(player.history(limit=200)) == sorted(self._rated)
        eventually(lambda: min(self._rated_counts()) >= len(self._rated), "the ratings")
        assert self._rated_counts() == [len(self._rated)] * 2
        self._check_tournaments()

    def _check_tournaments(self):
        scheduled = {match_id for it in self._tournaments for match_id in it.check()}
        for player in self._entrants:
            assert scheduled.issuperset(player.history(limit=200))
        own = self._entrants[0].get("/v1/me/tournaments", limit=50)["tournaments"]
        assert [it["id"] for it in own] == [it.id for it in self._tournaments[::-1][:50]]

    def _rated_counts(self):
        board = ok(self.api.get("/v1/games/deep-sea/leaderboard"))["players"]
        counts = {it["name"]: it["matches"] for it in board}
        return [counts.get(player.name, 0) for player in self._pair]


def play_every_game(api):
    for game in current_games().values():
        table = api.create(*[{"kind": "ai", "level": "random"}] * game.min_seats, game=game.id)
        assert table.play_out()["result"]
        assert ok(api.get(f"{table.path}/audit"))["valid"]


def run_command(site, *arguments, **variables):
    finished = run(*arguments, "--allow-data-loss", cwd=site.directory, **variables)
    assert finished.returncode == 0, finished.stderr
    return finished


def check_backups(site, api, wipe, **variables):
    """Checks that an import restores what was exported, and that a rebuild changes nothing.

    A tournament that is half played then goes on to its end.
    """

    def shown():
        paths = ["/v1/matches?limit=200", "/v1/games/deep-sea/leaderboard", "/v1/feed", KEYS]
        paths += [tournament.path, f"{tournament.path}/standings"]
        return [ok(api.get(path)) for path in paths], tournament.organiser.get("/v1/me/tournaments")

    tournament = RoundRobin(*new_players(api, 3))
    for _ in tournament.schedule[:3]:
        tournament.play_next_match()
    tournament.next_match()
    rematch = api.short_match().play_again()
    resigned = ok(rematch.resign(0))
    receipt = ok(api.get(f"{rematch.path}/receipt"))["receipt"]
    before = shown()
    assert before[0][0]["matches"]
    run_command(site, "export", "backup", **variables)
    wipe()
    assert ok(api.get("/v1/matches"))["matches"] == []
    run_command(site, "import", "backup", **variables)
    assert shown() == before
    assert signed_entry(api, receipt) == (rematch.id, resigned["seq"], resigned["hash"])
    assert "0 added, 0 removed" in run_command(site, "rebuild", **variables).stderr
    (site.directory / "backup").unlink()
    for _ in tournament.schedule[3:]:
        tournament.play_next_match()
    tournament.check()
