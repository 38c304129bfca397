"""Registered players, with helpers to call the API with their keys."""

from tests.support.client import Table, bearer, ok


def seat_of(name):
    return {"kind": "player", "name": name}


class Player:
    def __init__(self, api, name):
        self.api = api
        self.name = name
        self.key = ok(api.post("/v1/players", json={"name": name}))["key"]
        self.seat = seat_of(name)

    def call(self, method, path, body=None, **query):
        return self.api.request(method, path, json=body, params=query, headers=bearer(self.key))

    def get(self, path, **query):
        return ok(self.call("GET", path, **query))

    def post(self, path, **body):
        return self.call("POST", path, body)

    def create(self, *seats, game="deep-sea", **terms):
        table = Table(self.api, ok(self.post("/v1/matches", game=game, seats=seats, **terms)))
        table.tokens[seats.index(self.seat)] = self.key
        return table

    def queue(self, game="deep-sea", seats=2, **terms):
        return ok(self.post("/v1/queue", game=game, seats=seats, **terms))

    def tickets(self):
        return [it["ticket"] for it in self.get("/v1/queue")["tickets"]]

    def turns(self, **query):
        return self.get("/v1/me/turns", **query)

    def history(self, **query):
        return [it["id"] for it in self.get("/v1/me/matches", **query)["matches"]]


def table_of(match_id, *players):
    """A match in which `players` move with their keys."""
    api, keys = players[0].api, {player.name: player.key for player in players}
    match = ok(api.get(f"/v1/matches/{match_id}"))
    return Table(api, {**match, "tokens": [keys.get(it.get("name")) for it in match["seats"]]})


def queued(*players, game="deep-sea"):
    """A rated match of these players."""
    tickets = [player.queue(game, len(players)) for player in players]
    return table_of(tickets[-1]["match"], *players)


def move_every_seat(table, work=None):
    """Plays until each seat has made a move, so that a rated match counts. AIs need `work`."""
    match = table.get()
    unmoved = set(range(len(match["seats"])))
    while unmoved:
        seat = match["turn"]
        if table.tokens[seat]:
            match = ok(table.move(seat, match["legal_moves"][0]))
            unmoved.discard(seat)
        else:
            work()
            unmoved -= {entry["seat"] for entry in table.log() if entry["by"] == "ai"}
            match = table.get()
    return table


def ranked(*players, game="deep-sea"):
    """A rated match that ends with these players in this order, as the others resign."""
    table = move_every_seat(queued(*players, game=game))
    for player in reversed(players[1:]):
        ok(table.resign(table.tokens.index(player.key)))
    return table
