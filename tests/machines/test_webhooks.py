"""Webhooks from two servers on a cluster."""

from doubloon.store import keys
from tests.machines.clients import serve
from tests.machines.servers import Shards
from tests.support.client import GUEST
from tests.support.players import Player
from tests.support.receivers import Receiver
from tests.support.waiting import eventually


def test_every_event_arrives_while_the_slots_move(site):
    shards, queue = Shards(site), site.node().url
    options = ["--webhook-networks", "127.0.0.1", "--queue-redis-url", queue]
    servers = [serve(site, shards.url, *options) for _ in range(2)]
    ada, matches = Player(servers[0].api, "Ada"), set()

    def fail_each_once(call):
        return 204 if any(it.id == call.id for it in list(hook.calls)) else 500

    with Receiver(fail_each_once) as hook:
        hook.subscribe(ada)
        for key in [*map(keys.prefix, keys.BUCKETS), keys.WEBHOOKS]:
            matches |= {ada.create(ada.seat, GUEST).id for _ in range(3)}
            with shards.moving(shards.slot_of(key)) as migrate:
                while migrate(1):
                    pass
        hook.await_accepted(len(matches))
        eventually(lambda: ada.get("/v1/me/webhook")["pending"] == 0, "the acknowledgements")
    assert {it["data"]["match"] for it in hook.accepted()} == matches
    assert ada.get("/v1/me/webhook")["last_failure"]
    assert not any("Traceback" in it.output for it in servers)
