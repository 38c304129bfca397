"""Redis clients for one server, Sentinel or a cluster, all with redis-py's `Redis` interface.

`connection.connect` makes them. They never send a command twice, and can wait for replicas.
"""
