"""Follows the feed from a cursor, on either instance, as a dashboard would."""

from contextlib import suppress

from tools.chaos.client import Client, WrongAnswerError

# Small, so that many pages end between the items of one append.
PAGE_SIZE = 7


class FeedFollower:
    def __init__(self) -> None:
        self._cursor = ""

    async def follow(self, client: Client) -> None:
        with suppress(WrongAnswerError):
            while True:
                await self._read_page(client, wait=1)

    async def catch_up(self, client: Client) -> None:
        with suppress(WrongAnswerError):
            while await self._read_page(client, wait=0):
                pass

    async def _read_page(self, client: Client, wait: int) -> bool:
        """Returns whether more follow."""
        request = f"GET /v1/feed?after={self._cursor}&limit={PAGE_SIZE}&wait={wait}"
        page = (await client.call(request)).json
        self._cursor = page["next"]
        client.record.feed += page["items"]
        return bool(page["more"])
