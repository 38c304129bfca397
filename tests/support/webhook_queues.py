"""Sets webhooks in tests that run no deliverer, and reads what is queued for them."""

from doubloon.matches.players import player_id
from doubloon.store import keys
from doubloon.store.webhooks.deliveries import Delivery, Queue
from tests.support.client import ok

PATH = "/v1/me/webhook"
URL = "https://receiver.example.com/hook"


def set_webhook(player, url=URL, **fields):
    return ok(player.call("PUT", PATH, {"url": url, **fields}))


def queued_bodies(redis, player):
    queues = (Queue(player_id(player.name), bucket) for bucket in keys.BUCKETS)
    bodies = [Delivery.decode(q, it).event for q in queues for it in redis.zrange(q.keys[0], 0, -1)]
    return sorted(bodies, key=lambda it: (it["data"]["match"], it["data"]["seq"]))


def queued_events(redis, player):
    """The type, the match and the seq of each."""
    bodies = queued_bodies(redis, player)
    return [(it["type"], it["data"]["match"], it["data"]["seq"]) for it in bodies]
