"""Private: the use cases, such as creating a match or making a move. No HTTP and no Redis.

A route, or a command of the CLI, parses its input and calls one function here.
"""
