"""Reaches one server, Sentinel's primary or a cluster, all through redis-py's plain interface."""
