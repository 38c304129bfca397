"""Delivers webhooks: the `deliverer` gives each attempt one of the `lanes`, and the `sender`."""
