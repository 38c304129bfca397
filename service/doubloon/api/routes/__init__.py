"""The routes, in the order in which the API reference shows them."""

from doubloon.api.routes import audits, games, logs, matches, playing, service

BLUEPRINTS = [
    games.routes,
    matches.routes,
    playing.routes,
    logs.routes,
    audits.routes,
    service.routes,
]
