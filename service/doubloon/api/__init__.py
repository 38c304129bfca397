"""Private: the HTTP API, a Flask app. A route parses, calls a service and shapes the reply."""

from doubloon.api.app import create_app as create_app
