"""Reads the feed as a dashboard would."""

from tests.support.client import ok


class Follower:
    def __init__(self, api, after=None, **query):
        self.api = api
        self.cursor = after
        self.query = query

    def page(self, **query):
        after = {"after": self.cursor} if self.cursor else {}
        page = ok(self.api.get("/v1/feed", params=after | self.query | query))
        self.cursor = page["next"]
        return page

    def catch_up(self):
        items, more = [], True
        while more:
            page = self.page()
            items, more = items + page["items"], page["more"]
        return items

    def news(self):
        """The type and the match of each item since the last call."""
        return [(it["type"], it["match"]) for it in self.catch_up()]


def opened(table):
    return [("created", table.id), ("started", table.id)]
