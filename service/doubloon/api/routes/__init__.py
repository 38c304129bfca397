"""The routes, in the order in which the API reference shows them."""

from doubloon.api.routes import (
    analysis,
    audits,
    bots,
    games,
    logs,
    matches,
    players,
    playing,
    queue,
    service,
    socket,
)

BLUEPRINTS = [
    games.routes,
    matches.routes,
    playing.routes,
    players.routes,
    queue.routes,
    bots.routes,
    socket.routes,
    logs.routes,
    audits.routes,
    analysis.routes,
    service.routes,
]
