"""Private: the HTTP API. A route parses, calls the store and shapes the reply."""

from flask import Response
from flask_swagger_ui import get_swaggerui_blueprint

from doubloon.api import checks, context, page, problems
from doubloon.api.allowances import Allowances
from doubloon.api.app import App
from doubloon.api.long_poll import Holds
from doubloon.api.openapi import openapi_yaml
from doubloon.api.pacing import Places
from doubloon.api.routes import BLUEPRINTS
from doubloon.limits.addresses import Proxies
from doubloon.limits.buckets import Buckets
from doubloon.limits.policy import Policy
from doubloon.matches.clocks import QUEUE_TURN_SECONDS
from doubloon.matches.refusals import Code, RefusedError
from doubloon.store import Store

SWAGGER_UI = {
    "app_name": "Doubloon API",
    "layout": "BaseLayout",
    # By default it would send our address to a validator on the internet.
    "validatorUrl": None,
    # By default the request's Host header would go into the page's script.
    "oauth2RedirectUrl": "",
    "defaultModelsExpandDepth": 0,
    "tryItOutEnabled": True,
}


def create_app(
    store: Store,
    max_streams: int = 1000,
    heartbeat_seconds: float = 10,
    queue_turn_seconds: int = QUEUE_TURN_SECONDS,
    policy: Policy | None = None,
    buckets: Buckets | None = None,
) -> App:
    """Clocks run only while some web process calls `store.uptime.start_heartbeat`."""
    policy = policy or Policy()
    limited = not policy.no_rate_limit
    shared = context.Context(
        store,
        policy,
        Allowances(policy.rate_limits if limited else {}, buckets or Buckets()),
        Holds(store, max_streams, shared_out=limited),
        Places("uploads", shared_out=limited),
        Places("downloads", shared_out=limited),
        Places("audits and replays", shared_out=limited),
        heartbeat_seconds,
        queue_turn_seconds,
        openapi_yaml,
    )
    app = App(shared)
    # Clients do not all follow a redirect, least of all for a POST.
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    if policy.trusted_proxies:
        proxies = Proxies(policy.trusted_proxies)
        app.wsgi_app = checks.behind(proxies, app.wsgi_app)  # type: ignore[method-assign, assignment]
    for blueprint in [*BLUEPRINTS, page.routes]:
        app.register_blueprint(blueprint)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", SWAGGER_UI))
    app.register_error_handler(Exception, _refuse)
    return app


def _refuse(error: Exception) -> Response:
    allowances = context.current().allowances
    if isinstance(error, RefusedError) and error.code is Code.RATE_LIMITED:
        allowances.refund_all()
    else:
        allowances.refund_products()
    return problems.answer(error)
