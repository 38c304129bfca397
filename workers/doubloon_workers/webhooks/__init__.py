"""Delivers webhooks: the `sender` makes one request, and the `deliverer` decides which."""
