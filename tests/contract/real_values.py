"""Puts real ids, credentials and moves into generated requests.

Without them, nearly every request would end at a 404 or a 401.
Only valid values are replaced, and by valid ones, so a negative case keeps its fault.
"""

from contextlib import suppress
from copy import deepcopy
from itertools import cycle
from urllib.parse import quote

from doubloon.api.schemas.queries import MAX_WAIT_SECONDS
from doubloon.games import current_games
from tests.contract.checks import is_valid
from tests.support.client import SSE, bearer, ok
from tests.support.logs import GAME_IDS

SHORT_WAIT_SECONDS = 0.01
WRONG_CREDENTIALS = [None, "0" * 40, "Zo\u00eb", "x" * 9000]


class RealValues:
    """The method `_OPERATION_ID` fills in that operation's case, and returns its credential."""

    def __init__(self, samples, random):
        self._samples = samples
        self._random = random
        self._live = {}
        self._modes = cycle([*["real"] * 9, "as generated", "wrong credentials"])

    def apply(self, case):
        _shorten_wait(case)
        # The modes rotate, so that an operation with few cases gets real values with any seed.
        mode = next(self._modes)
        if mode == "as generated":
            return
        # Cases share these objects, so without copies one case's values would leak into the next.
        case.path_parameters = deepcopy(case.path_parameters)
        if isinstance(case.body, dict):
            case.body = deepcopy(case.body)
        operation = case.operation.definition.raw
        credential = getattr(self, f"_{operation['operationId']}", self._default)(case)
        if mode == "wrong credentials" and case.method.lower() == case.operation.method.lower():
            credential = self._pick(WRONG_CREDENTIALS)
        if credential and operation["security"]:
            case.headers.update(bearer(credential))

    def _default(self, case):
        samples = self._samples
        _replace(case.path_parameters, "id", self._pick(samples.tables).id)
        names = [samples.host.name, samples.rival.name.upper(), "ai:casual"]
        _replace(case.path_parameters, "name", quote(self._pick(names)))
        _replace(case.query, "player", samples.host.name)
        return self._pick([samples.host, samples.rival]).key

    def _get_match(self, case):
        table = self._use_match(case, self._pick(self._samples.tables))
        if self._chance(0.3) and not {"wait", "after"} & set(case.query or ()):
            case.query = {"at": self._random.randint(0, table.get()["seq"]), **(case.query or {})}
        return self._pick([*table.tokens, self._samples.host.key])

    def _get_events(self, case):
        # Only the stream of a match that is over ends by itself.
        if self._chance(0.5):
            self._use_match(case, self._pick(self._samples.over))
            case.headers.update(SSE)
        else:
            self._default(case)

    def _get_analysis(self, case):
        self._use_match(case, self._usually(self._pick(self._samples.finished[-2:])))

    def _get_log(self, case):
        self._default(case)
        case.headers["Accept"] = self._pick(["*/*", "text/plain"])

    _get_openapi = _get_log

    def _audit_log(self, case):
        if self._chance(0.5):
            table = self._pick(self._samples.tables)
            log = bytearray(table.api.get(f"{table.path}/log").content)
            if self._chance(0.5):
                log[int(self._random.random() * len(log))] = self._random.randrange(256)
            case.body = bytes(log)

    def _create_match(self, case):
        players = [self._samples.host, self._samples.rival]
        for seat, player in zip(_items(case.body, "seats"), players, strict=False):
            if is_valid(seat, "NewSeatPlayer"):
                seat["name"] = player.name
        return self._pick([players[0].key, None])

    def _fork_match(self, case):
        table = self._use_match(case, self._usually(self._pick(self._samples.finished)))
        if is_valid(case.body, "NewFork") and self._chance(0.7):
            case.body["at"] %= max(1, table.get()["seq"])
            case.body["seats"] = (case.body["seats"] * 2)[:2]

    def _join_match(self, case):
        self._use_match(case, self._usually(self._samples.waiting(self._pick(GAME_IDS))))
        return self._pick([self._samples.host.key, self._samples.rival.key, None])

    def _decline_match(self, case):
        self._use_match(case, self._usually(self._samples.waiting(self._pick(GAME_IDS))))
        return self._samples.rival.key

    def _resign_match(self, case):
        make = self._pick([self._samples.live, self._samples.waiting])
        table = self._use_match(case, make(self._pick(GAME_IDS)))
        if self._chance(0.2):
            self._use_match(case, self._pick(self._samples.over))
        return self._pick([*table.tokens, self._samples.host.key])

    def _rematch(self, case):
        make = self._pick([self._samples.just_finished] * 4 + [self._samples.live])
        table = self._use_match(case, make(self._pick(GAME_IDS)))
        if self._chance(0.2):
            table = self._use_match(case, self._pick(self._samples.over))
        return self._pick(table.tokens)

    def _get_feed(self, case):
        if self._chance(0.7):
            cursors = ["latest", self._samples.feed_cursor]
            _replace(case.query, "after", self._pick(cursors))

    def _set_webhook(self, case):
        if self._chance(0.7):
            _replace(case.body, "url", self._samples.webhook_url)
        return self._samples.idle_player().key

    def _get_webhook(self, case):
        player = self._samples.idle_player()
        if self._chance(0.7):
            ok(player.call("PUT", "/v1/me/webhook", {"url": self._samples.webhook_url}))
        return player.key

    _delete_webhook = _get_webhook

    def _make_move(self, case):
        table, credential = self._play(case.body, "NewMove")
        self._use_match(case, table)
        return credential

    def _make_moves(self, case):
        credential = None
        for item in _items(case.body, "moves")[:4]:
            table, credential = self._play(item, "BatchMove")
            _replace(item, "match", table.id)
            _replace(item, "token", credential)
        return credential

    def _replace_key(self, case):
        return self._samples.new_player().key

    def _enter_queue(self, case):
        if is_valid(case.body, "NewTicket") and self._chance(0.7):
            case.body["seats"] = self._random.randint(2, 4)
            # A long wait keeps AIs from starting matches that would keep the server busy.
            case.body["fill_after"] = case.body.get("fill_after") and 3600
        return self._samples.new_player().key

    def _list_tickets(self, case):
        player = self._samples.new_player()
        player.queue(self._pick(GAME_IDS), 4)
        return player.key

    _withdraw_tickets = _list_tickets

    def _create_tournament(self, case):
        if is_valid(case.body, "NewTournament") and self._chance(0.7):
            case.body["starts_at"] = None
        return self._samples.free_organiser().key

    def _get_tournament(self, case):
        _replace(case.path_parameters, "id", self._pick(self._samples.cups).id)

    _get_tournament_logs = _get_tournament

    def _get_standings(self, case):
        self._get_tournament(case)
        case.headers["Accept"] = self._pick(["*/*", "text/csv"])

    def _list_tournament_matches(self, case):
        self._get_tournament(case)
        _replace(case.query, "player", self._pick([self._samples.rival.name, "ai:casual"]))

    def _start_tournament(self, case):
        """An open tournament is made for each case, as the case may change it."""
        samples = self._samples
        cup = self._pick(samples.cups[:2])
        if self._chance(0.7):
            cup = samples.open_cup(samples.free_organiser())
        _replace(case.path_parameters, "id", cup.id)
        return self._pick([cup.organiser] * 3 + [samples.host]).key

    _cancel_tournament = _enter_tournament = _start_tournament

    def _withdraw_from_tournament(self, case):
        if self._chance(0.7):
            for place in (case.body, case.query):
                if is_valid(place, "Removal"):
                    _replace(place, "name", self._samples.rival.name)
        return self._start_tournament(case)

    def _play(self, body, schema):
        """A live match and a credential in it. Half of the valid bodies get a legal move."""
        game = self._pick(_games_for(body))
        if game not in self._live or (match := self._live[game].get())["turn"] is None:
            seed = str(self._random.random())
            self._live[game] = self._samples.api.create(game=game, seed=seed)
            match = self._live[game].created
        table = self._live[game]
        if self._chance(0.5) and is_valid(body, schema):
            body["move"] = self._pick(match["legal_moves"])
            body["seq"] = self._pick([match["seq"], body.get("seq")])
        seat = match["turn"] if self._chance(0.9) else 1 - match["turn"]
        over = self._pick([it for it in self._samples.over if it.created["game"] == game])
        if self._chance(0.1):
            return over, self._samples.host.key
        return table, table.tokens[seat]

    def _use_match(self, case, table):
        _replace(case.path_parameters, "id", table.id)
        return table

    def _usually(self, table):
        return table if self._chance(0.8) else self._pick(self._samples.over)

    def _chance(self, odds):
        return self._random.random() < odds

    def _pick(self, choices):
        # One draw however many there are, so that the server's dice cannot shift later draws.
        return choices[int(self._random.random() * len(choices))]


def _replace(container, key, value):
    if isinstance(container, dict) and isinstance(container.get(key), str):
        container[key] = value


def _items(body, key):
    items = body.get(key) if isinstance(body, dict) else None
    return items if isinstance(items, list) else []


def _games_for(body):
    """The games whose schema accepts the body's move, else those that know its type, else all."""
    move = body.get("move") if isinstance(body, dict) else None
    kind = str(move.get("type")) if isinstance(move, dict) else None
    moves = {game.id: game.schemas.move for game in current_games().values()}
    knowing = [game for game, schema in moves.items() if kind in schema.variants]
    return [game for game in knowing if is_valid(move, moves[game].title)] or knowing or GAME_IDS


def _shorten_wait(case):
    def shortened(wait):
        with suppress(TypeError, ValueError, OverflowError):
            if SHORT_WAIT_SECONDS < float(wait) <= MAX_WAIT_SECONDS:
                return SHORT_WAIT_SECONDS
        return [shortened(it) for it in wait] if isinstance(wait, list) else wait

    if isinstance(case.query, dict) and "wait" in case.query:
        case.query["wait"] = shortened(case.query["wait"])
