"""The web server's process: gunicorn's settings, its worker, and the limits on connections."""
