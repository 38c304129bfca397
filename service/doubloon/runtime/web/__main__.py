"""Runs the web server. The one argument is the file descriptor of its listening socket."""

import sys

from doubloon.runtime.log_setup import log_to_stderr
from doubloon.runtime.web.server import WebServer
from doubloon.runtime.web.settings import inherited_settings

log_to_stderr("web")
WebServer(int(sys.argv[1]), inherited_settings()).run()
