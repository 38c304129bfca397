"""The routes, in the order in which the API reference shows them."""

from doubloon.api.routes import (
    analysis,
    audits,
    bots,
    feed,
    games,
    logs,
    matches,
    players,
    playing,
    queue,
    receipts,
    service,
    socket,
    tournaments,
    webhooks,
)

BLUEPRINTS = [
    games.routes,
    matches.routes,
    playing.routes,
    players.routes,
    queue.routes,
    tournaments.routes,
    bots.routes,
    socket.routes,
    webhooks.routes,
    feed.routes,
    logs.routes,
    audits.routes,
    receipts.routes,
    analysis.routes,
    service.routes,
]
